/* Finds what two builds have in common. Most of a mod is the original, moved along, with a byte
 * changed in each branch that crosses the change. So the writer holds to one shift while it can. */
#include <zlib.h>

#include "formats/mod/bps.h"

enum { KEY_SIZE = 8, MOST_TRIES = 64, LEAST_IN_STEP = 3, WIDEST_GAP = 8 };

typedef struct {
    size_t from, length;
} Match;

/* Where each eight bytes occur, as chains of positions plus one. */
typedef struct {
    ByteRun text;
    uint32_t *latest, *earlier;
    unsigned hash_bits;
} Index;

typedef struct {
    Buffer *patch;
    ByteRun target;
    size_t written, source_cursor, target_cursor;
} Writer;

static uint32_t *chain_of(const Index *index, const uint8_t *key)
{
    uint32_t hash = (read_le32(key) * 0x9E3779B1U + read_le32(key + 4)) * 0x85EBCA6BU;
    return &index->latest[hash >> (32 - index->hash_bits)];
}

static void index_add(const Index *index, size_t at)
{
    if (at + KEY_SIZE <= index->text.size) {
        uint32_t *chain = chain_of(index, index->text.bytes + at);
        index->earlier[at] = *chain;
        *chain = (uint32_t)at + 1;
    }
}

static size_t common_length(ByteRun text, size_t from, ByteRun target, size_t at)
{
    size_t length = 0;
    while (from < text.size && from + length < text.size && at + length < target.size &&
           text.bytes[from + length] == target.bytes[at + length]) {
        length++;
    }
    return length;
}

static Match longest_match(const Index *index, ByteRun target, size_t at)
{
    Match best = {0};
    uint32_t next = at + KEY_SIZE <= target.size ? *chain_of(index, target.bytes + at) : 0;
    for (int i = 0; next > 0 && i < MOST_TRIES; i++, next = index->earlier[next - 1]) {
        size_t length = common_length(index->text, next - 1, target, at);
        best = length >= KEY_SIZE && length > best.length ? (Match){next - 1, length} : best;
    }
    return best;
}

/* How far the present shift would reach, if a few bytes were given first. */
static size_t reach_in_step(ByteRun source, size_t from, ByteRun target, size_t at)
{
    size_t reach = 0;
    for (size_t gap = 1; gap <= WIDEST_GAP; gap++) {
        reach = MAX(reach, gap + common_length(source, from + gap, target, at + gap));
    }
    return reach;
}

static void put_number(Buffer *patch, uint64_t number)
{
    for (; number > 0x7F; number = (number >> 7) - 1) {
        buffer_append_byte(patch, number & 0x7F);
    }
    buffer_append_byte(patch, (uint8_t)(number | 0x80));
}

static void put_new_bytes(Writer *writer, size_t end)
{
    if (end > writer->written) {
        put_number(writer->patch, (end - writer->written - 1) << 2 | BPS_TARGET_READ);
        buffer_append(writer->patch, writer->target.bytes + writer->written, end - writer->written);
    }
}

static void put_copy(Writer *writer, size_t at, Match match, bool is_from_source)
{
    put_new_bytes(writer, at);
    unsigned kind = !is_from_source    ? BPS_TARGET_COPY
                    : match.from == at ? BPS_SOURCE_READ
                                       : BPS_SOURCE_COPY;
    put_number(writer->patch, (match.length - 1) << 2 | kind);
    if (kind != BPS_SOURCE_READ) {
        size_t *cursor = is_from_source ? &writer->source_cursor : &writer->target_cursor;
        put_number(writer->patch, match.from >= *cursor ? (match.from - *cursor) << 1
                                                        : (*cursor - match.from) << 1 | 1);
        *cursor = match.from + match.length;
    }
    writer->written = at + match.length;
}

static void put_actions(Writer *writer, const Index *source, const Index *made)
{
    ByteRun target = writer->target;
    for (size_t at = source->text.size; at-- > 0;) { /* so that a run is met at its start */
        index_add(source, at);
    }
    for (size_t at = 0, shift = 0; at < target.size; at = MAX(at + 1, writer->written)) {
        Match match = {at + shift, common_length(source->text, at + shift, target, at)};
        if (match.length >= LEAST_IN_STEP) {
            put_copy(writer, at, match, true);
            continue;
        }
        Match moved = longest_match(source, target, at), repeat = longest_match(made, target, at);
        size_t reach = reach_in_step(source->text, at + shift, target, at);
        if (MAX(moved.length, repeat.length) <= reach) {
            index_add(made, at);
        } else if (moved.length >= repeat.length) {
            put_copy(writer, at, moved, true);
            shift = moved.from - at;
        } else {
            put_copy(writer, at, repeat, false);
        }
    }
    put_new_bytes(writer, target.size);
}

void bps_write(ByteRun source, ByteRun target, const char *metadata, Buffer *patch)
{
    unsigned width = 16; /* or more, so that the chains stay short */
    while (width < 22 && MAX(source.size, target.size) >> width > 0) {
        width++;
    }
    size_t chains = (size_t)1 << width;
    uint32_t *room = calloc(2 * chains + source.size + target.size, sizeof *room);
    if (!room) {
        patch->failed = true;
        return;
    }
    buffer_append_text(patch, BPS_MARK);
    put_number(patch, source.size);
    put_number(patch, target.size);
    put_number(patch, strlen(metadata));
    buffer_append_text(patch, metadata);
    put_actions(&(Writer){.patch = patch, .target = target},
                &(Index){source, room, room + 2 * chains, width},
                &(Index){target, room + chains, room + 2 * chains + source.size, width});
    buffer_append_le32(patch, (uint32_t)crc32_z(0, source.bytes, source.size));
    buffer_append_le32(patch, (uint32_t)crc32_z(0, target.bytes, target.size));
    buffer_append_le32(patch, (uint32_t)crc32_z(0, patch->bytes, patch->size));
    free(room);
}
