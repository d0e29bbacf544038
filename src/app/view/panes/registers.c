/* The registers and flags, with what changed since the stop before. */
#include "app/view/panes/pane.h"
#include "app/view/prompt.h"
#include "app/view/tour_bar.h"

enum { PC = 15, FLAGS_ROW = 16, CONDITION_FLAGS = 4 };

static void register_row(ListPane *pane, int number, uint32_t value, uint32_t before, SDL_Rect row)
{
    Ui *ui = &pane->model->ui;
    char name[16] = "PC";
    if (number == PC) {
        value &= ARC_PC_MASK;
        before = value;
    } else {
        SDL_snprintf(name, sizeof name, "R%d", number);
    }
    bool has_changed = value != before;
    ValueText meaning = register_meaning(pane->model, (unsigned)number, value);
    Pen pen = ui_pen(ui, row);
    pen_print(&pen, COLOUR_BLUE, "%-4s", name);
    pen_print(&pen, has_changed ? COLOUR_CHANGED : COLOUR_TEXT, "%08X ", (unsigned)value);
    pen_print(&pen, has_changed ? COLOUR_CHANGED : COLOUR_DIM, "%s", meaning.text);
    char was[24] = "";
    if (has_changed) {
        SDL_snprintf(was, sizeof was, "; it was &%08X", (unsigned)before);
    }
    ui_hint(ui, row, "%s = &%08X = %s%s. Click to %s; double-click to change it", name,
            (unsigned)value, meaning.text, was, number == PC ? "show it" : "see why");
    SDL_strlwr(name);
    tour_light(pane->model, name, row);
    if (ui_double_clicked(ui, row)) {
        prompt_to_set(pane->model, name, value, 8);
    } else if (list_chose(ui, &pane->list, number, row)) {
        if (number == PC) {
            model_show(pane->model, PANE_CODE, value);
        } else {
            model_ask_why(pane->model, name);
        }
    } else if (ui_right_clicked(ui, row)) {
        popup_value(pane->model, name);
        popup_set(pane->model, name, value);
        popup_show(pane->model, "Show the memory there", PANE_MEMORY, value);
        popup_show(pane->model, "Show the code there", PANE_CODE, value & ARC_PC_MASK);
    }
}

static void flags_row(ListPane *pane, uint32_t psr, uint32_t before, SDL_Rect row)
{
    static const char *const flags[] = {"Negative",     "Zero",        "Carry",
                                        "V (overflow)", "IRQ disable", "FIQ disable"};
    static const char *const modes[] = {"user", "FIQ", "IRQ", "SVC"};
    Ui *ui = &pane->model->ui;
    Pen pen = ui_pen(ui, row);
    pen_print(&pen, COLOUR_BLUE, "PSR ");
    for (size_t i = 0; i < COUNT_OF(flags); i++) {
        uint32_t mask = ARC_PSR_N >> i;
        bool is_set = psr & mask;
        Colour colour = (psr ^ before) & mask ? COLOUR_CHANGED
                        : is_set              ? COLOUR_WHITE
                                              : COLOUR_FAINT;
        SDL_Rect cell = {pen.x - ui->column / 2, pen.y, 2 * ui->column - ui->line, ui->row};
        if (is_set) {
            ui_fill(ui, cell, COLOUR_SELECTED);
        }
        pen_print(&pen, colour, "%c ", is_set ? flags[i][0] : SDL_tolower(flags[i][0]));
        bool is_condition = i < CONDITION_FLAGS;
        ui_hint(ui, cell, "%s is %s%s", flags[i], is_set ? "set" : "clear",
                is_condition ? ". Click to see why" : "");
        if (ui_clicked(ui, cell) && is_condition) {
            model_ask_why(pane->model, (char[]){'$', text_lower(flags[i][0]), '\0'});
        } else if (ui_right_clicked(ui, cell)) {
            popup_command(pane->model,
                          model_is_in_past(pane->model) ? "Flip it, and drop the future"
                                                        : "Flip it",
                          "set r15 = 0x%08X", (unsigned)(psr ^ mask));
        }
    }
    pen_print(&pen, (psr ^ before) & ARC_PSR_MODE ? COLOUR_CHANGED : COLOUR_DIM, " %s",
              modes[psr & ARC_PSR_MODE]);
    if (list_chose(ui, &pane->list, FLAGS_ROW, row)) {
        prompt_to_set(pane->model, "r15", psr, 8);
    }
}

static void describe(void *state, SDL_Rect area)
{
    ListPane *pane = state;
    List *list = &pane->list;
    list_begin(&pane->model->ui, list, area, FLAGS_ROW + 1);
    for (int i = list->top; i < list->end; i++) {
        unsigned number = (unsigned)MIN(i, PC);
        uint32_t value = arc_cpu_register(arc_machine_cpu(pane->model->machine), number);
        uint32_t before = pane->model->glance.is_running
                              ? value
                              : debugger_stop(pane->model->debugger)->previous[number];
        SDL_Rect row = list_row(&pane->model->ui, list, i, 0);
        if (i == FLAGS_ROW) {
            flags_row(pane, value, before, row);
        } else {
            register_row(pane, i, value, before, row);
        }
    }
}

const PaneKind registers_pane = {"Registers", sizeof(ListPane), .describe = describe};
