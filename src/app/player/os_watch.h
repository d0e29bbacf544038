/* What the window does about the OS's doings. */
#pragma once

#include "app/player/window_game.h"

/* Call after running forwards, with the board's status from before. Lets the mouse go when the
 * program ends under a ROM, and explains a refused call, or a prompt that kept settings have led
 * to. */
void os_watch(PlayerWindow *window, const ArcBoardStatus *before);
