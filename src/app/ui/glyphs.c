#include "app/ui/glyphs.h"

#include <SDL_ttf.h>

#include "base/bits.h"
#include "base/buffer.h"
#include "base/font_strokes.h"
#include "host/desktop.h"

enum { CODES = 256, CODES_IN_ROW = 16, UNICODE_ELLIPSIS = 0x2026 };

uint32_t glyphs_code(const Glyphs *glyphs, uint32_t character)
{
    FontLine lines[FONT_MOST_LINES];
    bool is_own = character <= '~' || (!glyphs->is_system_font && font_lines(character, lines) > 0);
    bool is_there = is_own || (glyphs->is_system_font && character < GLYPH_BLOCKS * CODES);
    switch (character) {
    case '\t': return ' ';
    case 0x2013:
    case 0x2014:
    case 0x2212: return '-';
    case 0x2018:
    case 0x2019: return '\'';
    case 0x201C:
    case 0x201D: return '"';
    case UNICODE_ELLIPSIS: return GLYPH_ELLIPSIS;
    default: return character >= ' ' && is_there ? character : '?';
    }
}

static SDL_Rect cell_of(const Glyphs *glyphs, uint32_t character)
{
    int code = (int)(character % CODES);
    return (SDL_Rect){code % CODES_IN_ROW * glyphs->width, code / CODES_IN_ROW * glyphs->height,
                      glyphs->width, glyphs->height};
}

static SDL_Surface *create_sheet(const Glyphs *glyphs)
{
    return SDL_CreateRGBSurfaceWithFormat(0, glyphs->width * CODES_IN_ROW,
                                          glyphs->height * (CODES / CODES_IN_ROW), 32,
                                          SDL_PIXELFORMAT_ARGB8888);
}

static int advance_of(TTF_Font *font, uint16_t character)
{
    int advance = 0;
    TTF_GlyphMetrics(font, character, NULL, NULL, NULL, NULL, &advance);
    return advance;
}

/* A font's own line spacing allows for stacked accents, and would cost many rows. Returns how far
 * down its cell to put a rendered glyph. */
static int fit_cell(Glyphs *glyphs, TTF_Font *font)
{
    int lowest = 0, highest = 0;
    for (const char *tall = "[{gjl_"; *tall; tall++) {
        int bottom = 0, top = 0;
        TTF_GlyphMetrics(font, (uint16_t)*tall, NULL, NULL, &bottom, &top, NULL);
        lowest = MIN(lowest, bottom);
        highest = MAX(highest, top);
    }
    glyphs->width = advance_of(font, 'W');
    glyphs->height = MAX(glyphs->size * 5 / 4, highest - lowest);
    int baseline = (glyphs->height + highest + lowest + 1) / 2;
    return baseline - TTF_FontAscent(font);
}

static void draw_system_glyph(TTF_Font *font, uint16_t character, SDL_Surface *sheet, SDL_Rect cell,
                              int drop)
{
    SDL_Surface *glyph = TTF_RenderGlyph_Blended(font, character, (SDL_Color){255, 255, 255, 255});
    if (glyph) {
        SDL_SetClipRect(sheet, &cell);
        cell.y += drop;
        SDL_SetSurfaceBlendMode(glyph, SDL_BLENDMODE_NONE);
        SDL_BlitSurface(glyph, NULL, sheet, &cell);
        SDL_FreeSurface(glyph);
    }
}

static SDL_Surface *draw_system_font(Glyphs *glyphs, unsigned block)
{
    const char *path = desktop_font();
    if (!*path || TTF_Init() != 0) {
        return NULL;
    }
    TTF_Font *font = TTF_OpenFont(path, glyphs->size);
    SDL_Surface *sheet = NULL;
    int drop = 0;
    /* With no monospace font installed, the nearest match is a proportional one. */
    if (font && advance_of(font, 'i') > 0 && advance_of(font, 'i') == advance_of(font, 'W')) {
        TTF_SetFontHinting(font, TTF_HINTING_LIGHT);
        drop = fit_cell(glyphs, font);
        sheet = create_sheet(glyphs);
    }
    for (unsigned code = block * CODES; sheet && code < (block + 1) * CODES; code++) {
        if (code > ' ' || code == GLYPH_ELLIPSIS) {
            draw_system_glyph(font, (uint16_t)(code == GLYPH_ELLIPSIS ? UNICODE_ELLIPSIS : code),
                              sheet, cell_of(glyphs, code), drop);
        }
    }
    if (font) {
        TTF_CloseFont(font);
    }
    TTF_Quit();
    return sheet;
}

static SDL_Surface *draw_own_font(Glyphs *glyphs)
{
    glyphs->width = MAX(7, (glyphs->size * 5 + 4) / 8);
    glyphs->height = glyphs->size * 5 / 4;
    int width = glyphs->width, height = glyphs->size;
    LOCAL_BUFFER scratch = {0};
    uint8_t *ink = buffer_extend(&scratch, (size_t)width * (size_t)height);
    SDL_Surface *sheet = ink ? create_sheet(glyphs) : NULL;
    for (unsigned code = 0; sheet && code < CODES; code++) {
        SDL_Rect cell = cell_of(glyphs, code);
        cell.y += (cell.h - height) * 3 / 4;
        font_draw_strokes(code == GLYPH_ELLIPSIS ? '~' : code, width, height, ink);
        for (int y = 0; y < height; y++) {
            uint32_t *row = (uint32_t *)sheet->pixels + (cell.y + y) * sheet->w + cell.x;
            for (int x = 0; x < width; x++) {
                row[x] = (uint32_t)ink[y * width + x] << 24 | 0xFFFFFF;
            }
        }
    }
    return sheet;
}

/* Frees `sheet`, which may be NULL. */
static SDL_Texture *texture_of(SDL_Surface *sheet, SDL_Renderer *renderer)
{
    SDL_Texture *texture = sheet ? SDL_CreateTextureFromSurface(renderer, sheet) : NULL;
    SDL_FreeSurface(sheet);
    if (texture) {
        SDL_SetTextureBlendMode(texture, SDL_BLENDMODE_BLEND);
    }
    return texture;
}

bool glyphs_load(Glyphs *glyphs, SDL_Renderer *renderer, int size)
{
    if (size == glyphs->size) {
        return true;
    }
    Glyphs loaded = {.size = size};
    SDL_Surface *sheet = draw_system_font(&loaded, 0);
    loaded.is_system_font = sheet;
    loaded.blocks[0] = texture_of(sheet ? sheet : draw_own_font(&loaded), renderer);
    if (!loaded.blocks[0]) {
        return false;
    }
    glyphs_free(glyphs);
    *glyphs = loaded;
    return true;
}

void glyphs_draw(Glyphs *glyphs, SDL_Renderer *renderer, uint32_t code, uint32_t colour,
                 SDL_Rect cell)
{
    SDL_Texture **block = &glyphs->blocks[code / CODES];
    if (!*block && glyphs->is_system_font) {
        *block = texture_of(draw_system_font(glyphs, code / CODES), renderer);
        glyphs->is_system_font = *block; /* if the font has gone, it is not sought again */
    }
    if (*block) {
        SDL_Rect source = cell_of(glyphs, code);
        SDL_SetTextureColorMod(*block, (uint8_t)(colour >> 16), (uint8_t)(colour >> 8),
                               (uint8_t)colour);
        SDL_RenderCopy(renderer, *block, &source, &cell);
    }
}

void glyphs_free(Glyphs *glyphs)
{
    for (size_t block = 0; block < GLYPH_BLOCKS; block++) {
        if (glyphs->blocks[block]) {
            SDL_DestroyTexture(glyphs->blocks[block]);
        }
    }
    *glyphs = (Glyphs){0};
}
