/* The command line, under a log of what has been said. */
#include <string.h>

#include "app/view/panes/pane.h"

enum { CONSOLE_HISTORY = 100 };

typedef struct {
    ViewModel *model;
    Field field, builder;
    Field history[CONSOLE_HISTORY]; /* the newest first */
    int history_count, recalled;    /* 0 for the builder, 1 for the newest */
} ConsolePane;

/* ---- History ---- */

static void recall(ConsolePane *console, int step)
{
    if (console->recalled == 0) {
        console->builder = console->field;
    }
    console->recalled = clamp(console->recalled + step, 0, console->history_count);
    console->field = console->recalled ? console->history[console->recalled - 1] : console->builder;
}

static void remember(ConsolePane *console)
{
    if (strcmp(console->history[0].text, console->field.text) != 0) {
        memmove(console->history + 1, console->history, (CONSOLE_HISTORY - 1) * sizeof(Field));
        field_set(&console->history[0], console->field.text);
        console->history_count = MIN(console->history_count + 1, CONSOLE_HISTORY);
    }
}

static void enter(ConsolePane *console)
{
    const char *text = console->field.text, *last = console->history[0].text;
    bool is_blank = text[strspn(text, " ")] == '\0';
    if (!is_blank) {
        remember(console);
    }
    if (!is_blank || debugger_repeats(console->model->debugger, last)) {
        model_command(console->model, "%s", last);
    }
    console->recalled = 0;
    field_set(&console->field, "");
}

/* ---- The pane ---- */

static Colour line_colour(char kind)
{
    switch (kind) {
    case LINE_COMMAND: return COLOUR_BLUE;
    case LINE_ERROR: return COLOUR_RED;
    case LINE_NOTE: return COLOUR_DIM;
    default: return COLOUR_TEXT;
    }
}

/* Returns the first row to show. */
static int scroll(ConsolePane *console, SDL_Rect area, int count)
{
    Ui *ui = &console->model->ui;
    int visible = area.h / ui->row, last = MAX(0, count - visible);
    int top = last - console->model->log_rows_back + ui_wheel(ui, area);
    top -= ui_key(ui, SDLK_PAGEUP) * (visible - 1);
    top += ui_key(ui, SDLK_PAGEDOWN) * (visible - 1);
    top = ui_scroll_bar(ui, console, &area, clamp(top, 0, last), count);
    console->model->log_rows_back = last - top;
    return top;
}

/* A line of the log, cut into rows. Those after the first hang a little to the right of it, so that
 * a list stays readable in a narrow pane. */
typedef struct {
    const char *text, *rest;
    size_t length;
    int indent;
} LogRow;

static bool next_row(const char *entry, int columns, LogRow *row)
{
    enum { COLUMNS_FOR_INDENTED_COMMENT = 64 };
    const char *line = entry + 1, *unindented = line + strspn(line, " ");
    line = *unindented == ';' && columns < COLUMNS_FOR_INDENTED_COMMENT ? unindented : line;
    bool is_first = !row->rest;
    row->text = is_first ? line : row->rest;
    row->indent = is_first ? 0 : MIN((int)(unindented - line) + 2, columns / 4);
    row->rest = wrap_line(row->text, columns - row->indent, &row->length);
    return *row->text;
}

static void show_log(ConsolePane *console, SDL_Rect area)
{
    Ui *ui = &console->model->ui;
    int columns = (area.w - ui->pad - scroll_bar_width(ui)) / ui->column, count = 0;
    for (const char *entry = NULL; (entry = buffer_next_text(&console->model->log, entry));) {
        for (LogRow row = {0}; next_row(entry, columns, &row);) {
            count++;
        }
    }
    int hidden = scroll(console, area, count);
    for (const char *entry = NULL; (entry = buffer_next_text(&console->model->log, entry));) {
        for (LogRow row = {0}; area.h >= ui->row && next_row(entry, columns, &row);) {
            if (hidden-- <= 0) {
                Pen pen = ui_pen(ui, cut_top(&area, ui->row));
                pen_tab(&pen, row.indent);
                pen_write(&pen, line_colour(*entry), row.text, row.length);
            }
        }
    }
}

static void describe(void *state, SDL_Rect area)
{
    ConsolePane *console = state;
    Ui *ui = &console->model->ui;
    SDL_Rect bar = cut_bottom(&area, bar_height(ui));
    show_log(console, area);
    if (ui_key(ui, SDLK_UP)) {
        recall(console, 1);
    } else if (ui_key(ui, SDLK_DOWN)) {
        recall(console, -1);
    } else if (ui_key(ui, SDLK_ESCAPE)) {
        field_set(&console->field, "");
    } else if (ui_key(ui, SDLK_TAB)) {
        model_complete(console->model, &console->field, "");
    }
    ui_fill(ui, bar, COLOUR_BAR);
    ui_section(ui, "command", bar);
    ui_hint(ui, bar, "Tab completes a command or a name. Up recalls. Enter alone repeats a step");
    Pen pen = ui_pen(ui, bar);
    pen_print(&pen, COLOUR_BLUE, "> ");
    if (field_edit(&console->field, &pen, "a command, or help")) {
        enter(console);
    }
}

const PaneKind console_pane = {"Console", sizeof(ConsolePane), .describe = describe,
                               .buttons = {DO_COPY}};
