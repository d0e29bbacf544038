/* All that the user can ask of the view. One table makes the keys, the buttons and the help. */
#pragma once

#include "app/view/model.h"

typedef enum {
    NEEDS_NOTHING,
    NEEDS_PAST,
    NEEDS_FUTURE,
    NEEDS_MARK,
    NEEDS_PARTICLES,
    NEEDS_FOLLOWED,
    NEEDS_SOURCE,
    NEEDS_PIXEL,
} Need;

typedef struct {
    const char *label;
    SDL_Keycode key;
    unsigned modifiers;
    const char *description;
    const char *command; /* that it gives; or NULL if the view or a pane performs it */
    Need need;
    bool repeats;        /* while its key is held */
    bool is_played;      /* the game is to be played until it stops */
    const char *heading; /* of the group that it starts */
} ViewAction;

typedef struct {
    char text[24];
} KeyText;

const ViewAction *view_action(ActionId id);
KeyText view_action_key(ActionId id);
ActionId view_action_for_key(SDL_Keycode key, unsigned modifiers);

/* Why it cannot be done now; NULL if it can. */
const char *view_action_obstacle(const ViewModel *model, ActionId id);

/* Its button, with its key as a second line if `area` has room. */
void view_action_button(ViewModel *model, ActionId id, SDL_Rect area);

/* Cuts a small button from the right of `bar` for each of a list that ends with DO_NOTHING. */
void view_action_buttons(ViewModel *model, const ActionId *ids, SDL_Rect *bar);
