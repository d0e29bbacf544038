/* The fast handlers, for the decoder to choose among. */
#pragma once

#include "cpu/core.h"

#include <stddef.h>

/* The forms of a data operation's second operand. */
typedef enum {
    OPERAND_IMMEDIATE,
    OPERAND_REGISTER,
    OPERAND_LSL, /* these three by 1 to 31 */
    OPERAND_LSR,
    OPERAND_ASR,
    OPERAND_OTHER, /* any shift: by a constant if `rs` is PC, otherwise by that register */
    OPERAND_FORMS,
} OperandForm;

Handler *fast_data_handler(Opcode opcode, bool set_flags, OperandForm form, bool conditional);
Handler *fast_transfer_handler(bool load, bool byte, bool register_offset, bool writeback,
                               bool conditional);

typedef enum { BLOCK_STORE, BLOCK_LOAD, BLOCK_LOAD_AND_JUMP } BlockKind;
Handler *fast_block_handler(BlockKind kind, unsigned count);

Handler fast_branch_nearby, fast_branch, fast_branch_and_link;
Handler fast_jump_to_register, fast_computed_jump, fast_load_and_jump;
Handler fast_index_from_pc, fast_multiply;
Handler fast_undecoded, fast_end_of_page, fast_defer, fast_marked;

Handler fast_suspend;

/* ---- For the handlers' own use ----
 *
 * Each does its work in a function that says what comes next, and HANDLER goes there. A call must
 * not use up the stack, and C does not promise that. So the build defines CPU_TAIL_CALL only where
 * the compiler makes such a call a jump. Elsewhere each handler returns to a loop. */

#ifdef CPU_TAIL_CALL
#define GO_ON(call) CPU_TAIL_CALL return (call).handler(cpu, (call).op, (call).meter, (call).flags)
#else
#define GO_ON(call) return cpu->next = (call), FAST_ONWARD
#endif

#define HANDLER(name, work)                                                                        \
    FastExit name(ArcCpu *cpu, const Op *op, Cost meter, Flags flags)                              \
    {                                                                                              \
        Next next = work;                                                                          \
        GO_ON(next);                                                                               \
    }

/* On to that instruction, unless the time is up. */
ALWAYS_INLINE Next proceed(const Op *op, Cost meter, Flags flags)
{
    return (Next){LIKELY(meter < 0) ? op->handler : fast_suspend, op, meter, flags};
}

ALWAYS_INLINE Next defer(const Op *op, Cost meter, Flags flags)
{
    return (Next){fast_defer, op, meter, flags};
}

ALWAYS_INLINE bool passes(const Op *op, Flags flags)
{
    return bit(op->condition, flags);
}

ALWAYS_INLINE Cost cost_of_skipping(const Op *op)
{
    return COST_INSTRUCTION + COST_S + op->skip_clocks * COST_CLOCK;
}

ALWAYS_INLINE Next skip(const Op *op, Cost meter, Flags flags)
{
    return proceed(op + 1, meter + cost_of_skipping(op), flags);
}

ALWAYS_INLINE const uint8_t *page_for_load(const ArcCpu *cpu, uint32_t address)
{
    return address < ARC_ADDRESS_SPACE ? cpu->shortcuts->load[address / ARC_PAGE_SIZE] : NULL;
}

ALWAYS_INLINE uint8_t *page_for_store(const ArcCpu *cpu, uint32_t address)
{
    return address < ARC_ADDRESS_SPACE ? cpu->shortcuts->store[address / ARC_PAGE_SIZE] : NULL;
}

ALWAYS_INLINE uint32_t word_in_page(uint32_t address)
{
    return address % ARC_PAGE_SIZE & ~3U;
}

ALWAYS_INLINE const CodePage *code_at(const ArcCpu *cpu, uint32_t address)
{
    return cpu->shortcuts->code[address / ARC_PAGE_SIZE];
}

ALWAYS_INLINE Next land(const CodePage *page, uint32_t target, Cost meter, Flags flags)
{
    unsigned word = target / 4 % WORDS_PER_PAGE;
    return proceed(&page->ops[word], meter + page->refill[word % 4], flags);
}

ALWAYS_INLINE Shifted second_operand(const ArcCpu *cpu, const Op *op, OperandForm form, Flags flags)
{
    const uint32_t *r = cpu->state.r;
    switch (form) {
    case OPERAND_IMMEDIATE: return shift_immediate(op->constant, op->amount, flags);
    case OPERAND_REGISTER: return shift_by_constant(LSL, r[op->rm], 0, flags);
    case OPERAND_LSL: return shift_within_word(LSL, r[op->rm], op->amount);
    case OPERAND_LSR: return shift_within_word(LSR, r[op->rm], op->amount);
    case OPERAND_ASR: return shift_within_word(ASR, r[op->rm], op->amount);
    default:
        return op->rs == PC ? shift_by_constant(op->shift_type, r[op->rm], op->amount, flags)
                            : shift_by_register(op->shift_type, r[op->rm], r[op->rs] & 0xFF, flags);
    }
}
