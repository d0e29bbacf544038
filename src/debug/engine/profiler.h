/* Where the time went, measured by replay. */
#pragma once

#include "debug/engine/debugger.h"

#define PROFILER_MAX_ROWS 256
#define PROFILER_MAX_SPANS 256

typedef struct {
    SymbolText name;
    uint32_t address;
    bool is_os;         /* the row for calls to the built-in OS, with the wait for vertical sync */
    uint64_t calls;     /* by BL, or by a branch to its first instruction from outside */
    uint64_t own_ticks; /* these add up to the frame's ticks */
    uint64_t all_ticks; /* with what it called */
} ProfilerRow;

/* A stretch of the frame that was spent under one of the main loop's calls. */
typedef struct {
    uint64_t start, ticks; /* from the start of the frame */
    unsigned row;
} ProfilerSpan;

typedef struct {
    uint64_t frame; /* 0 if the program has no frames: this is then its latest instructions */
    uint64_t ticks, instructions;
    ProfilerRow rows[PROFILER_MAX_ROWS]; /* in falling order of own_ticks */
    unsigned row_count;
    ProfilerSpan spans[PROFILER_MAX_SPANS]; /* in order of time, with no gaps */
    unsigned span_count;
} FrameProfile;

/* Measures a frame that has ended and is still in the history; 0 means the latest before the
 * present. The result is kept until another frame is asked for. NULL on failure. */
const FrameProfile *profiler_measure(Debugger *debugger, uint64_t frame, ArcError *error);

/* NULL if that routine never ran. */
const ProfilerRow *profiler_row(const FrameProfile *profile, uint32_t address);

/* ---- For one who replays the frames ---- */

typedef struct Profiler Profiler;

/* The machine is at the start of a frame. Each frame that ends is added to `profile`, whose spans
 * mean nothing after the first. NULL if memory is short. */
Profiler *profiler_begin(ArcMachine *machine, const Symbols *symbols, FrameProfile *profile);
void profiler_end_frame(Profiler *profiler);
void profiler_end(Profiler *profiler);

void profiler_add(FrameProfile *total, const FrameProfile *part);
void profiler_sort(FrameProfile *profile);
