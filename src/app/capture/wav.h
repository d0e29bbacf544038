/* Sound to a WAV file, written as it comes, so that a long run takes no memory. */
#pragma once

#include <stdio.h>

#include "app/capture/sound.h"
#include "arclander/error.h"

typedef struct {
    const char *path;
    FILE *file; /* NULL unless it is open */
    uint64_t samples;
} Wav;

bool wav_open(Wav *wav, const char *path, ArcError *error);

/* A failure is reported on closing. Both do nothing unless it is open. */
void wav_add(Wav *wav, const Sample *samples, size_t count);
bool wav_close(Wav *wav, ArcError *error);
