#include "keeper/keeper.h"

#include "host/clock.h"

#define MAX_KEPT_SIZE (1024 * MEGABYTE)

/* Only what is kept unasked has a bound. Games have theirs in app/session/progress. */
static const struct {
    const char *name;
    unsigned max_files, max_megabytes;
} folders[] = {
    [KEPT_STATES] = {.name = "states"},
    [KEPT_SCORES] = {.name = "scores"},
    [KEPT_UNFINISHED] = {.name = "unfinished"},
    [KEPT_CMOS] = {.name = "cmos"},
    [KEPT_DISCS] = {.name = "discs"},
    [KEPT_EARLIER_DISCS] = {"earlier-discs", 200, 256},
    [KEPT_UNSAVED_DISCS] = {"unsaved-discs", 40, 512},
    [KEPT_EDITS] = {"edits", 50, 128},
    [KEPT_SOURCES] = {.name = "sources"},
    [KEPT_MOMENTS] = {.name = "moments"},
    [KEPT_MODS] = {.name = "mods"},
    [KEPT_RECEIVED_MODS] = {"received-mods", 50, 64},
    [KEPT_CAPTURES] = {.name = "captures"},
    [KEPT_REPLACED] = {"replaced", 20, 256},
    [KEPT_RESCUED] = {.name = "rescued"},
};

/* ---- Names ---- */

bool keeper_folder(KeptKind kind, bool make, Buffer *path, ArcError *error)
{
    if (!file_data_folder(path)) {
        return arc_fail(error, "there is nowhere to keep %s: HOME is not set", folders[kind].name);
    }
    buffer_printf(path, "/%s", folders[kind].name);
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

/* ---- Listing ---- */

static int newest_first(const void *first, const void *second)
{
    const KeptFile *a = first, *b = second;
    int order = file_is_older(a->info, b->info) - file_is_older(b->info, a->info);
    return order ? order : strcmp(buffer_text(&b->path), buffer_text(&a->path));
}

KeptFiles keeper_list(const char *folder)
{
    KeptFiles files = {0};
    Buffer names;
    file_list_folder(folder, &names, NULL);
    for (const char *name = NULL; (name = buffer_next_text(&names, name));) {
        KeptFile *file = array_add(&files);
        if (file) {
            file->info = file_info(buffer_set(&file->path, "%s/%s", folder, name));
        }
    }
    buffer_free(&names);
    array_sort(&files, newest_first);
    return files;
}

KeptFiles keeper_list_kind(KeptKind kind)
{
    LOCAL_BUFFER folder = {0};
    return keeper_folder(kind, false, &folder, NULL) ? keeper_list(buffer_text(&folder))
                                                     : (KeptFiles){0};
}

void keeper_list_free(KeptFiles *files)
{
    for (size_t i = 0; i < files->count; i++) {
        buffer_free(&files->items[i].path);
    }
    array_free(files);
}

/* The file that has just been written stays, whatever its size and whatever the clock said. */
static void trim(KeptKind kind, const char *written)
{
    KeptFiles files = folders[kind].max_files ? keeper_list_kind(kind) : (KeptFiles){0};
    FileInfo newest = file_info(written);
    uint64_t bytes = newest.size, count = 1;
    for (size_t i = 0; i < files.count; i++) {
        const char *path = buffer_text(&files.items[i].path);
        if (!file_is_same(files.items[i].info, newest)) {
            bytes += files.items[i].info.size;
            if (++count > folders[kind].max_files ||
                bytes / MEGABYTE >= folders[kind].max_megabytes) {
                file_remove(path);
            }
        }
    }
    keeper_list_free(&files);
}

/* ---- Writing ---- */

/* Where the data folder cannot have a lock, there is no other way than to go on without. */
static FILE *lock(void)
{
    LOCAL_BUFFER path = {0};
    bool has_folder = file_data_folder(&path) && file_make_folder(buffer_text(&path), NULL);
    buffer_append_text(&path, "/.lock");
    return has_folder ? file_lock(buffer_text(&path)) : NULL;
}

static void unlock(FILE *held)
{
    if (held) {
        fclose(held);
    }
}

#define PIECES_OF(buffer)                                                                          \
    (&(FilePieces){&(FilePiece){(buffer)->bytes, (buffer)->size}, 1, .failed = (buffer)->failed})

static bool put_in(KeptKind kind, const char *extension, const FilePieces *contents, Buffer *path,
                   ArcError *error)
{
    LOCAL_BUFFER folder = {0};
    bool is_new = path->size == 0;
    bool ok = (is_new ? keeper_new_path(kind, extension, path, error)
                      : keeper_folder(kind, true, &folder, error)) &&
              file_write_pieces(buffer_text(path), contents, error);
    if (ok) {
        trim(kind, buffer_text(path));
    } else if (is_new) {
        buffer_truncate(path, 0);
    }
    return ok;
}

bool keeper_put(KeptKind kind, const char *extension, const FilePieces *contents, Buffer *path,
                ArcError *error)
{
    FILE *held = lock();
    bool ok = put_in(kind, extension, contents, path, error);
    unlock(held);
    return ok;
}

static bool fail_changed(const char *path, ArcError *error)
{
    return arc_fail(error, "%s has been changed since it was read", safe_text(path).text);
}

bool keeper_put_over(const char *path, FileInfo *seen, const FilePieces *contents, ArcError *error)
{
    FILE *held = lock();
    bool ok = (file_is_unchanged(*seen, file_info(path)) || fail_changed(path, error)) &&
              file_write_pieces(path, contents, error);
    *seen = ok ? file_info(path) : *seen;
    unlock(held);
    return ok;
}

bool keeper_rescue(const char *name, const FilePieces *contents, ArcError *error)
{
    LOCAL_BUFFER copy = {0}, folder = {0};
    bool has_copy = keeper_put(KEPT_RESCUED, name, contents, &copy, NULL);
    if (!has_copy && file_new_temporary_folder(&folder)) {
        has_copy = file_write_pieces(buffer_set(&copy, "%s/%s", buffer_text(&folder), name),
                                     contents, NULL);
        file_remove_empty_folder(buffer_text(&folder));
    }
    if (has_copy && error) {
        arc_fail(error, "%s. A copy is in %s", error->message, buffer_text(&copy));
    }
    return has_copy;
}

/* Ends a write that the user has asked for. */
static bool finish(FILE *held, bool ok, const char *name, const Buffer *contents, ArcError *error)
{
    unlock(held);
    if (!ok) {
        keeper_rescue(name, PIECES_OF(contents), error);
    }
    return ok;
}

bool keeper_add(KeptKind kind, const char *extension, const Buffer *contents, Buffer *path,
                ArcError *error)
{
    buffer_truncate(path, 0);
    FILE *held = lock();
    return finish(held, put_in(kind, extension, PIECES_OF(contents), path, error), extension,
                  contents, error);
}

bool keeper_write(const char *path, const Buffer *seen, const Buffer *contents, ArcError *error)
{
    FILE *held = lock();
    LOCAL_BUFFER now = {0};
    bool ok = file_info(path).kind == FILE_ABSENT ||
              (file_read(path, MAX_KEPT_SIZE, &now, error) &&
               (buffer_equal(&now, seen) || fail_changed(path, error)));
    return finish(held, ok && file_write_pieces(path, PIECES_OF(contents), error), file_leaf(path),
                  contents, error);
}

static bool replace(const char *path, const Buffer *contents, bool is_named, ArcError *error)
{
    FILE *held = lock();
    LOCAL_BUFFER old = {0}, aside = {0};
    bool ok = file_info(path).kind != FILE_PLAIN ||
              (file_read(path, MAX_KEPT_SIZE, &old, error) &&
               (buffer_equal(&old, contents) ||
                put_in(KEPT_REPLACED, file_leaf(path), PIECES_OF(&old), &aside, error)));
    return finish(held, (ok || is_named) && file_write_pieces(path, PIECES_OF(contents), error),
                  file_leaf(path), contents, error);
}

bool keeper_replace(const char *path, const Buffer *contents, ArcError *error)
{
    return replace(path, contents, false, error);
}

bool keeper_save_as(const char *path, const Buffer *contents, ArcError *error)
{
    return replace(path, contents, true, error);
}

bool keeper_update(const char *path, KeeperChange *change, const void *context, ArcError *error)
{
    FILE *held = lock();
    FileKind kind = file_info(path).kind;
    LOCAL_BUFFER contents = {0};
    bool ok = (kind != FILE_SPECIAL ||
               arc_fail(error, "%s: is not a plain file", safe_text(path).text)) &&
              (kind == FILE_ABSENT || file_read(path, TEXT_MAX_SIZE, &contents, error)) &&
              change(&contents, context, error) && file_check_writable(path, error) &&
              file_write_pieces(path, PIECES_OF(&contents), error);
    unlock(held);
    return ok;
}
