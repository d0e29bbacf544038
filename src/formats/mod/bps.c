#include "formats/mod/bps.h"

#include <zlib.h>

enum { MARK_SIZE = 4, FOOTER_SIZE = 12 };

/* Seven bits to a byte, lowest first, until one has its top bit set. Each byte after the first
 * also adds one in its place, so that no number has two forms. */
static bool take_number(ByteRun *rest, uint64_t *number)
{
    *number = 0;
    for (unsigned shift = 0; rest->size > 0 && shift < 56; shift += 7) {
        uint8_t byte = *rest->bytes++;
        rest->size--;
        *number += (uint64_t)((byte & 0x7F) + (shift > 0)) << shift;
        if (byte & 0x80) {
            return true;
        }
    }
    return false;
}

static bool take_bytes(ByteRun *rest, uint64_t size, ByteRun *taken)
{
    if (size > rest->size) {
        return false;
    }
    *taken = (ByteRun){rest->bytes, (size_t)size};
    *rest = (ByteRun){rest->bytes + size, rest->size - (size_t)size};
    return true;
}

bool bps_parse(Bps *bps, ByteRun patch, ArcError *error)
{
    if (patch.size < MARK_SIZE || memcmp(patch.bytes, BPS_MARK, MARK_SIZE) != 0) {
        return arc_fail(error, "is not a BPS patch");
    }
    if (patch.size > BPS_MAX_SIZE) {
        return arc_fail(error, "is larger than 8 MB, the most for a patch");
    }
    if (patch.size < MARK_SIZE + FOOTER_SIZE ||
        crc32_z(0, patch.bytes, patch.size - 4) != read_le32(patch.bytes + patch.size - 4)) {
        return arc_fail(error, "is damaged or cut off: its checksum is wrong");
    }
    const uint8_t *footer = patch.bytes + patch.size - FOOTER_SIZE;
    uint64_t source_size, target_size, metadata_size;
    *bps = (Bps){.source_crc = read_le32(footer),
                 .target_crc = read_le32(footer + 4),
                 .actions = {patch.bytes + MARK_SIZE, patch.size - MARK_SIZE - FOOTER_SIZE}};
    if (!take_number(&bps->actions, &source_size) || !take_number(&bps->actions, &target_size) ||
        !take_number(&bps->actions, &metadata_size) ||
        !take_bytes(&bps->actions, metadata_size, &bps->metadata)) {
        return arc_fail(error, "is damaged: its header is cut off");
    }
    bps->source_size = (uint32_t)source_size;
    bps->target_size = (uint32_t)target_size;
    return MAX(source_size, target_size) <= BPS_MAX_TARGET ||
           arc_fail(error, "is for a program of more than 4 MB, which no Archimedes can hold");
}

/* A copy gives its place relative to the end of the last of its kind, with the sign in bit 0. */
static bool move_cursor(ByteRun *rest, uint64_t *cursor)
{
    uint64_t move = 0;
    bool ok = take_number(rest, &move);
    *cursor = move & 1 ? *cursor - (move >> 1) : *cursor + (move >> 1);
    return ok;
}

static void note_span(BpsSpanArray *spans, BpsSpan span)
{
    BpsSpan *last = spans->count > 0 ? &spans->items[spans->count - 1] : NULL;
    if (last && span.target - span.source == last->target - last->source) {
        last->length = span.target + span.length - last->target;
    } else {
        array_push(spans, span);
    }
}

static bool follow_actions(ByteRun rest, ByteRun source, Buffer *target, BpsSpanArray *spans)
{
    uint64_t done = 0, source_cursor = 0, target_cursor = 0, action;
    while (rest.size > 0) {
        if (!take_number(&rest, &action) || (action >> 2) >= target->size - done) {
            return false;
        }
        size_t length = (size_t)(action >> 2) + 1;
        uint8_t *out = target->bytes + done;
        ByteRun given;
        if (action % 4 == BPS_TARGET_READ) {
            if (!take_bytes(&rest, length, &given)) {
                return false;
            }
            memcpy(out, given.bytes, length);
        } else if (action % 4 == BPS_TARGET_COPY) {
            if (!move_cursor(&rest, &target_cursor) || target_cursor >= done) {
                return false;
            }
            for (size_t i = 0; i < length; i++) { /* it may overlap, to repeat itself */
                out[i] = target->bytes[target_cursor++];
            }
        } else {
            uint64_t *from = action % 4 == BPS_SOURCE_COPY ? &source_cursor : &(uint64_t){done};
            if ((action % 4 == BPS_SOURCE_COPY && !move_cursor(&rest, from)) ||
                *from > source.size || length > source.size - *from) {
                return false;
            }
            memcpy(out, source.bytes + *from, length);
            note_span(spans, (BpsSpan){(uint32_t)*from, (uint32_t)done, (uint32_t)length});
            *from += length;
        }
        done += length;
    }
    return done == target->size;
}

bool bps_apply(const Bps *bps, ByteRun source, Buffer *target, BpsSpanArray *spans, ArcError *error)
{
    if (!buffer_extend(target, bps->target_size)) {
        return arc_fail(error, "needs more memory than there is");
    }
    return (follow_actions(bps->actions, source, target, spans) &&
            crc32_z(0, target->bytes, target->size) == bps->target_crc) ||
           arc_fail(error, "is damaged: it does not make the program that it should");
}
