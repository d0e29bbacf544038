#include "formats/disc/directory.h"

#include "formats/disc/adfs_layout.h"
#include "formats/program/collector.h"

/* An old directory's entries are like a new one's, but keep their attributes in the top bits of
 * their names. */
enum { OLD_CAPACITY = 47, OLD_DIRECTORY_LETTER = 3 };

/* Offsets in a big directory. Its own name, ended and padded to a word, is followed by its entries,
 * and they by their names. */
enum { BIG_TAG = 4, BIG_OWN_NAME_SIZE = 8, BIG_COUNT = 16, BIG_NAMES_SIZE = 20, BIG_OWN_NAME = 28 };

/* Offsets in a big directory's entry. */
enum {
    BIG_WORDS = 0,
    BIG_LENGTH = 8,
    BIG_ADDRESS = 12,
    BIG_ATTRIBUTES = 16,
    BIG_NAME_SIZE = 20,
    BIG_NAME_PLACE = 24,
    BIG_SLOT_SIZE = 28,
};

#define BIG_MOST_BYTES (4 * MEGABYTE)

bool directory_has_tag(const uint8_t *bytes, size_t size, size_t at)
{
    return size >= at + 4 &&
           (memcmp(bytes + at, "Hugo", 4) == 0 || memcmp(bytes + at, "Nick", 4) == 0);
}

static uint64_t big_slot_start(const uint8_t *header, uint64_t index)
{
    uint64_t own_name_size = ((uint64_t)read_le32(header + BIG_OWN_NAME_SIZE) + 4) / 4 * 4;
    return BIG_OWN_NAME + own_name_size + index * BIG_SLOT_SIZE;
}

static uint64_t big_names_start(const uint8_t *header)
{
    return big_slot_start(header, read_le32(header + BIG_COUNT));
}

static bool read_big(const FileCoreDisc *disc, uint32_t address, Buffer *bytes)
{
    if (!filecore_read(disc, address, BIG_OWN_NAME, bytes) ||
        memcmp(bytes->bytes + BIG_TAG, "SBPr", 4) != 0) {
        return false;
    }
    uint64_t used = big_names_start(bytes->bytes) + read_le32(bytes->bytes + BIG_NAMES_SIZE);
    buffer_truncate(bytes, 0);
    return used <= BIG_MOST_BYTES && filecore_read(disc, address, (size_t)used, bytes);
}

bool directory_read(const FileCoreDisc *disc, DirectoryKind kind, uint32_t address, Buffer *bytes)
{
    if (kind == DIRECTORY_BIG) {
        return read_big(disc, address, bytes);
    }
    bool is_old = kind == DIRECTORY_OLD;
    return filecore_read(disc, address, is_old ? OLD_DIRECTORY_SIZE : DIRECTORY_SIZE, bytes) &&
           directory_has_tag(bytes->bytes, bytes->size, DIRECTORY_TAG) &&
           (!is_old || directory_has_tag(bytes->bytes, bytes->size, OLD_DIRECTORY_END_TAG));
}

static bool big_object(const Buffer *bytes, size_t index, DiscObject *object)
{
    if (index >= read_le32(bytes->bytes + BIG_COUNT)) {
        return false;
    }
    const uint8_t *slot = bytes->bytes + big_slot_start(bytes->bytes, index);
    *object = (DiscObject){.words = file_words_read(slot + BIG_WORDS),
                           .length = read_le32(slot + BIG_LENGTH),
                           .address = read_le32(slot + BIG_ADDRESS),
                           .is_directory = slot[BIG_ATTRIBUTES] & ATTRIBUTE_DIRECTORY};
    uint64_t place = big_names_start(bytes->bytes) + read_le32(slot + BIG_NAME_PLACE);
    size_t start = (size_t)MIN(place, bytes->size);
    size_t size = MIN(read_le32(slot + BIG_NAME_SIZE), UINT8_MAX);
    host_name(object->name, bytes->bytes + start, MIN(size, bytes->size - start));
    return true;
}

bool directory_object(const Buffer *bytes, DirectoryKind kind, size_t index, DiscObject *object)
{
    if (kind == DIRECTORY_BIG) {
        return big_object(bytes, index, object);
    }
    bool is_old = kind == DIRECTORY_OLD;
    const uint8_t *slot = bytes->bytes + DIRECTORY_ENTRIES + index * SLOT_SIZE;
    if (index >= (is_old ? OLD_CAPACITY : DIRECTORY_CAPACITY) || slot[0] == 0) {
        return false;
    }
    *object = (DiscObject){.words = file_words_read(slot + SLOT_WORDS),
                           .length = read_le32(slot + SLOT_LENGTH),
                           .address = bits(read_le32(slot + SLOT_ADDRESS), 23, 0),
                           .is_directory = is_old ? bit(slot[OLD_DIRECTORY_LETTER], 7)
                                                  : slot[SLOT_ATTRIBUTES] & ATTRIBUTE_DIRECTORY};
    uint8_t name[SLOT_NAME_SIZE];
    for (size_t i = 0; i < sizeof name; i++) {
        name[i] = is_old ? slot[i] & 0x7F : slot[i];
    }
    host_name(object->name, name, sizeof name);
    return true;
}
