/* A monospace font as textures: the system's, or failing that our own. */
#pragma once

#include <SDL.h>
#include <stdbool.h>

/* Blocks of 256 characters cover the Latin, Greek and Cyrillic alphabets. Later scripts mostly do
 * not run from left to right, one to a cell. */
enum { GLYPH_BLOCKS = 5 };

typedef struct {
    SDL_Texture *blocks[GLYPH_BLOCKS]; /* white, to be tinted; only the first is made unasked */
    bool is_system_font;
    int size;          /* as asked for, in pixels to the em */
    int width, height; /* of a character's cell */
} Glyphs;

/* Does nothing if it has that size already. A failure leaves `glyphs` as it was. */
bool glyphs_load(Glyphs *glyphs, SDL_Renderer *renderer, int size);
void glyphs_free(Glyphs *glyphs);

/* The character that is shown for one of Unicode's. */
uint32_t glyphs_code(const Glyphs *glyphs, uint32_t character);

/* `colour` is 0xRRGGBB. */
void glyphs_draw(Glyphs *glyphs, SDL_Renderer *renderer, uint32_t code, uint32_t colour,
                 SDL_Rect cell);

/* A control code whose cell shows that text has been cut short. */
#define GLYPH_ELLIPSIS 1
