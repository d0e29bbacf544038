/* A sheet: a panel of controls over the picture, for the mouse, keys, a controller and touch.
 *
 * One function describes it, as rows that are each cut into equal cells:
 *
 *     sheet_title(sheet, "Paused", "Lander");
 *     sheet_row(sheet, 2);
 *     if (sheet_button(sheet, "Resume", "Back to the game")) { ... }
 *     if (sheet_button(sheet, "Quit", "Closes the window")) { ... }
 *
 * It is called once to be measured, and again to be drawn or offered an event. The sheet stands at
 * the foot of the window, as tall as it needs to be, and scrolls if that is too tall. One control
 * has the focus, which the arrows move and the mouse takes with it.
 */
#pragma once

#include "app/ui/input.h"

typedef struct Sheet Sheet;
typedef void SheetPage(Sheet *sheet, void *context);

/* Where the user is on a page. Start from {0}. */
typedef struct {
    int row, column; /* of the focus */
    int scroll;      /* in pixels */
    bool is_scrolled_by_hand;
} SheetPlace;

/* Start from {0}. */
struct Sheet {
    Ui ui;

    SheetPlace place;
    const char *message; /* if the owner sets it, it is shown in place of the hint */
    /* If the owner sets this, it has no title, and stands along the left of a wide window or the
     * foot of a tall one. */
    bool is_docked;

    /* What was measured. */
    bool has_touch, fills_window;
    SDL_Rect window, panel, header, body, footer;
    SDL_Rect beside; /* what a docked sheet leaves of the window */
    int content_height, focus_top, focus_bottom;

    /* The pass. */
    int row_count, cell_count, cells_in_row, focus_cells;
    SDL_Rect rest_of_row;
    char hint[256];
};

/* Call as it opens. */
void sheet_restart(Sheet *sheet);
void sheet_close(Sheet *sheet);

/* Drawing and handling do this themselves. False if there is no font. */
bool sheet_measure(Sheet *sheet, const Canvas *canvas, SheetPage *page, void *context);

void sheet_draw(Sheet *sheet, const Canvas *canvas, SheetPage *page, void *context);

typedef enum {
    SHEET_IGNORED,
    SHEET_CHANGED, /* it needs drawing */
    SHEET_BACK,    /* Escape, a controller's B, the right button or the title's arrow */
    SHEET_CLICKED_OFF,
} SheetNews;

SheetNews sheet_handle(Sheet *sheet, const Canvas *canvas, const UiEvent *event, SheetPage *page,
                       void *context);

/* ---- For pages ---- */

/* `aside` is dim, at the right. The second has an arrow that leads back. */
void sheet_title(Sheet *sheet, const char *title, const char *aside);
void sheet_subtitle(Sheet *sheet, const char *title, const char *aside);

/* For a page whose length changes, so that its top stays where it is. */
void sheet_fill_window(Sheet *sheet);

/* Wrapped text, which the focus passes over. */
void sheet_text(Sheet *sheet, Colour colour, const char *text);

/* The same, after a term that has this many columns; or beneath it, if the sheet is narrow. */
void sheet_definition(Sheet *sheet, const char *term, int columns, const char *text);

/* For a page with no controls, whose arrow keys scroll it. */
void sheet_hint(Sheet *sheet, const char *hint);

/* An area that the focus passes over. */
SDL_Rect sheet_strip(Sheet *sheet, int height);

/* Each must be followed by that many cells at most, and by at least one. */
void sheet_row(Sheet *sheet, int cells);
void sheet_tall_row(Sheet *sheet, int cells, int height);

/* The width that each of that many cells would have. */
int sheet_cell_width(const Sheet *sheet, int cells);

typedef struct {
    SDL_Rect area;
    bool has_focus, is_chosen;
} Cell;

/* A control with only its background drawn. The hint is shown while it has the focus. */
Cell sheet_cell(Sheet *sheet, const char *hint);

bool sheet_button(Sheet *sheet, const char *label, const char *hint);

/* One of a row of alternatives, with a mark if it is the one in force. */
bool sheet_option(Sheet *sheet, const char *label, bool is_on, const char *hint);

/* The one that most people want. It is a row by itself. */
bool sheet_main_button(Sheet *sheet, const char *label, const char *hint);

/* So are these. The first is a line of a list, with `detail` at its right. */
Cell sheet_item(Sheet *sheet, const char *label, const char *detail, const char *hint);

typedef enum {
    STEP_DOWN = -1,
    STEP_NONE,
    STEP_UP,
    STEP_ROUND /* up, or from last to first */
} Step;

/* A value between two arrows, each of which is faint if it leads nowhere. */
Step sheet_stepper(Sheet *sheet, const char *label, const char *value, bool has_less, bool has_more,
                   const char *hint);
