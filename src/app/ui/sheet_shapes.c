#include "app/ui/sheet_shapes.h"

#include <math.h>
#include <string.h>

#include "base/font_strokes.h"

/* Each line of a corner ends in part of a pixel, which smooths it. */
void ui_rounded(Ui *ui, SDL_Rect area, int radius, Colour colour)
{
    radius = MIN(radius, MIN(area.w, area.h) / 2);
    ui_fill(ui, inset(area, 0, radius), colour);
    for (int y = 0; ui->draws && y < radius; y++) {
        double above = radius - y - 0.5, gap = radius - sqrt(radius * radius - above * above);
        int whole = (int)ceil(gap);
        const int rows[] = {area.y + y, area.y + area.h - 1 - y};
        for (size_t i = 0; i < COUNT_OF(rows); i++) {
            uint8_t part = (uint8_t)(254 * (whole - gap));
            ui_fill(ui, (SDL_Rect){area.x + whole, rows[i], area.w - 2 * whole, 1}, colour);
            ui_tint(ui, (SDL_Rect){area.x + whole - 1, rows[i], 1, 1}, colour, part);
            ui_tint(ui, (SDL_Rect){area.x + area.w - whole, rows[i], 1, 1}, colour, part);
        }
    }
}

void ui_panel(Ui *ui, SDL_Rect area)
{
    int radius = ui->row * 2 / 5;
    ui_rounded(ui, area, radius, COLOUR_BUTTON);
    ui_rounded(ui, inset(area, ui->line, ui->line), radius - ui->line, COLOUR_GAP);
}

static Colour mix(Colour from, Colour to, unsigned part)
{
    Colour mixed = 0;
    for (unsigned shift = 0; shift < 24; shift += 8) {
        unsigned sum = (from >> shift & 0xFF) * (255 - part) + (to >> shift & 0xFF) * part;
        mixed |= sum / 255 << shift;
    }
    return mixed;
}

static void paint_headline(uint32_t *pixels, const char *text, size_t size)
{
    LOCAL_BUFFER scratch = {0};
    uint8_t *ink = buffer_extend(&scratch, size * size);
    for (size_t letter = 0, count = strlen(text); ink && letter < count; letter++) {
        font_draw_strokes((uint8_t)text[letter], (int)size, (int)size, ink);
        for (size_t y = 0; y < size; y++) {
            Colour colour = mix(COLOUR_YELLOW, COLOUR_ORANGE, (unsigned)(255 * y / size));
            for (size_t x = 0; x < size; x++) {
                pixels[(y * count + letter) * size + x] =
                    mix(COLOUR_GAP, colour, ink[y * size + x]);
            }
        }
    }
}

void ui_headline(Ui *ui, SDL_Rect area, const char *text, Buffer *cache)
{
    int count = (int)strlen(text), size = MIN(area.h, area.w / count);
    size_t bytes = (size_t)count * (size_t)size * (size_t)size * sizeof(uint32_t);
    if (!ui->draws || size <= 0) {
        return;
    }
    if (cache->size != bytes) {
        buffer_truncate(cache, 0);
        uint32_t *pixels = buffer_extend(cache, bytes);
        if (!pixels) {
            return;
        }
        paint_headline(pixels, text, (size_t)size);
    }
    ui_picture(ui, (SDL_Rect){area.x, area.y + area.h - size, count * size, size},
               (const uint32_t *)cache->bytes, count * size, size);
}
