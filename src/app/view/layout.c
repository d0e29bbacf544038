/* Where the panes go, and their title bars.
 *
 *     game | code      | registers
 *          |           | call stack
 *     -----------------------------
 *     map  | five tabs | console
 */
#include <math.h>

#include "app/view/panes.h"

static const struct {
    const char *title;
    void (*describe)(View *view, SDL_Rect area);
    ActionId buttons[6];
} panes[PANE_COUNT] = {
    [PANE_GAME] = {"Game", game_pane, {DO_BANK, DO_MARKERS, DO_WHO_DREW}},
    [PANE_CODE] = {"Code",
                   code_pane,
                   {DO_BREAKPOINT, DO_RUN_TO_CURSOR, DO_SHOW_CODE, DO_SHOW_PC, DO_COMMENTARY}},
    [PANE_REGISTERS] = {"Registers", registers_pane, {DO_NOTHING}},
    [PANE_STACK] = {"Calls", stack_pane, {DO_BACK_TO_CALL}},
    [PANE_MAP] = {"Map", map_pane, {DO_NOTHING}},
    [PANE_PARTICLES] = {"Particles", particles_pane, {DO_NOTHING}},
    [PANE_MEMORY] = {"Memory", memory_pane, {DO_NOTHING}},
    [PANE_PROFILE] = {"Profile", profile_pane, {DO_NOTHING}},
    [PANE_CHIPS] = {"Chips", chips_pane, {DO_NOTHING}},
    [PANE_BREAKPOINTS] = {"Breakpoints", breakpoints_pane, {DO_NOTHING}},
    [PANE_CONSOLE] = {"Console", console_pane, {DO_COPY}},
};

const char *pane_title(PaneId pane)
{
    return panes[pane].title;
}

static bool is_tab(PaneId pane)
{
    return pane >= PANE_PARTICLES && pane <= PANE_BREAKPOINTS;
}

void layout_focus(View *view, PaneId pane)
{
    if (view->layout.focus != pane) {
        view->prompt.is_open = false;
    }
    view->shows_help = false;
    view->layout.focus = pane;
    view->layout.tab = is_tab(pane) ? pane : view->layout.tab;
}

void layout_show(View *view, PaneId pane)
{
    Layout *layout = &view->layout;
    layout->is_maximised &= layout->focus == pane;
    if (is_tab(pane)) {
        layout->tab = pane;
        layout->focus = is_tab(layout->focus) ? pane : layout->focus;
    }
}

/* ---- One pane ---- */

static void title(View *view, PaneId pane, bool is_shown, SDL_Rect *bar)
{
    Ui *ui = &view->ui;
    SDL_Rect area = cut_left(bar, ui_button_width(ui, panes[pane].title) + ui->column);
    bool has_focus = view->layout.focus == pane;
    if (is_shown) {
        ui_fill(ui, area, COLOUR_PANE);
        ui_fill(ui, (SDL_Rect){area.x, area.y, area.w, 2 * ui->line},
                has_focus ? COLOUR_BLUE : COLOUR_BUTTON_HOVER);
    } else if (ui_hovers(ui, area)) {
        ui_fill(ui, area, COLOUR_BUTTON);
    }
    ui_centred(ui, area,
               has_focus  ? COLOUR_WHITE
               : is_shown ? COLOUR_TEXT
                          : COLOUR_DIM,
               panes[pane].title);
    if (pane == PANE_CONSOLE) {
        ui_hint(ui, area, "Console (Escape, or start typing)");
    } else {
        ui_hint(ui, area, "%s (Ctrl+%u)", panes[pane].title, (pane + 1U) % 10);
    }
    if (is_shown && ui_double_clicked(ui, area)) {
        view->action = DO_MAXIMISE;
    } else if (ui_clicked(ui, area)) {
        layout_focus(view, pane);
    }
}

static void maximise_button(View *view, SDL_Rect area)
{
    Ui *ui = &view->ui;
    SDL_Rect icon = square_at(centre_of(area), ui->row / (view->layout.is_maximised ? 5 : 3));
    ui_outline(ui, icon, ui->line, ui_hovers(ui, area) ? COLOUR_WHITE : COLOUR_FAINT);
    ui_hint(ui, area, "%s (%s)", view_action(DO_MAXIMISE)->description,
            view_action_key(DO_MAXIMISE).text);
    if (ui_clicked(ui, area)) {
        view->action = DO_MAXIMISE;
    }
}

static void title_bar(View *view, PaneId pane, SDL_Rect bar)
{
    ui_section(&view->ui, "titles", bar);
    ui_fill(&view->ui, bar, COLOUR_BAR);
    maximise_button(view, cut_right(&bar, bar.h));
    for (PaneId other = 0; other < PANE_COUNT; other++) {
        if (other == pane || (is_tab(pane) && is_tab(other))) {
            title(view, other, other == pane, &bar);
        }
    }
    view_action_buttons(view, panes[pane].buttons, &bar);
}

static void place_pane(View *view, PaneId pane, SDL_Rect area)
{
    Ui *ui = &view->ui;
    if (SDL_RectEmpty(&area)) {
        return;
    }
    ui_section(ui, panes[pane].title, area);
    if (ui->event.kind == UI_PRESS && ui_hovers(ui, area)) {
        layout_focus(view, pane);
    }
    ui_fill(ui, area, COLOUR_PANE);
    title_bar(view, pane, cut_top(&area, bar_height(ui)));
    bool has_focus = view->layout.focus == pane && !view->release_keys;
    if (has_focus && view->prompt.is_open) {
        prompt_bar(view, cut_bottom(&area, bar_height(ui)));
    }
    ui_section(ui, panes[pane].title, area);
    ui->has_keys = has_focus && !view->prompt.is_open;
    if (view->glance.is_searching && pane != PANE_CONSOLE) {
        ui_notice(ui, area, pane == PANE_GAME ? "Working. Escape stops." : "");
    } else if (!SDL_RectEmpty(&area)) {
        panes[pane].describe(view, area);
    }
    ui->has_keys = false;
}

/* ---- Dividing the window ---- */

typedef enum { FROM_LEFT, FROM_RIGHT, FROM_TOP } Edge;

typedef struct {
    View *view;
    SDL_Rect whole;
    int count;
} Dividers;

/* Cuts `size` from an edge of `area`, or as much as the user has dragged that to. */
static SDL_Rect divide(Dividers *dividers, SDL_Rect *area, Edge edge, int size)
{
    Ui *ui = &dividers->view->ui;
    double *moved = &dividers->view->layout.moved[dividers->count++];
    bool is_level = edge == FROM_TOP;
    int gap = 3 * ui->line, least = 3 * ui->row;
    int room = is_level ? area->h : area->w;
    int whole = MAX(1, is_level ? dividers->whole.h : dividers->whole.w);
    if (ui->dragged == moved) {
        int along = is_level ? ui->mouse.y - area->y : ui->mouse.x - area->x;
        int wanted = (edge == FROM_RIGHT ? room - along : along) - gap / 2;
        *moved = (double)(wanted - size) / whole;
    }
    size = clamp(size + (int)lround(*moved * whole), least, room - least);
    SDL_Rect (*cut)(SDL_Rect *, int) = is_level            ? cut_top
                                       : edge == FROM_LEFT ? cut_left
                                                           : cut_right;
    SDL_Rect part = cut(area, size);
    SDL_Rect divider = cut(area, gap);
    SDL_Rect grip = inset(divider, is_level ? 0 : -ui->line, is_level ? -ui->line : 0);
    if (ui_drag(ui, moved, grip) != DRAG_NONE || ui_hovers(ui, grip)) {
        ui_fill(ui, divider, COLOUR_BLUE);
        ui->cursor = is_level ? SDL_SYSTEM_CURSOR_SIZENS : SDL_SYSTEM_CURSOR_SIZEWE;
    }
    return part;
}

/* In quarters of MODE 13's size: as large as leaves room for the code and the lower panes. */
static int picture_quarters(const View *view, SDL_Rect area, int side)
{
    const Ui *ui = &view->ui;
    int code = (view->tools->commentary && !view->code.hides_commentary ? 89 : 62) * ui->column;
    int across = (area.w - side - code) / 80;
    int down = (area.h * 64 / 100 - bar_height(ui)) / 64;
    return MAX(3, MIN(across, down));
}

void layout_panes(View *view, SDL_Rect area)
{
    Ui *ui = &view->ui;
    if (view->layout.is_maximised) {
        place_pane(view, view->layout.focus, area);
        return;
    }
    ui_section(ui, "dividers", area);
    Dividers dividers = {view, area, 0};
    int columns = area.w / ui->column;
    int side = clamp(columns / 5 - 3, 24, 44) * ui->column;
    int quarters = picture_quarters(view, area, side);
    int top_height = MAX(64 * quarters + bar_height(ui), area.h * 62 / 100);

    SDL_Rect top = divide(&dividers, &area, FROM_TOP, top_height);
    SDL_Rect game = divide(&dividers, &top, FROM_LEFT, 80 * quarters);
    SDL_Rect stack = divide(&dividers, &top, FROM_RIGHT, side);
    SDL_Rect registers = divide(&dividers, &stack, FROM_TOP, bar_height(ui) + 17 * ui->row);
    SDL_Rect map = divide(&dividers, &area, FROM_LEFT, MIN(area.h - 2 * ui->row, area.w / 6));
    int spare = area.w - 102 * ui->column;
    SDL_Rect console =
        divide(&dividers, &area, FROM_RIGHT, clamp(spare, area.w / 4, area.w * 42 / 100));

    place_pane(view, PANE_GAME, game);
    place_pane(view, PANE_CODE, top);
    place_pane(view, PANE_REGISTERS, registers);
    place_pane(view, PANE_STACK, stack);
    place_pane(view, PANE_MAP, map);
    place_pane(view, view->layout.tab, area);
    place_pane(view, PANE_CONSOLE, console);
}
