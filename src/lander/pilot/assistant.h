/* Assisted flight in Lander: the player says where to go and when to fire. */
#pragma once

#include "lander/pilot/steering.h"

/* Start from {0}. */
typedef struct {
    /* What the player asks for. */
    Flat stick;   /* a velocity, as a part of the top speed */
    Flat dragged; /* by the mouse, in tiles, since the last frame */
    uint8_t buttons, clicks;

    bool is_airborne;
    bool is_going_home; /* for fuel, whatever the player asks */
    bool has_goal;      /* the mouse drags a place that the ship follows */
    Flat goal;
    bool has_heading;
    double heading; /* the way that the player last steered */
    unsigned idle_frames;
    Dodge dodge;
} Assistant;

/* Takes a mouse's event, as it would have gone to the guest. */
void assistant_take_input(Assistant *assistant, const ArcInput *input);

/* After the game has jumped: keeps only what is being held. */
void assistant_restart(Assistant *assistant);

Hands assistant_fly(Assistant *assistant, Rehearsal *rehearsal);
