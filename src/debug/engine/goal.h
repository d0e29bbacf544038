/* For commands that run the machine or search its past, the game's own included. */
#pragma once

#include "arclander/watch.h"
#include "debug/engine/debugger.h"

/* A run forwards. With nothing set, it goes on until a breakpoint. */
typedef struct {
    uint64_t instruction; /* arrives in front of this one */
    uint64_t frame;       /* arrives as this one ends */
    ArcTime time;         /* arrives at the first chance from then, even in a wait for a key */
    AddressList addresses;
    bool is_stepwise;
    /* Asked in front of each of `addresses`, or of every instruction if `is_stepwise`. It may
     * change `reason`. NULL means yes. */
    bool (*has_arrived)(void *context, const char **reason);
    /* If set, is called in place of halting, on arrival or at the program's end. It must halt, or
     * pursue another goal. */
    void (*then)(void *context);
    void *context;
    const char *quest;             /* such as "the next exhaust plume", to show meanwhile */
    const char *reason;            /* to show on arrival; either may be NULL */
    void (*sequel)(void *context); /* see debugger_hurry_then */
    void *sequel_context;
    bool is_hurried;

    bool passes_breakpoints;
} Goal;

void debugger_pursue(Debugger *debugger, const Goal *goal);

/* Makes the present goal one to reach at full speed, past any breakpoints. If it is reached, the
 * debugger stops as usual and then calls `sequel`, which may set another. */
void debugger_hurry_then(Debugger *debugger, void (*sequel)(void *context), void *context);

/* Steps until no more than `depth` of the calls in `calls`, and of those made from now on, are in
 * progress, and the PC is outside `avoid`; and all that `count` times. */
typedef struct {
    CallStack calls;
    unsigned depth;
    AddressRange avoid;
    uint32_t count;
} StepOver;

void debugger_step_over(Debugger *debugger, const StepOver *step);

/* Search backwards: for a breakpoint or watchpoint, or for the last store to a range. */
void debugger_reverse(Debugger *debugger);
void debugger_find_writer(Debugger *debugger, uint32_t address, uint32_t length);

/* Goes back by so many instructions, taking each call as one. */
void debugger_step_back_over(Debugger *debugger, uint32_t count);

/* Goes at once to the front of an instruction in the history, or as near as that reaches. */
void debugger_travel(Debugger *debugger, uint64_t instruction, const char *reason);

/* Ends any goal, and says why and where. The reason may be empty. */
ARC_PRINTF(3) void debugger_halt(Debugger *debugger, DebugStopKind kind, const char *format, ...);
