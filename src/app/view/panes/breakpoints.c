/* Breakpoints and watchpoints. */
#include "app/view/panes/pane.h"

static const char *const kinds[] = {[BREAK_EXECUTE] = "break",
                                    [BREAK_CHANGE] = "change",
                                    [BREAK_WRITE] = "write",
                                    [BREAK_READ] = "read",
                                    [BREAK_ACCESS] = "access"};

static void breakpoint_row(ListPane *pane, const Breakpoint *point, int index)
{
    Ui *ui = &pane->model->ui;
    List *list = &pane->list;
    SDL_Rect row = list_row(ui, list, index, 0);
    bool has_cursor = index == list->cursor;
    if (ui_bar_button(ui, &row, "Delete", "Delete it (Delete)") ||
        (has_cursor && ui_key(ui, SDLK_DELETE))) {
        model_command(pane->model, "delete %u", point->number);
    }
    if (ui_bar_button(ui, &row, point->enabled ? "Disable" : "Enable",
                      "Turn it off or on (Insert)") ||
        (has_cursor && ui_key(ui, SDLK_INSERT))) {
        model_command(pane->model, "%s %u", point->enabled ? "disable" : "enable", point->number);
    }
    Pen pen = ui_pen(ui, row);
    ui_shape(ui, SHAPE_DISC, square_at(centre_of(pen_skip(&pen, 2)), ui->row / 3),
             point->enabled ? COLOUR_RED : COLOUR_FAINT);
    pen_print(&pen, COLOUR_DIM, "%3u %-7s", point->number, kinds[point->kind]);
    pen_print(&pen, point->enabled ? COLOUR_CYAN : COLOUR_FAINT, "%s",
              name_or_address(pane->model, point->address).text);
    if (point->condition[0]) {
        pen_print(&pen, COLOUR_TEXT, " if %s", point->condition);
    }
    pen_print(&pen, COLOUR_DIM, "  %s hit%s", grouped(point->hits).text,
              point->hits == 1 ? "" : "s");
    ui_hint(ui, row, "Click to show &%X", (unsigned)point->address);
    if (list_chose(ui, list, index, row)) {
        model_show(pane->model, point->kind == BREAK_EXECUTE ? PANE_CODE : PANE_MEMORY,
                   point->address);
    }
}

static void describe(void *state, SDL_Rect area)
{
    ListPane *pane = state;
    size_t count = 0;
    while (debugger_breakpoint(pane->model->debugger, count)) {
        count++;
    }
    if (count == 0) {
        ui_notice(&pane->model->ui, area,
                  "There are none. Click an address in the code to set one, or press Watch in the "
                  "memory pane. For one with a condition, type:\nbreak WHERE if EXPRESSION");
    }
    List *list = &pane->list;
    list_begin(&pane->model->ui, list, inset(area, 0, pane->model->ui.pad), (int)count);
    for (int i = list->top; i < list->end; i++) {
        breakpoint_row(pane, debugger_breakpoint(pane->model->debugger, (size_t)i), i);
    }
}

const PaneKind breakpoints_pane = {"Breakpoints", sizeof(ListPane), .describe = describe};
