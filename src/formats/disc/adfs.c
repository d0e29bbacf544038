/* Reads ADFS discs. D format keeps each file in one piece; E format finds its pieces in a map. */
#include <string.h>

#include "base/safe_text.h"
#include "formats/disc/adfs_layout.h"
#include "formats/program/containers.h"

enum { MAX_FRAGMENTS = (MAP_END_BIT - MAP_FIRST_BIT) / (MAP_ID_BITS + 1) };

typedef struct {
    uint32_t id, start, length;
} Fragment;

typedef struct {
    Collector *collector;
    const uint8_t *bytes;
    size_t size;
    AdfsFormat format;
    Fragment fragments[MAX_FRAGMENTS];
    size_t fragment_count;
} Disc;

typedef struct Directory {
    uint32_t address;
    const struct Directory *parent;
} Directory;

static bool has_tag(const uint8_t *bytes, size_t size, size_t directory)
{
    size_t at = directory + DIRECTORY_TAG;
    return size >= at + 4 &&
           (memcmp(bytes + at, "Hugo", 4) == 0 || memcmp(bytes + at, "Nick", 4) == 0);
}

static bool has_e_record(const uint8_t *map)
{
    const uint8_t *record = map + MAP_RECORD;
    return record[RECORD_LOG2_SECTOR_SIZE] == 10 && record[RECORD_ID_BITS] == MAP_ID_BITS &&
           record[RECORD_LOG2_MAP_UNIT] == 7 && record[RECORD_ZONES] == 1;
}

AdfsFormat adfs_recognise(const uint8_t *bytes, size_t size)
{
    if (has_tag(bytes, size, E_ROOT) &&
        (has_e_record(bytes) || has_e_record(bytes + SECTOR_SIZE))) {
        return ADFS_E;
    }
    return has_tag(bytes, size, D_ROOT) ? ADFS_D : ADFS_NONE;
}

static uint32_t map_id(const uint8_t *map, uint32_t position)
{
    return bits(read_le32(map + position / 8) >> position % 8, MAP_ID_BITS - 1, 0);
}

/* One pass from first bit to last, so that no chain of links can loop. A free fragment's id is
 * the distance to the next free one, and could be mistaken for a file's. */
static void read_map(Disc *disc, const uint8_t *map)
{
    uint32_t next_free = 8 * MAP_FREE_LINK + map_id(map, 8 * MAP_FREE_LINK);
    for (uint32_t start = MAP_FIRST_BIT, last; start + MAP_ID_BITS < MAP_END_BIT;
         start = last + 1) {
        last = start + MAP_ID_BITS;
        while (last + 1 < MAP_END_BIT && !bit(map[last / 8], last % 8)) {
            last++;
        }
        if (start == next_free) {
            next_free += map_id(map, start);
        } else {
            disc->fragments[disc->fragment_count++] =
                (Fragment){map_id(map, start), (start - MAP_FIRST_BIT) * MAP_UNIT,
                           (last + 1 - start) * MAP_UNIT};
        }
    }
}

static bool append_range(const Disc *disc, size_t start, size_t length, Buffer *out)
{
    if (length > 0 && (start > disc->size || length > disc->size - start)) {
        return false;
    }
    buffer_append(out, disc->bytes + MIN(start, disc->size), length);
    return !out->failed;
}

/* An E format address is an id and, for small files that share fragments, a sector from 1. */
static bool read_object(const Disc *disc, uint32_t address, size_t length, Buffer *out)
{
    if (disc->format == ADFS_D) {
        return append_range(disc, (size_t)address * D_ADDRESS_UNIT, length, out);
    }
    uint32_t sector = bits(address, 7, 0);
    size_t skip = sector > 0 ? (sector - 1) * SECTOR_SIZE : 0;
    for (size_t i = 0; i < disc->fragment_count && out->size < length; i++) {
        const Fragment *fragment = &disc->fragments[i];
        if (fragment->id == bits(address, 22, 8)) {
            size_t skipped = MIN(skip, fragment->length);
            size_t taken = MIN(fragment->length - skipped, length - out->size);
            skip -= skipped;
            if (!append_range(disc, fragment->start + skipped, taken, out)) {
                return false;
            }
        }
    }
    return out->size == length;
}

static bool add_file(const Disc *disc, const char *name, const uint8_t *slot, uint32_t address,
                     ArcError *error)
{
    uint32_t length = read_le32(slot + SLOT_LENGTH);
    Entry *entry = collector_add(disc->collector, name, MIN(length, ADFS_DISC_SIZE), error);
    if (!entry) {
        return false;
    }
    entry->words = file_words_read(slot + SLOT_WORDS);
    if (length > ADFS_DISC_SIZE || !read_object(disc, address, length, &entry->contents)) {
        buffer_free(&entry->contents);
        entry_set_problem(entry, "is not all there: the disc image seems to be %s",
                          disc->size < ADFS_DISC_SIZE ? "cut off. Download it again" : "damaged");
    }
    return true;
}

static bool add_directory(const Disc *disc, const char *name, const Directory *self,
                          ArcError *error);

static bool add_slot(const Disc *disc, const uint8_t *slot, const Directory *parent,
                     ArcError *error)
{
    char name[SLOT_NAME_SIZE + 1];
    host_name(name, slot, SLOT_NAME_SIZE);
    uint32_t address = bits(read_le32(slot + SLOT_ADDRESS), 23, 0);
    if (!(slot[SLOT_ATTRIBUTES] & ATTRIBUTE_DIRECTORY)) {
        return add_file(disc, name, slot, address, error);
    }
    for (const Directory *above = parent; above; above = above->parent) {
        if (above->address == address) {
            return arc_fail(error, "is a damaged ADFS disc: its directory %s holds itself",
                            safe_text(name).text);
        }
    }
    if (!collector_enter(disc->collector, name, error)) {
        return false;
    }
    bool ok = add_directory(disc, name, &(Directory){address, parent}, error);
    collector_leave(disc->collector);
    return ok;
}

static bool add_directory(const Disc *disc, const char *name, const Directory *self,
                          ArcError *error)
{
    Buffer directory = {0};
    bool ok = read_object(disc, self->address, DIRECTORY_SIZE, &directory) &&
              has_tag(directory.bytes, directory.size, 0);
    if (!ok && disc->size < ADFS_DISC_SIZE) {
        arc_fail(error,
                 "seems to be an ADFS disc that was cut off, at %zu of %d bytes. Download it again",
                 disc->size, ADFS_DISC_SIZE);
    } else if (!ok) {
        arc_fail(error, "is a damaged ADFS disc: its directory %s is broken", safe_text(name).text);
    }
    for (size_t i = 0; ok && i < DIRECTORY_CAPACITY; i++) {
        const uint8_t *slot = directory.bytes + DIRECTORY_ENTRIES + i * SLOT_SIZE;
        if (slot[0] == 0) {
            break;
        }
        ok = add_slot(disc, slot, self, error);
    }
    buffer_free(&directory);
    return ok;
}

bool adfs_collect(Collector *collector, const uint8_t *bytes, size_t size, ArcError *error)
{
    Disc disc = {collector, bytes, size, adfs_recognise(bytes, size), {{0}}, 0};
    Directory root = {D_ROOT / D_ADDRESS_UNIT, NULL};
    if (disc.format == ADFS_E) {
        const uint8_t *copy = bytes + SECTOR_SIZE;
        bool prefer_copy =
            bytes[MAP_CHECK] != map_check(bytes) && copy[MAP_CHECK] == map_check(copy);
        const uint8_t *map = prefer_copy ? copy : bytes;
        read_map(&disc, map);
        root.address = read_le32(map + MAP_RECORD + RECORD_ROOT);
    }
    return add_directory(&disc, "$", &root, error);
}
