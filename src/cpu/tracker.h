/* Following the processor from routine to routine, for a profiler.
 *
 * A subscriber to jumps and addresses (watch.h) sends each of them through the general executor,
 * which makes a game several times slower. A tracker leaves them on the fast path. */
#pragma once

#include "arclander/cpu.h"

#define TRACKER_NO_JUMP 1U /* no instruction has this address */

typedef enum {
    TRACK_JUMPED,   /* an interrupt or an event may yet come before the instruction at the PC */
    TRACK_ARRIVED,  /* that instruction is next; a SWI is announced again, as one of these two: */
    TRACK_EXECUTES, /* the general executor starts on it */
    TRACK_CALLS_OS, /* the same, for a SWI whose condition holds */
} TrackEvent;

typedef struct {
    void *context;

    /* Whether to tell of a plain branch, or a step to the next word. It is asked as an instruction
     * is decoded. Other jumps, exceptions and data operations on R13 or R15 are always told of. */
    bool (*wants)(void *context, uint32_t from, uint32_t to);

    /* `from` is the instruction that has just jumped, unless it was a plain branch. The registers
     * are up to date, but the counts lack `clocks`. It must change nothing. */
    void (*tell)(void *context, TrackEvent event, uint32_t from, unsigned clocks);
} Tracker;

/* A processor has one at most, which must stay where it is. NULL ends it. */
void cpu_track(ArcCpu *cpu, const Tracker *tracker);
