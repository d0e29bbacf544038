/* What the hot keys do. */
#pragma once

#include "app/player/panels.h"

typedef struct {
    PlayerWindow *window;
    Playback *playback;
    unsigned slot;
} Commands;

/* Called as a command's key goes down, and again as it comes up. */
void commands_perform(Commands *commands, Action action, bool down);
