/* What is the same on every host. */
#include "host/file.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

#include "host/platform.h"

#define SCRATCH_PREFIX ".arclander-"

bool file_fail(ArcError *error, const char *path, const char *action)
{
    SafeText cause = platform_cause();
    return arc_fail(error, "%s: cannot %s: %s", safe_text(path).text, action, cause.text);
}

bool file_is_same(FileInfo a, FileInfo b)
{
    return a.kind != FILE_ABSENT && a.kind == b.kind && a.volume == b.volume &&
           a.number == b.number;
}

bool file_is_unchanged(FileInfo before, FileInfo now)
{
    return before.kind == now.kind && before.volume == now.volume && before.number == now.number &&
           before.size == now.size && !file_is_older(before, now) && !file_is_older(now, before);
}

bool file_is_older(FileInfo a, FileInfo b)
{
    return a.modified != b.modified ? a.modified < b.modified : a.nanoseconds < b.nanoseconds;
}

const char *file_folder_of(const char *path, Buffer *folder)
{
    return buffer_set(folder, "%.*s.", (int)(file_leaf(path) - path), path);
}

bool file_paths_meet(const char *a, const char *b)
{
    FileInfo info = file_info(a);
    if (info.kind != FILE_ABSENT) {
        return info.kind == FILE_PLAIN && file_is_same(info, file_info(b));
    }
    LOCAL_BUFFER folder = {0};
    info = file_info(file_folder_of(a, &folder));
    return file_is_same(info, file_info(file_folder_of(b, &folder))) &&
           platform_same_name(file_leaf(a), file_leaf(b));
}

/* Stops once more than `limit` bytes have come. */
static bool read_all(FILE *file, size_t limit, Buffer *contents)
{
    while (contents->size <= limit && !contents->failed && !feof(file)) {
        uint8_t block[16384];
        errno = 0;
        size_t count = fread(block, 1, sizeof block, file);
        if (ferror(file) && errno != EINTR) {
            return false;
        }
        if (ferror(file)) {
            clearerr(file);
        }
        buffer_append(contents, block, count);
    }
    return true;
}

static bool fail_too_big(ArcError *error, const char *path, size_t limit)
{
    bool in_megabytes = limit >= MEGABYTE && limit % MEGABYTE == 0;
    return arc_fail(error, "%s: is too big: the limit is %zu %s", safe_text(path).text,
                    in_megabytes ? limit / MEGABYTE : limit, in_megabytes ? "MB" : "bytes");
}

bool file_read(const char *path, size_t limit, Buffer *contents, ArcError *error)
{
    *contents = (Buffer){0};
    FILE *file = platform_open(path, false);
    if (!file) {
        return file_fail(error, path, "open it");
    }
    FileInfo info = file_info_of_stream(file);
    bool too_big = info.kind == FILE_PLAIN && info.size > limit;
    bool ok = too_big || read_all(file, limit, contents) || file_fail(error, path, "read it");
    if (too_big || contents->size > limit) {
        ok = fail_too_big(error, path, limit);
    } else if (contents->failed) {
        ok = arc_fail(error, "%s: cannot read it: not enough memory", safe_text(path).text);
    }
    fclose(file);
    if (!ok) {
        buffer_free(contents);
    }
    return ok;
}

void file_read_start(const char *path, char *text, size_t size)
{
    FILE *file = file_info(path).kind == FILE_PLAIN ? platform_open(path, false) : NULL;
    text[file ? fread(text, 1, size - 1, file) : 0] = '\0';
    if (file) {
        fclose(file);
    }
}

bool file_may_replace(const char *path, const char *start)
{
    FileInfo info = file_info(path);
    char found[64];
    file_read_start(path, found, sizeof found);
    return info.kind != FILE_PLAIN || info.size == 0 ||
           (start && strncmp(found, start, strlen(start)) == 0);
}

bool file_holds(const char *path, const Buffer *contents)
{
    LOCAL_BUFFER held = {0};
    return file_info(path).size == contents->size && file_read(path, contents->size, &held, NULL) &&
           buffer_equal(&held, contents);
}

bool text_open_file(TextReader *reader, const char *path, ArcError *error)
{
    *reader = (TextReader){0};
    Buffer contents;
    bool ok = file_read(path, TEXT_MAX_SIZE, &contents, error) &&
              text_open(reader, path, contents.bytes, contents.size, error);
    buffer_free(&contents);
    return ok;
}

bool file_write(const char *path, const void *bytes, size_t size, ArcError *error)
{
    return file_write_pieces(path, ONE_PIECE(bytes, size), error);
}

FILE *file_create(const char *path, ArcError *error)
{
    FILE *file = platform_open(path, true);
    if (!file) {
        file_fail(error, path, "be written");
    }
    return file;
}

void file_name_scratch(const char *beside, Buffer *name)
{
    buffer_set(name, "%.*s" SCRATCH_PREFIX "%ld-", (int)(file_leaf(beside) - beside), beside,
               own_process_id());
}

long file_scratch_writer(const char *name)
{
    if (!text_starts_with(name, SCRATCH_PREFIX)) {
        return 0;
    }
    char *end = NULL;
    long writer = strtol(name + strlen(SCRATCH_PREFIX), &end, 10);
    return writer > 0 && *end == '-' && strstr(end, ".tmp") ? writer : 0;
}
