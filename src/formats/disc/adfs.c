/* Recognises ADFS discs, and walks them. directory.c lists objects, and filecore.c finds their
 * bytes. */
#include <inttypes.h>
#include <string.h>

#include "base/safe_text.h"
#include "formats/disc/adfs_layout.h"
#include "formats/disc/directory.h"
#include "formats/program/containers.h"

/* Some emulators' IDE images start with a sector that is not part of the disc. */
enum { SPARE_SECTOR_SIZE = 512 };

/* S, M and L formats have 40, 80 and 160 tracks. An old map gives the number of sectors. */
enum { OLD_TRACK_SIZE = 4096, OLD_SIDE_SIZE = 80 * OLD_TRACK_SIZE, OLD_MAP_SECTORS = 0xFC };

typedef struct {
    AdfsFormat format;
    size_t offset; /* of the disc in its image */
    DiscRecord record;
} Layout;

typedef struct {
    Collector *collector;
    AdfsFormat format;
    DirectoryKind directories;
    FileCoreDisc core;
} Disc;

typedef struct Directory {
    uint32_t address;
    const struct Directory *parent;
} Directory;

/* ---- Recognising ---- */

static bool read_e_record(const uint8_t *map, DiscRecord *record)
{
    return filecore_read_record(map + MAP_RECORD, record) && record->sector_size == SECTOR_SIZE &&
           record->id_bits == MAP_ID_BITS && record->unit == MAP_UNIT && record->zones == 1;
}

/* Any text may have "Hugo" at one place. A directory has it at both ends, and a disc that was cut
 * off before the second has the zeros of its free space map. */
static bool has_d_root(const uint8_t *bytes, size_t size)
{
    return directory_has_tag(bytes, size, D_ROOT + DIRECTORY_TAG) &&
           (size < D_ROOT + DIRECTORY_SIZE
                ? memchr(bytes, 0, D_ROOT) != NULL
                : directory_has_tag(bytes, size, D_ROOT + DIRECTORY_END_TAG));
}

static bool is_old(AdfsFormat format)
{
    return format == ADFS_S || format == ADFS_M || format == ADFS_L;
}

static Layout find_old_layout(const uint8_t *bytes, size_t size)
{
    bool has_root = directory_has_tag(bytes, size, OLD_ROOT + DIRECTORY_TAG) &&
                    directory_has_tag(bytes, size, OLD_ROOT + OLD_DIRECTORY_END_TAG);
    uint32_t disc_size =
        has_root ? bits(read_le32(bytes + OLD_MAP_SECTORS), 23, 0) * D_ADDRESS_UNIT : 0;
    if (disc_size == 0 || disc_size > 2 * OLD_SIDE_SIZE) {
        return (Layout){.format = ADFS_NONE};
    }
    return (Layout){disc_size > OLD_SIDE_SIZE       ? ADFS_L
                    : disc_size > OLD_SIDE_SIZE / 2 ? ADFS_M
                                                    : ADFS_S,
                    .record = {.root = OLD_ROOT / D_ADDRESS_UNIT,
                               .boot_option = bits(bytes[OLD_MAP_BOOT], 1, 0),
                               .size = disc_size}};
}

static Layout find_layout(const uint8_t *bytes, size_t size)
{
    Layout layout = {.format = ADFS_E};
    DiscRecord *record = &layout.record;
    if (size > E_ROOT &&
        (read_e_record(bytes, record) || read_e_record(bytes + SECTOR_SIZE, record))) {
        if (directory_has_tag(bytes, size, E_ROOT + DIRECTORY_TAG)) {
            record->has_big_directories = false;
            return layout;
        }
        if (record->has_big_directories) {
            layout.format = ADFS_E_PLUS;
            return layout;
        }
    }
    for (; layout.offset <= SPARE_SECTOR_SIZE && layout.offset < size;
         layout.offset += SPARE_SECTOR_SIZE) {
        const uint8_t *disc = bytes + layout.offset;
        if (filecore_read_boot_block(disc, size - layout.offset, record)) {
            layout.format = record->density == 0          ? ADFS_HARD
                            : record->has_big_directories ? ADFS_F_PLUS
                                                          : ADFS_F;
            if (record->zones == 0) {
                record->root = D_ROOT / D_ADDRESS_UNIT;
                record->boot_option = bits(disc[OLD_MAP_BOOT], 1, 0);
            }
            return layout;
        }
    }
    if (!has_d_root(bytes, size)) {
        return find_old_layout(bytes, size);
    }
    return (Layout){ADFS_D, .record = {.root = D_ROOT / D_ADDRESS_UNIT,
                                       .boot_option = bits(bytes[OLD_MAP_BOOT], 1, 0),
                                       .size = ADFS_DISC_SIZE}};
}

AdfsFormat adfs_recognise(const uint8_t *bytes, size_t size)
{
    return find_layout(bytes, size).format;
}

const char *adfs_format_name(AdfsFormat format)
{
    static const char *const names[] = {
        [ADFS_NONE] = "no ADFS disc",      [ADFS_S] = "an ADFS S disc",
        [ADFS_M] = "an ADFS M disc",       [ADFS_L] = "an ADFS L disc",
        [ADFS_D] = "an ADFS D disc",       [ADFS_E] = "an ADFS E disc",
        [ADFS_E_PLUS] = "an ADFS E+ disc", [ADFS_F] = "an ADFS F disc",
        [ADFS_F_PLUS] = "an ADFS F+ disc", [ADFS_HARD] = "an ADFS hard disc"};
    return names[format];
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

static bool add_file(const Disc *disc, const DiscObject *file, ArcError *error)
{
    uint32_t length = file->length;
    bool could_fit = length <= disc->core.size;
    Entry *entry = collector_add(disc->collector, file->name, could_fit ? length : 0, error);
    if (!entry) {
        return false;
    }
    entry->words = file->words;
    entry->is_on_hard_disc = disc->format == ADFS_HARD;
    if (!could_fit || !filecore_read(&disc->core, file->address, length, &entry->contents)) {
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

static bool add_object(const Disc *disc, const DiscObject *object, const Directory *parent,
                       ArcError *error)
{
    if (!object->is_directory) {
        return add_file(disc, object, error);
    }
    const char *name = object->name;
    uint32_t address = object->address;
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
    LOCAL_BUFFER directory = {0};
    bool ok = directory_read(&disc->core, disc->directories, self->address, &directory);
    if (!ok && is_cut_off(disc)) {
        fail_cut_off(disc, error);
    } else if (!ok) {
        arc_fail(error, "is a damaged ADFS disc: its directory %s is broken", safe_text(name).text);
    }
    /* Only a big directory can be large enough for reading it to count. */
    ok = ok && (disc->directories != DIRECTORY_BIG ||
                container_spend(disc->collector, 0, directory.size, error));
    DiscObject object;
    for (size_t i = 0; ok && directory_object(&directory, disc->directories, i, &object); i++) {
        ok = add_object(disc, &object, self, error);
    }
    return ok;
}

static bool add_disc(Collector *collector, const uint8_t *bytes, size_t size, const Layout *layout,
                     ArcError *error)
{
    Disc disc = {.collector = collector,
                 .format = layout->format,
                 .directories = layout->record.has_big_directories ? DIRECTORY_BIG
                                : is_old(layout->format)           ? DIRECTORY_OLD
                                                                   : DIRECTORY_NEW};
    bool ok = (open_core(bytes, size, layout, &disc.core) || fail_cut_off(&disc, error)) &&
              add_directory(&disc, "$", &(Directory){disc.core.record.root, NULL}, error);
    filecore_close(&disc.core);
    return ok;
}

/* L format fills one side before the other, but most images take a track from each in turn. This
 * puts them in order, as far as the first that is missing. */
static void part_sides(const uint8_t *bytes, size_t size, Buffer *disc)
{
    for (size_t side = 0; side < 2; side++) {
        for (size_t at = 0; at < OLD_SIDE_SIZE; at += OLD_TRACK_SIZE) {
            size_t start = MIN(2 * at + side * OLD_TRACK_SIZE, size);
            buffer_append(disc, bytes + start, MIN(size - start, OLD_TRACK_SIZE));
            if (size - start < OLD_TRACK_SIZE) {
                return;
            }
        }
    }
}

/* Nothing says which order an image has, but only one finds its directories. */
static bool add_l_disc(Collector *collector, const uint8_t *bytes, size_t size,
                       const Layout *layout, ArcError *error)
{
    size_t count = collector_count(collector);
    LOCAL_BUFFER disc = {0};
    part_sides(bytes, size, &disc);
    bool ok = add_disc(collector, disc.bytes, disc.size, layout, error);
    if (ok || collector->is_over_limit) {
        return ok;
    }
    collector_truncate(collector, count);
    return add_disc(collector, bytes, size, layout, error);
}

bool adfs_collect(Collector *collector, const uint8_t *bytes, size_t size, ArcError *error)
{
    Layout layout = find_layout(bytes, size);
    if (layout.format == ADFS_HARD) {
        collector_allow_hard_disc(collector, size);
    }
    return layout.format == ADFS_L ? add_l_disc(collector, bytes, size, &layout, error)
                                   : add_disc(collector, bytes, size, &layout, error);
}
