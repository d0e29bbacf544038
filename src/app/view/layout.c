#include "app/view/layout.h"

#include <math.h>

#include "app/view/popup.h"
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
    [PANE_WHY] = &why_pane,
    [PANE_SCENE] = &scene_pane,
};

/* ---- One pane ---- */

bool layout_offers(const ViewModel *model, PaneId pane)
{
    return !pane_kinds[pane]->is_offered || pane_kinds[pane]->is_offered(model);
}

PaneId layout_find_pane(const char *title)
{
    PaneId pane = 0;
    while (pane < PANE_COUNT && !text_equal(pane_kinds[pane]->title, title)) {
        pane++;
    }
    return pane;
}

void layout_simplify(ViewModel *model)
{
    for (PaneId pane = PANE_COUNT; pane-- > 0;) {
        model_close(model, pane);
    }
}

/* One that is not always offered has a tab whenever it is. */
static bool has_tab(const ViewModel *model, PaneId pane)
{
    return pane_kinds[pane]->is_offered ? layout_offers(model, pane) : bit(model->open_panes, pane);
}

static int title_width(const Ui *ui, PaneId pane)
{
    return ui_button_width(ui, pane_kinds[pane]->title) + ui->column;
}

static void title(ViewModel *model, PaneId pane, bool is_shown, SDL_Rect area)
{
    Ui *ui = &model->ui;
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

static void close_button(ViewModel *model, PaneId pane, SDL_Rect area)
{
    Ui *ui = &model->ui;
    ui_centred(ui, area, ui_hovers(ui, area) ? COLOUR_WHITE : COLOUR_DIM,
               ui->glyphs.is_system_font ? "\u00D7" : "x");
    ui_hint(ui, area, "Close %s. The Panes menu opens it again", pane_kinds[pane]->title);
    if (ui_clicked(ui, area)) {
        model_close(model, pane);
    }
}

/* Where there is too little room, the tabs behind share what there is. */
static void tabs(ViewModel *model, PaneId front, SDL_Rect *bar)
{
    Ui *ui = &model->ui;
    unsigned behind = 0;
    int wanted = 0, room = MAX(0, bar->w - title_width(ui, front));
    for (PaneId pane = 0; pane < PANE_COUNT; pane++) {
        if (pane != front && pane_areas[pane] == pane_areas[front] && has_tab(model, pane)) {
            behind |= 1U << pane;
            wanted += title_width(ui, pane);
        }
    }
    for (PaneId pane = 0; pane < PANE_COUNT; pane++) {
        int width = title_width(ui, pane);
        if (pane == front || bit(behind, pane)) {
            title(model, pane, pane == front,
                  cut_left(bar, pane == front || wanted <= room ? width : width * room / wanted));
        }
    }
}

static void title_bar(ViewModel *model, PaneId pane, SDL_Rect bar)
{
    ui_section(&model->ui, "titles", bar);
    ui_fill(&model->ui, bar, COLOUR_BAR);
    if (!bit(FIRST_PANES, pane) && !pane_kinds[pane]->is_offered) {
        close_button(model, pane, cut_right(&bar, bar.h));
    }
    maximise_button(model, cut_right(&bar, bar.h));
    tabs(model, pane, &bar);
    view_action_buttons(model, pane_kinds[pane]->buttons, &bar);
}

/* After whatever the pane has added for the thing under the pointer. */
static void finish_menu(ViewModel *model, PaneId pane)
{
    popup_rule(model);
    for (const Action *id = pane_kinds[pane]->menu; *id != ACTION_NONE; id++) {
        popup_action(model, *id);
    }
    if (pane != PANE_GAME) {
        popup_action(model, DO_COPY);
    }
    popup_action(model, DO_BACK);
    popup_action(model, DO_MAXIMISE);
    if (model->popup.is_for_finger) {
        SDL_strlcpy(model->popup.heading, model->ui.hint, sizeof model->popup.heading);
    }
}

static void place_pane(Layout *layout, PaneId pane, SDL_Rect area)
{
    ViewModel *model = layout->model;
    Ui *ui = &model->ui;
    if (SDL_RectEmpty(&area)) {
        return;
    }
    model->panes_in_sight |= 1U << pane;
    ui_section(ui, pane_kinds[pane]->title, area);
    bool is_pressed = ui->event.kind == UI_PRESS && ui_hovers(ui, area);
    if (is_pressed) {
        model_focus(model, pane);
    }
    ui_fill(ui, area, COLOUR_PANE);
    title_bar(model, pane, cut_top(&area, bar_height(ui)));
    bool has_focus = model->focus == pane && !model->release_keys;
    if (has_focus && model->prompt.is_open) {
        prompt_bar(model, cut_bottom(&area, bar_height(ui)));
    }
    ui_section(ui, pane_kinds[pane]->title, area);
    layout->focus_area = has_focus ? area : layout->focus_area;
    ui->has_keys = has_focus && !model->prompt.is_open;
    if (pane_areas[pane] != AREA_PICTURE) {
        ui_selectable(ui, area);
    }
    if (model->glance.is_searching && pane != PANE_CONSOLE) {
        ui_notice(ui, area, pane == PANE_GAME ? "Working. Pause stops it." : "");
    } else if (!SDL_RectEmpty(&area)) {
        pane_kinds[pane]->describe(layout->states[pane], area);
    }
    ui->has_keys = false;
    if (is_pressed && ui->event.button == SDL_BUTTON_RIGHT) {
        finish_menu(model, pane);
    }
}

/* ---- Dividing the window ---- */

typedef enum { FROM_LEFT, FROM_RIGHT, FROM_TOP, FROM_BOTTOM } Edge;

enum {
    REGISTER_COLUMNS = 32,
    REGISTER_ROWS = 17,
    LEAST_WIDE_COLUMNS = 110,
    LEAST_COLUMNS = 70,
    LEAST_WIDE_ROWS = 17,
    LEAST_UPRIGHT_ROWS = 32,
    LEAST_LIST_ROWS = 9,
    UPRIGHT_DIVIDERS = DIVIDER_COUNT / 2, /* the first of them */
};

typedef struct {
    Layout *layout;
    SDL_Rect whole;
    int count;
    SDL_Rect areas[AREA_COUNT];
} Dividers;

/* Cuts `size` from an edge of `area`, or as much as the user has dragged that to. With a size
 * of 0 it cuts nothing. */
static SDL_Rect divide(Dividers *dividers, SDL_Rect *area, Edge edge, int size)
{
    Ui *ui = &dividers->layout->model->ui;
    double *moved = &dividers->layout->moved[dividers->count++];
    if (size == 0) {
        return (SDL_Rect){0};
    }
    bool is_level = edge == FROM_TOP || edge == FROM_BOTTOM;
    int gap = 3 * ui->line, least = 3 * ui->row;
    int room = is_level ? area->h : area->w;
    int whole = MAX(1, is_level ? dividers->whole.h : dividers->whole.w);
    if (ui->dragged == moved) {
        int along = is_level ? ui->mouse.y - area->y : ui->mouse.x - area->x;
        int wanted = (edge == FROM_RIGHT || edge == FROM_BOTTOM ? room - along : along) - gap / 2;
        *moved = (double)(wanted - size) / whole;
    }
    int usual = size;
    size = clamp(size + (int)lround(*moved * whole), least, room - least);
    static SDL_Rect (*const cuts[])(SDL_Rect *, int) = {cut_left, cut_right, cut_top, cut_bottom};
    SDL_Rect part = cuts[edge](area, size);
    SDL_Rect divider = cuts[edge](area, gap);
    int reach = ui->event.source == UI_FINGER && ui->event.starts_drag ? ui->column : ui->line;
    SDL_Rect grip = inset(divider, is_level ? 0 : -reach, is_level ? -reach : 0);
    int swiped = is_level ? ui_swipe(ui, moved, grip) : 0;
    if (swiped != 0) {
        *moved = (double)(size + (edge == FROM_TOP ? swiped : -swiped) - usual) / whole;
    }
    if (ui_drag(ui, moved, grip) != DRAG_NONE || ui_hovers(ui, grip)) {
        ui_fill(ui, divider, COLOUR_BLUE);
        ui->cursor = is_level ? SDL_SYSTEM_CURSOR_SIZENS : SDL_SYSTEM_CURSOR_SIZEWE;
    }
    return part;
}

static int if_open(const ViewModel *model, PaneArea area, int size)
{
    return bit(model->open_panes, model->front[area]) ? size : 0;
}

static void divide_wide(Dividers *dividers, SDL_Rect area)
{
    const ViewModel *model = dividers->layout->model;
    const Ui *ui = &model->ui;
    SDL_Rect *areas = dividers->areas;
    int registers = bar_height(ui) + REGISTER_ROWS * ui->row;
    int calls = if_open(model, AREA_CALLS, bar_height(ui) + 4 * ui->row);
    int side = MAX(area.w / 5, REGISTER_COLUMNS * ui->column);
    int height = clamp(registers + calls, area.h * 62 / 100, area.h * 72 / 100);
    height = clamp(area.h - LEAST_LIST_ROWS * ui->row, area.h / 2, height);
    int code = (model->tools->commentary && !model->hides_commentary ? 90 : 62) * ui->column;
    int picture = clamp(area.w - side - code, area.w / 4, (height - 2 * bar_height(ui)) * 5 / 4);

    SDL_Rect top = divide(dividers, &area, FROM_TOP, height);
    areas[AREA_PICTURE] = divide(dividers, &top, FROM_LEFT, picture);
    SDL_Rect right = divide(dividers, &top, FROM_RIGHT, side);
    areas[AREA_CALLS] =
        divide(dividers, &right, FROM_BOTTOM,
               if_open(model, AREA_CALLS, MAX(1, right.h - registers - 3 * ui->line)));
    areas[AREA_REGISTERS] = right;
    areas[AREA_CODE] = top;
    areas[AREA_MAP] = divide(dividers, &area, FROM_LEFT, if_open(model, AREA_MAP, area.w / 6));
    int console = model->front[AREA_CONSOLE] == PANE_WHY ? area.w * 55 / 100 : area.w / 3;
    areas[AREA_CONSOLE] =
        divide(dividers, &area, FROM_RIGHT, if_open(model, AREA_CONSOLE, console));
    areas[AREA_LISTS] = area;
}

static void divide_upright(Dividers *dividers, SDL_Rect area)
{
    const ViewModel *model = dividers->layout->model;
    const Ui *ui = &model->ui;
    SDL_Rect *areas = dividers->areas;
    int side = MAX(REGISTER_COLUMNS * ui->column, area.w * 2 / 5);
    dividers->count = UPRIGHT_DIVIDERS;
    SDL_Rect top = divide(dividers, &area, FROM_TOP,
                          MIN(bar_height(ui) + (REGISTER_ROWS + 1) * ui->row, area.h * 45 / 100));
    areas[AREA_REGISTERS] = divide(dividers, &top, FROM_RIGHT, side);
    areas[AREA_PICTURE] = top;
    areas[AREA_CONSOLE] =
        divide(dividers, &area, FROM_BOTTOM, if_open(model, AREA_CONSOLE, area.h * 2 / 5));
    SDL_Rect code = divide(dividers, &area, FROM_TOP, area.h * 55 / 100);
    areas[AREA_CALLS] = divide(dividers, &code, FROM_RIGHT, if_open(model, AREA_CALLS, side));
    areas[AREA_CODE] = code;
    areas[AREA_MAP] = divide(dividers, &area, FROM_LEFT, if_open(model, AREA_MAP, area.w / 4));
    areas[AREA_LISTS] = area;
}

static void divide_small(Dividers *dividers, SDL_Rect area)
{
    dividers->count = UPRIGHT_DIVIDERS - 1;
    dividers->areas[AREA_PICTURE] = area.w > area.h
                                        ? divide(dividers, &area, FROM_LEFT, area.w * 2 / 5)
                                        : divide(dividers, &area, FROM_TOP, area.h * 2 / 5);
    dividers->areas[pane_areas[dividers->layout->model->latest]] = area;
}

void layout_panes(Layout *layout, SDL_Rect area)
{
    ViewModel *model = layout->model;
    Ui *ui = &model->ui;
    model->panes_in_sight = 0;
    if (model->is_maximised) {
        place_pane(layout, model->focus, area);
        return;
    }
    ui_section(ui, "dividers", area);
    Dividers dividers = {layout, .whole = area};
    int columns = area.w / ui->column, rows = area.h / ui->row;
    if (columns >= LEAST_WIDE_COLUMNS && rows >= LEAST_WIDE_ROWS && area.w > area.h) {
        divide_wide(&dividers, area);
    } else if (model->release_keys) {
        dividers.areas[AREA_PICTURE] = area; /* a share would be too small to fly by */
    } else if (columns >= LEAST_COLUMNS && rows >= LEAST_UPRIGHT_ROWS) {
        divide_upright(&dividers, area);
    } else {
        divide_small(&dividers, area);
    }
    for (PaneArea each = 0; each < AREA_COUNT; each++) {
        place_pane(layout, model->front[each], dividers.areas[each]);
    }
}
