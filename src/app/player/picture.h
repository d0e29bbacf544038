/* What the window shows: the game's picture, or the debugger view. */
#pragma once

#include "app/player/window.h"

void window_refresh_picture(PlayerWindow *window);
void window_next_picture(PlayerWindow *window);

/* For renewing the view with the window as it is. The first returns whether there was one. */
bool window_destroy_view(PlayerWindow *window);
void window_make_view(PlayerWindow *window);
