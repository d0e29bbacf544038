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

/* If the word that was just decoded starts an idiom, gives it the handler for all of that. */
void fast_join_idiom(const ArcCpu *cpu, CodePage *page, unsigned word);

/* An index is a register that is added after a logical shift. */
typedef enum { OFFSET_IMMEDIATE, OFFSET_INDEX, OFFSET_OTHER, OFFSET_FORMS } OffsetForm;

Handler *fast_transfer_handler(bool load, bool byte, OffsetForm form, bool writeback,
                               bool conditional);

/* For a data operation that names R15, with any operand but a shift by a register. */
Handler *fast_r15_handler(const Op *op);

typedef enum { BLOCK_STORE, BLOCK_LOAD, BLOCK_LOAD_AND_JUMP } BlockKind;
Handler *fast_block_handler(BlockKind kind, unsigned count);

#ifdef CPU_TAIL_CALL
#define DECLARE_HANDLER(name) Handler name
#else
#define DECLARE_HANDLER(name) extern Handler *const name
#endif

DECLARE_HANDLER(fast_branch_nearby);
DECLARE_HANDLER(fast_call_nearby);
DECLARE_HANDLER(fast_branch);
DECLARE_HANDLER(fast_call);
DECLARE_HANDLER(fast_call_if);
DECLARE_HANDLER(fast_return);
DECLARE_HANDLER(fast_return_if);
DECLARE_HANDLER(fast_computed_jump);
DECLARE_HANDLER(fast_load_and_jump);
DECLARE_HANDLER(fast_index_and_jump);
DECLARE_HANDLER(fast_return_with_psr);
DECLARE_HANDLER(fast_index_from_pc);
DECLARE_HANDLER(fast_multiply);
DECLARE_HANDLER(fast_undecoded);
DECLARE_HANDLER(fast_end_of_page);
DECLARE_HANDLER(fast_defer);
DECLARE_HANDLER(fast_skip_or_defer);
DECLARE_HANDLER(fast_marked);
DECLARE_HANDLER(fast_suspend);
DECLARE_HANDLER(fast_change_psr);

/* From this Op on, until a handler leaves. */
FastExit fast_run(ArcCpu *cpu, const Op *op, Cost meter, Flags flags);

/* ---- For the handlers' own use ----
 *
 * Each does its work in a function that says what comes next, and HANDLER goes there. A call must
 * not use up the stack, and C does not promise that. So the build defines CPU_TAIL_CALL only where
 * the compiler makes such a call a jump. Elsewhere each is a case in dispatch.c. */

#ifdef CPU_TAIL_CALL
#define GO_TO(callee) CPU_TAIL_CALL return (callee)(cpu, next.op, next.meter, next.flags)

#define HANDLER(name, work)                                                                        \
    FastExit name(ArcCpu *cpu, const Op *op, Cost meter, Flags flags)                              \
    {                                                                                              \
        Next next = work;                                                                          \
        if (next.handler) {                                                                        \
            GO_TO(next.handler);                                                                   \
        }                                                                                          \
        if (!LIKELY(next.meter < 0)) {                                                             \
            GO_TO(fast_suspend);                                                                   \
        }                                                                                          \
        GO_TO(next.op->handler);                                                                   \
    }                                                                                              \
    _Static_assert(true, "a semicolon follows")

#define EXIT_HANDLER(name, reason)                                                                 \
    FastExit name(ArcCpu *cpu, const Op *op, Cost meter, Flags flags)                              \
    {                                                                                              \
        return leave(cpu, op, meter, flags, reason);                                               \
    }                                                                                              \
    _Static_assert(true, "a semicolon follows")
#else
#define AS_HANDLER(number) (Handler *)(uintptr_t)(number) /* NOLINT(performance-no-int-to-ptr) */
#define HANDLER(name, work) HANDLER_WITH_NUMBER(name, work, __COUNTER__)
#define HANDLER_WITH_NUMBER(name, work, number) HANDLER_AS_CASE(name, work, number)
#define HANDLER_AS_CASE(name, work, number)                                                        \
    Handler *const name = AS_HANDLER(number);                                                      \
    static inline Next do_##name(ArcCpu *cpu, const Op *op, Cost meter, Flags flags)               \
    {                                                                                              \
        (void)cpu;                                                                                 \
        return work;                                                                               \
    }                                                                                              \
    static Next (*const work_##number)(ArcCpu *, const Op *, Cost, Flags) = do_##name

#define EXIT_HANDLER(name, reason) Handler *const name = AS_HANDLER(FIRST_EXIT + (reason))
#endif

/* On to that instruction, unless the time is up. */
ALWAYS_INLINE Next proceed(const Op *op, Cost meter, Flags flags)
{
    return (Next){NULL, op, meter, flags};
}

/* On to the next instruction, having paid for this one. Moving `op` first saves two of the host's
 * twenty or so instructions. */
ALWAYS_INLINE Next finish(const Op *op, Cost meter, Flags flags)
{
    op++;
    OPAQUE(op);
    return proceed(op, meter + op[-1].cost, flags);
}

ALWAYS_INLINE Next defer(const Op *op, Cost meter, Flags flags)
{
    return (Next){fast_defer, op, meter, flags};
}

ALWAYS_INLINE bool passes(const Op *op, Flags flags)
{
    return bit(op->condition, flags);
}

ALWAYS_INLINE Next skip(const Op *op, Cost meter, Flags flags)
{
    op++;
    OPAQUE(op);
    return proceed(op, meter + op[-1].skip_cost, flags);
}

ALWAYS_INLINE Next branch_nearby(const Op *op, Cost meter, Flags flags)
{
    if (passes(op, flags)) {
        return proceed(op->target, meter + op->cost, flags);
    } else {
        return skip(op, meter, flags);
    }
}
ALWAYS_INLINE const uint8_t *page_for_load(const ArcCpu *cpu, uint32_t address)
{
    return address < ARC_ADDRESS_SPACE ? cpu->shortcuts->load[address / ARC_PAGE_SIZE] : NULL;
}

ALWAYS_INLINE uint8_t *page_for_store(const ArcCpu *cpu, uint32_t address)
{
    return address < ARC_ADDRESS_SPACE ? cpu->shortcuts->store[address / ARC_PAGE_SIZE] : NULL;
}

/* Memory that may have no shortcut, because it is slow or holds code, but needs no callback. */
ALWAYS_INLINE const ArcPage *quiet_page(const ArcCpu *cpu, uint32_t address, bool for_store)
{
    unsigned number = address / ARC_PAGE_SIZE;
    if (address >= ARC_ADDRESS_SPACE || !cpu->shortcuts->is_known[number]) {
        return NULL;
    }
    const ArcPage *page = &cpu->shortcuts->mapping[number];
    const PageWatch *watch = &cpu->watched[number];
    return page->memory && (for_store ? page->writable && !watch->stores : !watch->loads) ? page
                                                                                          : NULL;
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

/* ---- For handlers that change the PSR ---- */

ALWAYS_INLINE const CodePage *code_under(const ArcCpu *cpu, uint32_t psr, uint32_t address)
{
    return cpu->all_shortcuts[(psr & ARC_PSR_MODE) != ARC_MODE_USER].code[address / ARC_PAGE_SIZE];
}

ALWAYS_INLINE Next proceed_under(ArcCpu *cpu, uint32_t psr, const Op *op, Cost meter)
{
    bool keeps_mode = !((psr ^ cpu->state.psr) & ARC_PSR_MODE);
    if (!LIKELY(keeps_mode && !(cpu->state.irq | cpu->state.fiq))) {
        cpu->new_psr = psr;
        return (Next){fast_change_psr, op, meter, 0};
    }
    cpu->state.psr = psr;
    return proceed(op, meter, psr >> FLAGS_SHIFT);
}

ALWAYS_INLINE Next land_under(ArcCpu *cpu, uint32_t psr, const CodePage *page, uint32_t target,
                              Cost meter)
{
    unsigned word = target / 4 % WORDS_PER_PAGE;
    return proceed_under(cpu, psr, &page->ops[word], meter + page->refill[word % 4]);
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
