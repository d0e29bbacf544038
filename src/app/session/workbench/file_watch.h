/* Noticing that files have been saved, by asking the host about them now and then. */
#pragma once

#include "base/buffer.h"

/* Start from {0}. */
typedef struct {
    ARRAY(struct Watched) files;
    size_t next; /* of those that take turns */
    size_t promoted;
    double due;
    bool has_changed; /* at the last look */
} FileWatch;

/* Takes the file as it is now, unless it is watched already. It need not exist. */
void file_watch_add(FileWatch *watch, const char *path);
void file_watch_free(FileWatch *watch);

/* Returns true once after a change, when the files have stopped changing. `now` is in seconds. It
 * costs next to nothing between looks. */
bool file_watch_poll(FileWatch *watch, double now);
