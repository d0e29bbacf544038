/* The host's sound card. Without one, these do nothing. */
#ifndef ARCLANDER_APP_SPEAKER_H
#define ARCLANDER_APP_SPEAKER_H

#include <SDL.h>

#include "app/window/sound_queue.h"

/* Start from {0}. The card is opened with the first samples. */
typedef struct {
    bool was_opened;
    SDL_AudioDeviceID device; /* 0 if there is none */
    SoundQueue queue;
    Buffer output;
} Speaker;

void speaker_play(Speaker *speaker, const Sample *samples, size_t count, double volume);
void speaker_stop(Speaker *speaker);
void speaker_close(Speaker *speaker);

#endif
