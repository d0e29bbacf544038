/* All that the user can ask of the view. One table makes the keys, the buttons and the help. */
#ifndef ARCLANDER_VIEW_ACTIONS_H
#define ARCLANDER_VIEW_ACTIONS_H

#include "app/view/ui.h"
#include "app/view/view.h"

typedef enum {
    DO_NOTHING,

    DO_FLY,
    DO_CONTINUE,
    DO_STEP,
    DO_STEP_OVER,
    DO_STEP_OUT,
    DO_FRAME,

    DO_STEP_BACK,
    DO_OVER_BACK,
    DO_FRAME_BACK,
    DO_RUN_BACK,
    DO_AGAIN,
    DO_PRESENT,

    DO_NEXT_PLUME,
    DO_NEXT_COLLISION,
    DO_NEXT_DESTRUCTION,

    DO_NEXT_UPDATE,
    DO_NEXT_DEATH,
    DO_BIRTH,
    DO_LET_GO,
    DO_FILTER,

    DO_BANK,
    DO_MARKERS,
    DO_WHO_DREW,

    DO_BREAKPOINT,
    DO_RUN_TO_CURSOR,
    DO_SHOW_CODE,
    DO_SHOW_PC,
    DO_COMMENTARY,
    DO_BACK_TO_CALL,
    DO_SORT_PROFILE,

    DO_SHOW_MEMORY,
    DO_EDIT_MEMORY,
    DO_WATCH,
    DO_WHO_WROTE,
    DO_BYTES,

    DO_NEXT_PANE,
    DO_MAXIMISE,
    DO_LARGER,
    DO_SMALLER,
    DO_RESET_LAYOUT,
    DO_COPY,
    DO_HELP,
    DO_CLOSE,

    DO_COUNT,
} ActionId;

typedef enum {
    NEEDS_NOTHING,
    NEEDS_PAST,
    NEEDS_FUTURE,
    NEEDS_MARK,
    NEEDS_PARTICLES,
    NEEDS_FOLLOWED,
    NEEDS_SOURCE,
} Need;

typedef struct {
    const char *label;
    SDL_Keycode key;
    unsigned modifiers;
    const char *description;
    const char *command;         /* it gives this, */
    void (*perform)(View *view); /* or calls this */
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
const char *view_action_obstacle(const View *view, ActionId id);

/* Not for use during a pass, which sets `view->action` instead. */
void view_action_perform(View *view, ActionId id);

/* A flight, or the history, flies the ship as it did before; otherwise someone has to. */
bool view_needs_pilot(const View *view);

/* Performs those that had to wait for a step to end, unless something has cut that short. */
void view_action_resume(View *view);

/* Its button, with its key as a second line if `area` has room. */
void view_action_button(View *view, ActionId id, SDL_Rect area);

/* Cuts a small button from the right of `bar` for each of a list that ends with DO_NOTHING. */
void view_action_buttons(View *view, const ActionId *ids, SDL_Rect *bar);

#endif
