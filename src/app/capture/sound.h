/* The form in which the front end handles sound. */
#pragma once

#include "base/array.h"
#include <stdint.h>

#define SOUND_RATE 48000

typedef struct {
    int16_t left, right;
} Sample;

typedef ARRAY(Sample) SampleArray;
