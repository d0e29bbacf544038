/* The debugger view, coming and going. */
#pragma once

#include "app/player/window.h"

void inspector_open(PlayerWindow *window);
void inspector_toggle(PlayerWindow *window);

/* Returns true if the event has sent the user back to the game. */
bool inspector_handle(PlayerWindow *window, const SDL_Event *event);
