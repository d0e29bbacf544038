/* What the writer and the reader of traces share. docs/trace-format.md has the format. */
#pragma once

#include <stddef.h>
#include <zlib.h>

#include "base/bits.h"
#include "xcheck/compare/step.h"

#define TRACE_MAGIC "arclander-trace"
enum { TRACE_VERSION = 1, TRACE_LONGEST_FOLD = 8192 };

static inline uint32_t trace_crc(uint32_t crc, const void *bytes, size_t size)
{
    return (uint32_t)crc32_z(crc, bytes, size);
}

/* Adds a step to the checksum of a fold. */
static inline uint32_t trace_fold_crc(uint32_t crc, const Step *step)
{
    uint8_t bytes[4 * (REGISTER_COUNT + 3 * MAX_STORES)];
    size_t size = 0;
    for (unsigned i = 0; i < REGISTER_COUNT; i++, size += 4) {
        write_le32(bytes + size, step->after.r[i]);
    }
    for (unsigned i = 0; i < step->store_count; i++, size += 12) {
        write_le32(bytes + size, step->stores[i].address);
        write_le32(bytes + size + 4, step->stores[i].size);
        write_le32(bytes + size + 8, step->stores[i].value);
    }
    return trace_crc(crc, bytes, size);
}
