/* Back and Forward: the places that the user has been to, in the run and in the panes. */
#pragma once

#include "app/view/layout.h"

enum { TRAIL_LENGTH = 200 };

typedef struct {
    Instant instant;
    PaneId pane; /* that was showing `address`; or PANE_COUNT */
    uint32_t address;
    bool was_stepped_to;
} Visit;

typedef struct {
    Layout *layout;
    Visit visits[TRAIL_LENGTH];
    int count, here;
    HistoryFollower follower;
} Trail;

/* It must not move until it is closed. */
void trail_open(Trail *trail, Layout *layout);
void trail_close(Trail *trail);

/* Call at each stop. Steps that follow one another count as one leap. */
void trail_note_stop(Trail *trail, bool is_step);
/* Has a pane show an address, as a leap. */
void trail_show(Trail *trail, PaneId pane, uint32_t address);

/* Moves by -1 or 1, and gives the place to go to. */
Visit trail_move(Trail *trail, int step);
