/* The keyboard and the mouse: each event goes to a command, the view or the guest. */
#pragma once

#include "app/player/commands.h"

typedef struct {
    PlayerWindow *window;
    Commands *commands;
    bool is_text_unwanted;                    /* the last key press is not to type anything */
    uint8_t action_of_key[SDL_NUM_SCANCODES]; /* for each key held, its action */
} Keys;

void keys_handle(Keys *keys, const UiEvent *event);

/* Lets go of every key and button, and the mouse. */
void keys_let_go(Keys *keys);
