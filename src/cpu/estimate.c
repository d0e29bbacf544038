/* What the next instruction will cost, for a debugger to show. */
#include "cpu/core.h"

static Cost ending_cost(const ArcCpu *cpu, Ending ending, bool jumps, uint32_t target)
{
    uint32_t address = cpu->state.pc;
    if (jumps) {
        return cost_internal(ending != END_PLAIN) + cost_refill(ARC_DRAM_SPEED, target);
    }
    unsigned lost = cpu->bus.memc1 ? memc1_lost_clocks(ending, ARC_DRAM_SPEED, address + 12) : 0;
    return cost_ending(ending, ARC_DRAM_SPEED, address) + lost * COST_CLOCK;
}

static bool is_plain_move(uint32_t word)
{
    return opcode_field(word) == MOV && !bit(word, BIT_IMMEDIATE) && bits(word, 11, 4) == 0;
}

static Cost estimate(const ArcCpu *cpu, uint32_t word)
{
    const uint32_t *r = cpu->state.r;
    bool load = bit(word, BIT_LOAD);
    switch (classify(word)) {
    case CLASS_DATA:
        return ending_cost(cpu, shifts_by_register(word) ? END_SHIFT : END_PLAIN,
                           rd_field(word) == PC && !is_comparison(opcode_field(word)),
                           is_plain_move(word) ? r[rm_field(word)] : 0);
    case CLASS_MULTIPLY:
        return cost_booth_steps(booth_steps(r[rs_field(word)]) - 1, ARC_DRAM_SPEED,
                                cpu->bus.memc1) +
               ending_cost(cpu, END_MULTIPLY, false, 0);
    case CLASS_TRANSFER:
        return cost_non_sequential(ARC_DRAM_SPEED) +
               ending_cost(cpu, load ? END_LOAD : END_STORE, load && rd_field(word) == PC, 0);
    case CLASS_BLOCK: {
        Block block = block_of(word);
        return cost_unbroken_burst(ARC_DRAM_SPEED, block.count) +
               cost_of_burst_breaks(ARC_DRAM_SPEED, r[rn_field(word)] + (uint32_t)block.start,
                                    block.count) +
               ending_cost(cpu, load ? END_LOAD_MULTIPLE : END_STORE, load && bit(word, PC), 0);
    }
    case CLASS_BRANCH: return cost_refill(ARC_DRAM_SPEED, branch_target(word, cpu->state.pc));
    case CLASS_SWI: return cost_refill(ARC_DRAM_SPEED, 4 * ARC_EXCEPTION_SWI);
    default: return cost_internal(1) + cost_refill(ARC_DRAM_SPEED, 4 * ARC_EXCEPTION_UNDEFINED);
    }
}

unsigned arc_cpu_estimate_clocks(const ArcCpu *cpu, uint32_t instruction)
{
    Cost cost = arc_condition_passes(instruction, cpu->state.psr)
                    ? estimate(cpu, instruction)
                    : ending_cost(cpu, END_PLAIN, false, 0);
    return (unsigned)(cost / COST_CLOCK);
}
