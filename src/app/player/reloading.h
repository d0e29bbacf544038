/* The window's part in a reload. */
#pragma once

#include "app/player/window_game.h"

/* Call at every turn, first. Returns true if it has spent the turn on replaying. */
bool reloading_turn(PlayerWindow *window);
