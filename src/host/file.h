/* Files and folders. Paths are UTF-8, and errors name the file and the cause. On every
 * host a slash parts a path, and the paths that are made here have no other separator. */
#pragma once

#include <stdio.h>
#include <time.h>

#include "base/text.h"

typedef enum { FILE_ABSENT, FILE_PLAIN, FILE_FOLDER, FILE_SPECIAL } FileKind;

typedef struct {
    FileKind kind; /* of what any link leads to; pipes and devices are special */
    bool is_dead_link;
    uint64_t size;
    time_t modified;
    long nanoseconds;        /* past that second, where the host keeps them */
    uint64_t volume, number; /* which tell one file from another, whatever it is called */
} FileInfo;

FileInfo file_info(const char *path);
FileInfo file_info_of_stream(FILE *stream);
bool file_is_same(FileInfo a, FileInfo b);
/* Whether it is that file still, with the same size and date; or is absent still. */
bool file_is_unchanged(FileInfo before, FileInfo now);
bool file_is_older(FileInfo a, FileInfo b);

/* Whether writing to both would make one plain file, which need not exist yet. */
bool file_paths_meet(const char *a, const char *b);

/* Whether it could be read, and whether it could be made or replaced. */
bool file_check_readable(const char *path, ArcError *error);
bool file_check_writable(const char *path, ArcError *error);

/* Fills `contents`, which need not be initialised and is empty after a failure. Reads pipes too.
 * A file of more than `limit` bytes is refused. */
bool file_read(const char *path, size_t limit, Buffer *contents, ArcError *error);
bool text_open_file(TextReader *reader, const char *path, ArcError *error);
bool file_holds(const char *path, const Buffer *contents);

/* The first bytes of a plain file, as a string. Looking into a pipe would use up its start. */
void file_read_start(const char *path, char *text, size_t size);

/* So that a slip in a name costs nobody a file: whether nothing would be lost, or only a file that
 * begins with `start`, which is short, or NULL. */
bool file_may_replace(const char *path, const char *start);

/* Writes beside the file and then renames, so that a full disk or a kill leaves the old one whole.
 * Keeps its permissions and follows a link to it. A device or pipe is simply written to. */
bool file_write(const char *path, const void *bytes, size_t size, ArcError *error);

/* The same, for contents that lie in several places and are too big to copy. */
typedef struct {
    const void *bytes;
    size_t size;
} FilePiece;
typedef ARRAY(FilePiece) FilePieces;
#define ONE_PIECE(bytes, size) (&(FilePieces){&(FilePiece){bytes, size}, .count = 1})
bool file_write_pieces(const char *path, const FilePieces *pieces, ArcError *error);

/* Adds to a plain file: all of the bytes, or none. */
bool file_append(const char *path, const void *bytes, size_t size, ArcError *error);

/* Starts the name of a scratch file beside another. The rest of it must hold ".tmp". Every
 * file_write sweeps away those whose program has died. */
void file_name_scratch(const char *beside, Buffer *name);
void file_sweep_scratch(const char *beside, bool own_too);

/* Empties or makes a file, to be written as a binary stream. NULL on failure. */
FILE *file_create(const char *path, ArcError *error);

/* Waits until no other program has the file locked, and makes it if need be. Closing the result
 * unlocks it, and so does any end of the program. NULL on failure. */
FILE *file_lock(const char *path);

/* Sets `path` to a new folder, for the user alone, among the host's temporary files. */
bool file_new_temporary_folder(Buffer *path);

/* Not for a folder. */
bool file_remove(const char *path);
bool file_remove_empty_folder(const char *path);

/* Makes a folder and any that are missing above it, for the user alone. */
bool file_make_folder(const char *path, ArcError *error);

/* Fills `names`, for buffer_next_text, but for hidden ones, such as those that start with a dot.
 * The error is only the cause. */
bool file_list_folder(const char *path, Buffer *names, ArcError *error);

/* What follows the last separator. */
const char *file_leaf(const char *path);

/* Sets `folder` to a path for the folder that holds a file, and returns it. */
const char *file_folder_of(const char *path, Buffer *folder);

/* Appends the absolute path of a file that exists, without links. */
bool file_resolve(const char *path, Buffer *absolute);

/* Append the user's folders for arclander, which need not exist, or their home. False if there is
 * no home. */
bool file_data_folder(Buffer *path);
bool file_config_folder(Buffer *path);
bool file_home_folder(Buffer *path);
