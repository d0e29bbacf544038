/* The form in which the front end handles sound. */
#ifndef ARCLANDER_APP_SOUND_H
#define ARCLANDER_APP_SOUND_H

#include <stdint.h>

#define SOUND_RATE 48000

typedef struct {
    int16_t left, right;
} Sample;

#endif
