/* Recognises ADFS discs, and walks their directories. filecore.c finds each object's bytes. */
#include <inttypes.h>
#include <string.h>

#include "base/safe_text.h"
#include "formats/disc/adfs_layout.h"
#include "formats/disc/filecore.h"
#include "formats/program/containers.h"

/* Some emulators' IDE images start with a sector that is not part of the disc. */
enum { SPARE_SECTOR_SIZE = 512 };

typedef struct {
    AdfsFormat format;
    size_t offset; /* of the disc in its image */
    DiscRecord record;
} Layout;

typedef struct {
    Collector *collector;
    AdfsFormat format;
    FileCoreDisc core;
} Disc;

typedef struct Directory {
    uint32_t address;
    const struct Directory *parent;
} Directory;

/* ---- Recognising ---- */

static bool has_tag(const uint8_t *bytes, size_t size, size_t at)
{
    return size >= at + 4 &&
           (memcmp(bytes + at, "Hugo", 4) == 0 || memcmp(bytes + at, "Nick", 4) == 0);
}

static bool read_e_record(const uint8_t *map, DiscRecord *record)
{
    return filecore_read_record(map + MAP_RECORD, record) && record->sector_size == SECTOR_SIZE &&
           record->id_bits == MAP_ID_BITS && record->unit == MAP_UNIT && record->zones == 1;
}

/* Any text may have "Hugo" at one place. A directory has it at both ends, and a disc that was cut
 * off before the second has the zeros of its free space map. */
static bool has_d_root(const uint8_t *bytes, size_t size)
{
    return has_tag(bytes, size, D_ROOT + DIRECTORY_TAG) &&
           (size < D_ROOT + DIRECTORY_SIZE ? memchr(bytes, 0, D_ROOT) != NULL
                                           : has_tag(bytes, size, D_ROOT + DIRECTORY_END_TAG));
}

static Layout find_layout(const uint8_t *bytes, size_t size)
{
    Layout layout = {.format = ADFS_E};
    DiscRecord *record = &layout.record;
    if (has_tag(bytes, size, E_ROOT + DIRECTORY_TAG) &&
        (read_e_record(bytes, record) || read_e_record(bytes + SECTOR_SIZE, record))) {
        return layout;
    }
    for (; layout.offset <= SPARE_SECTOR_SIZE && layout.offset < size;
         layout.offset += SPARE_SECTOR_SIZE) {
        const uint8_t *disc = bytes + layout.offset;
        if (filecore_read_boot_block(disc, size - layout.offset, record)) {
            layout.format = record->density == 0 ? ADFS_HARD : ADFS_F;
            if (record->zones == 0) {
                record->root = D_ROOT / D_ADDRESS_UNIT;
                record->boot_option = bits(disc[OLD_MAP_BOOT], 1, 0);
            }
            return layout;
        }
    }
    if (!has_d_root(bytes, size)) {
        return (Layout){.format = ADFS_NONE};
    }
    return (Layout){ADFS_D, .record = {.root = D_ROOT / D_ADDRESS_UNIT,
                                       .boot_option = bits(bytes[OLD_MAP_BOOT], 1, 0),
                                       .size = ADFS_DISC_SIZE}};
}

AdfsFormat adfs_recognise(const uint8_t *bytes, size_t size)
{
    return find_layout(bytes, size).format;
}

static bool open_core(const uint8_t *bytes, size_t size, const Layout *layout, FileCoreDisc *core)
{
    return filecore_open(core, bytes + layout->offset, size - layout->offset, &layout->record);
}

AdfsBoot adfs_boot_option(const uint8_t *bytes, size_t size)
{
    Layout layout = find_layout(bytes, size);
    FileCoreDisc core;
    bool is_open = open_core(bytes, size, &layout, &core);
    filecore_close(&core);
    return is_open ? (AdfsBoot)core.record.boot_option : ADFS_BOOT_NONE;
}

/* ADFS takes the heads and sectors from the record, but asks its ST506 controller for 256 bytes a
 * sector whatever the record says. So an IDE disc is reached too, by twice as many cylinders. */
bool adfs_as_hard_disc(const uint8_t *bytes, size_t size, ArcHardDisc *disc, ArcError *error)
{
    enum { MAX_HEADS = 16, MAX_CYLINDERS = 0x10000, ST506_SECTOR_SIZE = 256 };
    Layout layout = find_layout(bytes, size);
    const DiscRecord *record = &layout.record;
    if (layout.format != ADFS_HARD) {
        return arc_fail(error, "is not the image of a hard disc that RISC OS has formatted");
    }
    if (record->has_big_directories || record->id_bits > MAP_ID_BITS ||
        record->size > ARC_MAX_HARD_DISC_SIZE) {
        return arc_fail(error, "is a hard disc for a later RISC OS than 3.1, which reads up to "
                               "512 MB and names of ten letters");
    }
    uint64_t track = (uint64_t)record->sectors_per_track * ST506_SECTOR_SIZE;
    if (record->heads == 0 || record->heads > MAX_HEADS || track < BOOT_BLOCK + BOOT_BLOCK_SIZE ||
        record->size > track * record->heads * MAX_CYLINDERS) {
        return arc_fail(error,
                        "has %" PRIu32 " heads and %" PRIu32 " sectors a track, which do not suit "
                        "the hard disc controller: it takes up to %d heads, and 14 sectors or more",
                        record->heads, record->sectors_per_track, MAX_HEADS);
    }
    size = MIN(size - layout.offset, ARC_MAX_HARD_DISC_SIZE);
    *disc = (ArcHardDisc){bytes + layout.offset, size, MAX(size, (size_t)record->size),
                          record->heads, record->sectors_per_track};
    return true;
}

/* ---- Directories ---- */

static bool is_cut_off(const Disc *disc)
{
    return disc->core.size < disc->core.record.size;
}

static bool add_file(const Disc *disc, const char *name, const uint8_t *slot, uint32_t address,
                     ArcError *error)
{
    uint32_t length = read_le32(slot + SLOT_LENGTH);
    bool could_fit = length <= disc->core.size;
    Entry *entry = collector_add(disc->collector, name, could_fit ? length : 0, error);
    if (!entry) {
        return false;
    }
    entry->words = file_words_read(slot + SLOT_WORDS);
    entry->is_on_hard_disc = disc->format == ADFS_HARD;
    if (!could_fit || !filecore_read(&disc->core, address, length, &entry->contents)) {
        buffer_free(&entry->contents);
        entry_set_problem(entry, "is not all there: the disc image seems to be %s",
                          is_cut_off(disc) ? "cut off. Download it again" : "damaged");
    }
    return true;
}

static bool add_directory(const Disc *disc, const char *name, const Directory *self,
                          ArcError *error);

/* One broken directory among a hard disc's thousands is no reason to refuse the rest. */
static bool note_broken(const Disc *disc, const char *name, ArcError *error)
{
    if (disc->format != ADFS_HARD || disc->collector->is_over_limit) {
        return false;
    }
    Entry *entry = collector_add(disc->collector, name, 0, error);
    if (entry) {
        entry_set_problem(entry, "is a directory that is broken or missing");
    }
    return entry != NULL;
}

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
    return ok || note_broken(disc, name, error);
}

static bool fail_cut_off(const Disc *disc, ArcError *error)
{
    return arc_fail(error,
                    "seems to be an ADFS disc that was cut off, at %zu of %" PRIu64
                    " bytes. Download it again",
                    disc->core.size, disc->core.record.size);
}

static bool add_directory(const Disc *disc, const char *name, const Directory *self,
                          ArcError *error)
{
    Buffer directory = {0};
    bool ok = filecore_read(&disc->core, self->address, DIRECTORY_SIZE, &directory) &&
              has_tag(directory.bytes, directory.size, DIRECTORY_TAG);
    if (!ok && is_cut_off(disc)) {
        fail_cut_off(disc, error);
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
    Layout layout = find_layout(bytes, size);
    if (layout.record.has_big_directories) {
        return arc_fail(error, "is a disc with the big directories of RISC OS 4, which an "
                               "Archimedes cannot read. Copy its files to a folder or a zip");
    }
    if (layout.format == ADFS_HARD) {
        collector_allow_hard_disc(collector, size);
    }
    Disc disc = {.collector = collector, .format = layout.format};
    bool ok = (open_core(bytes, size, &layout, &disc.core) || fail_cut_off(&disc, error)) &&
              add_directory(&disc, "$", &(Directory){disc.core.record.root, NULL}, error);
    filecore_close(&disc.core);
    return ok;
}
