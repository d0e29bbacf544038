/* Running the machine in time with the wall clock, forwards or backwards, with its sound. */
#pragma once

#include "app/player/pacer.h"
#include "app/player/refresh.h"
#include "app/player/sound_card.h"
#include "app/player/window_game.h"

typedef struct {
    PlayerWindow *window;
    Pacer pacer;
    Refresh refresh;
    bool is_fast_forwarding;
    unsigned slowness; /* each step halves the speed */
    SoundCard card;
    SampleArray sound;
} Playback;

void playback_run_if_due(Playback *playback);
void playback_wait(const Playback *playback);
double playback_speed(const Playback *playback);
void playback_change_speed(Playback *playback, bool slower);
