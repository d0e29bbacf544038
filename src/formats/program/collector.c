#include "formats/program/collector.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/text.h"

static bool refuse(Collector *collector, ArcError *error, const char *what, size_t limit,
                   const char *unit)
{
    collector->is_over_limit = true;
    return arc_fail(error, "%s: the limit is %zu %s. Open the program's own file or folder", what,
                    limit, unit);
}

static bool out_of_memory(Collector *collector, ArcError *error)
{
    collector->is_over_limit = true;
    return arc_fail(error, "out of memory");
}

bool collector_has_room(Collector *collector, uint64_t count, uint64_t size, ArcError *error)
{
    size_t most_entries = collector->hard_disc_size > 0 ? MAX_HARD_DISC_ENTRIES : MAX_ENTRIES;
    size_t most_bytes = MAX_UNPACKED_SIZE + collector->hard_disc_size;
    if (count > most_entries - collector->seen) {
        return refuse(collector, error, "holds too much", most_entries, "files and folders");
    }
    if (size > most_bytes - collector->unpacked) {
        return refuse(collector, error, "holds too much", most_bytes / MEGABYTE, "MB unpacked");
    }
    return true;
}

/* Arculator's images end in .hdf, and ArcEm's are HardImage1 and so on. */
bool collector_is_large_image(const char *name, uint64_t size)
{
    return size > MAX_FILE_SIZE && size <= MAX_IMAGE_SIZE &&
           (text_ends_with(name, ".hdf") || text_starts_with(file_leaf(name), "HardImage"));
}

void collector_allow_hard_disc(Collector *collector, size_t size)
{
    collector->hard_disc_size = MAX(collector->hard_disc_size, size);
}

/* A zip gives a whole path as one name. */
static unsigned depth_of(const Collector *collector, const char *name)
{
    unsigned depth = collector->depth;
    for (; *name != '\0'; name++) {
        depth += *name == '/';
    }
    return depth;
}

static bool admit(Collector *collector, const char *name, uint64_t size, ArcError *error)
{
    if (!collector_has_room(collector, 1, size, error)) {
        return false;
    }
    if (depth_of(collector, name) > MAX_NESTING) {
        return refuse(collector, error, "nests folders and archives too deeply", MAX_NESTING,
                      "levels");
    }
    if (collector->folder.size + strlen(name) > MAX_PATH_LENGTH) {
        return refuse(collector, error, "holds too long a path", MAX_PATH_LENGTH, "bytes");
    }
    collector->seen++;
    collector->unpacked += size;
    return true;
}

Entry *collector_add(Collector *collector, const char *name, uint64_t size, ArcError *error)
{
    bool is_free = !collector->has_large_image && collector_is_large_image(name, size);
    collector->has_large_image |= is_free;
    if (!admit(collector, name, is_free ? 0 : size, error)) {
        return NULL;
    }
    Buffer path = {0};
    buffer_append_text(&path, buffer_text(&collector->folder));
    safe_text_append(&path, name, strlen(name));
    Entry *entry = path.failed ? NULL : array_add(&collector->entries);
    if (!entry) {
        buffer_free(&path);
        out_of_memory(collector, error);
        return NULL;
    }
    *entry = (Entry){.path = buffer_release(&path),
                     .container = collector->container,
                     .depth = depth_of(collector, name)};
    return entry;
}

bool collector_enter(Collector *collector, const char *name, ArcError *error)
{
    if (!admit(collector, name, 0, error)) {
        return false;
    }
    collector->depth++;
    safe_text_append(&collector->folder, name, strlen(name));
    buffer_append_byte(&collector->folder, '/');
    return !collector->folder.failed || out_of_memory(collector, error);
}

void collector_leave(Collector *collector)
{
    Buffer *folder = &collector->folder;
    buffer_truncate(folder, folder->size - 1);
    buffer_truncate(folder, (size_t)(file_leaf(buffer_text(folder)) - buffer_text(folder)));
    collector->depth--;
}

size_t collector_count(const Collector *collector)
{
    return collector->entries.count;
}

Entry *collector_entry(const Collector *collector, size_t index)
{
    return collector->entries.items + index;
}

void collector_truncate(Collector *collector, size_t count)
{
    for (size_t i = count; i < collector_count(collector); i++) {
        Entry *entry = collector_entry(collector, i);
        free(entry->path);
        free(entry->problem);
        buffer_free(&entry->contents);
    }
    collector->entries.count = count;
}

void collector_free(Collector *collector)
{
    collector_truncate(collector, 0);
    array_free(&collector->entries);
    buffer_free(&collector->folder);
}

static int compare_paths(const void *left, const void *right)
{
    const Entry *a = left, *b = right;
    int order = text_compare(a->path, b->path);
    return order != 0 ? order : strcmp(a->path, b->path);
}

void collector_sort(Collector *collector)
{
    if (collector_count(collector) > 0) {
        array_sort(&collector->entries, compare_paths);
    }
}

size_t collector_seek(const Collector *collector, const char *path)
{
    size_t low = 0, high = collector_count(collector);
    while (low < high) {
        size_t middle = (low + high) / 2;
        if (text_compare(collector_entry(collector, middle)->path, path) < 0) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return low;
}

static Entry *first_with_prefix(const Collector *collector, const char *prefix)
{
    size_t index = collector_seek(collector, prefix);
    Entry *entry = index < collector_count(collector) ? collector_entry(collector, index) : NULL;
    return entry && text_starts_with(entry->path, prefix) ? entry : NULL;
}

Entry *collector_find(const Collector *collector, const char *path)
{
    Entry *entry = first_with_prefix(collector, path);
    if (!entry || text_equal(entry->path, path)) {
        return entry;
    }
    char suffixed[MAX_PATH_LENGTH + 2];
    snprintf(suffixed, sizeof suffixed, "%s,", path);
    entry = first_with_prefix(collector, suffixed);
    return entry && file_words_from_suffix(entry->path, NULL) == strlen(path) ? entry : NULL;
}

void entry_set_problem(Entry *entry, const char *format, ...)
{
    Buffer problem = {0};
    va_list arguments;
    va_start(arguments, format);
    buffer_vprintf(&problem, format, arguments);
    va_end(arguments);
    free(entry->problem);
    entry->problem = buffer_release(&problem);
}

bool entry_is_named(const Entry *entry, const char *name)
{
    const char *leaf = file_leaf(entry->path);
    return text_starts_with(leaf, name) && file_words_from_suffix(leaf, NULL) == strlen(name);
}

size_t entry_folder_length(const Entry *entry)
{
    return (size_t)(file_leaf(entry->path) - entry->path);
}

bool entry_is_beside_or_below(const Entry *entry, const Entry *other)
{
    return strncmp(entry->path, other->path, entry_folder_length(other)) == 0;
}

void swap_dots_and_slashes(char *path)
{
    for (; (path = strpbrk(path, "./")); path++) {
        *path = *path == '.' ? '/' : '.';
    }
}

void host_name(char *name, const uint8_t *bytes, size_t size)
{
    size_t length = 0;
    for (; length < size && bytes[length] >= ' '; length++) {
        name[length] = (char)(bytes[length] == '/' ? '.' : bytes[length]);
    }
    name[length] = '\0';
}
