/* The command line, under a log of what has been said. */
#include <string.h>
#include <strings.h>

#include "app/view/panes.h"

enum { MAX_LOG_BYTES = 96 * 1024, MAX_MATCHES_SHOWN = 40 };

/* The log is a run of entries: a LineKind, one line's text, and a zero. */
static const char *next_entry(const char *entry)
{
    return entry + strlen(entry) + 1;
}

void console_print(View *view, LineKind kind, const char *text)
{
    Buffer *log = &view->console.log;
    while (*text) {
        size_t length = strcspn(text, "\n");
        buffer_append_byte(log, (uint8_t)kind);
        buffer_append_text(log, kind == LINE_COMMAND ? "> " : length == 0 ? " " : "");
        buffer_append(log, text, length);
        buffer_append_byte(log, 0);
        text += length + (text[length] == '\n');
    }
    if (log->failed) {
        buffer_free(log);
    } else if (log->size > MAX_LOG_BYTES) {
        const char *end = buffer_text(log) + log->size;
        const char *kept = next_entry(end - MAX_LOG_BYTES * 3 / 4);
        memmove(log->bytes, kept, (size_t)(end - kept));
        buffer_truncate(log, (size_t)(end - kept));
    }
}

/* ---- Completion ---- */

static void list_matches(View *view, const char *matches)
{
    Buffer line = {0};
    for (int count = 0; *matches && count < MAX_MATCHES_SHOWN; count++) {
        size_t length = strcspn(matches, "\n");
        buffer_printf(&line, "%.*s  ", (int)length, matches);
        matches += length + 1;
    }
    buffer_append_text(&line, *matches ? "and more" : "");
    console_print(view, LINE_NOTE, buffer_text(&line));
    view->console.rows_back = 0;
    buffer_free(&line);
}

static size_t shared_length(const char *matches)
{
    size_t length = strcspn(matches, "\n");
    for (const char *match = matches; *match; match += strcspn(match, "\n") + 1) {
        while (strncasecmp(matches, match, length) != 0) {
            length--;
        }
    }
    return length;
}

void console_complete(View *view, Field *field, const char *prefix)
{
    Buffer line = {0}, matches = {0};
    buffer_printf(&line, "%s%.*s", prefix, (int)field->caret, field->text);
    size_t start = debugger_complete(view->debugger, buffer_text(&line), &matches) - strlen(prefix);
    if (matches.size > 0 && !matches.failed && start <= field->caret) {
        const char *first = buffer_text(&matches);
        size_t length = shared_length(first);
        if (length >= field->caret - start) {
            field_replace(field, start, field->caret, first, length);
        }
        if (length + 1 < matches.size) {
            list_matches(view, first);
        } else if (start == 0 && !prefix[0]) {
            field_replace(field, field->caret, field->caret, " ", 1);
        }
    }
    buffer_free(&line);
    buffer_free(&matches);
}

/* ---- History ---- */

static void recall(ConsolePane *console, int step)
{
    if (console->recalled == 0) {
        console->draft = console->field;
    }
    console->recalled = clamp(console->recalled + step, 0, console->history_count);
    console->field = console->recalled ? console->history[console->recalled - 1] : console->draft;
}

static void remember(ConsolePane *console)
{
    if (strcmp(console->history[0].text, console->field.text) != 0) {
        memmove(console->history + 1, console->history, (CONSOLE_HISTORY - 1) * sizeof(Field));
        field_set(&console->history[0], console->field.text);
        console->history_count = MIN(console->history_count + 1, CONSOLE_HISTORY);
    }
}

static void enter(View *view)
{
    ConsolePane *console = &view->console;
    const char *text = console->field.text, *last = console->history[0].text;
    bool is_blank = text[strspn(text, " ")] == '\0';
    if (!is_blank) {
        remember(console);
    }
    if (!is_blank || debugger_repeats(view->debugger, last)) {
        view_command(view, "%s", last);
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
static int scroll(View *view, SDL_Rect area, int count)
{
    Ui *ui = &view->ui;
    ConsolePane *console = &view->console;
    int visible = area.h / ui->row, last = MAX(0, count - visible);
    int top = last - console->rows_back + ui_wheel(ui, area);
    top -= ui_key(ui, SDLK_PAGEUP) * (visible - 1);
    top += ui_key(ui, SDLK_PAGEDOWN) * (visible - 1);
    top = ui_scroll_bar(ui, console, &area, clamp(top, 0, last), count);
    console->rows_back = last - top;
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
    bool is_first = !row->rest;
    row->text = is_first ? entry + 1 : row->rest;
    row->indent = is_first ? 0 : MIN((int)strspn(entry + 1, " ") + 2, columns / 4);
    row->rest = wrap_line(row->text, columns - row->indent, &row->length);
    return *row->text;
}

static void show_log(View *view, SDL_Rect area)
{
    Ui *ui = &view->ui;
    const char *first = buffer_text(&view->console.log), *end = first + view->console.log.size;
    int columns = (area.w - ui->pad - scroll_bar_width(ui)) / ui->column, count = 0;
    for (const char *entry = first; entry < end; entry = next_entry(entry)) {
        for (LogRow row = {0}; next_row(entry, columns, &row);) {
            count++;
        }
    }
    int hidden = scroll(view, area, count);
    for (const char *entry = first; entry < end; entry = next_entry(entry)) {
        for (LogRow row = {0}; area.h >= ui->row && next_row(entry, columns, &row);) {
            if (hidden-- <= 0) {
                Pen pen = ui_pen(ui, cut_top(&area, ui->row));
                pen_tab(&pen, row.indent);
                pen_write(&pen, line_colour(*entry), row.text, row.length);
            }
        }
    }
}

void console_pane(View *view, SDL_Rect area)
{
    Ui *ui = &view->ui;
    ConsolePane *console = &view->console;
    SDL_Rect bar = cut_bottom(&area, bar_height(ui));
    show_log(view, area);
    if (ui_key(ui, SDLK_UP)) {
        recall(console, 1);
    } else if (ui_key(ui, SDLK_DOWN)) {
        recall(console, -1);
    } else if (ui_key(ui, SDLK_TAB)) {
        console_complete(view, &console->field, "");
    }
    ui_fill(ui, bar, COLOUR_BAR);
    ui_section(ui, "command", bar);
    ui_hint(ui, bar, "Tab completes a command or a name. Up recalls. Enter alone repeats a step");
    Pen pen = ui_pen(ui, bar);
    pen_print(&pen, COLOUR_BLUE, "> ");
    if (field_edit(&console->field, &pen, "a command, or help")) {
        enter(view);
    }
}
