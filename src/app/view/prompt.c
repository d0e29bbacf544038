/* A line at the foot of a pane that asks for a value or an address. */
#include <stdio.h>

#include "app/view/panes.h"

void prompt_for_address(View *view, const char *label, ShowAddress *show)
{
    view->prompt = (Prompt){.is_open = true, .show = show};
    SDL_strlcpy(view->prompt.label, label, sizeof view->prompt.label);
}

void prompt_to_set(View *view, const char *target, uint32_t value, int digits)
{
    Prompt *prompt = &view->prompt;
    *prompt = (Prompt){.is_open = true};
    snprintf(prompt->label, sizeof prompt->label, "%s =", target);
    char text[16];
    snprintf(text, sizeof text, "0x%0*X", digits, (unsigned)value);
    field_set(&prompt->field, text);
    prompt->field.is_selected = true;
}

void prompt_bar(View *view, SDL_Rect area)
{
    Ui *ui = &view->ui;
    Prompt *prompt = &view->prompt;
    ui_section(ui, "prompt", area);
    ui->has_keys = true;
    ui_fill(ui, area, COLOUR_GAP);
    ui_outline(ui, area, ui->line, COLOUR_BLUE);
    ui_hint(ui, area, "Any expression will do. Tab completes a name; Escape cancels");
    prompt->is_entered =
        ui_button(ui, cut_right(&area, ui_button_width(ui, "OK")), "OK", NULL, BUTTON_ON);
    Pen pen = ui_pen(ui, area);
    pen_print(&pen, COLOUR_BLUE, "%s ", prompt->label);
    if (ui_key(ui, SDLK_TAB)) {
        console_complete(view, &prompt->field, "print ");
    }
    prompt->is_entered |= field_edit(&prompt->field, &pen, "a name or an address");
}

static bool answer(View *view, const Prompt *prompt)
{
    if (!prompt->show) {
        char line[sizeof *prompt + sizeof "set "];
        snprintf(line, sizeof line, "set %s %s", prompt->label, prompt->field.text);
        return view_execute(view, line, &view->complaint);
    }
    uint32_t address = 0;
    bool is_valid =
        debugger_evaluate(view->debugger, prompt->field.text, &address, &view->complaint);
    if (is_valid) {
        prompt->show(view, address);
    }
    return is_valid;
}

/* After a mistake the prompt stays open, for it to be put right. */
void prompt_finish(View *view)
{
    Prompt *prompt = &view->prompt;
    if (prompt->is_open && prompt->is_entered) {
        prompt->is_open = !answer(view, prompt);
    }
    prompt->is_entered = false;
}
