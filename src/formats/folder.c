/* Folders on the host. */
#include <dirent.h>
#include <errno.h>
#include <string.h>
#include <sys/stat.h>

#include "formats/containers.h"
#include "formats/text.h"

typedef struct Ancestor {
    dev_t device;
    ino_t inode;
    const struct Ancestor *parent;
} Ancestor;

static bool is_ancestor(const struct stat *status, const Ancestor *ancestor)
{
    for (; ancestor; ancestor = ancestor->parent) {
        if (ancestor->device == status->st_dev && ancestor->inode == status->st_ino) {
            return true;
        }
    }
    return false;
}

/* A huge or unreadable file is no reason to refuse its neighbours. */
static bool add_file(Collector *collector, const char *path, const struct stat *status,
                     ArcError *error)
{
    bool fits = (uintmax_t)status->st_size <= MAX_FILE_SIZE;
    size_t size = fits ? (size_t)status->st_size : 0;
    Entry *entry = collector_add(collector, file_leaf(path), size, error);
    if (!entry) {
        return false;
    }
    if (!fits) {
        entry_set_problem(entry, "is too big: the limit is %zu MB", MAX_FILE_SIZE / MEGABYTE);
    } else if (size > 0 && !file_read(path, size, &entry->contents, NULL)) {
        entry_set_problem(entry, "cannot be read");
    }
    return true;
}

static bool add_folder(Collector *collector, Buffer *path, const Ancestor *self, ArcError *error);

static bool add_child(Collector *collector, Buffer *path, const Ancestor *parent, ArcError *error)
{
    struct stat status;
    if (stat(buffer_text(path), &status) != 0) {
        return true;
    }
    if (S_ISREG(status.st_mode)) {
        return add_file(collector, buffer_text(path), &status, error);
    }
    /* Pipes and devices could block for ever, and a link to a folder above would never end. */
    if (!S_ISDIR(status.st_mode) || is_ancestor(&status, parent)) {
        return true;
    }
    Ancestor self = {status.st_dev, status.st_ino, parent};
    if (!collector_enter(collector, file_leaf(buffer_text(path)), error)) {
        return false;
    }
    bool ok = add_folder(collector, path, &self, error) || !collector->is_over_limit;
    collector_leave(collector);
    return ok;
}

static bool add_folder(Collector *collector, Buffer *path, const Ancestor *self, ArcError *error)
{
    DIR *folder = opendir(buffer_text(path));
    if (!folder) {
        return arc_fail(error, "cannot open it: %s", strerror(errno));
    }
    size_t length = path->size;
    bool ok = true;
    for (const struct dirent *child; ok && (child = readdir(folder));) {
        if (child->d_name[0] != '.' && strcmp(child->d_name, "__MACOSX") != 0) {
            buffer_printf(path, "/%s", child->d_name);
            ok = add_child(collector, path, self, error);
            buffer_truncate(path, length);
        }
    }
    closedir(folder);
    return ok;
}

bool folder_collect(Collector *collector, const char *path, ArcError *error)
{
    struct stat status;
    if (stat(path, &status) != 0) {
        return arc_fail(error, "cannot open it: %s", strerror(errno));
    }
    Buffer walked = {0};
    buffer_append_text(&walked, path);
    bool ok =
        add_folder(collector, &walked, &(Ancestor){status.st_dev, status.st_ino, NULL}, error);
    buffer_free(&walked);
    return ok;
}

static bool could_describe(const char *sidecar, const char *name)
{
    if (!text_ends_with(sidecar, ".inf") || strcmp(sidecar, name) == 0) {
        return false;
    }
    Buffer stem = {0};
    buffer_append(&stem, sidecar, strlen(sidecar) - strlen(".inf"));
    bool matches = text_equal(buffer_text(&stem), name);
    buffer_append_text(&stem, ".bin");
    matches = matches || text_equal(buffer_text(&stem), name);
    buffer_free(&stem);
    return matches;
}

void folder_collect_sidecars(Collector *collector, const char *path)
{
    Buffer sidecar = {0};
    size_t length = (size_t)(file_leaf(path) - path);
    buffer_append(&sidecar, path, length);
    DIR *folder = opendir(length > 0 ? buffer_text(&sidecar) : ".");
    for (const struct dirent *child; folder && (child = readdir(folder));) {
        if (could_describe(child->d_name, file_leaf(path))) {
            struct stat status;
            buffer_append_text(&sidecar, child->d_name);
            if (stat(buffer_text(&sidecar), &status) == 0 && S_ISREG(status.st_mode)) {
                add_file(collector, buffer_text(&sidecar), &status, NULL);
            }
            buffer_truncate(&sidecar, length);
        }
    }
    if (folder) {
        closedir(folder);
    }
    buffer_free(&sidecar);
}
