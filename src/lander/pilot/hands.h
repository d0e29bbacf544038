/* All that a pilot can do in one frame. */
#pragma once

#include "arclander/input.h"
#include "lander/releases.h"

typedef struct {
    int32_t x, y;    /* the pointer, in OS units */
    uint8_t buttons; /* ARC_BUTTON_* */
} Hands;

enum {
    BUTTON_FIRE = ARC_BUTTON_RIGHT,
    BUTTON_HOVER = ARC_BUTTON_MIDDLE,
    BUTTON_THRUST = ARC_BUTTON_LEFT,
    BUTTONS_OF_ENGINE = BUTTON_HOVER | BUTTON_THRUST,
};

#define HANDS_AT_REST ((Hands){LANDER_LEVEL_POINTER, LANDER_LEVEL_POINTER, 0})

/* A number from 0 to 1 that depends only on these two, so that a seed needs no generator's state.
 */
static inline double seeded_fraction(uint32_t seed, uint32_t question)
{
    uint32_t mixed = seed * 0x9E3779B1U + question * 0x85EBCA77U + 1;
    for (int round = 0; round < 3; round++) {
        mixed = (mixed ^ mixed >> 15) * 0x2C1B3C6DU;
    }
    return mixed / 0x1p32;
}
