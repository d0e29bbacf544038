/* The window's title, and all that is drawn in it. */
#pragma once

#include "app/player/playback.h"

typedef struct {
    Stage *stage;
    const Playback *playback;
    RateMeter frame_rate;
    bool shows_fps;
} Panels;

/* Brings the title and the window up to date, if they are not. */
void panels_draw(Panels *panels);
