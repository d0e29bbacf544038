/* One replay of a long stretch of the past, shared among the cores.
 *
 * The stretch is cut into pieces of whole frames. Each is scanned on a copy of the machine, from
 * the snapshot before it. Threads exist only inside sweep_advance, so between calls the machine and
 * its history are free to move. */
#pragma once

#include "debug/engine/history.h"

#define SWEEP_TO_END UINT64_MAX

typedef struct {
    /* Frames, counted from 1. If the first began before the history, its rest is swept. */
    uint64_t first, last;

    /* Each piece has this much of its own, which starts as zeros. */
    size_t piece_size;
    const void *context;

    /* These two are called on any thread. `begin` is at the start of a piece's first frame, and may
     * watch the copy. `at_stop` is at each frame's end, and where an observer asks for it. It
     * returns false to end the piece. */
    void (*begin)(void *piece, const void *context, ArcMachine *copy);
    bool (*at_stop)(void *piece, ArcStop stop);

    void (*release)(void *piece); /* even for one that never began; may be NULL */
} SweepPlan;

typedef struct Sweep Sweep;

/* NULL if memory is short. */
Sweep *sweep_start(History *history, const SweepPlan *plan);
void sweep_destroy(Sweep *sweep);

/* Whether the past has changed since it started. It then goes no further. */
bool sweep_is_stale(const Sweep *sweep);

/* Works for about this long. Returns true if there is more to do. */
bool sweep_advance(Sweep *sweep, double seconds);

/* From 0 to 1. */
double sweep_progress(const Sweep *sweep);

/* In order of time; NULL past the last. */
void *sweep_piece(const Sweep *sweep, size_t index);
