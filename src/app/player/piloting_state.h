/* What the window remembers for piloting.c. Start from {0}. */
#pragma once

#include "lander/pilot/pilot.h"

typedef struct {
    /* The player's hands, so that taking hold can be told from letting go. */
    double mouse_steps, stick_reach;
    uint8_t buttons;
    double flying_since; /* by the wall clock */

    /* As of the last turn. */
    PilotTask task;
    PilotAdvice advice;
    uint64_t restarts;
} PilotingState;
