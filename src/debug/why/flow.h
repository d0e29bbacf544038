/* Following a value back through copies, to whatever made it. */
#pragma once

#include "debug/why/effects.h"
#include "debug/why/why.h"

typedef struct {
    Past *past;
    const Symbols *symbols;
} Flow;

typedef struct {
    WhyKind kind;    /* never WHY_ROUTINE or WHY_LOOP */
    Datum asked;     /* where the search began */
    Datum made;      /* where it ended, after all the copies */
    uint64_t number; /* of the instruction that made it, or 0 */
    Executed step;
    uint32_t frame;         /* in which that ran; or else the one to which the search kept */
    uint64_t last_copy;     /* the instruction that last moved it, or 0 */
    const Symbol *variable; /* the first that it passed through, or NULL */
    uint64_t left_from;     /* for WHY_EARLIER: the frame that stored it, if that is known */
    bool is_last_change;    /* snapshots, and not replay, say that no later store mattered */
} Source;

/* Keeps to one frame, of which `frame` had ended before it. */
Source flow_within_frame(const Flow *flow, Datum datum, uint32_t frame);

/* Goes back as far as a fraction of a second allows. */
Source flow_through_history(const Flow *flow, Datum datum);

/* Empty for a source that has to be looked for further back, and for one that has no inputs. */
Inputs flow_inputs(const Flow *flow, const Source *source);

/* A stretch of instructions that can be shown as one. */
typedef struct {
    WhyKind kind;   /* WHY_ROUTINE or WHY_LOOP; or else there is none */
    uint64_t first; /* the call, or the loop's first instruction */
} Fold;

/* The innermost call that holds the source and was over by instruction `user`; or else a loop. */
Fold flow_fold(const Flow *flow, const Source *source, uint64_t user);

typedef ARRAY(Source) SourceArray;

/* Adds all that went into the source from outside its fold, but for the constants in its
 * instructions, and the addresses of its tables. */
void flow_inputs_of_fold(const Flow *flow, const Source *source, Fold fold, SourceArray *inputs);

bool source_is_same(const Source *a, const Source *b);
