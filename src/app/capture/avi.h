/* An endless, uncompressed AVI stream, which takes pictures and sound to ffmpeg down one pipe. */
#pragma once

#include <stdio.h>

#include "app/capture/sound.h"

typedef struct {
    uint32_t width, height;
    uint32_t pictures, seconds; /* the rate is the first over the second */
    bool has_sound;
} AviFormat;

void avi_begin(FILE *stream, const AviFormat *format);

/* Rows from the top, of blue, green and red bytes. The width must be a multiple of 4. */
void avi_add_picture(FILE *stream, const uint8_t *bytes, size_t size);

/* With NULL, adds silence. */
void avi_add_sound(FILE *stream, const Sample *samples, size_t count);
