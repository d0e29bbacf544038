/* Every action with its key, in place of the panes. Each can be clicked. */
#pragma once

#include "app/view/model.h"

void help_sheet(ViewModel *model, List *list, SDL_Rect area);
