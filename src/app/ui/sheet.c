#include "app/ui/sheet.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "app/ui/sheet_shapes.h"
#include "host/page.h"

enum {
    MOST_COLUMNS = 62,
    SMALLEST_FONT = 10,
    COMFORTABLE_FONT = 16, /* in points */
    HINT_ROWS = 2,
    MOST_MESSAGE_ROWS = 6,
    PAGE_ROWS = 8,
};

static bool has_touch_screen(void)
{
    for (int i = 0; i < SDL_GetNumTouchDevices(); i++) {
        SDL_TouchID device = SDL_GetTouchDevice(i);
        if (device != SDL_MOUSE_TOUCHID &&
            SDL_GetTouchDeviceType(device) == SDL_TOUCH_DEVICE_DIRECT) {
            return true;
        }
    }
    return page_has_touch();
}

/* SDL may learn of a touch screen only when it is touched. Rows that grew then would move from
 * under the finger, so their height is settled here. */
void sheet_restart(Sheet *sheet)
{
    sheet->has_touch = has_touch_screen();
    sheet->place = (SheetPlace){0};
    sheet->ui.dragged = NULL;
}

void sheet_close(Sheet *sheet)
{
    glyphs_free(&sheet->ui.glyphs);
}

/* ---- Sizes ---- */

/* Comfortable, unless the window is too small for that, or large enough to be seen from afar. */
static int font_size(const Canvas *canvas, SDL_Rect window)
{
    int comfortable = canvas_to_pixels(canvas, (SDL_Point){COMFORTABLE_FONT, 0}).x;
    int size = MAX(MIN(window.w, window.h) / 38, MIN(window.h / 23, comfortable));
    return MAX(SMALLEST_FONT, MIN(size, window.w / 29));
}

static int gap(const Ui *ui)
{
    return MAX(2, ui->row / 6);
}

/* A finger needs more room than a pointer. */
static int control_height(const Sheet *sheet)
{
    return sheet->ui.row * (sheet->has_touch ? 20 : 15) / 10;
}

int sheet_cell_width(const Sheet *sheet, int cells)
{
    return (sheet->body.w - (cells - 1) * gap(&sheet->ui)) / cells;
}

static const char *footer_text(const Sheet *sheet)
{
    return sheet->message && *sheet->message ? sheet->message : sheet->hint;
}

static int text_columns(const Sheet *sheet)
{
    return (sheet->body.w - 2 * sheet->ui.pad) / sheet->ui.column;
}

/* The body must have its width. */
static int footer_height(const Sheet *sheet)
{
    int rows = sheet->message ? wrapped_rows(sheet->message, text_columns(sheet)) : 0;
    return clamp(rows, HINT_ROWS, MOST_MESSAGE_ROWS) * sheet->ui.row + gap(&sheet->ui);
}

static void lay_out_docked(Sheet *sheet)
{
    const Ui *ui = &sheet->ui;
    SDL_Rect window = sheet->beside = sheet->window;
    bool is_wide = window.w > window.h, is_low = window.h < 26 * ui->row;
    int edge = window.w > 60 * ui->column ? 2 * ui->pad : ui->pad;
    int width = MIN(window.w / 2, (is_low ? 46 : 31) * ui->column + 2 * edge);
    sheet->body.w = MIN((is_wide ? width : window.w) - 2 * edge, MOST_COLUMNS * ui->column);
    int footer = footer_height(sheet), height = sheet->content_height + footer;
    sheet->panel = is_wide ? cut_left(&sheet->beside, width)
                           : cut_bottom(&sheet->beside, MIN(height + edge, window.h * 2 / 3));
    sheet->body = inset(sheet->panel, (sheet->panel.w - sheet->body.w) / 2,
                        MAX(0, sheet->panel.h - height) / 2);
    sheet->header = (SDL_Rect){0};
    sheet->footer = cut_bottom(&sheet->body, footer);
}

static void lay_out(Sheet *sheet)
{
    if (sheet->is_docked) {
        lay_out_docked(sheet);
        return;
    }
    SDL_Rect window = sheet->window;
    const Ui *ui = &sheet->ui;
    int margin = window.h > 22 * ui->row ? ui->row / 2 : 0, edge = ui->pad;
    int width = MIN(window.w, MOST_COLUMNS * ui->column + 2 * edge);
    sheet->body.w = width - 2 * edge;
    int header = control_height(sheet) + gap(ui), footer = footer_height(sheet);
    int height = window.h - 2 * margin;
    if (!sheet->fills_window) {
        height = MIN(height, header + sheet->content_height + footer + edge);
    }
    sheet->panel = (SDL_Rect){(window.w - width) / 2, window.h - margin - height, width, height};
    sheet->body = inset(sheet->panel, edge, edge / 2);
    sheet->header = cut_top(&sheet->body, header);
    sheet->header.h -= gap(ui);
    sheet->footer = cut_bottom(&sheet->body, footer);
}

/* ---- Rows and cells ---- */

/* The first text has the room that it needs, and the second what is left, at the right. */
static void write_apart(Ui *ui, SDL_Rect area, Colour colour, const char *text, Colour dim,
                        const char *aside)
{
    cut_right(&area, ui->pad);
    Pen pen = ui_pen(ui, area);
    pen_write(&pen, colour, text, strlen(text));
    pen_skip(&pen, 2);
    pen.x = MAX(pen.x, pen.right - count_characters(aside, strlen(aside)) * ui->column);
    pen_write(&pen, dim, aside, strlen(aside));
}

static void draw_arrow(Ui *ui, Shape shape, SDL_Rect area, Colour colour)
{
    SDL_Rect arrow = square_at(centre_of(area), ui->row / 4);
    ui_shape(ui, shape, inset(arrow, arrow.w / 8, 0), colour);
}

static void write_title(Sheet *sheet, SDL_Rect area, const char *title, const char *aside)
{
    write_apart(&sheet->ui, area, COLOUR_YELLOW, title, COLOUR_DIM, aside);
    ui_section(&sheet->ui, "sheet", sheet->body);
}

void sheet_title(Sheet *sheet, const char *title, const char *aside)
{
    ui_section(&sheet->ui, "title", sheet->header);
    write_title(sheet, sheet->header, title, aside);
}

void sheet_subtitle(Sheet *sheet, const char *title, const char *aside)
{
    Ui *ui = &sheet->ui;
    SDL_Rect area = sheet->header, back = cut_left(&area, area.h * 3 / 2);
    ui_section(ui, "title", sheet->header);
    ui_rounded(ui, back, button_radius(ui), ui_hovers(ui, back) ? COLOUR_FOCUS : COLOUR_BAR);
    draw_arrow(ui, SHAPE_LEFT, back, COLOUR_TEXT);
    if (ui_clicked(ui, back)) {
        ui->event = (UiEvent){.kind = UI_KEY, .key = SDLK_ESCAPE};
    }
    write_title(sheet, area, title, aside);
}

void sheet_fill_window(Sheet *sheet)
{
    sheet->fills_window = true;
}

SDL_Rect sheet_strip(Sheet *sheet, int height)
{
    int top = sheet->body.y - sheet->place.scroll + sheet->content_height;
    sheet->content_height += height + gap(&sheet->ui);
    return (SDL_Rect){sheet->body.x, top, sheet->body.w, height};
}

void sheet_text(Sheet *sheet, Colour colour, const char *text)
{
    Ui *ui = &sheet->ui;
    int columns = text_columns(sheet);
    SDL_Rect area = sheet_strip(sheet, wrapped_rows(text, columns) * ui->row + gap(ui));
    ui_paragraph(ui, area, colour, text);
}

void sheet_definition(Sheet *sheet, const char *term, int columns, const char *text)
{
    Ui *ui = &sheet->ui;
    bool is_narrow = text_columns(sheet) < 2 * columns;
    int indent = is_narrow ? 2 : columns, room = text_columns(sheet) - indent;
    SDL_Rect area = sheet_strip(sheet, (wrapped_rows(text, room) + is_narrow) * ui->row - gap(ui));
    area.h += gap(ui);
    ui_paragraph(ui, area, COLOUR_TEXT, term);
    cut_top(&area, is_narrow ? ui->row : 0);
    cut_left(&area, indent * ui->column);
    ui_paragraph(ui, area, COLOUR_YELLOW, text);
}

void sheet_hint(Sheet *sheet, const char *hint)
{
    snprintf(sheet->hint, sizeof sheet->hint, "%s", hint);
}

void sheet_tall_row(Sheet *sheet, int cells, int height)
{
    if (sheet->row_count++ == sheet->place.row) {
        sheet->focus_top = sheet->place.row == 0 ? 0 : sheet->content_height;
        sheet->focus_bottom = sheet->content_height + height;
    }
    sheet->rest_of_row = sheet_strip(sheet, height);
    sheet->cells_in_row = cells;
    sheet->cell_count = 0;
}

void sheet_row(Sheet *sheet, int cells)
{
    sheet_tall_row(sheet, cells, control_height(sheet));
}

/* Takes the next cell's area and settles the focus, but leaves the event alone. */
static Cell place_cell(Sheet *sheet, const char *hint)
{
    Ui *ui = &sheet->ui;
    SheetPlace *place = &sheet->place;
    int row = sheet->row_count - 1, column = sheet->cell_count++;
    int width = sheet->cell_count == sheet->cells_in_row
                    ? sheet->rest_of_row.w
                    : sheet_cell_width(sheet, sheet->cells_in_row);
    Cell cell = {.area = cut_left(&sheet->rest_of_row, width)};
    cut_left(&sheet->rest_of_row, gap(ui));
    if ((ui->event.kind == UI_MOVE || ui->event.kind == UI_PRESS) && ui_hovers(ui, cell.area)) {
        *place = (SheetPlace){row, column, place->scroll, .is_scrolled_by_hand = true};
    }
    if (row == place->row) {
        sheet->focus_cells = sheet->cell_count;
        cell.has_focus = column == MIN(place->column, sheet->cells_in_row - 1);
    }
    if (cell.has_focus) {
        sheet_hint(sheet, hint);
    }
    ui_rounded(ui, cell.area, button_radius(ui), cell.has_focus ? COLOUR_FOCUS : COLOUR_BAR);
    return cell;
}

static bool is_chosen(Ui *ui, Cell cell)
{
    return ui_clicked(ui, cell.area) || (cell.has_focus && ui_key(ui, SDLK_RETURN));
}

Cell sheet_cell(Sheet *sheet, const char *hint)
{
    Cell cell = place_cell(sheet, hint);
    cell.is_chosen = is_chosen(&sheet->ui, cell);
    return cell;
}

static Colour ink_of(Cell cell)
{
    return cell.has_focus ? COLOUR_WHITE : COLOUR_TEXT;
}

bool sheet_button(Sheet *sheet, const char *label, const char *hint)
{
    Cell cell = sheet_cell(sheet, hint);
    ui_centred(&sheet->ui, cell.area, ink_of(cell), label);
    return cell.is_chosen;
}

bool sheet_option(Sheet *sheet, const char *label, bool is_on, const char *hint)
{
    Ui *ui = &sheet->ui;
    Cell cell = sheet_cell(sheet, hint);
    SDL_Rect area = cell.area;
    cut_left(&area, (area.w - (count_characters(label, strlen(label)) + 2) * ui->column) / 2);
    SDL_Rect mark = square_at(centre_of(cut_left(&area, ui->column)), ui->row / 4);
    ui_shape(ui, SHAPE_DISC, mark, is_on ? COLOUR_YELLOW : COLOUR_DIM);
    ui_shape(ui, SHAPE_DISC, inset(mark, ui->line, ui->line), is_on ? COLOUR_YELLOW : COLOUR_GAP);
    Pen pen = ui_pen(ui, area);
    ui->transcript_end.y = -1;
    pen_write(&pen, is_on ? COLOUR_YELLOW : ink_of(cell), label, strlen(label));
    return cell.is_chosen;
}

bool sheet_main_button(Sheet *sheet, const char *label, const char *hint)
{
    Ui *ui = &sheet->ui;
    sheet_tall_row(sheet, 1, MAX(control_height(sheet), ui->row * 2));
    Cell cell = sheet_cell(sheet, hint);
    int ring = 2 * ui->line;
    ui_rounded(ui, cell.area, button_radius(ui), cell.has_focus ? COLOUR_WHITE : COLOUR_YELLOW);
    ui_rounded(ui, inset(cell.area, ring, ring), MAX(0, button_radius(ui) - ring), COLOUR_YELLOW);
    ui_centred(ui, cell.area, COLOUR_GAP, label);
    return cell.is_chosen;
}

Cell sheet_item(Sheet *sheet, const char *label, const char *detail, const char *hint)
{
    sheet_row(sheet, 1);
    Cell cell = sheet_cell(sheet, hint);
    if (SDL_HasIntersection(&cell.area, &sheet->body)) {
        write_apart(&sheet->ui, cell.area, ink_of(cell), label,
                    cell.has_focus ? COLOUR_TEXT : COLOUR_DIM, detail);
    }
    return cell;
}

Step sheet_stepper(Sheet *sheet, const char *label, const char *value, bool has_less, bool has_more,
                   const char *hint)
{
    enum { VALUE_COLUMNS = 11 };
    Ui *ui = &sheet->ui;
    sheet_row(sheet, 1);
    Cell cell = place_cell(sheet, hint);
    SDL_Rect area = cell.area, more = cut_right(&area, area.h * 3 / 2);
    SDL_Rect middle = cut_right(&area, VALUE_COLUMNS * ui->column), less = cut_right(&area, more.w);
    write_apart(ui, area, ink_of(cell), label, COLOUR_DIM, "");
    ui_centred(ui, middle, ink_of(cell), value);
    draw_arrow(ui, SHAPE_LEFT, less, has_less ? ink_of(cell) : COLOUR_BUTTON_HOVER);
    draw_arrow(ui, SHAPE_RIGHT, more, has_more ? ink_of(cell) : COLOUR_BUTTON_HOVER);
    if (ui_clicked(ui, less) || (cell.has_focus && ui_key(ui, SDLK_LEFT))) {
        return has_less ? STEP_DOWN : STEP_NONE;
    }
    if (ui_clicked(ui, more) || (cell.has_focus && ui_key(ui, SDLK_RIGHT))) {
        return has_more ? STEP_UP : STEP_NONE;
    }
    return is_chosen(ui, cell) ? STEP_ROUND : STEP_NONE;
}

/* ---- Passes ---- */

static void run_pass(Sheet *sheet, const UiEvent *event, SheetPage *page, void *context)
{
    Ui *ui = &sheet->ui;
    ui_begin(ui, sheet->window, event);
    ui->has_keys = true;
    lay_out(sheet);
    if (sheet->is_docked) {
        ui_fill(ui, sheet->panel, COLOUR_GAP);
    } else {
        ui_panel(ui, sheet->panel);
    }
    ui_section(ui, "sheet", sheet->body);
    sheet->content_height = sheet->row_count = 0;
    sheet->fills_window = false;
    sheet->hint[0] = '\0';
    page(sheet, context);
}

/* Finds the page's height, and brings the focus into sight. */
bool sheet_measure(Sheet *sheet, const Canvas *canvas, SheetPage *page, void *context)
{
    Ui *ui = &sheet->ui;
    SheetPlace *place = &sheet->place;
    ui->renderer = canvas->renderer;
    SDL_GetRendererOutputSize(ui->renderer, &sheet->window.w, &sheet->window.h);
    if (!glyphs_load(&ui->glyphs, ui->renderer, font_size(canvas, sheet->window))) {
        return false;
    }
    Buffer *transcript = ui->transcript;
    ui->transcript = NULL;
    run_pass(sheet, &(UiEvent){0}, page, context);
    if (place->row >= sheet->row_count && sheet->row_count > 0) {
        place->row = sheet->row_count - 1;
        run_pass(sheet, &(UiEvent){0}, page, context);
    }
    ui->transcript = transcript;
    lay_out(sheet);
    if (!place->is_scrolled_by_hand && sheet->row_count > 0) {
        int glimpse = ui->row; /* of the next row, to show that there is one */
        place->scroll = MIN(MAX(place->scroll, sheet->focus_bottom + glimpse - sheet->body.h),
                            sheet->focus_top - glimpse);
        place->scroll = MAX(place->scroll, sheet->focus_bottom - sheet->body.h);
    }
    place->scroll = clamp(place->scroll, 0, sheet->content_height - sheet->body.h);
    return true;
}

/* In the panel's right margin. */
static void scroll_bar(Sheet *sheet)
{
    Ui *ui = &sheet->ui;
    SDL_Rect body = sheet->body, track = {body.x + body.w, body.y, ui->pad, body.h};
    int hidden = sheet->content_height - body.h;
    if (hidden <= 0 || body.h <= ui->row) {
        return;
    }
    int length = MAX(ui->row, (int)((int64_t)body.h * body.h / sheet->content_height));
    int travel = MAX(1, body.h - length);
    if (ui_drag(ui, sheet, track) != DRAG_NONE) {
        int along = clamp(ui->mouse.y - track.y - length / 2, 0, travel);
        sheet->place.scroll = (int)((int64_t)along * hidden / travel);
        sheet->place.is_scrolled_by_hand = true;
    }
    track.y += (int)((int64_t)sheet->place.scroll * travel / hidden);
    track.h = length;
    ui_fill(ui, inset(track, track.w / 4, 0), ui->dragged ? COLOUR_TEXT : COLOUR_FAINT);
}

void sheet_draw(Sheet *sheet, const Canvas *canvas, SheetPage *page, void *context)
{
    Ui *ui = &sheet->ui;
    if (sheet_measure(sheet, canvas, page, context)) {
        run_pass(sheet, NULL, page, context);
        ui_section(ui, "footer", sheet->panel);
        scroll_bar(sheet);
        SDL_Rect footer = sheet->footer;
        cut_top(&footer, gap(ui));
        const char *text = footer_text(sheet);
        ui_paragraph(ui, footer, text == sheet->hint ? COLOUR_DIM : COLOUR_YELLOW, text);
        ui_end(ui);
    }
}

/* Up and down go round from end to end. Left, right and the page keys stop there. */
static void move_focus(Sheet *sheet)
{
    Ui *ui = &sheet->ui;
    SheetPlace *place = &sheet->place;
    int rows = sheet->row_count > 0 ? sheet->row_count : sheet->content_height / ui->row;
    SDL_Point move = ui_arrows(ui, PAGE_ROWS);
    move.y += rows * 2 * (ui_key(ui, SDLK_END) - ui_key(ui, SDLK_HOME));
    if (sheet->row_count == 0) {
        place->scroll += move.y * ui->row;
        return;
    }
    if (move.x != 0) {
        int last = sheet->focus_cells - 1;
        place->column = clamp(MIN(place->column, last) + move.x, 0, last);
    }
    place->row = abs(move.y) == 1 ? (place->row + move.y + rows) % rows
                                  : clamp(place->row + move.y, 0, rows - 1);
    place->is_scrolled_by_hand &= move.x == 0 && move.y == 0;
}

SheetNews sheet_handle(Sheet *sheet, const Canvas *canvas, const UiEvent *event, SheetPage *page,
                       void *context)
{
    Ui *ui = &sheet->ui;
    UiEvent offer = *event;
    ui->mouse = ui_event_points(event) ? event->position : ui->mouse;
    if ((offer.kind == UI_PRESS && offer.starts_drag) ||
        (offer.is_repeat && (offer.key == SDLK_RETURN || offer.key == SDLK_ESCAPE)) ||
        !sheet_measure(sheet, canvas, page, context)) {
        return SHEET_IGNORED;
    }
    SheetPlace before = sheet->place;
    run_pass(sheet, &offer, page, context);
    ui_section(ui, "window", sheet->window);
    scroll_bar(sheet);
    move_focus(sheet);
    if (ui->event.kind == UI_WHEEL) {
        sheet->place.scroll += offer.rows * ui->row + offer.dragged_pixels;
        sheet->place.is_scrolled_by_hand = true;
    }
    if (offer.kind == UI_RELEASE) {
        ui->dragged = NULL;
    }
    if (ui_key(ui, SDLK_ESCAPE) || ui_right_clicked(ui, sheet->panel)) {
        return SHEET_BACK;
    }
    if (ui->event.kind == UI_PRESS && !SDL_PointInRect(&ui->mouse, &sheet->panel)) {
        return SHEET_CLICKED_OFF;
    }
    bool is_as_it_was = before.row == sheet->place.row && before.column == sheet->place.column &&
                        before.scroll == sheet->place.scroll;
    return offer.kind == UI_MOVE && is_as_it_was && !ui_hovers(ui, sheet->header) ? SHEET_IGNORED
                                                                                  : SHEET_CHANGED;
}
