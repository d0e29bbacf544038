/* The sounds themselves, made from noise and sine waves. Start from {0}. */
#pragma once

#include <stddef.h>
#include <stdint.h>

#define SYNTH_RATE 48000

typedef enum {
    SOUND_SHOT,
    SOUND_BLAST,
    SOUND_SPLASH,
    SOUND_REFUEL,
    SOUND_ENGINE, /* it runs on until the next of its kind, or for a moment if none comes */
} SoundKind;

typedef struct {
    SoundKind kind;
    float size;     /* from 0 to 1: of a blast or splash, the thrust, or the fuel in the tank */
    float pan;      /* from -1, at the left, to 1 */
    float loudness; /* from 0 to 1 */
} Sound;

/* A value that is multiplied by `factor` at each sample. */
typedef struct {
    float value, factor;
} Glide;

typedef struct {
    unsigned age, length; /* in samples; it is free once they are equal */
    Glide level, pitch, brightness;
    float tone, noise, thinness, left, right;
    float phase, low[2], lowest;
} Voice;

typedef struct {
    Voice voices[16];
    Voice engine;
    float thrust; /* which the engine's level follows */
    uint32_t seed;
} Synth;

void synth_start(Synth *synth, Sound sound);

/* Adds to pairs of samples, left first. With nothing sounding, it leaves them as they are. */
void synth_mix(Synth *synth, int16_t *samples, size_t pairs);
