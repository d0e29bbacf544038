/* Fast handlers for LDM and STM that stay within one page. For DRAM there is one for each length
 * of list, so that the host has no loop whose end it must guess. */
#include "cpu/fast.h"

ALWAYS_INLINE uint32_t moved_base(const ArcCpu *cpu, const Op *op, int distance)
{
    return cpu->state.r[op->rn] + (uint32_t)distance;
}

ALWAYS_INLINE bool fits_page(uint32_t address, unsigned count)
{
    return word_in_page(address) + 4 * count <= ARC_PAGE_SIZE;
}

ALWAYS_INLINE Next store_multiple(ArcCpu *cpu, const Op *op, Cost meter, Flags flags,
                                  unsigned count)
{
    if (!passes(op, flags)) {
        return skip(op, meter, flags);
    }
    uint32_t address = moved_base(cpu, op, op->start);
    uint8_t *page = page_for_store(cpu, address);
    if (!page || !fits_page(address, count)) {
        return defer(op, meter, flags);
    }
    cpu->state.r[op->rn] = moved_base(cpu, op, op->step); /* if it moves, it is not in the list */
    uint8_t *words = page + word_in_page(address);
    for (size_t index = 0; index < count; index++) {
        write_le32(words + 4 * index, cpu->state.r[op->registers[index]]);
    }
    return finish(op, meter + cost_of_burst_breaks(ARC_DRAM_SPEED, address, count), flags);
}

/* An LDM of any length from any memory. */
ALWAYS_INLINE Next load_any(ArcCpu *cpu, const Op *op, Cost meter, Flags flags, bool restores_psr)
{
    if (!passes(op, flags)) {
        return skip(op, meter, flags);
    }
    size_t count = op->amount;
    uint32_t address = moved_base(cpu, op, op->start);
    const ArcPage *page = quiet_page(cpu, address, false);
    if (!page || !fits_page(address, op->amount)) {
        return defer(op, meter, flags);
    }
    const uint8_t *words = page->memory + word_in_page(address);
    bool jumps = op->registers[count - 1] == PC;
    uint32_t last = read_le32(words + 4 * (count - 1));
    uint32_t psr = restores_psr ? psr_if_written(cpu, last) : psr_with_flags(cpu, flags);
    const CodePage *code = code_under(cpu, psr, last & ARC_PC_MASK);
    if (jumps && !code) {
        return defer(op, meter, flags);
    }
    meter += op->cost - cost_unbroken_burst(ARC_DRAM_SPEED, op->amount) +
             cost_unbroken_burst(page->speed, op->amount) +
             cost_of_burst_breaks(page->speed, address, op->amount);
    cpu->state.r[op->rn] = moved_base(cpu, op, op->step);
    for (size_t index = 0; index + jumps < count; index++) {
        cpu->state.r[op->registers[index]] = read_le32(words + 4 * index);
    }
    return jumps ? land_under(cpu, psr, code, last, meter) : proceed(op + 1, meter, flags);
}
static HANDLER(LDM_elsewhere, load_any(cpu, op, meter, flags, false));
HANDLER(fast_return_with_psr, load_any(cpu, op, meter, flags, true));

ALWAYS_INLINE Next load_multiple(ArcCpu *cpu, const Op *op, Cost meter, Flags flags, unsigned count,
                                 bool jumps)
{
    if (!passes(op, flags)) {
        return skip(op, meter, flags);
    }
    uint32_t address = moved_base(cpu, op, op->start);
    const uint8_t *page = page_for_load(cpu, address);
    if (!page || !fits_page(address, count)) {
        return (Next){LDM_elsewhere, op, meter, flags};
    }
    const uint8_t *words = page + word_in_page(address);
    uint32_t target = jumps ? read_le32(words + 4 * (count - 1)) & ARC_PC_MASK : 0;
    const CodePage *code = jumps ? code_at(cpu, target) : NULL;
    if (jumps && !code) {
        return defer(op, meter, flags);
    }
    meter += op->cost + cost_of_burst_breaks(ARC_DRAM_SPEED, address, count);
    cpu->state.r[op->rn] = moved_base(cpu, op, op->step); /* first, so that a loaded base wins */
    for (size_t index = 0; index + jumps < count; index++) {
        cpu->state.r[op->registers[index]] = read_le32(words + 4 * index);
    }
    if (jumps) {
        return land(code, target, meter, flags);
    } else {
        return proceed(op + 1, meter, flags);
    }
}

/* Defines the handlers for one length, such as LDM_3_and_jump, and their table. */
/* clang-format off */
#define BLOCK_HANDLERS(count)                                                                      \
    static HANDLER(STM_##count, store_multiple(cpu, op, meter, flags, count));                     \
    static HANDLER(LDM_##count, load_multiple(cpu, op, meter, flags, count, false));               \
    static HANDLER(LDM_##count##_and_jump, load_multiple(cpu, op, meter, flags, count, true));     \
    static Handler *const of_##count[] = {STM_##count, LDM_##count, LDM_##count##_and_jump}

BLOCK_HANDLERS(1);  BLOCK_HANDLERS(2);  BLOCK_HANDLERS(3);  BLOCK_HANDLERS(4);
BLOCK_HANDLERS(5);  BLOCK_HANDLERS(6);  BLOCK_HANDLERS(7);  BLOCK_HANDLERS(8);
BLOCK_HANDLERS(9);  BLOCK_HANDLERS(10); BLOCK_HANDLERS(11); BLOCK_HANDLERS(12);
BLOCK_HANDLERS(13); BLOCK_HANDLERS(14); BLOCK_HANDLERS(15); BLOCK_HANDLERS(16);
/* clang-format on */

Handler *fast_block_handler(BlockKind kind, unsigned count)
{
    static Handler *const *const by_count[] = {of_1,  of_2,  of_3,  of_4,  of_5,  of_6,
                                               of_7,  of_8,  of_9,  of_10, of_11, of_12,
                                               of_13, of_14, of_15, of_16};
    return by_count[count - 1][kind];
}
