/* Where Lander, or the demo, has its two particle routines and what they work on. */
#ifndef ARCLANDER_XCHECK_GAME_H
#define ARCLANDER_XCHECK_GAME_H

#include "lander/profile.h"
#include "memory.h"

enum { PARTICLE_WORDS = 8, PARTICLE_SIZE = 32, PARTICLE_LIFE = 6, PARTICLE_FLAGS = 7 };
enum { FLAG_ROCK = 1 << 17, FLAG_DESTROYS = 1 << 21 };
enum { MAP_FIRST_RUIN = 12, MAP_EMPTY = 0xFF, MAP_WIDTH = 256, TILE_SHIFT = 24 };
enum { BURN_HOVER = 2, BURN_FULL = 4 };

/* The ship is three vectors: its position, its velocity and the way that its exhaust points. */
enum { AXES = 3, SHIP_POSITION = 0, SHIP_VELOCITY = 3, SHIP_EXHAUST = 6, SHIP_WORDS = 9 };

enum { WORKSPACE_REGISTER = 11, SLOT_REGISTER = 10, GROUND_REGISTER = 9 };

typedef enum { ROUTINE_DESTRUCTION, ROUTINE_EXHAUST, ROUTINE_COUNT } Routine;

typedef struct {
    const Profile *profile;
    bool is_lander;
    AddressRange code[ROUTINE_COUNT];
    uint32_t caller; /* the return address that the routines are given */
    Regions regions;

    uint32_t workspace, stack, map, score, burn_rate, ship, seeds[2];
    uint32_t table, count, capacity;
    uint32_t reach;    /* a particle at this height or more strikes nothing */
    uint32_t map_rows; /* that a particle can strike */

    /* Lander alone has these. */
    uint32_t table_end, saved_link, next_particle, add_explosion;
} Game;

bool game_find(Game *game, const Profile *profile, const ArcImage *image, ArcError *error);

/* As --routine has it. */
const char *game_routine_name(Routine routine);

#endif
