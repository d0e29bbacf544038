/* The difference between two texts, line by line. */
#pragma once

#include "base/buffer.h"

typedef struct {
    const char *text;
    size_t length; /* with its line ending, if it has one */
} DiffLine;

typedef ARRAY(DiffLine) DiffLineArray;

/* These old lines became these new ones. Lines count from 0. */
typedef struct {
    size_t old_start, old_end, new_start, new_end;
} DiffHunk;

typedef ARRAY(DiffHunk) DiffHunkArray;

/* Appends a DiffLine for each line of `text`. */
void diff_split(const Buffer *text, DiffLineArray *lines);

/* From two arrays of DiffLine, appends DiffHunks in order. Beyond some thousands of changed lines,
 * all between the first and the last is one hunk. */
void diff_lines(const DiffLineArray *old, const DiffLineArray *new, DiffHunkArray *hunks);

/* Where an old line went. One that was changed keeps its place in its hunk, and one that was
 * removed gives the line that follows. Returns whether it is unchanged. */
bool diff_follow(const DiffHunkArray *hunks, size_t old_line, size_t *new_line);

/* Appends a unified diff, for `patch -p1` or `git apply`; nothing if the texts are the same. */
void diff_format(const char *path, const Buffer *old, const Buffer *new, Buffer *diff);

/* Appends `theirs` with the changes from `base` to `ours`. Where both changed the same lines,
 * theirs stay, and ours go to `lost`. */
void diff_merge(const Buffer *base, const Buffer *ours, const Buffer *theirs, Buffer *merged,
                Buffer *lost);
