#include "formats/program/containers.h"

#include <string.h>

#include "formats/archive/foreign.h"

bool container_opens(ContentKind kind)
{
    return kind >= CONTENT_ZIP && kind <= CONTENT_DISC;
}

bool container_collect(Collector *collector, ContentKind kind, const char *path,
                       const uint8_t *bytes, size_t size, ArcError *error)
{
    const char *name = file_leaf(path);
    switch (kind) {
    case CONTENT_ZIP: return zip_collect(collector, bytes, size, error);
    case CONTENT_SPARK: return spark_collect(collector, bytes, size, error);
    case CONTENT_ARCFS: return arcfs_collect(collector, bytes, size, error);
    case CONTENT_PACKDIR: return packdir_collect(collector, bytes, size, error);
    case CONTENT_SQUASH: return squash_collect(collector, name, bytes, size, error);
    case CONTENT_FOREIGN_ARCHIVE: return foreign_collect_archive(collector, bytes, size, error);
    case CONTENT_FOREIGN_STREAM: return foreign_collect_stream(collector, name, bytes, size, error);
    default: return adfs_collect(collector, bytes, size, error);
    }
}

bool container_is_litter(const char *path)
{
    const char *leaf = file_leaf(path);
    return *leaf == '\0' || strstr(path, "__MACOSX/") || strncmp(leaf, "._", 2) == 0 ||
           strcmp(leaf, ".DS_Store") == 0;
}

bool container_spend(Collector *collector, uint64_t count, uint64_t size, ArcError *error)
{
    if (!collector_has_room(collector, count, size, error)) {
        return false;
    }
    collector->seen += (size_t)count;
    collector->unpacked += (size_t)size;
    return true;
}

void container_check_size(Entry *entry, size_t size)
{
    if (entry->contents.size != size) {
        entry_set_problem(entry,
                          "is damaged or cut off (it has the wrong size). Download it again");
        buffer_free(&entry->contents);
    }
}
