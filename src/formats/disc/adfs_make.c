/* Makes an E format disc. Each file and directory gets one fragment, in order from the start. */
#include <string.h>

#include "base/text.h"
#include "formats/disc/adfs_layout.h"

enum {
    SYSTEM_ID = 2, /* both copies of the map, and the root */
    ROOT_ADDRESS = SYSTEM_ID << 8 | (E_ROOT / SECTOR_SIZE + 1),
    SMALLEST_FRAGMENT = (MAP_ID_BITS + 1) * MAP_UNIT,
    TITLE_SIZE = 19,
};

/* 1024-byte sectors, 5 a track, 2 heads, double density, 15-bit ids, 128 bytes a bit, a skew of 1,
 * no boot option, one zone with 1312 spare bits, the root's address and the disc's size. */
static const uint8_t disc_record[] = {10,   5,    2,    2,    15, 7, 1, 0,    0,    1,
                                      0x20, 0x05, 0x03, 0x02, 0,  0, 0, 0x80, 0x0C, 0};

typedef struct {
    uint8_t *bytes;
    size_t used;
    uint32_t next_id;
    uint32_t starts[ADFS_DISC_SIZE / SMALLEST_FRAGMENT + SYSTEM_ID + 1]; /* by id */
} Maker;

static void write_fragment(uint8_t *map, size_t start, size_t end, uint32_t id)
{
    /* Fragments are whole sectors here, so each is whole bytes of the map. */
    uint8_t *first = map + (MAP_FIRST_BIT + start / MAP_UNIT) / 8;
    first[0] = (uint8_t)id;
    first[1] = (uint8_t)(id >> 8);
    first[(end - start) / SECTOR_SIZE - 1] |= 0x80;
}

/* Returns the new fragment's address, or 0 if the disc is full. */
static uint32_t allocate(Maker *maker, size_t size)
{
    size_t room = ADFS_DISC_SIZE - maker->used;
    if (size > room || room == 0) {
        return 0;
    }
    size_t length = MAX((size + SECTOR_SIZE - 1) / SECTOR_SIZE * SECTOR_SIZE, SMALLEST_FRAGMENT);
    if (room - length < SMALLEST_FRAGMENT) {
        length = room;
    }
    uint32_t id = maker->next_id++;
    write_fragment(maker->bytes, maker->used, maker->used + length, id);
    maker->starts[id] = (uint32_t)maker->used;
    maker->used += length;
    return id << 8;
}

static uint8_t *object_at(const Maker *maker, uint32_t address)
{
    return maker->bytes + (address == ROOT_ADDRESS ? E_ROOT : maker->starts[address >> 8]);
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
        return "its directory is full";
    }
    *address = bits(read_le32(slot + SLOT_ADDRESS), 23, 0);
    if (*address != 0) {
        return !file && slot[SLOT_ATTRIBUTES] & ATTRIBUTE_DIRECTORY ? NULL : "the name is taken";
    }
    size_t size = file ? file->size : DIRECTORY_SIZE;
    *address = allocate(maker, size);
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
    } else if (size > 0) {
        memcpy(object_at(maker, *address), file->bytes, size);
    }
    return NULL;
}

static bool add_file(Maker *maker, const AdfsFile *file, ArcError *error)
{
    uint32_t address = ROOT_ADDRESS;
    for (const char *rest = file->path;; rest++) {
        size_t length = strcspn(rest, "/");
        const char *cause = "RISC OS does not allow the name";
        if (is_valid_name(rest, length)) {
            char name[SLOT_NAME_SIZE + 1] = {0};
            memcpy(name, rest, length);
            cause = add_object(maker, &address, name, rest[length] == '\0' ? file : NULL);
        }
        if (cause) {
            return arc_fail(error, "%s: cannot go on an 800 K disc: %s", safe_text(file->path).text,
                            cause);
        }
        rest += length;
        if (*rest == '\0') {
            return true;
        }
    }
}

static void finish_map(const Maker *maker, const char *title, AdfsBoot boot)
{
    uint8_t *map = maker->bytes;
    size_t link = 0;
    if (maker->used < ADFS_DISC_SIZE) {
        write_fragment(map, maker->used, ADFS_DISC_SIZE, 0);
        link = MAP_FIRST_BIT + maker->used / MAP_UNIT - 8 * MAP_FREE_LINK;
    }
    map[MAP_FREE_LINK] = (uint8_t)link;
    map[MAP_FREE_LINK + 1] = (uint8_t)(link >> 8 | 0x80);
    map[MAP_CROSS_CHECK] = 0xFF;
    memcpy(map + MAP_RECORD, disc_record, sizeof disc_record);
    map[MAP_RECORD + RECORD_BOOT] = (uint8_t)boot;
    write_name(map + MAP_RECORD + RECORD_TITLE, SLOT_NAME_SIZE, title, ' ');
    map[MAP_CHECK] = map_check(map);
    memcpy(map + SECTOR_SIZE, map, SECTOR_SIZE);
}

bool adfs_make(const char *title, AdfsBoot boot, const AdfsFile *files, size_t count, Buffer *disc,
               ArcError *error)
{
    *disc = (Buffer){0};
    Maker maker = {.bytes = buffer_extend(disc, ADFS_DISC_SIZE), .next_id = SYSTEM_ID};
    if (!maker.bytes) {
        return arc_fail(error, "out of memory");
    }
    allocate(&maker, E_ROOT + DIRECTORY_SIZE);
    start_directory(maker.bytes + E_ROOT, "$", ROOT_ADDRESS);
    for (size_t i = 0; i < count; i++) {
        if (!add_file(&maker, &files[i], error)) {
            buffer_free(disc);
            return false;
        }
    }
    finish_map(&maker, title, boot);
    return true;
}
