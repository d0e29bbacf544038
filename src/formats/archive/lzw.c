#include "formats/archive/lzw.h"

#include <stdlib.h>

enum { NARROWEST = 9, WIDEST = 16, CLEAR = 256, FIRST_FREE = 257, CODES_PER_GROUP = 8 };

typedef struct {
    const uint8_t *bytes;
    size_t bit_count, position;
    size_t width_start; /* where codes of this width began */
    unsigned width;
} CodeReader;

/* Every string in the dictionary has already been written, so a code is a place in the output. */
typedef struct {
    uint32_t start, length;
} String;

static bool read_code(CodeReader *reader, unsigned *code)
{
    if (reader->position + reader->width > reader->bit_count) {
        return false;
    }
    size_t end = reader->position + reader->width;
    uint32_t window = 0;
    for (size_t at = (end + 7) / 8; at-- > reader->position / 8;) {
        window = window << 8 | reader->bytes[at];
    }
    *code = (window >> reader->position % 8) & ((1U << reader->width) - 1);
    reader->position = end;
    return true;
}

/* compress writes codes in whole groups, so a change of width skips the rest of one. */
static void change_width(CodeReader *reader, unsigned width)
{
    size_t group = CODES_PER_GROUP * reader->width;
    size_t used = reader->position - reader->width_start;
    reader->position = reader->width_start + (used + group - 1) / group * group;
    reader->width_start = reader->position;
    reader->width = width;
}

static bool unpack(CodeReader *reader, String *strings, unsigned widest, size_t limit, Buffer *out)
{
    unsigned next = FIRST_FREE;
    String previous = {0};
    for (unsigned code; read_code(reader, &code);) {
        if (code == CLEAR) {
            change_width(reader, NARROWEST);
            next = FIRST_FREE;
            previous.length = 0;
            continue;
        }
        if (previous.length > 0 && next < 1U << widest) {
            strings[next++] = (String){previous.start, previous.length + 1};
        }
        if (code >= next) {
            return false;
        }
        previous = (String){(uint32_t)out->size, code < CLEAR ? 1 : strings[code].length};
        uint8_t *added =
            previous.length <= limit - out->size ? buffer_extend(out, previous.length) : NULL;
        if (!added) {
            return false;
        }
        /* A byte at a time: the newest string ends with the first byte of its own copy. */
        for (uint32_t i = 0; i < previous.length; i++) {
            added[i] = code < CLEAR ? (uint8_t)code : out->bytes[strings[code].start + i];
        }
        if (next == 1U << reader->width && reader->width < widest) {
            change_width(reader, reader->width + 1);
        }
    }
    return true;
}

bool lzw_unpack(const uint8_t *bytes, size_t size, unsigned widest, size_t limit, Buffer *out)
{
    if (widest < NARROWEST || widest > WIDEST) {
        return false;
    }
    String *strings = calloc((size_t)1 << widest, sizeof *strings);
    CodeReader reader = {.bytes = bytes, .bit_count = 8 * size, .width = NARROWEST};
    bool ok = strings && unpack(&reader, strings, widest, limit, out);
    free(strings);
    return ok;
}
