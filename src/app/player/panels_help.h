/* The help: a picture of the controls, and the list of keys. It scrolls if it must. */
#pragma once

#include "app/player/window.h"

void help_draw(PlayerWindow *window, Sheet *sheet);

/* Takes only what scrolls it, so that the commands' keys still work. */
bool help_handle(PlayerWindow *window, Sheet *sheet, const UiEvent *event);

/* False for an action that this host, or this machine, has no use for. */
bool help_lists_action(const PlayerWindow *window, Action action);
