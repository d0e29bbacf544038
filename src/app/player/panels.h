/* The window's title, and all that is drawn in it. */
#pragma once

#include "app/player/hints.h"
#include "app/player/playback.h"

typedef struct {
    PlayerWindow *window;
    const Playback *playback;
    RateMeter frame_rate;
    bool offers_left_game; /* as last drawn */
    SDL_Point pointer;
    Sheet help;
    Hints hints;
} Panels;

/* Brings the title and the window up to date, if they are not. Returns true if it has drawn, and
 * the window is to be presented. */
bool panels_draw(Panels *panels);

const char *panels_program_name(const Session *session);
