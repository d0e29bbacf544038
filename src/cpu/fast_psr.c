/* Fast handlers for data operations that read R15 or write the PSR, as an OS does all the time. */
#include "cpu/fast.h"

/* `pc` is what R15 reads as, and its place in the registers holds zero. */
ALWAYS_INLINE AluResult operate(const ArcCpu *cpu, const Op *op, Flags flags, Opcode opcode)
{
    const uint32_t *r = cpu->state.r;
    uint32_t pc = (op->address + 8) & ARC_PC_MASK;
    uint32_t rm = op->rm == PC ? pc | psr_with_flags(cpu, flags) : r[op->rm];
    Shifted operand = op->is_immediate ? shift_immediate(op->constant, op->amount, flags)
                                       : shift_by_constant(op->shift_type, rm, op->amount, flags);
    return alu(opcode, op->rn == PC ? pc : r[op->rn], operand, flags);
}

ALWAYS_INLINE Next read_r15(ArcCpu *cpu, const Op *op, Cost meter, Flags flags, Opcode opcode)
{
    if (!passes(op, flags)) {
        return skip(op, meter, flags);
    }
    AluResult result = operate(cpu, op, flags, opcode);
    if (!is_comparison(opcode)) {
        cpu->state.r[op->rd] = result.value;
    }
    return finish(op, meter, op->sets_flags ? result.flags : flags);
}
static HANDLER(MOV_from_r15, read_r15(cpu, op, meter, flags, MOV));
static HANDLER(any_from_r15, read_r15(cpu, op, meter, flags, op->opcode));

/* TEQP and its kin. If the new mode would fetch the next words from elsewhere, or abort, the
 * pipeline matters. */
ALWAYS_INLINE Next write_psr(ArcCpu *cpu, const Op *op, Cost meter, Flags flags)
{
    if (!passes(op, flags)) {
        return skip(op, meter, flags);
    }
    uint32_t psr = psr_if_written(cpu, operate(cpu, op, flags, op->opcode).value);
    return code_under(cpu, psr, op->address) == code_at(cpu, op->address)
               ? proceed_under(cpu, psr, op + 1, meter + op->cost)
               : defer(op, meter, flags);
}
static HANDLER(any_to_psr, write_psr(cpu, op, meter, flags));

/* TEQP Rn, #n with no condition, as it masks and unmasks interrupts while there are none. The PC as
 * Rn has no bits in the PSR, so its zero serves. */
ALWAYS_INLINE Next mask_interrupts(ArcCpu *cpu, const Op *op, Cost meter, Flags flags)
{
    CpuState *state = &cpu->state;
    uint32_t psr = (state->r[op->rn] ^ op->constant) & ARC_PSR_MASK;
    if (!LIKELY(is_privileged(cpu) && !((psr ^ state->psr) & ARC_PSR_MODE) &&
                !(state->irq | state->fiq))) {
        return (Next){any_to_psr, op, meter, flags};
    }
    state->psr = psr;
    return finish(op, meter, psr >> FLAGS_SHIFT);
}
static HANDLER(TEQP_immediate, mask_interrupts(cpu, op, meter, flags));

/* MOVS PC, R14 and its kin. */
ALWAYS_INLINE Next write_r15(ArcCpu *cpu, const Op *op, Cost meter, Flags flags, Opcode opcode)
{
    if (!passes(op, flags)) {
        return skip(op, meter, flags);
    }
    uint32_t value = operate(cpu, op, flags, opcode).value;
    uint32_t psr = op->sets_flags ? psr_if_written(cpu, value) : psr_with_flags(cpu, flags);
    const CodePage *code = code_under(cpu, psr, value & ARC_PC_MASK);
    return code ? land_under(cpu, psr, code, value, meter + op->cost) : defer(op, meter, flags);
}
static HANDLER(MOV_to_r15, write_r15(cpu, op, meter, flags, MOV));
static HANDLER(any_to_r15, write_r15(cpu, op, meter, flags, op->opcode));

Handler *fast_r15_handler(const Op *op)
{
    if (op->rd != PC) {
        return op->opcode == MOV ? MOV_from_r15 : any_from_r15;
    }
    if (is_comparison(op->opcode)) {
        bool is_plain = op->opcode == TEQ && op->is_immediate &&
                        op->condition == condition_set(CONDITION_ALWAYS);
        return is_plain ? TEQP_immediate : any_to_psr;
    }
    return op->opcode == MOV ? MOV_to_r15 : any_to_r15;
}
