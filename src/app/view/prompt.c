#include "app/view/prompt.h"

#include <stdio.h>

void prompt_for_address(Desk *desk, PaneId pane, const char *label)
{
    desk_focus(desk, pane);
    desk->prompt = (Prompt){.is_open = true, .pane = pane};
    SDL_strlcpy(desk->prompt.label, label, sizeof desk->prompt.label);
}

void prompt_for_command(Desk *desk, PaneId pane, const char *label, const PromptCommand *command)
{
    prompt_for_address(desk, pane, label);
    desk->prompt.command = *command;
}

void prompt_to_edit(Desk *desk, PaneId pane, const char *label, const PromptCommand *command,
                    const char *start, const char *text)
{
    prompt_for_command(desk, pane, label, command);
    SDL_strlcpy(desk->prompt.start, start, sizeof desk->prompt.start);
    field_set(&desk->prompt.field, text);
}

void prompt_to_set(Desk *desk, const char *target, uint32_t value, int digits)
{
    Prompt *prompt = &desk->prompt;
    *prompt = (Prompt){.is_open = true, .pane = PANE_COUNT};
    snprintf(prompt->label, sizeof prompt->label, "%s =", target);
    char text[16];
    snprintf(text, sizeof text, "0x%0*X", digits, (unsigned)value);
    field_set(&prompt->field, text);
    prompt->field.is_selected = true;
}

void prompt_bar(Desk *desk, SDL_Rect area)
{
    Ui *ui = &desk->ui;
    Prompt *prompt = &desk->prompt;
    ui_section(ui, "prompt", area);
    ui->has_keys = true;
    ui_fill(ui, area, COLOUR_GAP);
    ui_outline(ui, area, ui->line, COLOUR_BLUE);
    const PromptCommand *command = &prompt->command;
    ui_hint(ui, area, "%sTab completes a name; Escape cancels",
            command->name ? "" : "Any expression will do. ");
    prompt->is_entered =
        ui_button(ui, cut_right(&area, ui_button_width(ui, "OK")), "OK", NULL, BUTTON_ON);
    Pen pen = ui_pen(ui, area);
    pen_print(&pen, COLOUR_BLUE, "%s ", prompt->label);
    if (ui_key(ui, SDLK_TAB)) {
        desk_complete(desk, &prompt->field, "print ");
    }
    prompt->is_entered |= field_edit(&prompt->field, &pen,
                                     command->name ? command->placeholder : "a name or an address");
}
