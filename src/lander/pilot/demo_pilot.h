/* A simple pilot for the demo. It does not look ahead, and so does not dodge. */
#pragma once

#include "lander/pilot/hands.h"
#include "lander/program_info.h"

/* Start from {seed}. */
typedef struct {
    uint32_t seed;
    bool is_refuelling;
    bool has_landed;
} DemoPilot;

bool demo_pilot_knows(const ProgramInfo *info);

/* `last` is what it did in the frame before. The demo's ship can land, and refuel, anywhere. */
Hands demo_pilot_fly(DemoPilot *pilot, const ProgramInfo *info, const ArcMachine *machine,
                     Hands last, bool must_land);
