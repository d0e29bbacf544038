/* ArcFS archives: a header, a table of every object in the order of a walk, and then the data. */
#include <string.h>

#include "base/bits.h"
#include "formats/archive/methods.h"
#include "formats/program/containers.h"

/* Offsets in the header. */
enum { TABLE_SIZE = 8, DATA_START = 12, HEADER_SIZE = 96 };

/* Offsets in a row of the table. */
enum {
    KIND = 0, /* one of the marks below, or a method with its top bit set */
    NAME = 1,
    SIZE = 12,
    WORDS = 16,
    WIDEST_CODE = 25,
    CRC = 26, /* 0 if none was taken */
    PACKED_SIZE = 28,
    PLACE = 32, /* from the start of the data; the top bit marks a directory */
    ROW_SIZE = 36,
    NAME_SIZE = SIZE - NAME,
};

enum { END_OF_DIRECTORY = 0, DELETED = 1 };

bool arcfs_recognise(const uint8_t *bytes, size_t size)
{
    return size >= DATA_START && memcmp(bytes, "Archive", sizeof "Archive") == 0 &&
           read_le32(bytes + TABLE_SIZE) % ROW_SIZE == 0;
}

static void unpack(const uint8_t *bytes, size_t size, const uint8_t *row, Entry *entry)
{
    uint64_t start = (uint64_t)read_le32(bytes + DATA_START) + read_le32(row + PLACE);
    PackedFile file = {.method = bits(row[KIND], 6, 0),
                       .widest = row[WIDEST_CODE],
                       .packed_size = read_le32(row + PACKED_SIZE),
                       .size = read_le32(row + SIZE),
                       .has_crc = read_le16(row + CRC) != 0,
                       .crc = read_le16(row + CRC)};
    entry->words = file_words_read(row + WORDS);
    if (file.size == 0) {
        return;
    }
    if (start + file.packed_size > size) {
        entry_set_problem(entry, "is not all there: the archive was cut off. Download it again");
        return;
    }
    file.data = bytes + start;
    methods_unpack(&file, entry);
}

static bool add_row(Collector *collector, const uint8_t *bytes, size_t size, const uint8_t *row,
                    ArcError *error)
{
    char name[NAME_SIZE + 1];
    host_name(name, row + NAME, NAME_SIZE);
    if (bit(read_le32(row + PLACE), 31)) {
        return collector_enter(collector, name, error);
    }
    /* Rows may share their data, so what is read counts as well as what is written. */
    uint32_t cost = MAX(read_le32(row + SIZE), (uint32_t)MIN(read_le32(row + PACKED_SIZE), size));
    Entry *entry = collector_add(collector, name, cost, error);
    if (entry) {
        unpack(bytes, size, row, entry);
    }
    return entry != NULL;
}

bool arcfs_collect(Collector *collector, const uint8_t *bytes, size_t size, ArcError *error)
{
    uint64_t end = (uint64_t)HEADER_SIZE + read_le32(bytes + TABLE_SIZE);
    if (end > size) {
        return arc_fail(error, "seems to be an ArcFS archive that was cut off. Download it again");
    }
    unsigned top = collector->depth;
    bool ok = true;
    for (const uint8_t *row = bytes + HEADER_SIZE; ok && row < bytes + end; row += ROW_SIZE) {
        if (row[KIND] != END_OF_DIRECTORY) {
            ok = row[KIND] == DELETED || add_row(collector, bytes, size, row, error);
        } else if (collector->depth > top) {
            collector_leave(collector);
        } else {
            break;
        }
    }
    while (collector->depth > top) {
        collector_leave(collector);
    }
    return ok;
}
