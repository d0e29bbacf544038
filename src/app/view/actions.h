/* All that the user can ask of the view. One table makes the buttons and the help. */
#pragma once

#include "app/view/model.h"

typedef enum {
    NEEDS_NOTHING,
    NEEDS_PAST,
    NEEDS_FUTURE,
    NEEDS_MARK,
    NEEDS_BACK,
    NEEDS_FORWARD,
    NEEDS_PARTICLES,
    NEEDS_FOLLOWED,
    NEEDS_SOURCE,
    NEEDS_PIXEL,
    NEEDS_NEXT_STEP,
    NEEDS_EARLIER_STEP,
} Need;

typedef struct {
    const char *label;

    const char *description;
    const char *command; /* that it gives; or NULL if the view or a pane performs it */
    Need need;
    bool repeats;        /* while its key is held */
    bool is_played;      /* the game is to be played until it stops */
    const char *heading; /* of the group that it starts */
} ViewAction;

const ViewAction *view_action(Action id);
/* Empty while something else has its key. */
KeyNames view_action_key(const ViewModel *model, Action id);

/* Why it cannot be done now; NULL if it can. */
const char *view_action_obstacle(const ViewModel *model, Action id);

/* As it reads now, and whether it is a switch that is on. */
const char *view_action_label(const ViewModel *model, Action id);
bool view_action_is_on(const ViewModel *model, Action id);

void view_action_button(ViewModel *model, Action id, SDL_Rect area);

/* Cuts a small button from the right of `bar` for each of a list that ends with ACTION_NONE. */
void view_action_buttons(ViewModel *model, const Action *ids, SDL_Rect *bar);
