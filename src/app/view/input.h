/* The keys that work anywhere in the view, which see each event before the widgets do. */
#pragma once

#include "app/view/model.h"

typedef struct {
    ViewModel *model;
    SDL_Window *window;
    int swiped_pixels; /* that do not yet make a row */
    uint32_t fired_at; /* in SDL's ticks: the pilot's last click, or the stop that ended flying */
    bool is_firing;    /* clicks may still be meant for the game */
} Input;

/* Returns true if there is something to offer to the widgets, or to take from the model's tray. */
bool input_filter(Input *input, UiEvent *event, Action action);

/* For when the machine has just taken the mouse back from the game. */
void input_note_landing(Input *input);
