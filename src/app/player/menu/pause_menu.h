/* The menu that is open whenever the program is not running and the debugger view is not there. */
#pragma once

#include "app/player/menu/pages.h"

/* Start from {window, commands}. Its sheet is closed apart, with the window. */
void pause_menu_close(PauseMenu *menu);

/* Opens or shuts it, as the window requires. Call at every turn, before drawing. */
void pause_menu_update(PauseMenu *menu);

/* Returns false if the event is for the keys that work anywhere, or for the game. */
bool pause_menu_handle(PauseMenu *menu, const UiEvent *event);

void pause_menu_draw(PauseMenu *menu);
