/* Fast handlers for LDR and STR in DRAM. */
#include "cpu/fast.h"

/* Returns false, having done nothing, if there is no shortcut. */
ALWAYS_INLINE bool try_load(const ArcCpu *cpu, uint32_t address, bool byte, uint32_t *value)
{
    const uint8_t *page = page_for_load(cpu, address);
    if (page) {
        *value = byte ? page[address % ARC_PAGE_SIZE]
                      : rotate_loaded_word(read_le32(page + word_in_page(address)), address);
    }
    return page;
}

ALWAYS_INLINE bool try_store(ArcCpu *cpu, uint32_t address, bool byte, uint32_t value)
{
    uint8_t *page = page_for_store(cpu, address);
    if (page && byte) {
        page[address % ARC_PAGE_SIZE] = (uint8_t)value;
    } else if (page) {
        write_le32(page + word_in_page(address), value);
    }
    return page;
}

ALWAYS_INLINE Next transfer(ArcCpu *cpu, const Op *op, Cost meter, Flags flags, bool load,
                            bool byte, bool register_offset, bool writeback, bool conditional)
{
    if (conditional && !passes(op, flags)) {
        return skip(op, meter, flags);
    }
    uint32_t *r = cpu->state.r;
    uint32_t offset = op->constant;
    if (register_offset) {
        offset = shift_by_constant(op->shift_type, r[op->rm], op->amount, flags).value;
        offset = op->down ? 0U - offset : offset;
    }
    uint32_t indexed = r[op->rn] + offset;
    uint32_t address = !writeback || op->pre_index ? indexed : r[op->rn];
    uint32_t value = 0;
    if (load ? !try_load(cpu, address, byte, &value) : !try_store(cpu, address, byte, r[op->rd])) {
        return defer(op, meter, flags);
    }
    if (writeback) {
        r[op->rn] = indexed;
    }
    if (load) {
        r[op->rd] = value;
    }
    return proceed(op + 1, meter + op->cost, flags);
}

/* Defines the handlers of one mnemonic, such as LDRB_register_writeback, and their table. */
#define TRANSFER(...) transfer(cpu, op, meter, flags, __VA_ARGS__)
/* clang-format off */
#define TRANSFER_HANDLERS(name, load, byte)                                                        \
    static HANDLER(name##_immediate, TRANSFER(load, byte, false, false, false))                    \
    static HANDLER(name##_immediate_if, TRANSFER(load, byte, false, false, true))                  \
    static HANDLER(name##_immediate_writeback, TRANSFER(load, byte, false, true, true))            \
    static HANDLER(name##_register, TRANSFER(load, byte, true, false, true))                       \
    static HANDLER(name##_register_writeback, TRANSFER(load, byte, true, true, true))              \
    static const Handlers name##_handlers = {{{name##_immediate_if, name##_immediate_writeback},   \
                                              {name##_register, name##_register_writeback}}, \
                                             name##_immediate}
/* clang-format on */

typedef struct {
    Handler *by_form[2][2];
    Handler *plainest;
} Handlers;

TRANSFER_HANDLERS(STR, false, false);
TRANSFER_HANDLERS(STRB, false, true);
TRANSFER_HANDLERS(LDR, true, false);
TRANSFER_HANDLERS(LDRB, true, true);

Handler *fast_transfer_handler(bool load, bool byte, bool register_offset, bool writeback,
                               bool conditional)
{
    static const Handlers *const by_kind[2][2] = {{&STR_handlers, &STRB_handlers},
                                                  {&LDR_handlers, &LDRB_handlers}};
    const Handlers *handlers = by_kind[load][byte];
    return register_offset || writeback || conditional
               ? handlers->by_form[register_offset][writeback]
               : handlers->plainest;
}

/* LDR PC, [Rn, #offset]. */
ALWAYS_INLINE Next load_and_jump(ArcCpu *cpu, const Op *op, Cost meter, Flags flags)
{
    uint32_t target = 0;
    if (!passes(op, flags)) {
        return skip(op, meter, flags);
    } else if (try_load(cpu, cpu->state.r[op->rn] + op->constant, false, &target) &&
               code_at(cpu, target & ARC_PC_MASK)) {
        return land(code_at(cpu, target & ARC_PC_MASK), target, meter + op->cost, flags);
    } else {
        return defer(op, meter, flags);
    }
}
HANDLER(fast_load_and_jump, load_and_jump(cpu, op, meter, flags))
