/* The form in which the front end handles sound. */
#pragma once

#include <stdio.h>

#include "base/array.h"
#include "base/bits.h"

#define SOUND_RATE 48000

typedef struct {
    int16_t left, right;
} Sample;

typedef ARRAY(Sample) SampleArray;

/* As files hold it, low byte first. */
static inline uint32_t sample_word(Sample sample)
{
    return (uint16_t)sample.left | (uint32_t)(uint16_t)sample.right << 16;
}

static inline void write_word(FILE *file, uint32_t word)
{
    uint8_t bytes[4];
    write_le32(bytes, word);
    fwrite(bytes, sizeof bytes, 1, file);
}
