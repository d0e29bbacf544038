/* The bars above and below the panes. */
#pragma once

#include "app/view/timeline.h"

void toolbar(Desk *desk, SDL_Rect *window);
void status_bar(Desk *desk, Timeline *timeline, SDL_Rect area);
void hint_bar(Desk *desk, SDL_Rect area);

/* Cuts a strip from the top of the window if there is a note to show. */
void note_bar(Desk *desk, SDL_Rect *window);
