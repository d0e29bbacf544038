/* What the particle routines are documented to do, worked out without a processor. */
#pragma once

#include "xcheck/routines/scene.h"

enum { OUT_OF_REACH, NOTHING_THERE, STRIKES_RUIN, BULLET_DESTROYS, ROCK_DESTROYS, MAX_OUTCOMES };
enum { NO_PLUME, HOVER_PLUME, FULL_PLUME };

/* NULL if the routine has no such outcome. */
const char *behaviour_outcome_name(Routine routine, unsigned outcome);

unsigned behaviour_outcome(const Game *game, const Scene *scene);

/* What a routine did. There is at least one step. */
typedef struct {
    const Step *steps;
    size_t step_count;
    const Memory *memory;
} Result;

/* The error says what is not as documented. */
bool behaviour_check(const Game *game, const Scene *scene, const Result *result, ArcError *error);
