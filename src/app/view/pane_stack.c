/* The calls in progress, the innermost first. */
#include "app/view/panes.h"

/* The first row is the next instruction; each one after is a call that is waiting for it. */
static const Call *call_in_row(const CallStack *stack, int row)
{
    return &stack->calls[stack->depth - (unsigned)row];
}

void stack_go_to_call(View *view)
{
    const CallStack *stack = view->glance.is_running ? NULL : debugger_call_stack(view->debugger);
    if (!stack || stack->depth == 0) {
        arc_fail(&view->complaint, "There is no call to go back to");
        return;
    }
    const Call *call = call_in_row(stack, clamp(view->stack.cursor, 1, (int)stack->depth));
    view_command(view, "goto %llu", (unsigned long long)call->instruction);
}

void stack_pane(View *view, SDL_Rect area)
{
    Ui *ui = &view->ui;
    List *list = &view->stack;
    if (view->glance.is_running) {
        ui_notice(ui, area, "Pause to see the calls.");
        return;
    }
    const CallStack *stack = debugger_call_stack(view->debugger);
    list_begin(ui, list, area, (int)stack->depth + 1);
    for (int i = list->top; i < list->end; i++) {
        uint32_t address = i == 0 ? view->glance.pc : call_in_row(stack, i)->site;
        SDL_Rect row = list_row(ui, list, i, i > 0 && i == list->cursor ? COLOUR_SELECTED : 0);
        SymbolText name = name_or_address(view, address);
        Pen pen = ui_pen(ui, row);
        pen_print(&pen, i == 0 ? COLOUR_YELLOW : COLOUR_TEXT, "%s", name.text);
        if (i == 0) {
            ui_hint(ui, row, "The next instruction, at %s", name.text);
        } else {
            ui_hint(ui, row, "%s called %s. Click to show the call; double-click to go back to it",
                    name.text, name_or_address(view, call_in_row(stack, i)->entry).text);
        }
        if (i > 0 && ui_double_clicked(ui, row)) {
            view->action = DO_BACK_TO_CALL;
        } else if (list_chose(ui, list, i, row)) {
            code_show(view, address);
        }
    }
}
