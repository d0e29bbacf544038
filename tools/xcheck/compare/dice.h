/* Seeded random numbers (SplitMix64). Each case has a stream of its own, so it can be run alone. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

#include "base/bits.h"

typedef struct {
    uint64_t state;
} Dice;

static inline uint64_t dice_wide(Dice *dice)
{
    uint64_t mixed = dice->state += 0x9E3779B97F4A7C15U;
    mixed = (mixed ^ mixed >> 30) * 0xBF58476D1CE4E5B9U;
    mixed = (mixed ^ mixed >> 27) * 0x94D049BB133111EBU;
    return mixed ^ mixed >> 31;
}

static inline Dice dice_for(uint64_t seed, uint64_t stream)
{
    Dice dice = {seed};
    dice.state = dice_wide(&dice) + stream;
    dice.state = dice_wide(&dice);
    return dice;
}

static inline uint32_t dice_word(Dice *dice)
{
    return (uint32_t)(dice_wide(dice) >> 32);
}

static inline uint32_t dice_below(Dice *dice, uint32_t limit)
{
    return (uint32_t)((uint64_t)dice_word(dice) * limit >> 32);
}

static inline bool dice_one_in(Dice *dice, uint32_t chances)
{
    return dice_below(dice, chances) == 0;
}

#define DICE_PICK(dice, array) ((array)[dice_below(dice, COUNT_OF(array))])
