/* The host's sound card. Without one, these do nothing. */
#pragma once

#include <SDL.h>

#include "app/player/sound_queue.h"

/* Start from {0}. The card is opened with the first samples. */
typedef struct {
    bool was_opened;
    SDL_AudioDeviceID device; /* 0 if there is none */
    SoundQueue queue;
    Buffer output;
} SoundCard;

void sound_card_play(SoundCard *card, const Sample *samples, size_t count, double volume);
void sound_card_stop(SoundCard *card);
void sound_card_close(SoundCard *card);
