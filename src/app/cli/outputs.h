/* What a run writes and prints. The paths are those of the command line, or NULL. */
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#define MAX_DIGEST_RANGES 32

typedef struct {
    uint32_t address, length;
} Range;

typedef struct {
    Range ranges[MAX_DIGEST_RANGES];
    size_t count;
} RangeList;

typedef struct {
    RangeList digest;
    bool ticks, echo, bench;
    const char *screenshot, *video, *wav, *record, *save_state;
    bool write_disc;
} Outputs;
