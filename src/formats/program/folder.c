/* Folders on the host. */
#include <string.h>

#include "base/text.h"
#include "formats/program/containers.h"
#include "host/file.h"

typedef struct Ancestor {
    FileInfo info;
    const struct Ancestor *parent;
} Ancestor;

static bool is_ancestor(FileInfo info, const Ancestor *ancestor)
{
    for (; ancestor; ancestor = ancestor->parent) {
        if (file_is_same(ancestor->info, info)) {
            return true;
        }
    }
    return false;
}

/* A huge or unreadable file is no reason to refuse its neighbours. */
static bool add_file(Collector *collector, const char *path, FileInfo info, ArcError *error)
{
    bool fits = info.size <= MAX_FILE_SIZE || info.size + collector->unpacked <= MAX_UNPACKED_SIZE;
    size_t size = fits ? (size_t)info.size : 0;
    Entry *entry = collector_add(collector, file_leaf(path), size, error);
    if (!entry) {
        return false;
    }
    if (!fits) {
        entry_set_problem(entry, "is too big: the limit for a folder is %u MB",
                          MAX_UNPACKED_SIZE / MEGABYTE);
    } else if (size > 0 && !file_read(path, size, &entry->contents, NULL)) {
        entry_set_problem(entry, "cannot be read");
    }
    return true;
}

static bool add_folder(Collector *collector, Buffer *path, const Ancestor *self, ArcError *error);

static bool add_child(Collector *collector, Buffer *path, const Ancestor *parent, ArcError *error)
{
    FileInfo info = file_info(buffer_text(path));
    if (info.kind == FILE_PLAIN) {
        return add_file(collector, buffer_text(path), info, error);
    }
    /* Pipes and devices could block for ever, and a link to a folder above would never end. */
    if (info.kind != FILE_FOLDER || is_ancestor(info, parent)) {
        return true;
    }
    Ancestor self = {info, parent};
    if (!collector_enter(collector, file_leaf(buffer_text(path)), error)) {
        return false;
    }
    bool ok = add_folder(collector, path, &self, error) || !collector->is_over_limit;
    collector_leave(collector);
    return ok;
}

static bool add_folder(Collector *collector, Buffer *path, const Ancestor *self, ArcError *error)
{
    Buffer names;
    size_t length = path->size;
    bool ok = file_list_folder(buffer_text(path), &names, error);
    for (const char *name = NULL; ok && (name = buffer_next_text(&names, name));) {
        if (strcmp(name, "__MACOSX") != 0) {
            buffer_printf(path, "/%s", name);
            ok = add_child(collector, path, self, error);
            buffer_truncate(path, length);
        }
    }
    buffer_free(&names);
    return ok;
}

bool folder_collect(Collector *collector, const char *path, ArcError *error)
{
    LOCAL_BUFFER walked = {0};
    buffer_append_text(&walked, path);
    return add_folder(collector, &walked, &(Ancestor){file_info(path), NULL}, error);
}

static bool could_describe(const char *sidecar, const char *name)
{
    if (!text_ends_with(sidecar, ".inf") || strcmp(sidecar, name) == 0) {
        return false;
    }
    LOCAL_BUFFER stem = {0};
    buffer_append(&stem, sidecar, strlen(sidecar) - strlen(".inf"));
    bool matches = text_equal(buffer_text(&stem), name);
    buffer_append_text(&stem, ".bin");
    matches = matches || text_equal(buffer_text(&stem), name);
    return matches;
}

void folder_collect_sidecars(Collector *collector, const char *path)
{
    Buffer sidecar = {0}, names;
    size_t length = (size_t)(file_leaf(path) - path);
    buffer_append(&sidecar, path, length);
    file_list_folder(length > 0 ? buffer_text(&sidecar) : ".", &names, NULL);
    for (const char *name = NULL; (name = buffer_next_text(&names, name));) {
        buffer_truncate(&sidecar, length);
        buffer_append_text(&sidecar, name);
        const char *child = buffer_text(&sidecar);
        if (could_describe(name, file_leaf(path)) && file_info(child).kind == FILE_PLAIN) {
            add_file(collector, child, file_info(child), NULL);
        }
    }
    buffer_free(&names);
    buffer_free(&sidecar);
}
