/* A program's source: its files, kept in memory with any edits, and the constants that overrule it.
 *
 * Files are read from beneath one folder, the top, and from nowhere else, wherever a link leads. */
#pragma once

#include "assembler/assembler.h"

typedef struct {
    char *path;    /* from the top */
    Buffer saved;  /* as it was last read */
    Buffer edited; /* valid if `is_edited` */
    Buffer tokens; /* the file itself if `is_tokenised`, when the others hold its listing */
    bool exists, is_edited, is_tokenised;
} SourceFile;

/* Start from {0}, and set `path`. */
typedef struct {
    Buffer path;    /* of the file that is assembled, from the top */
    Buffer top;     /* on the host, without links; empty if the files are not the host's */
    Buffer prefix;  /* the top as the user would write it, ending in a separator; or empty */
    Buffer defines; /* texts of NAME=VALUE */
    ARRAY(SourceFile) files; /* every one that has been asked for */
    Buffer lost;             /* edited lines that gave way to a change on the host */
    /* Without a top, gives a file that is not yet in memory, or NULL. May itself be NULL. */
    const Buffer *(*find)(const void *context, const char *path);
    const void *context;
} SourceTree;

/* The top is the git checkout that holds the file, or else the file's folder. A checkout of the
 * home folder does not count, and source that lies in that folder itself can include nothing. */
bool source_tree_at_file(SourceTree *tree, const char *path, ArcError *error);
bool source_tree_in_folder(SourceTree *tree, const char *folder, const char *path, ArcError *error);
/* Of one that has no edits. Free the copy even after a failure, which is for want of memory. */
bool source_tree_copy(const SourceTree *tree, SourceTree *copy);
void source_tree_free(SourceTree *tree);

/* Reads the host's files afresh, and carries edits over. NULL if memory is short. */
Assembly *source_tree_assemble(SourceTree *tree);

/* NULL past the last, or if there is none. Valid until the next assembly. */
SourceFile *source_tree_file(const SourceTree *tree, size_t index);
SourceFile *source_tree_find(const SourceTree *tree, const char *path);
/* Sets `host_path` and returns it. */
const char *source_tree_host_path(const SourceTree *tree, const char *path, Buffer *host_path);

/* Gives NAME=VALUE in place of any earlier value; or with NAME alone, drops that. */
void source_tree_define(SourceTree *tree, const char *define);

static inline const Buffer *source_file_text(const SourceFile *file)
{
    return file->is_edited ? &file->edited : &file->saved;
}

/* Takes over `text`. */
void source_file_edit(SourceFile *file, Buffer *text);
