/* Breakpoints and watchpoints. */
#include "app/view/panes.h"

static const char *const kinds[] = {[BREAK_EXECUTE] = "break",
                                    [BREAK_CHANGE] = "change",
                                    [BREAK_WRITE] = "write",
                                    [BREAK_READ] = "read",
                                    [BREAK_ACCESS] = "access"};

static bool row_button(View *view, SDL_Rect *row, const char *label, const char *hint)
{
    Ui *ui = &view->ui;
    SDL_Rect area = inset(cut_right(row, 9 * ui->column), ui->line, 0);
    ui_hint(ui, area, "%s", hint);
    return ui_button(ui, area, label, NULL, BUTTON_PLAIN);
}

static void breakpoint_row(View *view, const Breakpoint *point, int index)
{
    Ui *ui = &view->ui;
    List *list = &view->breakpoints;
    SDL_Rect row = list_row(ui, list, index, 0);
    bool has_cursor = index == list->cursor;
    if (row_button(view, &row, "Delete", "Delete it (Delete)") ||
        (has_cursor && ui_key(ui, SDLK_DELETE))) {
        view_command(view, "delete %u", point->number);
    }
    if (row_button(view, &row, point->enabled ? "Disable" : "Enable",
                   "Turn it off or on (Insert)") ||
        (has_cursor && ui_key(ui, SDLK_INSERT))) {
        view_command(view, "%s %u", point->enabled ? "disable" : "enable", point->number);
    }
    Pen pen = ui_pen(ui, row);
    ui_shape(ui, SHAPE_DISC, square_at(centre_of(pen_skip(&pen, 2)), ui->row / 3),
             point->enabled ? COLOUR_RED : COLOUR_FAINT);
    pen_print(&pen, COLOUR_DIM, "%3u %-7s", point->number, kinds[point->kind]);
    pen_print(&pen, point->enabled ? COLOUR_CYAN : COLOUR_FAINT, "%s",
              name_or_address(view, point->address).text);
    if (point->condition[0]) {
        pen_print(&pen, COLOUR_TEXT, " if %s", point->condition);
    }
    pen_print(&pen, COLOUR_DIM, "  %s hit%s", grouped(point->hits).text,
              point->hits == 1 ? "" : "s");
    ui_hint(ui, row, "Click to show &%X", (unsigned)point->address);
    if (list_chose(ui, list, index, row)) {
        (point->kind == BREAK_EXECUTE ? code_show : memory_show)(view, point->address);
    }
}

void breakpoints_pane(View *view, SDL_Rect area)
{
    size_t count = 0;
    while (debugger_breakpoint(view->debugger, count)) {
        count++;
    }
    if (count == 0) {
        ui_notice(&view->ui, area,
                  "There are none. Click an address in the code to set one, or press Watch in the "
                  "memory pane. For one with a condition, type:\nbreak WHERE if EXPRESSION");
    }
    List *list = &view->breakpoints;
    list_begin(&view->ui, list, inset(area, 0, view->ui.pad), (int)count);
    for (int i = list->top; i < list->end; i++) {
        breakpoint_row(view, debugger_breakpoint(view->debugger, (size_t)i), i);
    }
}
