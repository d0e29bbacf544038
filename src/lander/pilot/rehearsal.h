/* How the pilot looks ahead: a spare processor runs Lander's own routines on a copy of its memory.
 *
 *     rehearsal_begin(rehearsal, info, machine);
 *     while (rehearsal_fly(rehearsal, hands) && rehearsal_move_particles(rehearsal)) { ... }
 *     rehearsal_rewind(rehearsal);
 *
 * The copy draws nothing, and keeps only the particles that matter: bullets and rocks. So a frame
 * takes about a thousand instructions, whatever the size of the landscape and whatever the OS.
 */
#pragma once

#include "lander/pilot/flat.h"
#include "lander/pilot/hands.h"

/* In tiles, frames and radians. Unlike the game's y, altitude grows upwards. */
typedef struct {
    Flat place, velocity;
    double altitude, climb;
    double clearance; /* of the undercarriage above the ground */
    double tilt, heading;
    double gravity;
    int32_t fuel;
    uint8_t buttons; /* that it last obeyed */
} Ship;

/* What each control does in a frame. They are found by trying them, as a mod may have changed any.
 */
typedef struct {
    double thrust, hover, drag, muzzle_speed;
} Handling;

enum { MOST_HITS = 8 };

/* The objects that bullets have destroyed since the last rewind, by the middles of their tiles. */
typedef struct {
    Flat places[MOST_HITS];
    unsigned count;
} Hits;

typedef struct Rehearsal Rehearsal;

bool rehearsal_knows(const ProgramInfo *info);

/* NULL if memory is short. */
Rehearsal *rehearsal_create(void);
void rehearsal_destroy(Rehearsal *rehearsal);

/* Copies the game at the end of a frame. False if it has no ship that answers the controls. */
bool rehearsal_begin(Rehearsal *rehearsal, const ProgramInfo *info, const ArcMachine *machine);
void rehearsal_rewind(Rehearsal *rehearsal);

/* The two halves of a frame. Each returns false if the game takes a life. */
bool rehearsal_fly(Rehearsal *rehearsal, Hands hands);
bool rehearsal_move_particles(Rehearsal *rehearsal);

Ship rehearsal_ship(Rehearsal *rehearsal);
const Handling *rehearsal_handling(const Rehearsal *rehearsal);
const Hits *rehearsal_hits(const Rehearsal *rehearsal);

double rehearsal_ground(Rehearsal *rehearsal, Flat place);
bool rehearsal_has_object(const Rehearsal *rehearsal, Flat place);

/* Those with any of these flags. */
unsigned rehearsal_count_particles(const Rehearsal *rehearsal, uint32_t flags);

/* From the ship to the nearest rock, along whichever axis is the longest; or INFINITY. */
double rehearsal_rock_gap(const Rehearsal *rehearsal, const Ship *ship);
