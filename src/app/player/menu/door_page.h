/* The page of the front door, which stands beside the picture. */
#pragma once

#include "app/player/menu/pages.h"

/* Opens the game if it has been awaited, and has come. Call at every turn. */
void door_page_await_game(PauseMenu *menu);

/* The part of the window that the page leaves for the picture. The controls go beneath that. */
SDL_Rect door_page_picture_area(const PauseMenu *menu);
void door_page_draw_controls(PauseMenu *menu);
