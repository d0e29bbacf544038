/* What happened in each frame of the history, for a timeline: values, marks and shares of the time.
 *
 * The past is replayed on copies of the machine, a slice at a time, so the debugger may be running
 * or stopped meanwhile. What is known is kept, and only new frames are replayed. */
#pragma once

#include "debug/engine/debugger.h"

#define LANES_MAX_VALUES 8
#define LANES_MAX_MARKS 16
#define LANES_MAX_SHARES 8

/* An instruction that is reached, or memory that is accessed, while an expression holds. */
typedef struct {
    uint32_t address;
    const char *condition; /* NULL or "" for always */
    BreakKind kind;
    uint32_t length; /* of a watchpoint */
} LaneMark;

typedef struct {
    const char *values[LANES_MAX_VALUES]; /* expressions, worked out at each frame's end */
    size_t value_count;
    LaneMark marks[LANES_MAX_MARKS];
    size_t mark_count;
    bool has_shares;
} LaneRequest;

/* The time spent under one of the main loop's calls, or in the main loop itself. */
typedef struct {
    uint32_t routine; /* its address, for symbols_describe; LANES_OS for the OS and the wait */
    uint32_t ticks;
} LaneShare;

#define LANES_OS UINT32_MAX

typedef struct {
    ArcTime end;    /* when it ended */
    uint32_t ticks; /* its length */
    uint32_t values[LANES_MAX_VALUES];
    bool has_value[LANES_MAX_VALUES];   /* not if the expression is wrong, or failed there */
    uint64_t marks[LANES_MAX_MARKS];    /* the first such instruction, for `goto`; or 0 */
    LaneShare shares[LANES_MAX_SHARES]; /* the largest first; the unused have no ticks */
} LaneFrame;

typedef struct Lanes Lanes;

/* NULL if memory is short. Destroy it before the debugger. */
Lanes *lanes_create(Debugger *debugger);
void lanes_destroy(Lanes *lanes);

/* Copies the request. The same one again costs nothing; another starts afresh. */
void lanes_ask(Lanes *lanes, const LaneRequest *request);

/* Works for about this long, on every core. Returns true if there is more to do. To stop, do not
 * call it. */
bool lanes_advance(Lanes *lanes, double seconds);

/* From 0 to 1. */
double lanes_progress(const Lanes *lanes);

/* The frames that can be known are from `*first` to `*last`. False if there are none. */
bool lanes_range(const Lanes *lanes, uint64_t *first, uint64_t *last);

/* NULL if it is not known yet. Valid until the next lanes_ask or lanes_advance. */
const LaneFrame *lanes_frame(const Lanes *lanes, uint64_t frame);
