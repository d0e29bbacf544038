/* The source's constants, to try other values in. */
#include "app/session/workbench/workbench.h"
#include "app/view/panes/pane.h"
#include "app/view/prompt.h"
#include "base/number.h"

static bool is_offered(const ViewModel *model)
{
    return workbench_source(model->tools->workbench) != NULL;
}

static void ask_for_value(ViewModel *model, const AssemblyName *name)
{
    LOCAL_BUFFER label = {0};
    buffer_printf(&label, "%s =", name->name);
    prompt_to_edit(model, PANE_CONSTANTS, buffer_text(&label),
                   &(PromptCommand){"define", .placeholder = "a value"}, buffer_text(&label),
                   name->is_overruled ? number_format_real(name->number).text : name->expression);
    model->prompt.field.is_selected = true;
}

/* Its comment, which may run over several lines of the source. */
static const char *describe_constant(const ViewModel *model, const char *name, Buffer *text)
{
    const Remark *remark = commentary_of_constant(model->tools->commentary, name);
    for (const char *at = remark ? remark->comment : ""; *at; at++) {
        buffer_append_byte(text, *at == '\n' ? ' ' : (uint8_t)*at);
    }
    return buffer_text(text);
}

static void constant_row(ListPane *pane, const Assembly *source, const AssemblyName *name,
                         int index)
{
    ViewModel *model = pane->model;
    Ui *ui = &model->ui;
    const AssemblyLine *line = &source->lines[name->line];
    SDL_Rect row = list_row(ui, &pane->list, index, 0);
    LOCAL_BUFFER text = {0};
    const char *description = describe_constant(model, name->name, &text);
    ui_hint(ui, row, "%s = %s\n%s%sClick to try another value", name->name,
            safe_text(name->expression).text, description, *description ? "\n" : "");
    if (name->is_overruled && line->number > 0) {
        SDL_Rect button = inset(cut_right(&row, 9 * ui->column), ui->line, 0);
        ui_hint(ui, button, "Go back to the source's value (Delete)");
        if (ui_button(ui, button, "Restore", NULL, BUTTON_PLAIN) ||
            (index == pane->list.cursor && ui_key(ui, SDLK_DELETE))) {
            model_command(model, "undefine %s", name->name);
        }
    }
    Pen pen = ui_pen(ui, row);
    pen_print(&pen, COLOUR_CYAN, "%-20s ", name->name);
    bool is_hex = name->number == (int32_t)name->value &&
                  (name->number >= 0x10000 || *name->expression == '&');
    Colour colour = name->is_overruled ? COLOUR_CHANGED : COLOUR_TEXT;
    if (is_hex) {
        pen_print(&pen, colour, "&%-9X ", (unsigned)name->value);
    } else {
        pen_print(&pen, colour, "%-10s ", number_format_real(name->number).text);
    }
    pen_print(&pen, COLOUR_GREEN, "%s", description);
    if (list_chose(ui, &pane->list, index, row)) {
        ask_for_value(model, name);
    }
}

static void describe(void *state, SDL_Rect area)
{
    ListPane *pane = state;
    Ui *ui = &pane->model->ui;
    const Assembly *source = workbench_source(pane->model->tools->workbench);
    int count = 0;
    for (size_t i = 0; source && i < source->name_count; i++) {
        count += source->names[i].kind == NAME_CONSTANT;
    }
    if (count == 0) {
        ui_notice(
            ui, area,
            source ? "There are none. A constant is a line of source such as:\nGRAVITY = 16"
                   : "This program came without its source. Open the source to change constants.");
        return;
    }
    list_begin(ui, &pane->list, inset(area, 0, ui->pad), count);
    int index = 0;
    for (const AssemblyName *name = source->names; index < pane->list.end; name++) {
        if (name->kind == NAME_CONSTANT && index++ >= pane->list.top) {
            constant_row(pane, source, name, index - 1);
        }
    }
}

const PaneKind constants_pane = {"Constants", sizeof(ListPane), describe, .is_offered = is_offered};
