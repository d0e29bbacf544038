/* BPS patches, as byuu specified them: a header, metadata, a list of copies and new bytes that make
 * the target from the source, and the CRC-32s of the source, the target and the patch. */
#pragma once

#include "base/bits.h"
#include "base/buffer.h"

#define BPS_MARK "BPS1"
#define BPS_MAX_SIZE (8 * MEGABYTE)
#define BPS_MAX_TARGET (4 * MEGABYTE)

typedef struct {
    const uint8_t *bytes;
    size_t size;
} ByteRun;

/* It points into the patch. */
typedef struct {
    uint32_t source_size, source_crc, target_size, target_crc;
    ByteRun metadata, actions;
} Bps;

/* A part of the source that is in the target as a whole, though some of its bytes may differ. */
typedef struct {
    uint32_t source, target, length;
} BpsSpan;

typedef ARRAY(BpsSpan) BpsSpanArray;

/* The errors of these two are the rest of a sentence about the patch. */
bool bps_parse(Bps *bps, ByteRun patch, ArcError *error);
/* The source must be the one that it names. Fills the empty `target` and `spans`. */
bool bps_apply(const Bps *bps, ByteRun source, Buffer *target, BpsSpanArray *spans,
               ArcError *error);

/* Fills the empty `patch`, whose `failed` says whether memory was short. (bps_write.c) */
void bps_write(ByteRun source, ByteRun target, const char *metadata, Buffer *patch);

/* An action is a number: its kind in the low two bits, and its length less one above them. */
enum { BPS_SOURCE_READ, BPS_TARGET_READ, BPS_SOURCE_COPY, BPS_TARGET_COPY };
