/* Shapes, text and input: what the widgets are made of. */
#include "app/ui/ui.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

#include "base/safe_text.h"

enum { ELLIPSIS = 0x2026, COLOUR_MARKED = 0x2F62A8 };

void ui_begin(Ui *ui, SDL_Rect window, const UiEvent *event)
{
    ui->column = ui->glyphs.width;
    ui->row = ui->glyphs.height;
    ui->line = MAX(1, (ui->row + 2) / 14);
    ui->pad = ui->column * 2 / 3;
    ui->draws = !event;
    ui->event = event ? *event : (UiEvent){0};
    ui->swiped = ui->event.starts_drag ? NULL : ui->swiped;
    ui->is_covered = ui->has_keys = false;
    ui->cursor = SDL_SYSTEM_CURSOR_ARROW;
    ui->hint[0] = '\0';
    ui_section(ui, "window", window);
}

void ui_end(Ui *ui)
{
    SDL_RenderSetClipRect(ui->renderer, NULL);
    SDL_SetRenderDrawBlendMode(ui->renderer, SDL_BLENDMODE_NONE);
}

void ui_section(Ui *ui, const char *name, SDL_Rect area)
{
    ui->section = name;
    ui->transcript_end.y = -1;
    ui->clip = area;
    if (ui->transcript) {
        buffer_printf(ui->transcript, "@%s %d %d %d %d\n", name, area.x, area.y, area.w, area.h);
    }
    if (ui->draws) {
        SDL_RenderSetClipRect(ui->renderer, &area);
    }
}

/* ---- Rectangles ---- */

SDL_Rect cut_top(SDL_Rect *area, int height)
{
    SDL_Rect strip = {area->x, area->y, area->w, clamp(height, 0, area->h)};
    area->y += strip.h;
    area->h -= strip.h;
    return strip;
}

SDL_Rect cut_bottom(SDL_Rect *area, int height)
{
    height = clamp(height, 0, area->h);
    area->h -= height;
    return (SDL_Rect){area->x, area->y + area->h, area->w, height};
}

SDL_Rect cut_left(SDL_Rect *area, int width)
{
    SDL_Rect strip = {area->x, area->y, clamp(width, 0, area->w), area->h};
    area->x += strip.w;
    area->w -= strip.w;
    return strip;
}

SDL_Rect cut_right(SDL_Rect *area, int width)
{
    width = clamp(width, 0, area->w);
    area->w -= width;
    return (SDL_Rect){area->x + area->w, area->y, width, area->h};
}

SDL_Rect inset(SDL_Rect area, int x, int y)
{
    return (SDL_Rect){area.x + x, area.y + y, MAX(0, area.w - 2 * x), MAX(0, area.h - 2 * y)};
}

SDL_Rect square_at(SDL_Point centre, int radius)
{
    return (SDL_Rect){centre.x - radius, centre.y - radius, 2 * radius + 1, 2 * radius + 1};
}

SDL_Point centre_of(SDL_Rect area)
{
    return (SDL_Point){area.x + area.w / 2, area.y + area.h / 2};
}

/* ---- Shapes ---- */

void ui_tint(Ui *ui, SDL_Rect area, Colour colour, uint8_t opacity)
{
    if (ui->draws && SDL_HasIntersection(&area, &ui->clip)) {
        SDL_SetRenderDrawBlendMode(ui->renderer, opacity == SDL_ALPHA_OPAQUE ? SDL_BLENDMODE_NONE
                                                                             : SDL_BLENDMODE_BLEND);
        SDL_SetRenderDrawColor(ui->renderer, (uint8_t)(colour >> 16), (uint8_t)(colour >> 8),
                               (uint8_t)colour, opacity);
        SDL_RenderFillRect(ui->renderer, &area);
    }
}

void ui_fill(Ui *ui, SDL_Rect area, Colour colour)
{
    ui_tint(ui, area, colour, SDL_ALPHA_OPAQUE);
}

void ui_outline(Ui *ui, SDL_Rect area, int thickness, Colour colour)
{
    ui_fill(ui, cut_top(&area, thickness), colour);
    ui_fill(ui, cut_bottom(&area, thickness), colour);
    ui_fill(ui, cut_left(&area, thickness), colour);
    ui_fill(ui, cut_right(&area, thickness), colour);
}

/* How much of its box a shape fills, at a height that runs from -1 at the top to 1. */
static double shape_width(Shape shape, double height)
{
    switch (shape) {
    case SHAPE_DISC: return sqrt(1 - height * height);
    case SHAPE_UP: return (height + 1) / 2;
    case SHAPE_DOWN: return (1 - height) / 2;
    default: return 1 - fabs(height);
    }
}

/* Each scan line ends in part of a pixel, which smooths the edge. */
void ui_shape(Ui *ui, Shape shape, SDL_Rect area, Colour colour)
{
    for (int y = 0; ui->draws && y < area.h; y++) {
        double width = area.w * shape_width(shape, (2.0 * y + 1) / area.h - 1);
        double left = (area.w - width) * (shape == SHAPE_RIGHT ? 0 : shape == SHAPE_LEFT ? 1 : 0.5);
        double right = left + width;
        int first = (int)ceil(left), last = (int)right;
        ui_fill(ui, (SDL_Rect){area.x + first, area.y + y, last - first, 1}, colour);
        ui_tint(ui, (SDL_Rect){area.x + first - 1, area.y + y, 1, 1}, colour,
                (uint8_t)(254 * (first - left)));
        ui_tint(ui, (SDL_Rect){area.x + last, area.y + y, 1, 1}, colour,
                (uint8_t)(254 * (right - last)));
    }
}

/* The average of the pixels that a smaller picture's one stands for. */
static uint32_t average(const uint32_t *pixels, int width, SDL_Rect box)
{
    uint32_t sums[3] = {0}, count = (uint32_t)(box.w * box.h);
    for (int y = box.y; y < box.y + box.h; y++) {
        for (int x = box.x; x < box.x + box.w; x++) {
            for (unsigned part = 0; part < 3; part++) {
                sums[part] += pixels[y * width + x] >> 8 * part & 0xFF;
            }
        }
    }
    return sums[0] / count | sums[1] / count << 8 | sums[2] / count << 16;
}

/* A renderer would shrink it by leaving pixels out, and with them most particles. */
void ui_picture(Ui *ui, SDL_Rect area, const uint32_t *pixels, int width, int height)
{
    SDL_Point size = {MIN(area.w, width), MIN(area.h, height)};
    SDL_Surface *small =
        ui->draws && SDL_HasIntersection(&area, &ui->clip)
            ? SDL_CreateRGBSurfaceWithFormat(0, size.x, size.y, 32, SDL_PIXELFORMAT_RGB888)
            : NULL;
    for (int y = 0; small && y < size.y; y++) {
        uint32_t *row = (uint32_t *)small->pixels + y * (small->pitch / (int)sizeof *row);
        for (int x = 0; x < size.x; x++) {
            SDL_Rect box = {x * width / size.x, y * height / size.y, 0, 0};
            box.w = (x + 1) * width / size.x - box.x;
            box.h = (y + 1) * height / size.y - box.y;
            row[x] = average(pixels, width, box);
        }
    }
    SDL_Texture *texture = small ? SDL_CreateTextureFromSurface(ui->renderer, small) : NULL;
    if (texture) {
        SDL_RenderCopy(ui->renderer, texture, NULL, &area);
        SDL_DestroyTexture(texture);
    }
    SDL_FreeSurface(small);
}

/* ---- Text ---- */

static size_t next_character(const char *text, size_t length, uint32_t *character)
{
    return utf8_decode((const uint8_t *)text, length, character);
}

int count_characters(const char *text, size_t length)
{
    int columns = 0;
    uint32_t character;
    for (size_t done = 0; done < length; columns++) {
        done += next_character(text + done, length - done, &character);
    }
    return columns;
}

const char *wrap_line(const char *text, int columns, size_t *length)
{
    size_t end = strcspn(text, "\n"), done = 0, space = 0;
    uint32_t character;
    for (int column = 0; done < end && column < MAX(columns, 1); column++) {
        done += next_character(text + done, end - done, &character);
        space = text[done] == ' ' && character != ' ' ? done : space;
    }
    *length = done < end && space > 0 ? space : done;
    const char *rest = text + *length + strspn(text + *length, " ");
    return rest + (*rest == '\n');
}

int wrapped_rows(const char *text, int columns)
{
    int rows = 0;
    for (size_t length; *text; rows++) {
        text = wrap_line(text, columns, &length);
    }
    return rows;
}

Pen ui_pen(Ui *ui, SDL_Rect area)
{
    int left = area.x + ui->pad;
    return (Pen){ui, left, area.x + area.w, left, area.y + (area.h - ui->row) / 2};
}

int pen_room(const Pen *pen)
{
    return MAX(0, (pen->right - pen->x) / pen->ui->column);
}

SDL_Rect pen_skip(Pen *pen, int columns)
{
    SDL_Rect cells = {pen->x, pen->y, columns * pen->ui->column, pen->ui->row};
    pen->x += cells.w;
    return cells;
}

void pen_tab(Pen *pen, int column)
{
    pen->x = MAX(pen->x, pen->left + column * pen->ui->column);
}

/* Text that carries on along the same line of cells joins the transcript's last line. */
static void transcribe(Ui *ui, SDL_Rect cell, uint32_t code)
{
    Buffer *text = ui->transcript;
    int gap = cell.x - ui->transcript_end.x;
    if (cell.y == ui->transcript_end.y && gap >= 0 && gap % ui->column == 0) {
        buffer_truncate(text, text->size - (text->size > 0));
        buffer_printf(text, "%*s", gap / ui->column, "");
    } else {
        buffer_printf(text, "%s %d %d %d ", ui->section, cell.x, centre_of(cell).y, ui->column);
    }
    utf8_append(text, code == GLYPH_ELLIPSIS ? '~' : code);
    buffer_append_byte(text, '\n');
    ui->transcript_end = (SDL_Point){cell.x + cell.w, cell.y};
}

static void put_glyph(Ui *ui, SDL_Rect cell, uint32_t code, Colour colour)
{
    if (code == ' ' || !SDL_HasIntersection(&cell, &ui->clip)) {
        return;
    }
    if (ui->draws) {
        glyphs_draw(&ui->glyphs, ui->renderer, code, colour, cell);
    }
    if (ui->transcript) {
        transcribe(ui, cell, code);
    }
}

SDL_Rect pen_write(Pen *pen, Colour colour, const char *text, size_t length)
{
    Ui *ui = pen->ui;
    int start = pen->x;
    for (size_t done = 0; done < length && pen_room(pen) > 0;) {
        uint32_t character = 0;
        done += next_character(text + done, length - done, &character);
        bool is_cut = pen_room(pen) == 1 && done + strspn(text + done, " ") < length;
        SDL_Rect cell = pen_skip(pen, 1);
        if (selection_offer(&ui->selection, cell, is_cut ? ELLIPSIS : character)) {
            ui_fill(ui, cell, COLOUR_MARKED);
        }
        put_glyph(ui, cell, is_cut ? GLYPH_ELLIPSIS : glyphs_code(&ui->glyphs, character), colour);
    }
    return (SDL_Rect){start, pen->y, pen->x - start, ui->row};
}

SDL_Rect pen_print(Pen *pen, Colour colour, const char *format, ...)
{
    char text[512];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(text, sizeof text, format, arguments);
    va_end(arguments);
    return pen_write(pen, colour, text, strlen(text));
}

static void write_centred(Ui *ui, SDL_Rect area, Colour colour, const char *text, size_t length)
{
    Pen pen = ui_pen(ui, area);
    pen.x = area.x + MAX(0, area.w - count_characters(text, length) * ui->column) / 2;
    ui->transcript_end.y = -1;
    pen_write(&pen, colour, text, length);
}

void ui_centred(Ui *ui, SDL_Rect area, Colour colour, const char *text)
{
    write_centred(ui, area, colour, text, strlen(text));
}

void ui_notice(Ui *ui, SDL_Rect area, const char *text)
{
    int columns = MIN(area.w / ui->column - 2, 64);
    cut_top(&area, (area.h - wrapped_rows(text, columns) * ui->row) / 2);
    while (*text && area.h >= ui->row) {
        size_t length = 0;
        const char *rest = wrap_line(text, columns, &length);
        write_centred(ui, cut_top(&area, ui->row), COLOUR_DIM, text, length);
        text = rest;
    }
}

void ui_paragraph(Ui *ui, SDL_Rect area, Colour colour, const char *text)
{
    while (*text && area.h >= ui->row) {
        size_t length = 0;
        const char *rest = wrap_line(text, (area.w - 2 * ui->pad) / ui->column, &length);
        Pen pen = ui_pen(ui, cut_top(&area, ui->row));
        pen_write(&pen, colour, text, length);
        text = rest;
    }
}

/* ---- Input ---- */

bool ui_hovers(const Ui *ui, SDL_Rect area)
{
    return !ui->is_covered && !ui->dragged && SDL_PointInRect(&ui->mouse, &area) &&
           SDL_PointInRect(&ui->mouse, &ui->clip);
}

void ui_hint(Ui *ui, SDL_Rect area, const char *format, ...)
{
    if (ui_hovers(ui, area)) {
        va_list arguments;
        va_start(arguments, format);
        vsnprintf(ui->hint, sizeof ui->hint, format, arguments);
        va_end(arguments);
    }
}

static bool take(Ui *ui, UiEventKind kind, bool is_wanted)
{
    if (ui->event.kind != kind || !is_wanted) {
        return false;
    }
    ui->event.kind = UI_NONE;
    return true;
}

static bool is_pressed(Ui *ui, SDL_Rect area)
{
    return take(ui, UI_PRESS, ui->event.button == SDL_BUTTON_LEFT && ui_hovers(ui, area));
}

bool ui_clicked(Ui *ui, SDL_Rect area)
{
    return !ui->event.starts_drag && is_pressed(ui, area);
}

bool ui_double_clicked(Ui *ui, SDL_Rect area)
{
    return ui->event.clicks == 2 && ui_clicked(ui, area);
}

bool ui_right_clicked(Ui *ui, SDL_Rect area)
{
    return take(ui, UI_PRESS, ui->event.button == SDL_BUTTON_RIGHT && ui_hovers(ui, area));
}

bool ui_key(Ui *ui, SDL_Keycode key)
{
    return take(ui, UI_KEY, ui->has_keys && ui->event.key == key);
}

int ui_wheel(Ui *ui, SDL_Rect area)
{
    return take(ui, UI_WHEEL, ui_hovers(ui, area)) ? ui->event.rows : 0;
}

SDL_Point ui_arrows(Ui *ui, int page)
{
    SDL_Point move = {0, 0};
    move.x -= ui_key(ui, SDLK_LEFT);
    move.x += ui_key(ui, SDLK_RIGHT);
    move.y -= ui_key(ui, SDLK_UP);
    move.y += ui_key(ui, SDLK_DOWN);
    move.y -= ui_key(ui, SDLK_PAGEUP) * page;
    move.y += ui_key(ui, SDLK_PAGEDOWN) * page;
    return move;
}

void ui_selectable(Ui *ui, SDL_Rect area)
{
    if (ui->event.kind == UI_PRESS && ui->event.starts_drag && ui_hovers(ui, area)) {
        ui->selection = (Selection){area, .anchor = ui->mouse, .head = ui->mouse};
    }
}

Drag ui_drag(Ui *ui, const void *owner, SDL_Rect area)
{
    if (is_pressed(ui, area)) {
        if (ui->event.source == UI_FINGER && !ui->event.starts_drag) {
            return DRAG_DROPPED; /* a tap */
        }
        ui->dragged = owner;
    }
    if (ui->dragged != owner) {
        return DRAG_NONE;
    }
    return take(ui, UI_RELEASE, true) ? DRAG_DROPPED : DRAG_HELD;
}

int ui_swipe(Ui *ui, const void *owner, SDL_Rect area)
{
    if (ui->event.kind == UI_WHEEL && ui->event.starts_drag && ui_hovers(ui, area)) {
        ui->swiped = owner;
    }
    bool is_its = ui->event.source == UI_FINGER && ui->swiped == owner;
    return take(ui, UI_WHEEL, is_its) ? -ui->event.dragged_pixels : 0;
}
