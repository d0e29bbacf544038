/* An animated GIF, which needs no other program. Each picture has a palette of its own. */
#pragma once

#include <stdint.h>

#include "arclander/error.h"

typedef struct Gif Gif;

Gif *gif_open(const char *path, int width, int height, ArcError *error);

/* A picture of three bytes to a pixel, blue first, to be shown for a fiftieth of a second. Returns
 * false once the file cannot be written. */
bool gif_add(Gif *gif, const uint8_t *bgr);

/* Returns whether it was all written. */
bool gif_close(Gif *gif);
