/* What instructions cost, in ARM2 cycles and in MEMC's clocks.
 *
 * An instruction is charged for its data accesses and internal cycles, and for the fetch that
 * follows them: that of the word 12 bytes past it or, after a jump, those of three new words. */
#pragma once

#include "arclander/cpu.h"
#include "base/bits.h"

/* Five counters in one integer, so that one addition charges an instruction. Each of the four low
 * ones has COST_BITS bits. The clocks are on top, where their sign can signal a deadline. */
typedef int64_t Cost;
enum { COST_BITS = 12 };
#define COST_I ((Cost)1)
#define COST_S (COST_I << COST_BITS)
#define COST_N (COST_S << COST_BITS)
#define COST_INSTRUCTION (COST_N << COST_BITS)
#define COST_CLOCK (COST_INSTRUCTION << COST_BITS)

static inline void count_cost(ArcCounts *counts, Cost cost)
{
    const uint64_t sum = (uint64_t)cost;
    const uint64_t counter_range = 1U << COST_BITS;
    counts->i += sum % counter_range;
    counts->s += sum / COST_S % counter_range;
    counts->n += sum / COST_N % counter_range;
    counts->instructions += sum / COST_INSTRUCTION % counter_range;
    counts->clocks += sum / COST_CLOCK;
}

static inline Cost cost_non_sequential(ArcSpeed speed)
{
    return COST_N + speed.n * COST_CLOCK;
}

/* MEMC breaks off a burst at every fourth word, to give DMA its chance. */
static inline Cost cost_sequential(ArcSpeed speed, uint32_t address)
{
    return COST_S + (address & 0xC ? speed.s : speed.n) * COST_CLOCK;
}

/* What the quad-word rule adds to a burst of `count` words. */
static inline Cost cost_of_burst_breaks(ArcSpeed speed, uint32_t address, unsigned count)
{
    unsigned breaks = (bits(address, 3, 2) + count - 1) / 4;
    return (Cost)breaks * (speed.n - speed.s) * COST_CLOCK;
}

/* A burst of `count` words, those breaks aside. */
static inline Cost cost_unbroken_burst(ArcSpeed speed, unsigned count)
{
    return cost_non_sequential(speed) + (count - 1) * cost_sequential(speed, 4);
}

static inline Cost cost_internal(unsigned cycles)
{
    return cycles * (COST_I + COST_CLOCK);
}

static inline Cost cost_refill(ArcSpeed speed, uint32_t target)
{
    return cost_non_sequential(speed) + cost_sequential(speed, target + 4) +
           cost_sequential(speed, target + 8);
}

/* How an instruction that does not jump comes to its end. */
typedef enum {
    END_PLAIN,
    END_STORE,
    END_SHIFT, /* these end with an internal cycle */
    END_MULTIPLY,
    END_LOAD,
    END_LOAD_MULTIPLE,
} Ending;

/* MEMC1 cannot always start the fetch during the last internal cycle. These are the clocks that
 * it loses; its data sheet was not to be had, so they are read off single-instruction loops. */
static inline unsigned memc1_lost_clocks(Ending ending, ArcSpeed speed, uint32_t fetched)
{
    bool last_of_quad_word = bits(fetched, 3, 2) == 3;
    switch (ending) {
    case END_PLAIN:
    case END_STORE: return 0;
    case END_LOAD: return 1U + last_of_quad_word;
    case END_LOAD_MULTIPLE: return last_of_quad_word;
    default: return last_of_quad_word || speed.s == speed.n ? speed.n : 0;
    }
}

/* Where MEMC1 cannot merge the fetch, a burst of DMA that falls due in the instruction's last few
 * clocks costs it nothing. This is how many, read off the same loops. */
static inline unsigned memc1_sheltering_clocks(Ending ending, unsigned words_or_steps,
                                               uint32_t fetched)
{
    if (bits(fetched, 3, 2) != 3) {
        return 0;
    }
    switch (ending) {
    case END_SHIFT: return 1;
    case END_MULTIPLY: return 1U + (words_or_steps > 1 ? ARC_DRAM_SPEED.n : 0U);
    case END_LOAD:
    case END_LOAD_MULTIPLE: return MAX(words_or_steps, ARC_DRAM_SPEED.n);
    default: return 0;
    }
}

/* The last internal cycle, if there is one, and the fetch. MEMC sends the row address during that
 * internal cycle, so the two together take as long as one non-sequential access. */
static inline Cost cost_ending(Ending ending, ArcSpeed speed, uint32_t address)
{
    switch (ending) {
    case END_PLAIN: return cost_sequential(speed, address + 12);
    case END_STORE: return cost_non_sequential(speed);
    default: return COST_I + COST_S + speed.n * COST_CLOCK;
    }
}

/* On MEMC1 each step of a multiply lasts a whole memory cycle. */
static inline Cost cost_booth_steps(unsigned steps, ArcSpeed speed, bool memc1)
{
    return steps * (COST_I + (memc1 ? speed.n : 1) * COST_CLOCK);
}
