#include "app/view/prompt.h"

#include <stdio.h>

void prompt_for_address(ViewModel *model, PaneId pane, const char *label)
{
    model_focus(model, pane);
    model->prompt = (Prompt){.is_open = true, .pane = pane};
    SDL_strlcpy(model->prompt.label, label, sizeof model->prompt.label);
}

void prompt_for_command(ViewModel *model, PaneId pane, const char *label,
                        const PromptCommand *command)
{
    prompt_for_address(model, pane, label);
    model->prompt.command = *command;
}

void prompt_to_edit(ViewModel *model, PaneId pane, const char *label, const PromptCommand *command,
                    const char *start, const char *text)
{
    prompt_for_command(model, pane, label, command);
    SDL_strlcpy(model->prompt.start, start, sizeof model->prompt.start);
    field_set(&model->prompt.field, text);
}

void prompt_to_set(ViewModel *model, const char *target, uint32_t value, int digits)
{
    Prompt *prompt = &model->prompt;
    *prompt = (Prompt){.is_open = true, .pane = PANE_COUNT};
    snprintf(prompt->label, sizeof prompt->label, "%s =", target);
    char text[16];
    snprintf(text, sizeof text, "0x%0*X", digits, (unsigned)value);
    field_set(&prompt->field, text);
    prompt->field.is_selected = true;
}

void prompt_bar(ViewModel *model, SDL_Rect area)
{
    Ui *ui = &model->ui;
    Prompt *prompt = &model->prompt;
    ui_section(ui, "prompt", area);
    ui->has_keys = true;
    ui_fill(ui, area, COLOUR_GAP);
    ui_outline(ui, area, ui->line, COLOUR_BLUE);
    const PromptCommand *command = &prompt->command;
    ui_hint(ui, area, "%sTab completes a name; Escape cancels",
            command->placeholder ? "" : "Any expression will do. ");
    prompt->is_entered =
        ui_button(ui, cut_right(&area, ui_button_width(ui, "OK")), "OK", NULL, BUTTON_ON);
    Pen pen = ui_pen(ui, area);
    pen_print(&pen, COLOUR_BLUE, "%s ", prompt->label);
    if (ui_key(ui, SDLK_TAB)) {
        model_complete(model, &prompt->field, "print ");
    }
    prompt->is_entered |= field_edit(
        &prompt->field, &pen, command->placeholder ? command->placeholder : "a name or an address");
}
