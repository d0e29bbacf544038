/* The debugger view, coming and going. */
#pragma once

#include "app/player/stage.h"

void inspector_open(Stage *stage);
void inspector_toggle(Stage *stage);

/* Returns true if the event has sent the user back to the game. */
bool inspector_handle(Stage *stage, const SDL_Event *event);
