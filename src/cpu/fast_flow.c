/* Fast handlers for jumps, and for getting in and out of decoded code. */
#include "cpu/fast.h"

void fast_suspend(ArcCpu *cpu, const Op *op, Cost meter, Flags flags)
{
    leave(cpu, op, meter, flags, FAST_SUSPENDED);
}

void fast_defer(ArcCpu *cpu, const Op *op, Cost meter, Flags flags)
{
    leave(cpu, op, meter, flags, FAST_DEFERRED);
}

void fast_marked(ArcCpu *cpu, const Op *op, Cost meter, Flags flags)
{
    leave(cpu, op, meter, flags, FAST_MARKED);
}

static void decode_in_place(ArcCpu *cpu, uint32_t address)
{
    CodePage *page = cpu->shortcuts->code[address / ARC_PAGE_SIZE];
    page->ops[address / 4 % WORDS_PER_PAGE] = cpu_decode(cpu, page, address);
}

void fast_undecoded(ArcCpu *cpu, const Op *op, Cost meter, Flags flags)
{
    decode_in_place(cpu, op->address);
    op->handler(cpu, op, meter, flags);
}

void fast_end_of_page(ArcCpu *cpu, const Op *op, Cost meter, Flags flags)
{
    const CodePage *next = code_at(cpu, op->address);
    if (next) {
        proceed(cpu, next->ops, meter, flags);
    } else {
        fast_suspend(cpu, op, meter, flags);
    }
}

void fast_branch_nearby(ArcCpu *cpu, const Op *op, Cost meter, Flags flags)
{
    if (passes(op, flags)) {
        proceed(cpu, (const Op *)((const char *)op + op->distance), meter + op->cost, flags);
    } else {
        skip(cpu, op, meter, flags);
    }
}

ALWAYS_INLINE void jump(ArcCpu *cpu, const Op *op, Cost meter, Flags flags, uint32_t target,
                        bool link)
{
    if (!passes(op, flags)) {
        skip(cpu, op, meter, flags);
        return;
    }
    target &= ARC_PC_MASK;
    const CodePage *page = code_at(cpu, target);
    if (!page) {
        fast_defer(cpu, op, meter, flags);
        return;
    }
    if (link) {
        cpu->state.r[LINK] = op[1].address | psr_with_flags(cpu, flags);
    }
    land(cpu, page, target, meter + op->cost, flags);
}

void fast_branch(ArcCpu *cpu, const Op *op, Cost meter, Flags flags)
{
    jump(cpu, op, meter, flags, op->constant, false);
}

void fast_branch_and_link(ArcCpu *cpu, const Op *op, Cost meter, Flags flags)
{
    jump(cpu, op, meter, flags, op->constant, true);
}

void fast_jump_to_register(ArcCpu *cpu, const Op *op, Cost meter, Flags flags)
{
    jump(cpu, op, meter, flags, cpu->state.r[op->rm], false);
}

/* Such as ADD PC, PC, R0, LSL #2. If Rn is the PC, `constant` holds its value. */
void fast_computed_jump(ArcCpu *cpu, const Op *op, Cost meter, Flags flags)
{
    const uint32_t *r = cpu->state.r;
    Shifted operand = shift_by_constant(op->shift_type, r[op->rm], op->amount, flags);
    jump(cpu, op, meter, flags, alu(op->opcode, r[op->rn] + op->constant, operand, flags).value,
         false);
}
