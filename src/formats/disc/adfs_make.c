/* Makes an E format floppy or a hard disc. Files and directories are laid down in order from the
 * start, each in one fragment for every zone that it reaches into. */
#include <stdlib.h>
#include <string.h>

#include "base/text.h"
#include "formats/disc/adfs_layout.h"
#include "formats/disc/filecore.h"

enum { TITLE_SIZE = 19, MAX_ZONES = 127, HARD_DISC_SPARE_ROOM = 16 * MEGABYTE };

/* 1024-byte sectors, 5 a track, 2 heads, double density, 15-bit ids, 128 bytes a bit, a skew of 1,
 * no boot option, one zone with 1312 spare bits, the root's address and the disc's size. */
static const uint8_t floppy_record[DISC_RECORD_SIZE] = {
    10, 5, 2, 2, 15, 7, 1, 0, 0, 1, 0x20, 0x05, 0x03, 0x02, 0, 0, 0, 0x80, 0x0C, 0};

/* 256-byte sectors, 32 a track, 8 heads, hard, 15-bit ids, 512 bytes a bit, and 128 spare bits in
 * each zone. The number of zones, and what follows from it, is filled in. */
static const uint8_t hard_record[DISC_RECORD_SIZE] = {8, 32,  8, 0, 15, 9, 0, 0, 0,
                                                      1, 128, 0, 0, 0,  0, 0, 1};

/* What ADFS gives the controller: its timings and gaps, and no cylinder from which to cut the write
 * current or to precompensate. */
static const uint8_t controller_settings[] = {0,    0,    0,    0,    0x0A, 0x20,
                                              0x0C, 0x0D, 0xFF, 0x03, 0xFF, 0x03};

typedef struct {
    size_t used; /* the disc address of its free space */
    uint32_t next_id;
} Zone;

typedef struct {
    uint8_t *bytes;
    DiscRecord record;
    Zone zones[MAX_ZONES];
    uint32_t zone;    /* that is being filled */
    uint32_t *starts; /* by id */
} Maker;

static uint8_t *map_sector(const Maker *maker, uint32_t zone)
{
    return maker->bytes + filecore_map_address(&maker->record) +
           (size_t)zone * maker->record.sector_size;
}

static size_t room_in(const Maker *maker, uint32_t zone)
{
    return (size_t)filecore_zone_start(&maker->record, zone + 1) - maker->zones[zone].used;
}

static size_t bit_of(const Maker *maker, uint32_t zone, size_t address)
{
    const DiscRecord *record = &maker->record;
    return filecore_first_bit(zone) +
           (size_t)(address - filecore_zone_start(record, zone)) / record->unit;
}

/* Takes room for `size` bytes from a zone, or all that it has, and returns how much. */
static size_t add_fragment(Maker *maker, uint32_t zone, size_t size, uint32_t id)
{
    size_t grain = MAX(maker->record.sector_size, maker->record.unit);
    size_t smallest = (size_t)(MAP_ID_BITS + 1) * maker->record.unit, room = room_in(maker, zone);
    size_t length = MAX((size + grain - 1) / grain * grain, smallest);
    length = length + smallest > room ? room : length;

    uint8_t *sector = map_sector(maker, zone);
    size_t first = bit_of(maker, zone, maker->zones[zone].used);
    size_t last = first + length / maker->record.unit - 1;
    for (unsigned i = 0; i < MAP_ID_BITS; i++) {
        sector[(first + i) / 8] |= (uint8_t)(bit(id, i) << (first + i) % 8);
    }
    sector[last / 8] |= (uint8_t)(1 << last % 8);
    maker->zones[zone].used += length;
    return length;
}

static bool find_room(Maker *maker)
{
    while (maker->zone < maker->record.zones && room_in(maker, maker->zone) == 0) {
        maker->zone++;
    }
    return maker->zone < maker->record.zones;
}

/* Returns the new object's address, or 0 if the disc is full. `bytes` is NULL for a directory,
 * which always fits in one fragment. */
static uint32_t allocate(Maker *maker, const uint8_t *bytes, size_t size)
{
    if (!find_room(maker)) {
        return 0;
    }
    uint32_t id = maker->zones[maker->zone].next_id++;
    maker->starts[id] = (uint32_t)maker->zones[maker->zone].used;
    size_t done = 0;
    do {
        uint8_t *place = maker->bytes + maker->zones[maker->zone].used;
        size_t length = add_fragment(maker, maker->zone, size - done, id);
        length = MIN(length, size - done);
        if (bytes && length > 0) {
            memcpy(place, bytes + done, length);
        }
        done += length;
    } while (done < size && find_room(maker));
    return done == size ? id << 8 : 0;
}

static uint8_t *object_at(const Maker *maker, uint32_t address)
{
    return address == maker->record.root ? map_sector(maker, 2 * maker->record.zones)
                                         : maker->bytes + maker->starts[address >> 8];
}

static void write_name(uint8_t *field, size_t size, const char *name, uint8_t padding)
{
    size_t length = strlen(name);
    for (size_t i = 0; i < size; i++) {
        field[i] = i >= length ? padding : name[i] == '.' ? '/' : (uint8_t)name[i];
    }
}

static void write_address(uint8_t *field, uint32_t address)
{
    for (unsigned i = 0; i < 3; i++) {
        field[i] = (uint8_t)(address >> 8 * i);
    }
}

static uint8_t *slot_at(uint8_t *directory, size_t index)
{
    return directory + DIRECTORY_ENTRIES + index * SLOT_SIZE;
}

static size_t slot_count(uint8_t *directory)
{
    size_t count = 0;
    while (slot_at(directory, count)[0] != 0) {
        count++;
    }
    return count;
}

/* Covers the used entries, by words and then bytes, and the tail but for its last word. */
static void seal_directory(uint8_t *directory)
{
    size_t end = DIRECTORY_ENTRIES + slot_count(directory) * SLOT_SIZE;
    uint32_t check = 0;
    size_t at = 0;
    for (; at + 4 <= end; at += 4) {
        check = rotate_right(check, 13) ^ read_le32(directory + at);
    }
    for (; at < end; at++) {
        check = rotate_right(check, 13) ^ directory[at];
    }
    for (at = DIRECTORY_PARENT & ~3U; at < DIRECTORY_SIZE - 4; at += 4) {
        check = rotate_right(check, 13) ^ read_le32(directory + at);
    }
    directory[DIRECTORY_CHECK] = xor_of_bytes(check);
}

static void start_directory(uint8_t *directory, const char *name, uint32_t parent)
{
    write_name(directory + DIRECTORY_TAG, 4, "Nick", 0);
    write_name(directory + DIRECTORY_END_TAG, 4, "Nick", 0);
    write_address(directory + DIRECTORY_PARENT, parent);
    write_name(directory + DIRECTORY_TITLE, TITLE_SIZE, name, '\r');
    write_name(directory + DIRECTORY_NAME, SLOT_NAME_SIZE, name, '\r');
    seal_directory(directory);
}

static int compare_names(const uint8_t *a, const uint8_t *b)
{
    for (size_t i = 0; i < SLOT_NAME_SIZE; i++) {
        int order = (uint8_t)text_lower((char)a[i]) - (uint8_t)text_lower((char)b[i]);
        if (order != 0) {
            return order;
        }
    }
    return 0;
}

/* Returns the slot with this name, which has no address if it is new; or NULL if there is no room.
 * RISC OS expects the names in order. */
static uint8_t *find_slot(uint8_t *directory, const char *name)
{
    uint8_t wanted[SLOT_SIZE] = {0};
    write_name(wanted, SLOT_NAME_SIZE, name, '\r');
    size_t count = slot_count(directory), index = 0;
    while (index < count && compare_names(slot_at(directory, index), wanted) < 0) {
        index++;
    }
    uint8_t *slot = slot_at(directory, index);
    if (index < count && compare_names(slot, wanted) == 0) {
        return slot;
    }
    if (count == DIRECTORY_CAPACITY) {
        return NULL;
    }
    memmove(slot + SLOT_SIZE, slot, (count - index) * SLOT_SIZE);
    memcpy(slot, wanted, SLOT_SIZE);
    return slot;
}

static bool is_valid_name(const char *name, size_t length)
{
    for (size_t i = 0; i < length; i++) {
        if (!is_name_character((uint8_t)name[i])) {
            return false;
        }
    }
    return length >= 1 && length <= SLOT_NAME_SIZE;
}

/* Adds `file`, or if that is NULL finds or adds a directory. `address` moves from the parent to
 * it. Returns why not, or NULL. */
static const char *add_object(Maker *maker, uint32_t *address, const char *name,
                              const AdfsFile *file)
{
    uint32_t parent = *address;
    uint8_t *slot = find_slot(object_at(maker, parent), name);
    if (!slot) {
        return "its directory is full: RISC OS allows 77 files in one";
    }
    *address = bits(read_le32(slot + SLOT_ADDRESS), 23, 0);
    if (*address != 0) {
        return !file && slot[SLOT_ATTRIBUTES] & ATTRIBUTE_DIRECTORY ? NULL : "the name is taken";
    }
    size_t size = file ? file->size : DIRECTORY_SIZE;
    *address = allocate(maker, file ? file->bytes : NULL, size);
    if (*address == 0) {
        return "the disc is full";
    }
    write_le32(slot + SLOT_WORDS, file ? file->load : 0);
    write_le32(slot + SLOT_WORDS + 4, file ? file->exec : 0);
    write_le32(slot + SLOT_LENGTH, (uint32_t)size);
    write_address(slot + SLOT_ADDRESS, *address);
    slot[SLOT_ATTRIBUTES] = ATTRIBUTE_READ | ATTRIBUTE_WRITE | (file ? 0 : ATTRIBUTE_DIRECTORY);
    seal_directory(object_at(maker, parent));
    if (!file) {
        start_directory(object_at(maker, *address), name, parent);
    }
    return NULL;
}

static bool add_file(Maker *maker, const AdfsFile *file, ArcError *error)
{
    uint32_t address = maker->record.root;
    for (const char *rest = file->path;; rest++) {
        size_t length = strcspn(rest, "/");
        const char *cause = "RISC OS does not allow the name";
        if (is_valid_name(rest, length)) {
            char name[SLOT_NAME_SIZE + 1] = {0};
            memcpy(name, rest, length);
            cause = add_object(maker, &address, name, rest[length] == '\0' ? file : NULL);
        }
        if (cause) {
            return arc_fail(error, "%s: cannot go on %s: %s", safe_text(file->path).text,
                            maker->record.zones > 1 ? "a hard disc" : "an 800 K disc", cause);
        }
        rest += length;
        if (*rest == '\0') {
            return true;
        }
    }
}

static void finish_map(Maker *maker, const uint8_t *record, const char *title, AdfsBoot boot)
{
    size_t sector_size = maker->record.sector_size;
    uint8_t *map = map_sector(maker, 0);
    memcpy(map + MAP_RECORD, record, DISC_RECORD_SIZE);
    map[MAP_RECORD + RECORD_BOOT] = (uint8_t)boot;
    write_name(map + MAP_RECORD + RECORD_TITLE, SLOT_NAME_SIZE, title, ' ');
    map[MAP_CROSS_CHECK] = 0xFF; /* all the zones' together must give this */
    for (uint32_t zone = 0; zone < maker->record.zones; zone++) {
        uint8_t *sector = map_sector(maker, zone);
        size_t link = 0;
        if (room_in(maker, zone) > 0) {
            link = bit_of(maker, zone, maker->zones[zone].used) - 8 * (size_t)MAP_FREE_LINK;
            add_fragment(maker, zone, room_in(maker, zone), 0);
        }
        sector[MAP_FREE_LINK] = (uint8_t)link;
        sector[MAP_FREE_LINK + 1] = (uint8_t)(link >> 8 | 0x80);
        sector[MAP_CHECK] = filecore_zone_check(sector, sector_size);
    }
    memcpy(map_sector(maker, maker->record.zones), map, maker->record.zones * sector_size);
}

static void write_boot_block(uint8_t *block, const uint8_t *record)
{
    write_le32(block, END_OF_DEFECTS);
    memcpy(block + BOOT_BLOCK_HARDWARE, controller_settings, sizeof controller_settings);
    memcpy(block + BOOT_BLOCK_RECORD, record, DISC_RECORD_SIZE);
    block[BOOT_BLOCK_CHECK] = filecore_boot_block_check(block);
}

static void format(Maker *maker, const uint8_t *record)
{
    const DiscRecord *shape = &maker->record;
    for (uint32_t zone = 0; zone < shape->zones; zone++) {
        maker->zones[zone] = (Zone){(size_t)filecore_zone_start(shape, zone),
                                    MAX(zone * filecore_ids_per_zone(shape), MAP_SYSTEM_ID + 1)};
    }
    if (shape->zones > 1) {
        add_fragment(maker, 0, BOOT_BLOCK + BOOT_BLOCK_SIZE, MAP_SYSTEM_ID);
        write_boot_block(maker->bytes + BOOT_BLOCK, record);
    }
    add_fragment(maker, shape->zones / 2, 2 * shape->zones * shape->sector_size + DIRECTORY_SIZE,
                 MAP_SYSTEM_ID);
    start_directory(object_at(maker, shape->root), "$", shape->root);
}

static bool make(const uint8_t *record, const char *title, AdfsBoot boot, const AdfsFile *files,
                 size_t count, Buffer *disc, ArcError *error)
{
    *disc = (Buffer){0};
    Maker maker = {.starts = calloc(1U << MAP_ID_BITS, sizeof *maker.starts)};
    filecore_read_record(record, &maker.record);
    maker.bytes = buffer_extend(disc, (size_t)maker.record.size);
    bool ok = maker.bytes && maker.starts;
    if (ok) {
        format(&maker, record);
    } else {
        arc_fail(error, "out of memory");
    }
    for (size_t i = 0; ok && i < count; i++) {
        ok = add_file(&maker, &files[i], error);
    }
    if (ok) {
        finish_map(&maker, record, title, boot);
    } else {
        buffer_free(disc);
    }
    free(maker.starts);
    return ok;
}

bool adfs_make(const char *title, AdfsBoot boot, const AdfsFile *files, size_t count, Buffer *disc,
               ArcError *error)
{
    return make(floppy_record, title, boot, files, count, disc, error);
}

bool adfs_make_hard(const char *title, AdfsBoot boot, const AdfsFile *files, size_t count,
                    Buffer *disc, ArcError *error)
{
    enum { MAX_CYLINDERS = 1024, MOST_HEADS = 16 };
    uint8_t record[DISC_RECORD_SIZE];
    DiscRecord shape;
    filecore_read_record(memcpy(record, hard_record, sizeof record), &shape);

    /* A file may waste most of a smallest fragment, and need a directory. */
    uint64_t wanted = HARD_DISC_SPARE_ROOM;
    for (size_t i = 0; i < count; i++) {
        wanted += files[i].size + 2ULL * (MAP_ID_BITS + 1) * shape.unit;
    }
    while (shape.zones < MAX_ZONES && filecore_zone_start(&shape, shape.zones) < wanted) {
        shape.zones++;
    }
    uint32_t size = (uint32_t)filecore_zone_start(&shape, shape.zones);
    if (size > MAX_CYLINDERS * shape.heads * shape.sectors_per_track * shape.sector_size) {
        record[RECORD_HEADS] = MOST_HEADS;
    }
    record[RECORD_ZONES] = (uint8_t)shape.zones;
    write_le32(record + RECORD_ROOT, MAP_SYSTEM_ID << 8 | (2 * shape.zones + 1));
    write_le32(record + RECORD_SIZE, size);
    return make(record, title, boot, files, count, disc, error);
}
