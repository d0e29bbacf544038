/* Scenes: the seeded states from which the particle routines are run. */
#pragma once

#include "lander/routines.h"
#include "xcheck/compare/case.h"
#include "xcheck/compare/memory.h"

/* The states at which a mistake is most likely. A check has to meet every one. */
typedef enum {
    EDGE_AT_REACH,
    EDGE_JUST_IN_REACH,
    EDGE_NEGATIVE_HEIGHT,
    /* These count only if the particle is low enough for the map to be read. */
    EDGE_FIRST_OBJECT,
    EDGE_LAST_OBJECT,
    EDGE_FIRST_RUIN,
    EDGE_NO_OBJECT,
    EDGE_CORNER,
    EDGE_ROCK = EDGE_CORNER + 4,
    EDGE_BULLET,
    /* Both routines have these, which count only if particles are to be added. */
    EDGE_TABLE_EMPTY,
    EDGE_TABLE_ONE_SHORT,
    EDGE_TABLE_FULL,
    /* The rest are the plume's. */
    EDGE_NEGATIVE_VELOCITY,
    EDGE_OVERFLOWING_VELOCITY,
    EDGE_BURN_RATE,
    EDGE_COUNT = EDGE_BURN_RATE + 8,
} Edge;

/* NULL if the routine has no such edge. */
const char *scene_edge_name(const Game *game, Routine routine, Edge edge);

typedef struct {
    Routine routine;
    Case state;
    uint32_t edges; /* a bit for each */

    /* The same state, in the game's terms. */
    uint32_t particle_count;
    uint32_t height, map_address, map_byte, score, slot; /* for destruction */
    bool is_rock;
    uint32_t burn_rate, ship[SHIP_WORDS]; /* for the exhaust */
} Scene;

/* `number` counts from 1. */
Scene scene_make(const Game *game, Routine routine, uint64_t seed, uint64_t number);
