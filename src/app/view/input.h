/* From SDL's events to the widgets', by way of the keys that work anywhere. */
#pragma once

#include "app/view/model.h"

typedef struct {
    ViewModel *model;
    SDL_Window *window;
    unsigned key_modifiers; /* as the last key went down */
    uint32_t fired_at; /* in SDL's ticks: the pilot's last click, or the stop that ended flying */
    bool is_firing;    /* clicks may still be meant for the game */
} Input;

/* Returns true if there is something to offer to the widgets, or to take from the model's tray. */
bool input_translate(Input *input, const SDL_Event *event, UiEvent *offer);

/* For when the machine has just taken the mouse back from the game. */
void input_note_landing(Input *input);
