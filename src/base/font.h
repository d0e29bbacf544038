/* The built-in OS's font, drawn for this project. */
#pragma once

#include <stdint.h>

#define FONT_SIZE 8

/* FONT_SIZE rows from the top, with the leftmost pixel in bit 7. Latin-1; a code that has no
 * drawing gives a box. */
const uint8_t *font_glyph(uint8_t character);
