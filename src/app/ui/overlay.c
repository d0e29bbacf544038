#include "app/ui/overlay.h"

#include <string.h>

#include "app/ui/sheet_shapes.h"

enum { PAGE_COLUMNS = 46, PAGE_ROWS = 30, SMALLEST_SIZE = 10 };

/* The next line of `text`, which is moved past it. Returns its width in columns. */
static int take_line(const char **text, int limit, size_t *length)
{
    const char *line = *text;
    int marks = 0;
    for (const char *next = line; *next && *next != '\n'; next++) {
        marks += *next == OVERLAY_HIGHLIGHT[0];
    }
    *text = wrap_line(line, limit + marks, length);
    return count_characters(line, *length) - marks;
}

static SDL_Point measure(const char *text, int limit)
{
    SDL_Point cells = {0, 0};
    for (size_t length; *text; cells.y++) {
        int columns = take_line(&text, limit, &length);
        cells.x = MAX(cells.x, columns);
    }
    return cells;
}

static SDL_Rect place_panel(Place place, SDL_Rect panel, SDL_Rect window)
{
    panel.x = (window.w - panel.w) / 2;
    if (place == PLACE_SKY) {
        panel.y = clamp((window.h - panel.h) / 2, 0, window.h / 8);
    } else if (place == PLACE_BOTTOM) {
        panel.y = MAX(0, window.h - panel.h - window.h / 60);
    } else if (place == PLACE_TOP_RIGHT) {
        panel.x = window.w - panel.w - window.w / 80;
        panel.y = window.h / 12; /* below the game's score bar */
    }
    return panel;
}

bool overlay_begin(Ui *ui, SDL_Rect *window)
{
    *window = (SDL_Rect){0};
    SDL_GetRendererOutputSize(ui->renderer, &window->w, &window->h);
    /* The text is as large as lets a page fit. A cell is about 0.6 by 1.25 of its size. */
    int size = MIN(window->w * 5 / (3 * PAGE_COLUMNS), window->h * 4 / (5 * PAGE_ROWS));
    if (!glyphs_load(&ui->glyphs, ui->renderer, MAX(size, SMALLEST_SIZE))) {
        return false;
    }
    ui_begin(ui, *window, NULL);
    return true;
}

void overlay_draw(Ui *ui, Place place, const char *text)
{
    SDL_Rect window;
    if (!*text || !overlay_begin(ui, &window)) {
        return;
    }
    int limit = MAX(1, (window.w - 2 * ui->pad) / ui->column);
    SDL_Point cells = measure(text, limit);
    SDL_Rect panel = {.w = cells.x * ui->column + 2 * ui->pad,
                      .h = cells.y * ui->row + 2 * ui->pad};
    panel = place_panel(place, panel, window);
    ui_panel(ui, panel);
    cut_top(&panel, ui->pad);
    for (bool is_highlighted = false; *text;) {
        const char *line = text;
        size_t length = 0;
        take_line(&text, limit, &length);
        Pen pen = ui_pen(ui, cut_top(&panel, ui->row));
        for (size_t done = 0, part; done < length; done += part + 1) {
            part = MIN(length - done, strcspn(line + done, OVERLAY_HIGHLIGHT));
            pen_write(&pen, is_highlighted ? COLOUR_YELLOW : COLOUR_WHITE, line + done, part);
            is_highlighted ^= done + part < length;
        }
    }
    ui_end(ui);
}
