/* The list of keys, and choosing others. */
#pragma once

#include "app/player/menu/pages.h"

/* For every event while an action waits for its key. Returns whether it has taken the event. */
bool keys_page_listen(PauseMenu *menu, const UiEvent *event);
