/* Fast handlers for loads and stores that stay within one page of DRAM. */
#include "cpu/fast.h"

#include <stddef.h>

ALWAYS_INLINE const uint8_t *page_for_load(const ArcCpu *cpu, uint32_t address)
{
    return address < ARC_ADDRESS_SPACE ? cpu->shortcuts[address / ARC_PAGE_SIZE].load : NULL;
}

ALWAYS_INLINE uint8_t *page_for_store(const ArcCpu *cpu, uint32_t address)
{
    return address < ARC_ADDRESS_SPACE ? cpu->shortcuts[address / ARC_PAGE_SIZE].store : NULL;
}

ALWAYS_INLINE uint32_t word_in_page(uint32_t address)
{
    return address % ARC_PAGE_SIZE & ~3U;
}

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

ALWAYS_INLINE void transfer(ArcCpu *cpu, const Op *op, Cost meter, Flags flags, bool load,
                            bool byte, bool register_offset, bool writeback)
{
    if (!passes(op, flags)) {
        skip(cpu, op, meter, flags);
        return;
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
        fast_defer(cpu, op, meter, flags);
        return;
    }
    if (writeback) {
        r[op->rn] = indexed;
    }
    if (load) {
        r[op->rd] = value;
    }
    proceed(cpu, op + 1, meter + op->cost, flags);
}

/* Defines the handlers of one mnemonic, such as LDRB_register_writeback, and their table. */
/* clang-format off */
#define TRANSFER_HANDLERS(name, load, byte)                                                        \
    static void name##_immediate(ArcCpu *cpu, const Op *op, Cost meter, Flags flags)               \
    { transfer(cpu, op, meter, flags, load, byte, false, false); }                                 \
    static void name##_immediate_writeback(ArcCpu *cpu, const Op *op, Cost meter, Flags flags)     \
    { transfer(cpu, op, meter, flags, load, byte, false, true); }                                  \
    static void name##_register(ArcCpu *cpu, const Op *op, Cost meter, Flags flags)                \
    { transfer(cpu, op, meter, flags, load, byte, true, false); }                                  \
    static void name##_register_writeback(ArcCpu *cpu, const Op *op, Cost meter, Flags flags)      \
    { transfer(cpu, op, meter, flags, load, byte, true, true); }                                   \
    static const Handlers name##_handlers = {{{name##_immediate, name##_immediate_writeback},      \
                                              {name##_register, name##_register_writeback}}}
/* clang-format on */

typedef struct {
    Handler *by_form[2][2];
} Handlers;

TRANSFER_HANDLERS(STR, false, false);
TRANSFER_HANDLERS(STRB, false, true);
TRANSFER_HANDLERS(LDR, true, false);
TRANSFER_HANDLERS(LDRB, true, true);

Handler *fast_transfer_handler(bool load, bool byte, bool register_offset, bool writeback)
{
    static const Handlers *const by_kind[2][2] = {{&STR_handlers, &STRB_handlers},
                                                  {&LDR_handlers, &LDRB_handlers}};
    return by_kind[load][byte]->by_form[register_offset][writeback];
}

/* LDR PC, [Rn, #offset]. */
void fast_load_and_jump(ArcCpu *cpu, const Op *op, Cost meter, Flags flags)
{
    uint32_t target = 0;
    if (!passes(op, flags)) {
        skip(cpu, op, meter, flags);
    } else if (try_load(cpu, cpu->state.r[op->rn] + op->constant, false, &target) &&
               code_at(cpu, target & ARC_PC_MASK)) {
        land(cpu, code_at(cpu, target & ARC_PC_MASK), target, meter + op->cost, flags);
    } else {
        fast_defer(cpu, op, meter, flags);
    }
}

ALWAYS_INLINE uint32_t moved_base(const ArcCpu *cpu, const Op *op, int distance)
{
    return cpu->state.r[op->rn] + (uint32_t)distance;
}

ALWAYS_INLINE uint32_t block_address(const ArcCpu *cpu, const Op *op)
{
    return moved_base(cpu, op, op->start);
}

ALWAYS_INLINE bool block_fits_page(uint32_t address, unsigned count)
{
    return word_in_page(address) + 4 * count <= ARC_PAGE_SIZE;
}

/* The base is written back first, so that a loaded one wins. */
ALWAYS_INLINE void load_registers(ArcCpu *cpu, const Op *op, const uint8_t *words, unsigned count)
{
    uint64_t registers = op->registers;
    cpu->state.r[op->rn] = moved_base(cpu, op, op->step);
    for (size_t index = 0; index < count; index++, registers >>= 4) {
        cpu->state.r[registers & 15] = read_le32(words + 4 * index);
    }
}

void fast_load_multiple(ArcCpu *cpu, const Op *op, Cost meter, Flags flags)
{
    if (!passes(op, flags)) {
        skip(cpu, op, meter, flags);
        return;
    }
    unsigned count = op->amount;
    uint32_t address = block_address(cpu, op);
    const uint8_t *page = page_for_load(cpu, address);
    if (!page || !block_fits_page(address, count)) {
        fast_defer(cpu, op, meter, flags);
        return;
    }
    load_registers(cpu, op, page + word_in_page(address), count);
    proceed(cpu, op + 1, meter + op->cost + cost_of_burst_breaks(address, count), flags);
}

void fast_load_multiple_and_jump(ArcCpu *cpu, const Op *op, Cost meter, Flags flags)
{
    if (!passes(op, flags)) {
        skip(cpu, op, meter, flags);
        return;
    }
    unsigned count = op->amount;
    uint32_t address = block_address(cpu, op);
    const uint8_t *page = page_for_load(cpu, address);
    if (page && block_fits_page(address, count)) {
        const uint8_t *words = page + word_in_page(address);
        uint32_t target = read_le32(words + 4 * (count - 1)) & ARC_PC_MASK;
        const CodePage *code = code_at(cpu, target);
        if (code) {
            load_registers(cpu, op, words, count - 1);
            land(cpu, code, target, meter + op->cost + cost_of_burst_breaks(address, count), flags);
            return;
        }
    }
    fast_defer(cpu, op, meter, flags);
}

void fast_store_multiple(ArcCpu *cpu, const Op *op, Cost meter, Flags flags)
{
    if (!passes(op, flags)) {
        skip(cpu, op, meter, flags);
        return;
    }
    unsigned count = op->amount;
    uint32_t address = block_address(cpu, op);
    uint8_t *page = page_for_store(cpu, address);
    if (!page || !block_fits_page(address, count)) {
        fast_defer(cpu, op, meter, flags);
        return;
    }
    uint8_t *words = page + word_in_page(address);
    uint64_t registers = op->registers;
    for (size_t index = 0; index < count; index++, registers >>= 4) {
        write_le32(words + 4 * index, cpu->state.r[registers & 15]);
    }
    cpu->state.r[op->rn] = moved_base(cpu, op, op->step);
    proceed(cpu, op + 1, meter + op->cost + cost_of_burst_breaks(address, count), flags);
}
