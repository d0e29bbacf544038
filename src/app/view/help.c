#include "app/view/help.h"

#include "app/view/actions.h"

enum { KEY_COLUMNS = 14, LABEL_COLUMNS = 16, ENTRY_COLUMNS = 80 };

typedef struct {
    const char *keys, *description; /* a heading has no keys */
    Action action;
} Entry;

static const Entry inside_panes[] = {
    {NULL, "In the panes", ACTION_NONE},
    {"Ctrl+1 to 0", "Give the keys to a pane, in reading order", ACTION_NONE},
    {"Arrows", "Move its cursor; so do Page Up and Page Down. The wheel scrolls", ACTION_NONE},
    {"Enter", "Follow a particle or a branch, edit a value, show an address", ACTION_NONE},
    {"Typing", "Goes to the console, where Tab completes and Up recalls", ACTION_NONE},
    {"Escape", "Close this list or a prompt, or go back to the console", ACTION_NONE},
    {"Drag", "Select text, move a divider, or travel along the timeline", ACTION_NONE},
    {"Right button", "List what can be done with this; by finger, press and hold", ACTION_NONE},
};

enum { MAX_ENTRIES = 3 * ACTION_COUNT + COUNT_OF(inside_panes) };

static int list_entries(Entry entries[MAX_ENTRIES])
{
    int count = 0;
    for (Action id = ACTION_FIRST_OF_VIEW; id < ACTION_COUNT; id++) {
        const ViewAction *action = view_action(id);
        if (action->heading) {
            entries[count++] = (Entry){NULL, action->heading, ACTION_NONE};
        }
        entries[count++] = (Entry){"", action->description, id};
        if (id + 1 == ACTION_COUNT || view_action(id + 1)->heading) {
            entries[count++] = (Entry){NULL, "", ACTION_NONE};
        }
    }
    for (size_t i = 0; i < COUNT_OF(inside_panes); i++) {
        entries[count++] = inside_panes[i];
    }
    return count;
}

static void show_entry(ViewModel *model, const Entry *entry, SDL_Rect row)
{
    Ui *ui = &model->ui;
    bool is_action = entry->action != ACTION_NONE;
    if (is_action && ui_hovers(ui, row)) {
        ui_fill(ui, row, COLOUR_BUTTON);
    }
    Pen pen = ui_pen(ui, row);
    if (!entry->keys) {
        pen_print(&pen, COLOUR_YELLOW, "%s", entry->description);
        return;
    }
    KeyNames key = view_action_key(model, entry->action);
    pen_print(&pen, COLOUR_BLUE, "%-*s", KEY_COLUMNS, is_action ? key.text : entry->keys);
    if (is_action) {
        pen_print(&pen, COLOUR_WHITE, "%-*s", LABEL_COLUMNS, view_action(entry->action)->label);
    }
    pen_print(&pen, COLOUR_DIM, "%s", entry->description);
    if (is_action && ui_clicked(ui, row)) {
        model->action = entry->action;
    }
}

/* The second column starts at the heading nearest the middle. */
static int first_column_length(const Entry *entries, int count)
{
    int best = count;
    for (int i = 1; i < count; i++) {
        bool is_heading = !entries[i].keys && entries[i].description[0];
        if (is_heading && MAX(i, count - i) < MAX(best, count - best)) {
            best = i;
        }
    }
    return best;
}

void help_sheet(ViewModel *model, List *list, SDL_Rect area)
{
    Ui *ui = &model->ui;
    ui_section(ui, "Help", area);
    ui_fill(ui, area, COLOUR_PANE);
    model->panes_in_sight = 0;
    SDL_Rect bar = inset(cut_top(&area, bar_height(ui)), ui->pad, ui->line);
    const char *label = "Back to the panes";
    if (ui_button(ui, cut_right(&bar, ui_button_width(ui, label)), label, NULL, BUTTON_ON)) {
        model->action = DO_HELP;
    }
    Entry entries[MAX_ENTRIES];
    int count = list_entries(entries), width = ENTRY_COLUMNS * ui->column;
    int columns = area.w >= 2 * width ? 2 : 1;
    int first = columns == 2 ? first_column_length(entries, count) : count;
    area = inset(area, MAX(0, area.w - columns * (width + 2 * ui->column)) / 2, 0);
    ui->has_keys = true;
    list_scroll(ui, list, area, MAX(first, count - first));
    for (int i = list->top; i < list->end; i++) {
        SDL_Rect row = cut_top(&list->area, ui->row);
        SDL_Rect left = cut_left(&row, row.w / columns);
        if (i < first) {
            show_entry(model, &entries[i], left);
        }
        if (first + i < count) {
            show_entry(model, &entries[first + i], row);
        }
    }
    ui->has_keys = false;
}
