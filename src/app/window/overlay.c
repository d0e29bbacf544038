#include "app/window/overlay.h"

#include <string.h>

#include "formats/safe_text.h"
#include "os/font.h"
#include "support/bits.h"

#define GLYPHS 256
#define LINE_HEIGHT 11
#define PADDING 6
#define WIDEST_TABLE 72

/* The text is as large as lets a page of this size fit. */
#define PAGE_WIDTH 460
#define PAGE_HEIGHT 352

static const SDL_Color background = {12, 16, 32, 240};
static const SDL_Color plain = {235, 235, 235, SDL_ALPHA_OPAQUE};
static const SDL_Color highlighted = {255, 204, 68, SDL_ALPHA_OPAQUE};

static uint32_t take_character(const char **text)
{
    uint32_t character = 0;
    *text += utf8_decode((const uint8_t *)*text, strnlen(*text, 4), &character);
    return character;
}

static SDL_Texture *draw_glyphs(SDL_Renderer *renderer)
{
    uint32_t pixels[FONT_SIZE][GLYPHS * FONT_SIZE];
    for (unsigned x = 0; x < GLYPHS * FONT_SIZE; x++) {
        const uint8_t *rows = font_glyph((uint8_t)(x / FONT_SIZE));
        for (unsigned y = 0; y < FONT_SIZE; y++) {
            pixels[y][x] = bit(rows[y], FONT_SIZE - 1 - x % FONT_SIZE) ? 0xFFFFFFFF : 0;
        }
    }
    SDL_Texture *texture =
        SDL_CreateTexture(renderer, SDL_PIXELFORMAT_ARGB8888, SDL_TEXTUREACCESS_STATIC,
                          GLYPHS * FONT_SIZE, FONT_SIZE);
    if (texture) {
        SDL_UpdateTexture(texture, NULL, pixels, sizeof pixels[0]);
        SDL_SetTextureBlendMode(texture, SDL_BLENDMODE_BLEND);
        SDL_SetTextureScaleMode(texture, SDL_ScaleModeNearest);
    }
    return texture;
}

typedef struct {
    const char *start, *end;
    int columns;
} Line;

/* Takes one line of at most `limit` columns, broken at a space if there is one. */
static Line take_line(const char **text, int limit)
{
    Line line = {*text, *text, 0};
    Line to_space = {0};
    while (*line.end != '\0' && *line.end != '\n') {
        if (*line.end == ' ') {
            to_space = line;
        }
        if (line.columns == limit && *line.end != OVERLAY_HIGHLIGHT[0]) {
            line = to_space.columns > 0 ? to_space : line;
            break;
        }
        line.columns += take_character(&line.end) != (uint32_t)OVERLAY_HIGHLIGHT[0];
    }
    *text = line.end + (*line.end == ' ' || *line.end == '\n');
    return line;
}

static void draw_line(Overlay *overlay, Line line, SDL_Rect cell, bool *is_highlighted)
{
    for (const char *text = line.start; text < line.end;) {
        uint32_t code = take_character(&text);
        if (code == (uint32_t)OVERLAY_HIGHLIGHT[0]) {
            *is_highlighted = !*is_highlighted;
            continue;
        }
        SDL_Color colour = *is_highlighted ? highlighted : plain;
        SDL_Rect glyph = {(code < GLYPHS ? (int)code : '?') * FONT_SIZE, 0, FONT_SIZE, FONT_SIZE};
        SDL_SetTextureColorMod(overlay->glyphs, colour.r, colour.g, colour.b);
        SDL_RenderCopy(overlay->renderer, overlay->glyphs, &glyph, &cell);
        cell.x += cell.w;
    }
}

/* The size of the panel, in the font's pixels. */
static SDL_Point measure(const char *text, int limit)
{
    int columns = 0;
    int rows = 0;
    for (; *text; rows++) {
        Line line = take_line(&text, limit);
        columns = MAX(columns, line.columns);
    }
    return (SDL_Point){columns * FONT_SIZE + 2 * PADDING,
                       (rows - 1) * LINE_HEIGHT + FONT_SIZE + 2 * PADDING};
}

static SDL_Rect place_panel(Place place, SDL_Point size, SDL_Point window, int scale)
{
    SDL_Rect panel = {.w = size.x * scale, .h = size.y * scale};
    panel.x = (window.x - panel.w) / 2;
    panel.y = (window.y - panel.h) / 2;
    if (place == PLACE_SKY) {
        panel.y = MIN(panel.y, window.y * 3 / 11);
    } else if (place == PLACE_BOTTOM) {
        panel = (SDL_Rect){0, window.y - panel.h, window.x, panel.h};
    } else if (place == PLACE_TOP_RIGHT) {
        panel.x = window.x - panel.w - PADDING * scale;
        panel.y = window.y / 12; /* below the game's score bar */
    }
    panel.y = MAX(panel.y, 0);
    return panel;
}

/* Panels in the centre are tables, which are better small than wrapped. */
static int choose_scale(Place place, const char *text, SDL_Point window)
{
    int scale = MIN(window.x / PAGE_WIDTH, window.y / PAGE_HEIGHT);
    if (place == PLACE_CENTRE) {
        scale = MIN(scale, window.x / measure(text, WIDEST_TABLE).x);
    }
    return MAX(scale, 1);
}

SDL_Rect overlay_draw(Overlay *overlay, Place place, const char *text)
{
    SDL_Point window;
    if (!*text || SDL_GetRendererOutputSize(overlay->renderer, &window.x, &window.y) != 0) {
        return (SDL_Rect){0};
    }
    if (!overlay->glyphs) {
        overlay->glyphs = draw_glyphs(overlay->renderer);
    }
    int scale = choose_scale(place, text, window);
    int limit = MAX(1, (window.x / scale - 2 * PADDING) / FONT_SIZE);
    SDL_Rect panel = place_panel(place, measure(text, limit), window, scale);

    SDL_SetRenderDrawBlendMode(overlay->renderer, SDL_BLENDMODE_BLEND);
    SDL_SetRenderDrawColor(overlay->renderer, background.r, background.g, background.b,
                           background.a);
    SDL_RenderFillRect(overlay->renderer, &panel);
    SDL_SetRenderDrawBlendMode(overlay->renderer, SDL_BLENDMODE_NONE);

    SDL_Rect cell = {panel.x + PADDING * scale, panel.y + PADDING * scale, FONT_SIZE * scale,
                     FONT_SIZE * scale};
    for (bool is_highlighted = false; *text; cell.y += LINE_HEIGHT * scale) {
        draw_line(overlay, take_line(&text, limit), cell, &is_highlighted);
    }
    return (SDL_Rect){panel.x, cell.y - (LINE_HEIGHT + 1) * scale, panel.w, LINE_HEIGHT * scale};
}

void overlay_release(Overlay *overlay)
{
    if (overlay->glyphs) {
        SDL_DestroyTexture(overlay->glyphs);
        overlay->glyphs = NULL;
    }
}
