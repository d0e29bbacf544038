#include "keeper/keeper.h"

#include "host/clock.h"
#include "host/file.h"

#define MAX_KEPT_SIZE (1024 * MEGABYTE)
#define MAX_REPLACED_BYTES (256 * MEGABYTE)
enum { MAX_REPLACED_FILES = 20 };

static const char *const folders[] = {
    [KEPT_STATES] = "states",         [KEPT_SCORES] = "scores",
    [KEPT_UNFINISHED] = "unfinished", [KEPT_CMOS] = "cmos",
    [KEPT_DISCS] = "discs",           [KEPT_EARLIER_DISCS] = "earlier-discs",
    [KEPT_SOURCES] = "sources",       [KEPT_MOMENTS] = "moments",
    [KEPT_CAPTURES] = "captures",     [KEPT_REPLACED] = "replaced",
    [KEPT_RESCUED] = "rescued"};

/* ---- Names ---- */

bool keeper_folder(KeptKind kind, bool make, Buffer *path, ArcError *error)
{
    if (!file_data_folder(path)) {
        return arc_fail(error, "there is nowhere to keep %s: HOME is not set", folders[kind]);
    }
    buffer_printf(path, "/%s", folders[kind]);
    return !make || file_make_folder(buffer_text(path), error);
}

bool keeper_new_path(KeptKind kind, const char *extension, Buffer *path, ArcError *error)
{
    if (!keeper_folder(kind, true, path, error)) {
        return false;
    }
    char date[32];
    struct tm now = local_date();
    strftime(date, sizeof date, "%Y-%m-%d-%H%M%S", &now);
    buffer_printf(path, "/%s", date);
    size_t stem = path->size;
    buffer_printf(path, ".%s", extension);
    for (unsigned number = 2; !path->failed && file_info(buffer_text(path)).kind != FILE_ABSENT;
         number++) {
        buffer_truncate(path, stem);
        buffer_printf(path, "-%u.%s", number, extension);
    }
    return true;
}

/* ---- Writing ---- */

/* Where the data folder cannot have a lock, there is no other way than to go on without. */
static FILE *lock(void)
{
    Buffer path = {0};
    bool has_folder = file_data_folder(&path) && file_make_folder(buffer_text(&path), NULL);
    buffer_append_text(&path, "/.lock");
    FILE *held = has_folder ? file_lock(buffer_text(&path)) : NULL;
    buffer_free(&path);
    return held;
}

static void unlock(FILE *held)
{
    if (held) {
        fclose(held);
    }
}

static bool put(const char *path, const Buffer *contents, ArcError *error)
{
    return contents->failed ? arc_fail(error, "%s: not enough memory", safe_text(path).text)
                            : file_write(path, contents->bytes, contents->size, error);
}

static bool put_new(KeptKind kind, const char *extension, const Buffer *contents, Buffer *path,
                    ArcError *error)
{
    buffer_truncate(path, 0);
    return keeper_new_path(kind, extension, path, error) && put(buffer_text(path), contents, error);
}

/* Ends a write. After a failure it makes a copy, which the error then names. */
static bool finish(FILE *held, bool ok, const char *name, const Buffer *contents, ArcError *error)
{
    Buffer copy = {0};
    bool has_copy = !ok && put_new(KEPT_RESCUED, name, contents, &copy, NULL);
    if (!ok && !has_copy && !contents->failed && file_new_temporary_folder(&copy)) {
        buffer_printf(&copy, "/%s", name);
        has_copy = put(buffer_text(&copy), contents, NULL);
    }
    if (has_copy && error) {
        arc_fail(error, "%s. A copy is in %s", error->message, buffer_text(&copy));
    }
    buffer_free(&copy);
    unlock(held);
    return ok;
}

bool keeper_add(KeptKind kind, const char *extension, const Buffer *contents, Buffer *path,
                ArcError *error)
{
    FILE *held = lock();
    return finish(held, put_new(kind, extension, contents, path, error), extension, contents,
                  error);
}

bool keeper_write(const char *path, const Buffer *seen, const Buffer *contents, ArcError *error)
{
    FILE *held = lock();
    Buffer now = {0};
    bool ok =
        file_info(path).kind == FILE_ABSENT ||
        (file_read(path, MAX_KEPT_SIZE, &now, error) &&
         ((now.size == seen->size && memcmp(buffer_text(&now), buffer_text(seen), now.size) == 0) ||
          arc_fail(error, "%s has been changed since it was read", safe_text(path).text)));
    buffer_free(&now);
    return finish(held, ok && put(path, contents, error), file_leaf(path), contents, error);
}

/* Drops the oldest, whose names come first, but never the one that has just been added. */
static void trim_replaced(const char *newest)
{
    Buffer folder = {0}, names, path = {0};
    file_folder_of(newest, &folder);
    for (bool is_over = true; is_over; buffer_free(&names)) {
        file_list_folder(buffer_text(&folder), &names, NULL);
        const char *oldest = NULL;
        uint64_t bytes = 0, count = 0;
        for (const char *name = NULL; (name = buffer_next_text(&names, name)); count++) {
            bytes += file_info(buffer_set(&path, "%s/%s", buffer_text(&folder), name)).size;
            oldest = strcmp(name, file_leaf(newest)) != 0 && (!oldest || strcmp(name, oldest) < 0)
                         ? name
                         : oldest;
        }
        is_over = oldest && (count > MAX_REPLACED_FILES || bytes > MAX_REPLACED_BYTES) &&
                  file_remove(buffer_set(&path, "%s/%s", buffer_text(&folder), oldest));
    }
    buffer_free(&folder);
    buffer_free(&path);
}

bool keeper_replace(const char *path, const Buffer *contents, ArcError *error)
{
    FILE *held = lock();
    Buffer old = {0}, aside = {0};
    bool ok = file_info(path).kind != FILE_PLAIN ||
              (file_read(path, MAX_KEPT_SIZE, &old, error) &&
               put_new(KEPT_REPLACED, file_leaf(path), &old, &aside, error));
    if (ok && aside.size > 0) {
        trim_replaced(buffer_text(&aside));
    }
    buffer_free(&old);
    buffer_free(&aside);
    return finish(held, ok && put(path, contents, error), file_leaf(path), contents, error);
}

bool keeper_update(const char *path, KeeperChange *change, const void *context, ArcError *error)
{
    FILE *held = lock();
    FileKind kind = file_info(path).kind;
    Buffer contents = {0};
    bool ok = (kind != FILE_SPECIAL ||
               arc_fail(error, "%s: is not a plain file", safe_text(path).text)) &&
              (kind == FILE_ABSENT || file_read(path, TEXT_MAX_SIZE, &contents, error)) &&
              change(&contents, context, error) && file_check_writable(path, error) &&
              put(path, &contents, error);
    buffer_free(&contents);
    unlock(held);
    return ok;
}
