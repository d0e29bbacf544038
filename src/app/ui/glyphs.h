/* A monospace font as one texture: the system's, or failing that the built-in OS's. */
#pragma once

#include <SDL.h>
#include <stdbool.h>

typedef struct {
    SDL_Texture *texture; /* white, to be tinted */
    int size;             /* as asked for, in pixels to the em */
    int width, height;    /* of a character's cell */
} Glyphs;

/* Does nothing if it has that size already. A failure leaves `glyphs` as it was. */
bool glyphs_load(Glyphs *glyphs, SDL_Renderer *renderer, int size);
void glyphs_free(Glyphs *glyphs);

/* The Latin-1 code that stands in for a Unicode character. */
uint8_t glyphs_code(uint32_t character);

/* Where a code's cell is in the texture. */
SDL_Rect glyphs_cell(const Glyphs *glyphs, uint8_t code);

/* A control code whose cell shows that text has been cut short. */
#define GLYPH_ELLIPSIS 1
