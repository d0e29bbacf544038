/* A data operation that leaves the PC alone, for the handlers of one and of several. */
#pragma once

#include "cpu/fast.h"

/* What a handler knows at compile time. The rest is in its Op. */
typedef struct {
    Opcode opcode;
    bool sets_flags;
    OperandForm form;
    bool conditional;
} DataKind;

/* Conditions in arithmetic are often as good as random, so a failed one discards the result by a
 * conditional move: a branch here would be mispredicted half the time. */
ALWAYS_INLINE uint32_t choose(bool passed, uint32_t result, uint32_t old)
{
    OPAQUE(result);
    OPAQUE(old);
    uint32_t chosen = passed ? result : old;
    OPAQUE(chosen);
    return chosen;
}

/* Returns the flags as it leaves them. */
ALWAYS_INLINE Flags operate_on_data(ArcCpu *cpu, const Op *op, Flags flags, DataKind kind)
{
    uint32_t *r = cpu->state.r;
    bool passed = !kind.conditional || passes(op, flags);
    AluResult result =
        alu(kind.opcode, r[op->rn], second_operand(cpu, op, kind.form, flags), flags);
    if (!is_comparison(kind.opcode)) {
        r[op->rd] = kind.conditional ? choose(passed, result.value, r[op->rd]) : result.value;
    }
    if (!kind.sets_flags) {
        return flags;
    }
    return kind.conditional ? choose(passed, result.flags, flags) : result.flags;
}

/* A branch most often follows a change of flags. Taking it here saves a jump through a pointer. */
ALWAYS_INLINE Next finish_data(const Op *op, Cost meter, Flags flags, DataKind kind)
{
    Next next = finish(op, meter, flags);
    return kind.sets_flags && LIKELY(next.meter < 0) && next.op->handler == fast_branch_nearby
               ? branch_nearby(next.op, next.meter, flags)
               : next;
}
