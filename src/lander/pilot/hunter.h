/* Lander's pilot: what to shoot next, when to fire, and when to go home. */
#pragma once

#include "lander/pilot/steering.h"

/* Start from {seed}, and again whenever the game has jumped. */
typedef struct {
    uint32_t seed;
    bool has_target, is_going_home;
    Flat target;
    bool has_landing_place;
    Flat landing_place;
    unsigned frames_on_target;
    bool has_given_up;
    Flat given_up; /* the last target that it could not hit */
    int32_t last_fuel;
    unsigned frames_without_refuelling;
    Dodge dodge;
} Hunter;

Hands hunter_fly(Hunter *hunter, Rehearsal *rehearsal);
Hands hunter_fly_home(Hunter *hunter, Rehearsal *rehearsal);
