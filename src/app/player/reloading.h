/* The window's part in a reload. */
#pragma once

#include "app/player/window_game.h"

/* Call at every turn, first. Returns true if it has spent the turn on replaying. */
bool reloading_turn(PlayerWindow *window);

void reloading_tell(PlayerWindow *window, const ArcError *news, bool has_failed);
/* For source that has been opened with errors. */
void reloading_show_errors(PlayerWindow *window, const ArcError *errors);

void reloading_undo(PlayerWindow *window);
