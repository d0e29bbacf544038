/* The font that the host draws, at any size. Its letters are strokes of a round pen, drawn for this
 * project, and they stand in the same square cells as those of font.h. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

/* True for printable ASCII. */
bool font_has_strokes(uint32_t character);

/* Fills `ink`, which is `width` by `height`, with how much of each pixel is covered, up to 255. */
void font_draw_strokes(uint32_t character, int width, int height, uint8_t *ink);
