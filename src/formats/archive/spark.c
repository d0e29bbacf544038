/* Spark archives: the ARC format, with RISC OS's words added to each header. */
#include <string.h>

#include "base/bits.h"
#include "formats/archive/methods.h"
#include "formats/program/containers.h"

enum { MARKER = 0x1A, HAS_WORDS = 0x80, NAME_SIZE = 13, END = 0 };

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

typedef struct {
    char name[NAME_SIZE + 1];
    PackedFile file;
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
    return has_name &&
           ((method >= METHOD_STORED && method <= METHOD_SQUASHED) || method == METHOD_COMPRESSED);
}

/* Where the width of codes may vary, the first byte gives the greatest. */
static void unpack(PackedFile file, Entry *entry)
{
    if ((file.method == METHOD_CRUNCHED || file.method == METHOD_COMPRESSED) &&
        file.packed_size > 0) {
        file.widest = *file.data++;
        file.packed_size--;
    }
    methods_unpack(&file, entry);
}

static bool is_directory(const Member *member)
{
    const PackedFile *file = &member->file;
    return file->method == METHOD_STORED && file_words_type(member->words) == FILE_TYPE_ARCHIVE &&
           file->packed_size > 0 && file->data[0] == MARKER;
}

static bool add_member(Collector *collector, const Member *member, ArcError *error)
{
    if (is_directory(member)) {
        if (!collector_enter(collector, member->name, error)) {
            return false;
        }
        bool ok = spark_collect(collector, member->file.data, member->file.packed_size, error);
        collector_leave(collector);
        return ok;
    }
    Entry *entry = collector_add(collector, member->name, member->file.size, error);
    if (entry) {
        entry->words = member->words;
        unpack(member->file, entry);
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
    *member = (Member){.file = {.method = header[METHOD] & ~(unsigned)HAS_WORDS,
                                .data = header + header_size,
                                .packed_size = read_le32(header + PACKED_SIZE),
                                .size = read_le32(header + SIZE),
                                .has_crc = true,
                                .crc = read_le16(header + CRC)},
                       .words = has_words ? file_words_read(header + WORDS) : (FileWords){0}};
    host_name(member->name, header + NAME, NAME_SIZE);
    return member->file.packed_size <= size - header_size;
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
        at = (size_t)(member.file.data - bytes) + member.file.packed_size;
    }
    return true;
}
