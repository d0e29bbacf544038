/* Running a flight with the effects on, and measuring its sound frame by frame. */
#pragma once

#include "app/rig.h"

enum { MOST_FRAMES = 400 };

typedef struct {
    SampleArray samples;
    size_t frame_ends[MOST_FRAMES + 1]; /* how many samples there were as each ended */
    uint32_t checksum;                  /* of the machine's time and memory at those ends */
} Heard;

/* Free its samples. */
void hear_run(Heard *heard, Launch launch, const char *flight, bool effects, size_t frames);

/* These cover the frames from `first` to `last`, with full scale as 1. */
typedef struct {
    double left, right, both;
} Loudness;

Loudness loudness(const Heard *heard, size_t first, size_t last);

/* The root mean square of the frequencies, in hertz, by how fast the samples change. */
double typical_frequency(const Heard *heard, size_t first, size_t last);
