/* John Kortink's PackDir: one directory, each of whose objects is followed by what it holds. */
#include <string.h>

#include "base/bits.h"
#include "formats/archive/lzw.h"
#include "formats/program/containers.h"

/* The header's word is the bits of the widest code, less twelve. */
enum { EXTRA_BITS = 5, HEADER_SIZE = 9, LEAST_BITS = 12, MOST_EXTRA_BITS = 4 };

/* Offsets after an object's name. The outermost directory stops before IS_DIRECTORY, and any other
 * before PACKED_SIZE. A directory's size is its number of objects. */
enum { WORDS = 0, SIZE = 8, IS_DIRECTORY = 16, PACKED_SIZE = 20, FILE_DATA = 24 };

#define NOT_PACKED UINT32_MAX

typedef struct {
    Collector *collector;
    const uint8_t *next, *end;
    unsigned widest;
    ArcError *error;
} Reader;

bool packdir_recognise(const uint8_t *bytes, size_t size)
{
    return size > HEADER_SIZE && memcmp(bytes, "PACK", sizeof "PACK") == 0 &&
           read_le32(bytes + EXTRA_BITS) <= MOST_EXTRA_BITS && bytes[HEADER_SIZE] > ' ';
}

/* NULL if there is not that much left. */
static const uint8_t *take(Reader *reader, size_t size)
{
    if (size > (size_t)(reader->end - reader->next)) {
        arc_fail(reader->error, "seems to be a PackDir archive that was cut off or is damaged. "
                                "Download it again");
        return NULL;
    }
    reader->next += size;
    return reader->next - size;
}

/* The outermost directory has its whole path, such as "ADFS::4.$.!Game". Only the end is wanted. */
static bool take_name(Reader *reader, char name[UINT8_MAX + 1])
{
    const uint8_t *zero = memchr(reader->next, 0, (size_t)(reader->end - reader->next));
    const uint8_t *path = take(reader, zero ? (size_t)(zero - reader->next) + 1 : SIZE_MAX);
    if (!path || !zero) {
        return false;
    }
    const uint8_t *leaf = zero;
    while (leaf > path && leaf[-1] != '.' && leaf[-1] != ':') {
        leaf--;
    }
    host_name(name, leaf, MIN((size_t)(zero - leaf), UINT8_MAX));
    return true;
}

static bool add_file(Reader *reader, const char *name, const uint8_t *fields)
{
    if (!take(reader, FILE_DATA - PACKED_SIZE)) {
        return false;
    }
    uint32_t size = read_le32(fields + SIZE), packed_size = read_le32(fields + PACKED_SIZE);
    const uint8_t *data = take(reader, packed_size == NOT_PACKED ? size : packed_size);
    Entry *entry = data ? collector_add(reader->collector, name, size, reader->error) : NULL;
    if (!entry) {
        return false;
    }
    entry->words = file_words_read(fields + WORDS);
    if (packed_size == NOT_PACKED) {
        buffer_append(&entry->contents, data, size);
    } else {
        lzw_unpack(data, packed_size, (LzwStyle){LZW_ZOO, reader->widest}, size, &entry->contents);
    }
    container_check_size(entry, size);
    return true;
}

/* The collector's limits on depth and count bound both the recursion and the loop. */
static bool add_object(Reader *reader, bool is_outermost)
{
    char name[UINT8_MAX + 1];
    const uint8_t *fields =
        take_name(reader, name) ? take(reader, is_outermost ? IS_DIRECTORY : PACKED_SIZE) : NULL;
    if (!fields) {
        return false;
    }
    if (!is_outermost && read_le32(fields + IS_DIRECTORY) == 0) {
        return add_file(reader, name, fields);
    }
    bool has_folder = !is_outermost || (name[0] != '\0' && !strchr("$@&%^<", name[0]));
    if (has_folder && !collector_enter(reader->collector, name, reader->error)) {
        return false;
    }
    bool ok = true;
    for (uint32_t left = read_le32(fields + SIZE); ok && left > 0; left--) {
        ok = add_object(reader, false);
    }
    if (has_folder) {
        collector_leave(reader->collector);
    }
    return ok;
}

bool packdir_collect(Collector *collector, const uint8_t *bytes, size_t size, ArcError *error)
{
    Reader reader = {collector, bytes + HEADER_SIZE, bytes + size,
                     LEAST_BITS + read_le32(bytes + EXTRA_BITS), error};
    return add_object(&reader, true);
}
