#include "app/view/layout.h"

#include <math.h>

#include "app/view/prompt.h"

const PaneKind *const pane_kinds[PANE_COUNT] = {
    [PANE_GAME] = &game_pane,
    [PANE_CODE] = &code_pane,
    [PANE_REGISTERS] = &registers_pane,
    [PANE_STACK] = &stack_pane,
    [PANE_MAP] = &map_pane,
    [PANE_PARTICLES] = &particles_pane,
    [PANE_MEMORY] = &memory_pane,
    [PANE_PROFILE] = &profile_pane,
    [PANE_CHIPS] = &chips_pane,
    [PANE_BREAKPOINTS] = &breakpoints_pane,
    [PANE_INDEX] = &index_pane,
    [PANE_WATCHES] = &watches_pane,
    [PANE_SOURCE] = &source_pane,
    [PANE_CONSTANTS] = &constants_pane,
    [PANE_PATCHES] = &patches_pane,
    [PANE_CONSOLE] = &console_pane,
};

/* ---- One pane ---- */

bool layout_offers(const ViewModel *model, PaneId pane)
{
    return !pane_kinds[pane]->is_offered || pane_kinds[pane]->is_offered(model);
}

static void title(ViewModel *model, PaneId pane, bool is_shown, SDL_Rect *bar)
{
    Ui *ui = &model->ui;
    SDL_Rect area = cut_left(bar, ui_button_width(ui, pane_kinds[pane]->title) + ui->column);
    bool has_focus = model->focus == pane;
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
               pane_kinds[pane]->title);
    if (pane == PANE_CONSOLE) {
        ui_hint(ui, area, "Console (Escape, or start typing)");
    } else if ((int)pane < NUMBERED_PANES) {
        ui_hint(ui, area, "%s (Ctrl+%u)", pane_kinds[pane]->title, (pane + 1U) % 10);
    }
    if (is_shown && ui_double_clicked(ui, area)) {
        model->action = DO_MAXIMISE;
    } else if (ui_clicked(ui, area)) {
        model_focus(model, pane);
    }
}

static void maximise_button(ViewModel *model, SDL_Rect area)
{
    Ui *ui = &model->ui;
    SDL_Rect icon = square_at(centre_of(area), ui->row / (model->is_maximised ? 5 : 3));
    ui_outline(ui, icon, ui->line, ui_hovers(ui, area) ? COLOUR_WHITE : COLOUR_FAINT);
    ui_hint(ui, area, "%s (%s)", view_action(DO_MAXIMISE)->description,
            view_action_key(model, DO_MAXIMISE).text);
    if (ui_clicked(ui, area)) {
        model->action = DO_MAXIMISE;
    }
}

static void title_bar(ViewModel *model, PaneId pane, SDL_Rect bar)
{
    ui_section(&model->ui, "titles", bar);
    ui_fill(&model->ui, bar, COLOUR_BAR);
    maximise_button(model, cut_right(&bar, bar.h));
    for (PaneId other = 0; other < PANE_COUNT; other++) {
        if (other == pane || (pane_is_tab(pane) && pane_is_tab(other)) ||
            (pane_is_code_tab(pane) && pane_is_code_tab(other) && layout_offers(model, other))) {
            title(model, other, other == pane, &bar);
        }
    }
    view_action_buttons(model, pane_kinds[pane]->buttons, &bar);
}

static void place_pane(Layout *layout, PaneId pane, SDL_Rect area)
{
    Ui *ui = &layout->model->ui;
    if (SDL_RectEmpty(&area)) {
        return;
    }
    ui_section(ui, pane_kinds[pane]->title, area);
    if (ui->event.kind == UI_PRESS && ui_hovers(ui, area)) {
        model_focus(layout->model, pane);
    }
    ui_fill(ui, area, COLOUR_PANE);
    title_bar(layout->model, pane, cut_top(&area, bar_height(ui)));
    bool has_focus = layout->model->focus == pane && !layout->model->release_keys;
    if (has_focus && layout->model->prompt.is_open) {
        prompt_bar(layout->model, cut_bottom(&area, bar_height(ui)));
    }
    ui_section(ui, pane_kinds[pane]->title, area);
    ui->has_keys = has_focus && !layout->model->prompt.is_open;
    if (layout->model->glance.is_searching && pane != PANE_CONSOLE) {
        ui_notice(ui, area, pane == PANE_GAME ? "Working. Escape stops." : "");
    } else if (!SDL_RectEmpty(&area)) {
        pane_kinds[pane]->describe(layout->states[pane], area);
    }
    ui->has_keys = false;
}

/* ---- Dividing the window ---- */

typedef enum { FROM_LEFT, FROM_RIGHT, FROM_TOP } Edge;

typedef struct {
    Layout *layout;
    SDL_Rect whole;
    int count;
} Dividers;

/* Cuts `size` from an edge of `area`, or as much as the user has dragged that to. */
static SDL_Rect divide(Dividers *dividers, SDL_Rect *area, Edge edge, int size)
{
    Ui *ui = &dividers->layout->model->ui;
    double *moved = &dividers->layout->moved[dividers->count++];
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
static int picture_quarters(const ViewModel *model, SDL_Rect area, int side)
{
    const Ui *ui = &model->ui;
    int code = (model->tools->commentary && !model->hides_commentary ? 89 : 62) * ui->column;
    int across = (area.w - side - code) / 80;
    int down = (area.h * 64 / 100 - bar_height(ui)) / 64;
    return MAX(3, MIN(across, down));
}

void layout_panes(Layout *layout, SDL_Rect area)
{
    Ui *ui = &layout->model->ui;
    if (layout->model->is_maximised) {
        place_pane(layout, layout->model->focus, area);
        return;
    }
    ui_section(ui, "dividers", area);
    Dividers dividers = {layout, area, 0};
    int columns = area.w / ui->column;
    int side = clamp(columns / 5 - 3, 24, 44) * ui->column;
    int quarters = picture_quarters(layout->model, area, side);
    int top_height = MAX(64 * quarters + bar_height(ui), area.h * 62 / 100);

    SDL_Rect top = divide(&dividers, &area, FROM_TOP, top_height);
    SDL_Rect game = divide(&dividers, &top, FROM_LEFT, 80 * quarters);
    SDL_Rect stack = divide(&dividers, &top, FROM_RIGHT, side);
    SDL_Rect registers = divide(&dividers, &stack, FROM_TOP, bar_height(ui) + 17 * ui->row);
    SDL_Rect map = divide(&dividers, &area, FROM_LEFT, MIN(area.h - 2 * ui->row, area.w / 6));
    int spare = area.w - 102 * ui->column;
    SDL_Rect console =
        divide(&dividers, &area, FROM_RIGHT, clamp(spare, area.w / 4, area.w * 42 / 100));
    place_pane(layout, PANE_GAME, game);
    place_pane(layout, layout->model->code_tab, top);
    place_pane(layout, PANE_REGISTERS, registers);
    place_pane(layout, PANE_STACK, stack);
    place_pane(layout, PANE_MAP, map);
    place_pane(layout, layout->model->tab, area);
    place_pane(layout, PANE_CONSOLE, console);
}
