/* Fast handlers for jumps, and for getting in and out of decoded code. */
#include "cpu/fast.h"

static FastExit leave(ArcCpu *cpu, const Op *op, Cost meter, Flags flags, FastExit reason)
{
    cpu->state.pc = op->address;
    cpu->state.psr = psr_with_flags(cpu, flags);
    cpu->meter = meter;
    return reason;
}

EXIT_HANDLER(fast_suspend, FAST_SUSPENDED);
EXIT_HANDLER(fast_defer, FAST_DEFERRED);
EXIT_HANDLER(fast_marked, FAST_MARKED);

HANDLER(fast_skip_or_defer, passes(op, flags) ? defer(op, meter, flags) : skip(op, meter, flags));

/* Apart from the handlers that lead here, so that they make no call and need no stack. */
ALWAYS_INLINE Next change_psr(ArcCpu *cpu, const Op *op, Cost meter)
{
    cpu_set_psr(cpu, cpu->new_psr);
    return interrupt_pending(&cpu->state) ? (Next){fast_suspend, op, meter, current_flags(cpu)}
                                          : proceed(op, meter, current_flags(cpu));
}
HANDLER(fast_change_psr, ((void)flags, change_psr(cpu, op, meter)));

ALWAYS_INLINE Next undecoded(ArcCpu *cpu, const Op *op, Cost meter, Flags flags)
{
    CodePage *page = cpu->shortcuts->code[op->address / ARC_PAGE_SIZE];
    unsigned word = op->address / 4 % WORDS_PER_PAGE;
    page->ops[word] = cpu_decode(cpu, page, op->address);
    fast_join_idiom(cpu, page, word);
    return (Next){op->handler, op, meter, flags};
}
HANDLER(fast_undecoded, undecoded(cpu, op, meter, flags));

ALWAYS_INLINE Next end_of_page(ArcCpu *cpu, const Op *op, Cost meter, Flags flags)
{
    const CodePage *next = code_at(cpu, op->address);
    return next ? proceed(next->ops, meter, flags) : (Next){fast_suspend, op, meter, flags};
}
HANDLER(fast_end_of_page, end_of_page(cpu, op, meter, flags));

HANDLER(fast_branch_nearby, branch_nearby(op, meter, flags));

ALWAYS_INLINE void set_link(ArcCpu *cpu, const Op *op, Flags flags)
{
    cpu->state.r[LINK] = op[1].address | psr_with_flags(cpu, flags);
}

ALWAYS_INLINE Next call_nearby(ArcCpu *cpu, const Op *op, Cost meter, Flags flags)
{
    if (!passes(op, flags)) {
        return skip(op, meter, flags);
    }
    set_link(cpu, op, flags);
    return proceed(op->target, meter + op->cost, flags);
}
HANDLER(fast_call_nearby, call_nearby(cpu, op, meter, flags));

ALWAYS_INLINE Next jump(ArcCpu *cpu, const Op *op, Cost meter, Flags flags, uint32_t target,
                        bool link, bool conditional)
{
    if (conditional && !passes(op, flags)) {
        return skip(op, meter, flags);
    }
    target &= ARC_PC_MASK;
    const CodePage *page = code_at(cpu, target);
    if (!page) {
        return defer(op, meter, flags);
    }
    if (link) {
        set_link(cpu, op, flags);
    }
    return land(page, target, meter + op->cost, flags);
}

/* Most calls and returns have no condition. */
HANDLER(fast_branch, jump(cpu, op, meter, flags, op->constant, false, true));
HANDLER(fast_call, jump(cpu, op, meter, flags, op->constant, true, false));
HANDLER(fast_call_if, jump(cpu, op, meter, flags, op->constant, true, true));
HANDLER(fast_return, jump(cpu, op, meter, flags, cpu->state.r[op->rm], false, false));
HANDLER(fast_return_if, jump(cpu, op, meter, flags, cpu->state.r[op->rm], false, true));

/* Such as ADD PC, PC, R0, LSL #2. If Rn is the PC, `constant` holds its value. */
ALWAYS_INLINE Next computed_jump(ArcCpu *cpu, const Op *op, Cost meter, Flags flags)
{
    const uint32_t *r = cpu->state.r;
    Shifted operand = shift_by_constant(op->shift_type, r[op->rm], op->amount, flags);
    return jump(cpu, op, meter, flags,
                alu(op->opcode, r[op->rn] + op->constant, operand, flags).value, false, true);
}
HANDLER(fast_computed_jump, computed_jump(cpu, op, meter, flags));
