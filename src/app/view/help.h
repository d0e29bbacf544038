/* Every action with its key, in place of the panes. Each can be clicked. */
#pragma once

#include "app/view/desk.h"

void help_sheet(Desk *desk, List *list, SDL_Rect area);
