/* The font that the host draws, at any size. Its letters are strokes of a round pen, drawn for this
 * project, and they stand in the same square cells as those of font.h. */
#pragma once

#include <stddef.h>
#include <stdint.h>

/* The pen's radius. This, and the ends of a line, are in parts of the cell. */
#define FONT_PEN 0.062
#define FONT_MOST_LINES 16

typedef struct {
    double x, y;
} FontPoint;

typedef struct {
    FontPoint from, to; /* a dot has them the same */
} FontLine;

/* Returns how many there are: none for a space, or for most that is not ASCII. */
size_t font_lines(uint32_t character, FontLine lines[FONT_MOST_LINES]);

/* Fills `ink`, which is `width` by `height`, with how much of each pixel is covered, up to 255. */
void font_draw_strokes(uint32_t character, int width, int height, uint8_t *ink);

/* Draws it in whole pixels, in a cell of font.h's size whose rows are `stride` apart. */
void font_draw_cell(uint32_t character, uint32_t ink, uint32_t *pixels, size_t stride);
