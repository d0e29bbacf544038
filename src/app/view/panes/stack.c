/* The calls in progress, the innermost first. */
#include "app/view/panes/pane.h"

/* The first row is the next instruction; each one after is a call that is waiting for it. */
static const Call *call_in_row(const CallStack *stack, int row)
{
    return &stack->calls[stack->depth - (unsigned)row];
}

static void perform(void *state, Action id)
{
    ListPane *pane = state;
    if (id != DO_BACK_TO_CALL) {
        return;
    }
    const CallStack *stack =
        pane->model->glance.is_running ? NULL : debugger_call_stack(pane->model->debugger);
    if (!stack || stack->depth == 0) {
        arc_fail(&pane->model->complaint, "There is no call to go back to");
        return;
    }
    const Call *call = call_in_row(stack, clamp(pane->list.cursor, 1, (int)stack->depth));
    model_command(pane->model, "goto %llu", (unsigned long long)call->instruction);
}

static void describe(void *state, SDL_Rect area)
{
    ListPane *pane = state;
    Ui *ui = &pane->model->ui;
    List *list = &pane->list;
    if (pane->model->glance.is_running) {
        ui_notice(ui, area, "Pause to see the calls.");
        return;
    }
    const CallStack *stack = debugger_call_stack(pane->model->debugger);
    list_begin(ui, list, area, (int)stack->depth + 1);
    for (int i = list->top; i < list->end; i++) {
        uint32_t address = i == 0 ? pane->model->glance.pc : call_in_row(stack, i)->site;
        SDL_Rect row = list_row(ui, list, i, i > 0 && i == list->cursor ? COLOUR_SELECTED : 0);
        SymbolText name = name_or_address(pane->model, address);
        Pen pen = ui_pen(ui, row);
        pen_print(&pen, i == 0 ? COLOUR_YELLOW : COLOUR_TEXT, "%s", name.text);
        if (i == 0) {
            ui_hint(ui, row, "The next instruction, at %s", name.text);
        } else {
            ui_hint(ui, row, "%s called %s. Click to show the call; double-click to go back to it",
                    name.text, name_or_address(pane->model, call_in_row(stack, i)->entry).text);
        }
        if (i > 0 && ui_double_clicked(ui, row)) {
            pane->model->action = DO_BACK_TO_CALL;
        } else if (list_chose(ui, list, i, row)) {
            model_show(pane->model, PANE_CODE, address);
        }
    }
}

static void note_stop(void *state)
{
    ((ListPane *)state)->list.cursor = 0;
}

const PaneKind stack_pane = {"Calls",
                             sizeof(ListPane),
                             describe,
                             .perform = perform,
                             .note_stop = note_stop,
                             .buttons = {DO_BACK_TO_CALL}};
