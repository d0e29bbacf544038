/* The instructions that have been patched. */
#include "debug/edit/patches.h"
#include "app/view/panes/pane.h"

static bool is_offered(const ViewModel *model)
{
    return debugger_patch(model->debugger, 0) != NULL;
}

static void patch_row(ListPane *pane, const Patch *patch, int index)
{
    ViewModel *model = pane->model;
    Ui *ui = &model->ui;
    SDL_Rect row = list_row(ui, &pane->list, index, 0);
    if (ui_bar_button(ui, &row, "Undo", "Put the instruction back as it was built (Delete)") ||
        (index == pane->list.cursor && ui_key(ui, SDLK_DELETE))) {
        model_command(model, "unpatch 0x%X", (unsigned)patch->address);
    }
    ArcNames names = symbols_names(debugger_symbols(model->debugger));
    ui_hint(ui, row, "It was %s. Click to show it",
            arc_disassemble(patch->original, patch->address, &names).text);
    Pen pen = ui_pen(ui, row);
    pen_print(&pen, COLOUR_CYAN, "%s  ", name_or_address(model, patch->address).text);
    bool is_in_force = debugger_is_patched(model->debugger, patch->address);
    pen_print(&pen, is_in_force ? COLOUR_CHANGED : COLOUR_FAINT, "%s%s",
              safe_text(patch->text).text, is_in_force ? "" : "  (later in the run)");
    if (list_chose(ui, &pane->list, index, row)) {
        model_show(model, PANE_CODE, patch->address);
    }
}

static void describe(void *state, SDL_Rect area)
{
    ListPane *pane = state;
    ViewModel *model = pane->model;
    Ui *ui = &model->ui;
    int count = 0;
    while (debugger_patch(model->debugger, (size_t)count)) {
        count++;
    }
    if (count == 0) {
        ui_notice(ui, area, "There are none. Double-click an instruction in the code to patch it.");
        return;
    }
    SDL_Rect bar = inset(cut_bottom(&area, bar_height(ui)), ui->line, ui->line);
    SDL_Rect save = cut_left(&bar, ui_button_width(ui, "Save as a diff"));
    ui_hint(ui, save, "Write these, with any edits and constants, as a diff of the source");
    if (ui_button(ui, save, "Save as a diff", NULL, BUTTON_PLAIN)) {
        model_command(model, "diff save");
    }
    list_begin(ui, &pane->list, inset(area, 0, ui->pad), count);
    for (int i = pane->list.top; i < pane->list.end; i++) {
        patch_row(pane, debugger_patch(model->debugger, (size_t)i), i);
    }
}

const PaneKind patches_pane = {"Patches", sizeof(ListPane), describe, .is_offered = is_offered};
