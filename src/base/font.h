/* The built-in OS's font, drawn for this project. It is printed into the guest's memory, so
 * users' digests depend on it, and it must not change. The host draws with font_strokes.h. */
#pragma once

#include <stddef.h>
#include <stdint.h>

#define FONT_SIZE 8

/* FONT_SIZE rows from the top, with the leftmost pixel in bit 7. Latin-1; a code that has no
 * drawing gives a box. */
const uint8_t *font_glyph(uint8_t character);

/* The printable ASCII character that is drawn in one colour on black in the cell at `pixels`, or 0.
 * Pixels are 0xFFRRGGBB, in rows `stride` apart. `ink` is set to that colour. */
uint8_t font_recognise(const uint32_t *pixels, size_t stride, uint32_t *ink);

/* In a copy of the screen, draws each such character again in the host's clearer font. Dots and
 * bars stay, since a speck of the scene can look just like one. */
void font_redraw(uint32_t *pixels, size_t width, size_t height, size_t stride);
