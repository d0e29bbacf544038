/* Watching a flight, while the player's own game waits as it was. */
#pragma once

#include "app/player/window_game.h"

/* Whether its name says that a file is a flight. */
bool viewing_is_flight(const char *path);

/* Plays it on the present program: from the state beside it if it has one, or from power-on.
 * With no path, it is a run from power-on with no input yet. */
void viewing_start(PlayerWindow *window, const char *path);

/* Goes back to the player's game, which is paused. Both do nothing unless a flight is showing. */
void viewing_stop(PlayerWindow *window);
void viewing_stop_if_over(PlayerWindow *window);
