/* Game controllers. Any number may come and go; all fly the same ship. */
#pragma once

#include "app/player/input/controls.h"
#include "app/ui/bindings.h"

#define MAX_GAMEPADS 8

typedef struct {
    SDL_GameController *pads[MAX_GAMEPADS];
} Gamepads;

/* What an event means beyond the stick and the three buttons. */
typedef struct {
    const char *arrived; /* the name of a controller just plugged in, or NULL */
    Action action;
    bool down;
} GamepadNews;

/* Takes any event, and acts on those of controllers. */
GamepadNews gamepads_handle(Gamepads *gamepads, const SDL_Event *event, Controls *controls);
void gamepads_close(Gamepads *gamepads);
