#include "formats/archive/lzw.h"

#include <stdlib.h>

enum { NARROWEST = 9, WIDEST = 16, CLEAR = 256, ZOO_END = 257, CODES_PER_GROUP = 8 };

typedef struct {
    const uint8_t *bytes;
    size_t bit_count, position;
    size_t width_start; /* where codes of this width began */
    unsigned width;
    LzwDialect dialect;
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
    size_t group = reader->dialect == LZW_COMPRESS ? CODES_PER_GROUP * reader->width : 1;
    size_t used = reader->position - reader->width_start;
    reader->position = reader->width_start + (used + group - 1) / group * group;
    reader->width_start = reader->position;
    reader->width = width;
}

static void unpack(CodeReader *reader, String *strings, unsigned widest, size_t limit, Buffer *out)
{
    unsigned first_free = (reader->dialect == LZW_ZOO ? ZOO_END : CLEAR) + 1, next = first_free;
    String previous = {0};
    for (unsigned code; read_code(reader, &code);) {
        if (code == CLEAR) {
            change_width(reader, NARROWEST);
            next = first_free;
            previous.length = 0;
            continue;
        }
        if (previous.length > 0 && next < 1U << widest) {
            strings[next++] = (String){previous.start, previous.length + 1};
        }
        if (code >= next || (code > CLEAR && code < first_free)) {
            return;
        }
        previous = (String){(uint32_t)out->size, code < CLEAR ? 1 : strings[code].length};
        uint8_t *added =
            previous.length <= limit - out->size ? buffer_extend(out, previous.length) : NULL;
        if (!added) {
            return;
        }
        /* A byte at a time: the newest string ends with the first byte of its own copy. */
        for (uint32_t i = 0; i < previous.length; i++) {
            added[i] = code < CLEAR ? (uint8_t)code : out->bytes[strings[code].start + i];
        }
        if (next == 1U << reader->width && reader->width < widest) {
            change_width(reader, reader->width + 1);
        }
    }
}

void lzw_unpack(const uint8_t *bytes, size_t size, LzwStyle style, size_t limit, Buffer *out)
{
    bool has_width = style.widest >= NARROWEST && style.widest <= WIDEST;
    String *strings = has_width ? calloc((size_t)1 << style.widest, sizeof *strings) : NULL;
    CodeReader reader = {
        .bytes = bytes, .bit_count = 8 * size, .width = NARROWEST, .dialect = style.dialect};
    if (strings) {
        unpack(&reader, strings, style.widest, limit, out);
    }
    free(strings);
}
