#include "app/session/workbench/file_watch.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <zlib.h>

#include "host/file.h"

/* In seconds: between looks, and until the look that sees whether a change is complete. */
#define PERIOD 0.05
#define SETTLING 0.04

/* A file's date is in whole seconds, or on FAT in twos, so a second save can look like the first.
 * For this many looks after a change, its contents are compared too. */
enum { CLOSE_LOOKS = 60, MAX_COMPARED = 16 * MEGABYTE };

/* The first files, and the first others to change, are seen at every look. The rest take turns. */
enum { ALWAYS_SEEN = 32, OTHERS_A_LOOK = 48, RECENT_SECONDS = 3 };

typedef struct Watched {
    char *path;
    FileInfo info;
    uLong path_crc, crc;
    unsigned close_looks;
    bool is_busy;
} Watched;

static Watched *watched_at(const FileWatch *watch, size_t index)
{
    return index < watch->files.count ? watch->files.items + index : NULL;
}

/* Returns whether the file has changed. */
static bool look(Watched *file)
{
    FileInfo old = file->info, info = file->info = file_info(file->path);
    bool has_changed = !file_is_unchanged(old, info);
    bool is_recent = fabs(difftime(time(NULL), info.modified)) <= RECENT_SECONDS;
    if (info.kind == FILE_PLAIN && ((has_changed && is_recent) || file->close_looks > 0)) {
        Buffer contents;
        file_read(file->path, MAX_COMPARED, &contents, NULL);
        uLong crc = crc32_z(0, contents.bytes, contents.size);
        has_changed |= crc != file->crc;
        file->crc = crc;
        file->close_looks = has_changed ? CLOSE_LOOKS : file->close_looks - 1;
        buffer_free(&contents);
    }
    return has_changed;
}

void file_watch_add(FileWatch *watch, const char *path)
{
    uLong path_crc = crc32_z(0, (const Bytef *)path, strlen(path));
    for (size_t i = 0; i < watch->files.count; i++) {
        if (watch->files.items[i].path_crc == path_crc &&
            strcmp(watched_at(watch, i)->path, path) == 0) {
            return;
        }
    }
    char *copy = buffer_copy(path, strlen(path));
    Watched *file = copy ? array_add(&watch->files) : NULL;
    if (!file) {
        free(copy);
        return;
    }
    *file = (Watched){copy, .path_crc = path_crc, .is_busy = watch->files.count <= ALWAYS_SEEN};
    look(file);
}

void file_watch_free(FileWatch *watch)
{
    for (size_t i = 0; watched_at(watch, i); i++) {
        free(watched_at(watch, i)->path);
    }
    array_free(&watch->files);
}

bool file_watch_poll(FileWatch *watch, double now)
{
    if (now < watch->due) {
        return false;
    }
    bool had_changed = watch->has_changed;
    watch->has_changed = false;
    size_t count = watch->files.count;
    for (size_t i = 0; i < count; i++) {
        Watched *file = &watch->files.items[i];
        /* A build changes many files at once, and they should all count as one change. */
        bool has_turn = had_changed || (i + count - watch->next) % count < OTHERS_A_LOOK;
        if ((file->is_busy || has_turn) && look(file)) {
            watch->has_changed = true;
            watch->promoted += !file->is_busy;
            file->is_busy |= watch->promoted <= ALWAYS_SEEN;
        }
    }
    watch->next = count ? (watch->next + OTHERS_A_LOOK) % count : 0;
    watch->due = now + (watch->has_changed ? SETTLING : PERIOD);
    return had_changed && !watch->has_changed;
}
