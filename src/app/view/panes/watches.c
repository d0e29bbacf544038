/* The watch list. */
#include <string.h>

#include "app/view/panes/pane.h"
#include "app/view/prompt.h"
#include "debug/engine/watch_list.h"

typedef struct {
    char text[DEBUG_CONDITION_SIZE];
    uint32_t value;
} Reading;

typedef struct {
    ViewModel *model;
    List list;
    Reading now[WATCH_LIST_MAX], before[WATCH_LIST_MAX]; /* at this stop, and the one before */
} WatchesPane;

enum { TEXT_COLUMNS = 30 };

static void note_stop(void *state)
{
    WatchesPane *pane = state;
    memcpy(pane->before, pane->now, sizeof pane->before);
}

static bool has_changed(const WatchesPane *pane, const Reading *reading)
{
    for (size_t i = 0; i < WATCH_LIST_MAX; i++) {
        if (strcmp(pane->before[i].text, reading->text) == 0) {
            return pane->before[i].value != reading->value;
        }
    }
    return false;
}

static void watch_row(WatchesPane *pane, int index)
{
    ViewModel *model = pane->model;
    Ui *ui = &model->ui;
    Reading reading = {0};
    SDL_strlcpy(reading.text, watch_list_item(model->debugger, (size_t)index), sizeof reading.text);
    SDL_Rect row = list_row(ui, &pane->list, index, 0);
    if (ui_bar_button(ui, &row, "Remove", "Take it off the list (Delete)") ||
        (index == pane->list.cursor && ui_key(ui, SDLK_DELETE))) {
        model_command(model, "undisplay %d", index + 1);
    }
    Pen pen = ui_pen(ui, row);
    pen_print(&pen, COLOUR_CYAN, "%-*s ", TEXT_COLUMNS - 1, safe_text(reading.text).text);
    ArcError error;
    if (!debugger_evaluate(model->debugger, reading.text, &reading.value, &error)) {
        pen_print(&pen, COLOUR_RED, "%s", error.message);
        return;
    }
    bool is_stopped = !model->glance.is_running;
    pen_print(&pen, is_stopped && has_changed(pane, &reading) ? COLOUR_CHANGED : COLOUR_TEXT,
              "%08X  ", (unsigned)reading.value);
    pen_print(&pen, COLOUR_DIM, "%s", expression_meaning(model, reading.text, reading.value).text);
    if (is_stopped) {
        pane->now[index] = reading;
    }
    ui_hint(ui, row, "Click to see why");
    if (list_chose(ui, &pane->list, index, row)) {
        model_ask_why(model, reading.text);
    }
}

static void describe(void *state, SDL_Rect area)
{
    WatchesPane *pane = state;
    ViewModel *model = pane->model;
    int count = 0;
    while (watch_list_item(model->debugger, (size_t)count)) {
        count++;
    }
    SDL_Rect bar = cut_bottom(&area, bar_height(&model->ui));
    if (count == 0) {
        ui_notice(&model->ui, area,
                  "Add a variable, or any expression, to see its value as the program runs.");
    }
    list_begin(&model->ui, &pane->list, area, count);
    for (int i = pane->list.top; i < pane->list.end; i++) {
        watch_row(pane, i);
    }
    ui_fill(&model->ui, bar, COLOUR_BAR);
    view_action_buttons(model, (Action[]){DO_DISPLAY, ACTION_NONE}, &bar);
}

static void perform(void *state, Action id)
{
    if (id == DO_DISPLAY) {
        prompt_for_command(
            ((WatchesPane *)state)->model, PANE_WATCHES, "Show the value of",
            &(PromptCommand){"display", .placeholder = "a variable or an expression"});
    }
}

const PaneKind watches_pane = {"Watches", sizeof(WatchesPane), .describe = describe,
                               .perform = perform, .note_stop = note_stop};
