/* Fits the guest's sound to a sound card whose clock is not the one that paces the emulator.
 *
 * The card's queue is kept near a set length by playing a little faster or slower, by less than
 * the ear can tell. Sound that starts or stops is faded, since a step would click.
 */
#pragma once

#include "app/capture/sound.h"
#include "base/buffer.h"

/* In samples: the length aimed at, and the length beyond which sound is dropped. */
enum { SOUND_QUEUE_TARGET = SOUND_RATE * 60 / 1000, SOUND_QUEUE_LIMIT = SOUND_RATE * 250 / 1000 };

typedef struct {
    double volume; /* from 0 to 1. Set this, and zero the rest */
    bool is_playing;
    double average_length;
    double position; /* of the next output, in input samples after `previous` */
    double gain;
    Sample previous;
} SoundQueue;

/* Appends to `output` the Samples to give a card that has `queued` still to play. */
void sound_queue_feed(SoundQueue *queue, const Sample *input, size_t count, size_t queued,
                      Buffer *output);

/* Appends a fade to silence, unless there has been one. */
void sound_queue_stop(SoundQueue *queue, Buffer *output);
