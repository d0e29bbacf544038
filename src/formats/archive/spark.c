/* Spark archives: the ARC format, with RISC OS's words added to each header. */
#include <string.h>

#include "base/bits.h"
#include "formats/archive/lzw.h"
#include "formats/program/containers.h"

enum { MARKER = 0x1A, HAS_WORDS = 0x80, RUN_MARKER = 0x90, NAME_SIZE = 13, SQUASHED_WIDTH = 13 };

/* Offsets in a header. */
enum {
    METHOD = 1,
    NAME = 2,
    PACKED_SIZE = 15,
    CRC = 23,
    SIZE = 25,
    WORDS = 29,
    HEADER_SIZE = 41,
};

enum { END = 0, STORED = 2, PACKED = 3, CRUNCHED = 8, SQUASHED = 9, COMPRESSED = 127 };

typedef struct {
    char name[NAME_SIZE + 1];
    unsigned method;
    const uint8_t *data;
    uint32_t packed_size, size;
    uint16_t crc;
    FileWords words;
} Member;

bool spark_recognise(const uint8_t *bytes, size_t size)
{
    if (size < NAME + NAME_SIZE || bytes[0] != MARKER) {
        return false;
    }
    unsigned method = bytes[METHOD] & ~(unsigned)HAS_WORDS;
    /* The mark is too short to trust alone, but few instructions go on to spell a name. */
    bool has_name =
        bytes[NAME] > ' ' && bytes[NAME + 1] < 0xE0 && memchr(bytes + NAME, 0, NAME_SIZE);
    return has_name && ((method >= STORED && method <= SQUASHED) || method == COMPRESSED);
}

static uint16_t crc16(const uint8_t *bytes, size_t size)
{
    unsigned crc = 0;
    for (size_t i = 0; i < size; i++) {
        crc ^= bytes[i];
        for (int step = 0; step < 8; step++) {
            crc = crc >> 1 ^ (crc & 1 ? 0xA001 : 0);
        }
    }
    return (uint16_t)crc;
}

/* The marker and n make the last byte a run of n. The marker and 0 stand for the marker. */
static bool expand_runs(const uint8_t *bytes, size_t size, size_t limit, Buffer *out)
{
    uint8_t last = 0;
    for (size_t at = 0; at < size && out->size <= limit; at++) {
        if (bytes[at] != RUN_MARKER) {
            last = bytes[at];
            buffer_append_byte(out, last);
        } else if (++at == size) {
            return false;
        } else if (bytes[at] == 0) {
            buffer_append_byte(out, RUN_MARKER);
        } else {
            for (unsigned copies = 1; copies < bytes[at]; copies++) {
                buffer_append_byte(out, last);
            }
        }
    }
    return true;
}

/* The first byte gives the greatest width of a code. */
static bool uncompress(const Member *member, size_t limit, Buffer *out)
{
    return member->packed_size == 0 ||
           lzw_unpack(member->data + 1, member->packed_size - 1, member->data[0], limit, out);
}

static bool uncrunch(const Member *member, Buffer *out)
{
    Buffer runs = {0};
    bool ok = uncompress(member, 2 * (size_t)member->size, &runs) &&
              expand_runs(runs.bytes, runs.size, member->size, out);
    buffer_free(&runs);
    return ok;
}

static void unpack(const Member *member, Entry *entry)
{
    Buffer *out = &entry->contents;
    bool ok = true;
    switch (member->method) {
    case STORED: buffer_append(out, member->data, member->packed_size); break;
    case PACKED: ok = expand_runs(member->data, member->packed_size, member->size, out); break;
    case CRUNCHED: ok = uncrunch(member, out); break;
    case SQUASHED:
        ok = lzw_unpack(member->data, member->packed_size, SQUASHED_WIDTH, member->size, out);
        break;
    case COMPRESSED: ok = uncompress(member, member->size, out); break;
    default:
        entry_set_problem(entry, "is packed by Spark's method %u, which cannot be unpacked here",
                          member->method);
        return;
    }
    if (!ok || out->size != member->size || crc16(out->bytes, out->size) != member->crc) {
        entry_set_problem(entry, "is damaged (it fails its check). Download the archive again");
        buffer_free(out);
    }
}

static bool is_directory(const Member *member)
{
    return member->method == STORED && file_words_type(member->words) == FILE_TYPE_ARCHIVE &&
           member->packed_size > 0 && member->data[0] == MARKER;
}

static bool add_member(Collector *collector, const Member *member, ArcError *error)
{
    if (is_directory(member)) {
        if (!collector_enter(collector, member->name, error)) {
            return false;
        }
        bool ok = spark_collect(collector, member->data, member->packed_size, error);
        collector_leave(collector);
        return ok;
    }
    Entry *entry = collector_add(collector, member->name, member->size, error);
    if (entry) {
        entry->words = member->words;
        unpack(member, entry);
    }
    return entry != NULL;
}

/* False if the header or the data runs past the end. */
static bool read_member(const uint8_t *header, size_t size, Member *member)
{
    bool has_words = size > METHOD && header[METHOD] & HAS_WORDS;
    size_t header_size = has_words ? HEADER_SIZE : WORDS;
    if (size < header_size) {
        return false;
    }
    *member = (Member){.method = header[METHOD] & ~(unsigned)HAS_WORDS,
                       .data = header + header_size,
                       .packed_size = read_le32(header + PACKED_SIZE),
                       .size = read_le32(header + SIZE),
                       .crc = read_le16(header + CRC),
                       .words = has_words ? file_words_read(header + WORDS) : (FileWords){0}};
    host_name(member->name, header + NAME, NAME_SIZE);
    return member->packed_size <= size - header_size;
}

bool spark_collect(Collector *collector, const uint8_t *bytes, size_t size, ArcError *error)
{
    for (size_t at = 0; at < size;) {
        Member member;
        if (bytes[at] != MARKER) {
            return arc_fail(error, "is a damaged Spark archive. Download it again");
        }
        if (size - at > METHOD && (bytes[at + METHOD] & ~HAS_WORDS) == END) {
            break;
        }
        if (!read_member(bytes + at, size - at, &member)) {
            return arc_fail(error,
                            "seems to be a Spark archive that was cut off. Download it again");
        }
        if (!add_member(collector, &member, error)) {
            return false;
        }
        at = (size_t)(member.data - bytes) + member.packed_size;
    }
    return true;
}
