/* The debugger view, coming and going. */
#pragma once

#include "app/player/window_game.h"

void inspector_open(PlayerWindow *window);
void inspector_toggle(PlayerWindow *window);

/* Call after the machine has run. */
void inspector_turn(PlayerWindow *window);

/* The view takes the mouse back for it. `action` is as for view_handle_event. Returns the name
 * of a tour, if one is to start. */
const char *inspector_handle(PlayerWindow *window, const UiEvent *event, Action action);
