/* Where Lander, or the demo, has its two particle routines and what they work on. */
#pragma once

#include "lander/program_info.h"

enum { PARTICLE_WORDS = 8, PARTICLE_SIZE = 32, PARTICLE_LIFE = 6, PARTICLE_FLAGS = 7 };
enum { FLAG_ROCK = 1 << 17, FLAG_DESTROYS = 1 << 21 };
enum { MAP_FIRST_RUIN = 12, MAP_EMPTY = 0xFF, MAP_WIDTH = 256, TILE_SHIFT = 24 };
enum { BURN_HOVER = 2, BURN_FULL = 4 };

/* The ship is three vectors: its position, its velocity and the way that its exhaust points. */
enum { AXES = 3, SHIP_POSITION = 0, SHIP_VELOCITY = 3, SHIP_EXHAUST = 6, SHIP_WORDS = 9 };

enum { WORKSPACE_REGISTER = 11, SLOT_REGISTER = 10, GROUND_REGISTER = 9 };

typedef enum { ROUTINE_DESTRUCTION, ROUTINE_EXHAUST, ROUTINE_COUNT } Routine;

typedef struct {
    const ProgramInfo *info;
    bool is_lander;
    AddressRange code[ROUTINE_COUNT];
    uint32_t caller;      /* the return address that the routines are given */
    uint32_t memory_size; /* holds all that they touch */

    uint32_t workspace, stack, map, score, burn_rate, ship, seeds[2];
    uint32_t table, count, capacity;
    uint32_t reach;    /* a particle at this height or more strikes nothing */
    uint32_t map_rows; /* that a particle can strike */

    /* Lander alone has these. */
    uint32_t table_end, saved_link, next_particle, add_explosion;
    uint32_t one_way[2]; /* conditional instructions that go the same way whatever the state */
} Game;

/* What a plume is documented to be, for a ship of SHIP_WORDS. */
typedef struct {
    uint32_t hover_count, full_count, flags, shortest_life, extra_life;
    uint32_t position[AXES], velocity[AXES];
    uint32_t spread[AXES]; /* of the velocity, either way; 0 on an axis that is not used */
    unsigned push_shift;   /* of the exhaust's direction, as it is added to the velocity */
} Plume;

/* What striking a map byte is documented to do. */
typedef struct {
    uint32_t ruin, points;
    uint32_t size;      /* Lander's R8 for the explosion */
    uint32_t particles; /* that this adds */
} Strike;

Plume game_plume(const Game *game, const uint32_t *ship);
Strike game_strike(const Game *game, uint32_t map_byte);

bool game_find(Game *game, const ProgramInfo *info, const ArcImage *image, ArcError *error);

/* As --routine has it. */
const char *game_routine_name(Routine routine);
