/* What sees each event before the widgets do: the keys that work anywhere in the view, and the
 * telling of clicks from drags. */
#pragma once

#include "app/view/model.h"

typedef struct {
    ViewModel *model;
    SDL_Window *window;
    int swiped_pixels; /* that do not yet make a row */
    UiEvent press;     /* of the left button, while that is down */
    uint32_t moved_at; /* when the pointer came to rest; 0 if a key or a click has come since */
    uint32_t fired_at; /* in SDL's ticks: the pilot's last click, or the stop that ended flying */
    bool is_firing;    /* clicks may still be meant for the game */
} Input;

/* Returns true if there is something to offer to the widgets, or to take from the model's tray. */
bool input_filter(Input *input, UiEvent *event, Action action);

/* For when the machine has just taken the mouse back from the game. */
void input_note_landing(Input *input);
