/* The answer to the latest question about the program: routines, a search, or references. */
#include "debug/engine/index.h"
#include "app/view/panes/pane.h"
#include "app/view/prompt.h"

typedef struct {
    ViewModel *model;
    List list;
    unsigned serial; /* of the findings that it shows */
} IndexPane;

enum { NAME_COLUMNS = 34 };

static void choose(ViewModel *model, const IndexEntry *entry)
{
    if (entry->kind == FOUND_CONSTANT) {
        model_command(model, "touches %s", entry->name.text);
    } else {
        model_show(model, entry->kind == FOUND_CODE ? PANE_CODE : PANE_MEMORY, entry->address);
    }
}

static void entry_row(IndexPane *pane, const IndexEntry *entry, int number)
{
    Ui *ui = &pane->model->ui;
    SDL_Rect row = list_row(ui, &pane->list, number, 0);
    Pen pen = ui_pen(ui, row);
    pen_print(&pen, COLOUR_CYAN, "%-*s ", NAME_COLUMNS - 1, entry->name.text);
    if (entry->kind == FOUND_CONSTANT) {
        pen_print(&pen, COLOUR_PURPLE, "= &%X ", (unsigned)entry->address);
    }
    pen_print(&pen, COLOUR_TEXT, "%s", entry->text);
    ui_hint(ui, row, "%s  %s",
            entry->kind == FOUND_CONSTANT ? "Click to list its uses." : "Click to show it.",
            entry->text);
    if (list_chose(ui, &pane->list, number, row)) {
        choose(pane->model, entry);
    }
}

static void describe(void *state, SDL_Rect area)
{
    static const Action buttons[] = {DO_SEARCH, DO_ROUTINES, DO_CALLERS, ACTION_NONE};
    IndexPane *pane = state;
    ViewModel *model = pane->model;
    const Index *index = debugger_index(model->debugger);
    if (!index->title[0]) {
        index_routines(model->debugger, "");
        model->index_serial = index->serial;
    }
    if (pane->serial != index->serial) {
        pane->serial = index->serial;
        pane->list = (List){0};
    }
    int count = (int)(index->entries.count);
    SDL_Rect bar = cut_bottom(&area, bar_height(&model->ui));
    list_begin(&model->ui, &pane->list, area, count);
    for (int i = pane->list.top; i < pane->list.end; i++) {
        entry_row(pane, index_entry(index, (size_t)i), i);
    }
    if (count == 0) {
        ui_notice(&model->ui, area,
                  symbols_count(debugger_symbols(model->debugger)) > 0
                      ? "Nothing was found."
                      : "This program has no names. Open its source, or give --symbols.");
    }
    ui_fill(&model->ui, bar, COLOUR_BAR);
    view_action_buttons(model, buttons, &bar);
    Pen pen = ui_pen(&model->ui, bar);
    pen_print(&pen, COLOUR_TEXT, "%s: %d%s", index->title, count,
              index->left_out ? " and more" : "");
}

static void perform(void *state, Action id)
{
    if (id == DO_SEARCH) {
        prompt_for_command(
            ((IndexPane *)state)->model, PANE_INDEX, "Search for",
            &(PromptCommand){"search", .placeholder = "part of a name or a comment"});
    }
}

const PaneKind index_pane = {"Index", sizeof(IndexPane), .describe = describe, .perform = perform};
