/* The floppy formats that the drive does not read: L, F, E+ and F+. */
#include <string.h>

#include "base/bits.h"
#include "support/fixtures.h"

enum { TRACK = 4096, SIDE = 80 * TRACK, SECTOR = 1024, ID_BITS = 15, RECORD_BITS = 480 };

typedef struct {
    Buffer image;
    bool is_old, is_big;
    /* A new map. Everything goes in its last zone. */
    size_t unit, zone_sector, next_bit;
    unsigned next_id;
} Disc;

static void set_bits(uint8_t *bytes, size_t position, unsigned value)
{
    for (; value != 0; value >>= 1, position++) {
        bytes[position / 8] |= (uint8_t)((value & 1) << position % 8);
    }
}

/* Returns the disc address. */
static uint32_t add_object(Disc *disc, const void *bytes, size_t size)
{
    size_t start = disc->image.size, grain = disc->is_old ? 256 : 2 * SECTOR;
    buffer_append(&disc->image, bytes, size);
    buffer_extend(&disc->image, grain - size % grain);
    if (disc->is_old) {
        return (uint32_t)(start / 256);
    }
    uint8_t *zone = disc->image.bytes + disc->zone_sector;
    set_bits(zone, disc->next_bit, disc->next_id);
    disc->next_bit += (disc->image.size - start) / disc->unit;
    set_bits(zone, disc->next_bit - 1, 1);
    return disc->next_id++ << 8;
}

static void append_entry(const Disc *disc, Buffer *entries, Buffer *names, const Fixture *file,
                         uint32_t address, bool is_directory)
{
    size_t name_length = strcspn(file->path, "/");
    uint32_t attributes = is_directory ? 0x0B : 0x03;
    if (!disc->is_big) {
        uint8_t *name = memset(buffer_extend(entries, 10), '\r', 10);
        memcpy(name, file->path, MIN(name_length, 10));
        for (unsigned i = 0; disc->is_old && i < 4; i++) {
            name[i] |= (uint8_t)(bit(attributes, i) << 7);
        }
    }
    buffer_append_le32(entries, file->load);
    buffer_append_le32(entries, file->exec);
    buffer_append_le32(entries, (uint32_t)file->size);
    /* An old entry ends with a sequence number, here one that looks like a directory's mark. */
    buffer_append_le32(entries, address | (disc->is_big ? 0 : disc->is_old ? 8 : attributes) << 24);
    if (disc->is_big) {
        buffer_append_le32(entries, attributes);
        buffer_append_le32(entries, (uint32_t)name_length);
        buffer_append_le32(entries, (uint32_t)names->size);
        buffer_append(names, file->path, name_length);
        buffer_append(names, "\r\0\0", 4 - name_length % 4);
    }
}

static Buffer wrap_directory(const Disc *disc, const Buffer *entries, const Buffer *names)
{
    Buffer directory = {0};
    if (disc->is_big) {
        buffer_append(&directory, "\0\0\0\0SBPr\4\0\0\0\0\x08\0\0", 16);
        buffer_append_le32(&directory, (uint32_t)(entries->size / 28));
        buffer_append_le32(&directory, (uint32_t)names->size);
        buffer_append(&directory, "\0\0\0\0Name\r\0\0", 12);
    } else {
        buffer_append(&directory, disc->is_old ? "\0Hugo" : "\0Nick", 5);
    }
    buffer_append(&directory, entries->bytes, entries->size);
    buffer_append(&directory, names->bytes, names->size);
    buffer_extend(&directory, (disc->is_old ? 0x500 : 0x800) - directory.size);
    if (!disc->is_big) {
        memcpy(directory.bytes + directory.size - 5, directory.bytes + 1, 4);
    }
    return directory;
}

static Buffer make_directory(Disc *disc, const Fixture *files, size_t count, size_t offset)
{
    Buffer entries = {0}, names = {0};
    for (size_t i = 0, inside; i < count; i += MAX(inside, 1)) {
        Fixture object = files[i];
        Buffer child = {0};
        object.path += offset;
        inside = fixture_folder_size(files + i, count - i, offset);
        if (inside > 0) {
            child = make_directory(disc, files + i, inside, offset + strcspn(object.path, "/") + 1);
            object = fixture_buffer(object.path, &child);
        }
        append_entry(disc, &entries, &names, &object, add_object(disc, object.bytes, object.size),
                     inside > 0);
        buffer_free(&child);
    }
    Buffer directory = wrap_directory(disc, &entries, &names);
    buffer_free(&entries);
    buffer_free(&names);
    return directory;
}

Buffer fixture_l_disc(const Fixture *files, size_t start, bool alternates_sides)
{
    Disc disc = {.is_old = true};
    write_le32((uint8_t *)buffer_extend(&disc.image, start) + 0xFC, 2 * SIDE / 256);
    Buffer root = make_directory(&disc, files, fixture_count(files), 0);
    memcpy(disc.image.bytes + 0x200, root.bytes, root.size);
    buffer_free(&root);
    if (!alternates_sides) {
        return disc.image;
    }
    Buffer image = {0};
    buffer_extend(&disc.image, 2 * (size_t)SIDE - disc.image.size);
    for (size_t track = 0; track < 160; track++) {
        buffer_append(&image, disc.image.bytes + track % 2 * SIDE + track / 2 * TRACK, TRACK);
    }
    buffer_free(&disc.image);
    return image;
}

/* Gives the map its record and its copy, and the disc its files. */
static void fill(Disc *disc, size_t map, const uint8_t *record, const Fixture *files)
{
    Buffer root = make_directory(disc, files, fixture_count(files), 0);
    uint32_t address = add_object(disc, root.bytes, root.size);
    memcpy(disc->image.bytes + map + 4, record, 20);
    write_le32(disc->image.bytes + map + 4 + 12, address);
    write_le32(disc->image.bytes + map + 4 + 44, disc->is_big);
    size_t map_size = (size_t)record[9] * SECTOR;
    memcpy(disc->image.bytes + map + map_size, disc->image.bytes + map, map_size);
    buffer_free(&root);
}

Buffer fixture_e_plus_disc(const Fixture *files)
{
    static const uint8_t record[20] = {10, 5, 2, 2,    ID_BITS, 7,           1,
                                       0,  0, 1, 0x20, 5,       [17] = 0x80, 12};
    Disc disc = {.is_big = true, .unit = 128, .next_bit = 32 + RECORD_BITS, .next_id = 2};
    add_object(&disc, (uint8_t[SECTOR]){0}, SECTOR); /* the map and its copy */
    fill(&disc, 0, record, files);
    return disc.image;
}

Buffer fixture_f_disc(const Fixture *files, bool is_big)
{
    enum { UNIT = 64, ZONE_BITS = 8 * SECTOR - 1600, MAP = (2 * ZONE_BITS - RECORD_BITS) * UNIT };
    static const uint8_t record[20] = {10, 10, 2, 4, ID_BITS, 6, 1, 2, 0, 4, 0x40, 6, [18] = 0x19};
    Disc disc = {.is_big = is_big,
                 .unit = UNIT,
                 .zone_sector = MAP + 3 * SECTOR,
                 .next_bit = 32,
                 .next_id = 3 * (ZONE_BITS / (ID_BITS + 1))};
    buffer_extend(&disc.image, MAP + ZONE_BITS * UNIT);
    fill(&disc, MAP, record, files);
    buffer_extend(&disc.image, 1638400 - disc.image.size);
    uint8_t *boot_block = disc.image.bytes + 0xC00;
    write_le32(boot_block, 0x20000000); /* no defects */
    memcpy(boot_block + 0x1C0, disc.image.bytes + MAP + 4, 60);
    unsigned sum = 0;
    for (size_t at = 0x1FF; at-- > 0;) {
        sum = sum % 256 + sum / 256 + boot_block[at];
    }
    boot_block[0x1FF] = (uint8_t)sum;
    return disc.image;
}
