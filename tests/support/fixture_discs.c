#include <string.h>

#include "base/bits.h"
#include "support/fixtures.h"

enum { SECTOR = 1024, PIECE = 2048, MAP_START = 64, FREE_LINK_BITS = 2 * PIECE / 128 };

typedef struct {
    Buffer image;
    bool has_map;
    unsigned next_file_id, next_directory_id;
    size_t last_link; /* the byte of the map that will point to the next free fragment */
} Disc;

static void put_id(Disc *disc, size_t at, size_t id)
{
    disc->image.bytes[at] = (uint8_t)id;
    disc->image.bytes[at + 1] = (uint8_t)(0x80 | id >> 8);
}

/* A piece takes two bytes of the map. Returns where the first of them is. */
static size_t add_piece(Disc *disc, unsigned id, size_t skip, const void *bytes, size_t size)
{
    size_t at = MAP_START + disc->image.size / SECTOR;
    uint8_t *piece = buffer_extend(&disc->image, PIECE);
    memset(piece, 0xA5, PIECE);
    memcpy(piece + skip, bytes, size);
    put_id(disc, at, id);
    return at;
}

static void add_free_piece(Disc *disc)
{
    size_t at = add_piece(disc, 0, 0, "", 0);
    put_id(disc, disc->last_link, 8 * (at - disc->last_link));
    disc->last_link = at;
}

/* Both return the disc address. */
static uint32_t add_contiguous(Disc *disc, const void *bytes, size_t size)
{
    size_t start = disc->image.size;
    buffer_append(&disc->image, bytes, size);
    buffer_extend(&disc->image, -size % SECTOR);
    return (uint32_t)(start / 256);
}

static uint32_t add_fragmented(Disc *disc, const uint8_t *bytes, size_t size)
{
    unsigned id = disc->next_file_id++;
    for (size_t at = 0, skip = SECTOR; at < size; at += PIECE - skip, skip = 0) {
        add_piece(disc, id, skip, bytes + at, MIN(size - at, PIECE - skip));
        add_free_piece(disc);
    }
    return id << 8 | 2;
}

static uint32_t add_directory(Disc *disc, const uint8_t *directory)
{
    if (!disc->has_map) {
        return add_contiguous(disc, directory, PIECE);
    }
    add_piece(disc, disc->next_directory_id, 0, directory, PIECE);
    return disc->next_directory_id++ << 8;
}

static void fill_directory(Disc *disc, uint8_t *directory, const Fixture *files, size_t count,
                           size_t offset)
{
    memset(directory, 0, PIECE);
    static const char tags[][5] = {"Hugo", "Nick"};
    memcpy(directory + 1, tags[disc->has_map], 4);
    memcpy(directory + PIECE - 5, directory + 1, 4);
    uint8_t *entry = directory + 5;
    for (size_t i = 0, inside; i < count; i += MAX(inside, 1), entry += 26) {
        const Fixture *file = &files[i];
        size_t name_length = strcspn(file->path + offset, "/");
        memset(entry, '\r', 10);
        memcpy(entry, file->path + offset, MIN(name_length, 10));
        inside = fixture_folder_size(file, count - i, offset);
        if (inside > 0) {
            uint8_t child[PIECE];
            fill_directory(disc, child, file, inside, offset + name_length + 1);
            write_le32(entry + 18, PIECE);
            write_le32(entry + 22, add_directory(disc, child) | 0x0BU << 24);
            continue;
        }
        write_le32(entry + 10, file->load);
        write_le32(entry + 14, file->exec);
        write_le32(entry + 18, (uint32_t)file->size);
        uint32_t address = disc->has_map ? add_fragmented(disc, file->bytes, file->size)
                                         : add_contiguous(disc, file->bytes, file->size);
        write_le32(entry + 22, address | 0x03U << 24);
    }
}

static void add_root(Disc *disc, size_t at, const Fixture *files)
{
    uint8_t root[PIECE];
    fill_directory(disc, root, files, fixture_count(files), 0);
    memcpy(disc->image.bytes + at, root, PIECE);
}

Buffer fixture_d_disc(const Fixture *files)
{
    Disc disc = {0};
    buffer_extend(&disc.image, 0x400 + PIECE);
    add_root(&disc, 0x400, files);
    return disc.image;
}

Buffer fixture_e_disc(const Fixture *files)
{
    Disc disc = {
        .has_map = true, .next_file_id = FREE_LINK_BITS, .next_directory_id = 3, .last_link = 1};
    uint8_t *map = buffer_extend(&disc.image, 0x800 + PIECE);
    memcpy(map + 4, (uint8_t[]){10, 5, 2, 2, 15, 7}, 6);
    map[13] = 1;
    write_le32(map + 14, 1312);
    write_le32(map + 16, 0x203);
    write_le32(map + 20, 819200);
    write_le32(map + MAP_START, 0x80000002); /* the maps and the root: id 2, four sectors */
    add_root(&disc, 0x800, files);
    memcpy(disc.image.bytes + SECTOR, disc.image.bytes, SECTOR);
    return disc.image;
}
