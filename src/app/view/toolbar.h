/* The bars above and below the panes. */
#pragma once

#include "app/view/timeline.h"

void toolbar(ViewModel *model, SDL_Rect *window);
void status_bar(ViewModel *model, Timeline *timeline, SDL_Rect area);
void hint_bar(ViewModel *model, SDL_Rect area);

/* Cuts a strip from the top of the window if there is a note to show. */
void note_bar(ViewModel *model, SDL_Rect *window);
