/* A first flight's hints. Each waits for its time, and after the last the setting turns itself off.
 */
#pragma once

#include "app/player/window.h"

typedef enum { HINT_TAKE_OFF, HINT_STEER, HINT_FIRE, HINT_LAND, HINT_COUNT } Hint;

/* Start from {0}. */
typedef struct {
    Hint next;
    bool is_shown;
    bool is_too_high; /* to see the ground; that is said instead, and the next waits */
    double seconds;   /* for which it has been, in the machine's time */
    ArcTime last_time;
    int32_t last_score;
    bool has_steered, has_hit;
} Hints;

/* Call at every turn. */
void hints_update(Hints *hints, PlayerWindow *window);

/* Appends the one that is showing, if any, as text for an overlay. */
void hints_describe(const Hints *hints, const PlayerWindow *window, Buffer *text);
