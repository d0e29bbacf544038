/* A simple pilot for the demo. It does not look ahead, and so does not dodge. */
#pragma once

#include "lander/pilot/assistant.h"
#include "lander/program_info.h"

/* Start from {seed}. */
typedef struct {
    uint32_t seed;
    bool is_refuelling;
    bool has_landed;

    /* With a player. Lengths are in the demo's pixels. */
    bool is_airborne, faces_left;
    double way_to_go; /* that the mouse has asked for */
    double extra_height;
    unsigned idle_frames;
} DemoPilot;

bool demo_pilot_knows(const ProgramInfo *info);

/* `last` is what it did in the frame before. The demo's ship can land, and refuel, anywhere. */
Hands demo_pilot_fly(DemoPilot *pilot, const ProgramInfo *info, const ArcMachine *machine,
                     Hands last, bool must_land);

/* Flies where the player asks, and aims. Left alone, or short of fuel, it lands. */
Hands demo_pilot_assist(DemoPilot *pilot, const ProgramInfo *info, const ArcMachine *machine,
                        Hands last, const Assistant *asked);
