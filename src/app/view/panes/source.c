/* The source, line by line, to edit in place. Its errors are shown under their lines. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "app/session/workbench/workbench.h"
#include "app/view/panes/pane.h"
#include "app/view/prompt.h"
#include "debug/edit/patches.h"
#include "host/file.h"

enum { MARGIN_COLUMNS = 10, TAB_STOP = 8 };

/* A line of the source, or part of a message about one. */
typedef struct {
    uint32_t line;
    const AssemblyProblem *problem;
    const char *text; /* NULL for the line itself */
    size_t length;
} Row;

typedef struct {
    ViewModel *model;
    List list;
    ARRAY(Row) rows;
    unsigned revision, stop_revision; /* of the workbench: for the rows, and at the last stop */
    int columns;
    uint32_t wanted_line; /* one more than a line for the cursor to go to, or 0 */
} SourcePane;

static const Assembly *source_of(const ViewModel *model)
{
    return workbench_source(model->tools->workbench);
}

static bool is_offered(const ViewModel *model)
{
    return source_of(model) != NULL;
}

static const Row *row_at(const SourcePane *pane, int index)
{
    return index >= 0 && (size_t)index < pane->rows.count ? pane->rows.items + index : NULL;
}

/* NULL if the cursor is on a message that has no line. */
static const AssemblyLine *cursor_line(const SourcePane *pane)
{
    const Assembly *source = source_of(pane->model);
    const Row *row = row_at(pane, pane->list.cursor);
    return source && row && row->line < source->line_count && source->lines[row->line].number > 0
               ? &source->lines[row->line]
               : NULL;
}

/* ---- Rows ---- */

static void add_message(SourcePane *pane, const AssemblyProblem *problem)
{
    for (const char *rest = problem->message; *rest;) {
        Row row = {problem->line, problem, .text = rest};
        rest = wrap_line(rest, MAX(pane->columns - MARGIN_COLUMNS - 2, 10), &row.length);
        array_push(&pane->rows, row);
    }
}

static void lay_out(SourcePane *pane, const Assembly *source)
{
    const AssemblyProblem *problem = source->problems;
    const AssemblyProblem *end = problem ? problem + source->problem_count : NULL;
    pane->rows.count = 0;
    for (uint32_t line = 0; line < source->line_count; line++) {
        Row row = {line, .problem = problem != end && problem->line == line ? problem : NULL};
        if (source->lines[line].number > 0 || row.problem) {
            array_push(&pane->rows, row);
        }
        while (problem != end && problem->line == line) {
            add_message(pane, problem++);
        }
    }
    while (problem != end) {
        add_message(pane, problem++);
    }
}

static void keep_up(SourcePane *pane, const Assembly *source, int columns)
{
    unsigned revision = workbench_revision(pane->model->tools->workbench);
    if (revision != pane->revision && source->problem_count > 0) {
        pane->wanted_line = MIN(source->problems[0].line, (uint32_t)source->line_count) + 1;
    }
    if (revision != pane->revision || columns != pane->columns) {
        const Row *old = row_at(pane, pane->list.cursor);
        pane->wanted_line = pane->wanted_line || !old ? pane->wanted_line : old->line + 1;
        pane->revision = revision;
        pane->columns = columns;
        lay_out(pane, source);
    }
    for (int i = 0; pane->wanted_line && row_at(pane, i); i++) {
        if (row_at(pane, i)->line >= pane->wanted_line - 1) {
            pane->list.cursor = i;
            pane->list.reveals = true;
            break;
        }
    }
    pane->wanted_line = 0;
}

static void append_shown(Buffer *shown, const char *text, size_t length)
{
    for (size_t part; length > 0; text += part, length -= part) {
        part = MIN(strcspn(text, "\t"), length);
        safe_text_append(shown, text, part);
        if (part < length) {
            int column = count_characters(buffer_text(shown), shown->size);
            buffer_printf(shown, "%*s", TAB_STOP - column % TAB_STOP, "");
            part++;
        }
    }
}

static void write_line(Pen *pen, const AssemblyLine *line)
{
    size_t length = MIN(strlen(line->text), 1000), code = length;
    if (line->comment) {
        bool is_rem = !strchr("\\;", line->comment[-1]);
        code = MIN((size_t)(line->comment - line->text) - (is_rem ? strlen("REM") : 1), length);
    }
    LOCAL_BUFFER shown = {0};
    append_shown(&shown, line->text, code);
    size_t cut = shown.size;
    append_shown(&shown, line->text + code, length - code);
    const char *text = buffer_text(&shown);
    pen_write(pen, text[strspn(text, " ")] == '.' ? COLOUR_YELLOW : COLOUR_TEXT, text, cut);
    pen_write(pen, COLOUR_GREEN, text + cut, shown.size - cut);
}

/* ---- Editing ---- */

static void ask_for_line(SourcePane *pane, const AssemblyLine *line, bool is_new)
{
    LOCAL_BUFFER command = {0}, label = {0}, text = {0};
    unsigned number = line->number + is_new;
    buffer_printf(&command, "%s:%u |", line->file, number);
    buffer_printf(&label, "%s %u:", is_new ? "New line" : "Line", number);
    append_shown(&text, is_new ? " " : line->text, is_new ? 1 : strlen(line->text));
    Field field = {0};
    field_set(&field, buffer_text(&text));
    /* A line beyond ASCII would come back as UTF-8, which the file may not be. */
    if ((size_t)count_characters(field.text, strlen(field.text)) != text.size ||
        command.size >= sizeof pane->model->prompt.start) {
        arc_fail(&pane->model->complaint, "Only a short line of ASCII can be changed here");
    } else {
        PromptCommand edit = {is_new ? "add-line" : "change-line", .placeholder = ""};
        prompt_to_edit(pane->model, PANE_SOURCE, buffer_text(&label), &edit, buffer_text(&command),
                       field.text);
        pane->model->prompt.is_asked_once = true;
        if (!is_new && line->comment) {
            size_t code = strcspn(field.text, "\\;");
            while (code > 0 && field.text[code - 1] == ' ') {
                code--;
            }
            pane->model->prompt.field.caret = code > 0 ? code : strlen(field.text);
        }
    }
}

static void toggle_breakpoint(ViewModel *model, const AssemblyLine *line)
{
    const Breakpoint *point =
        debugger_find_breakpoint(model->debugger, BREAK_EXECUTE, line->address);
    if (point) {
        model_command(model, "delete %u", point->number);
    } else {
        model_command(model, "break 0x%X", (unsigned)line->address);
    }
}

static bool tool(Ui *ui, SDL_Rect *bar, const char *label, const char *hint, bool is_enabled)
{
    SDL_Rect area =
        inset(cut_left(bar, ui_button_width(ui, label) + 2 * ui->line), ui->line, ui->line);
    ui_hint(ui, area, "%s", hint);
    return ui_button(ui, area, label, NULL, is_enabled ? BUTTON_PLAIN : BUTTON_DISABLED) &&
           is_enabled;
}

static void tools(SourcePane *pane, const Assembly *source, SDL_Rect bar)
{
    ViewModel *model = pane->model;
    Ui *ui = &model->ui;
    const AssemblyLine *line = cursor_line(pane);
    bool has_edits = workbench_has_edits(model->tools->workbench);
    ui_fill(ui, bar, COLOUR_BAR);
    if (tool(ui, &bar, "Change", "Change this line (Enter, or a double click)", line)) {
        ask_for_line(pane, line, false);
    }
    if (tool(ui, &bar, "Add", "Add a line under this one (Insert, or Shift+Enter)", line) ||
        (line && (ui_key(ui, SDLK_INSERT) ||
                  (ui->event.modifiers == UI_SHIFT && ui_key(ui, SDLK_RETURN))))) {
        ask_for_line(pane, line, true);
    }
    if (tool(ui, &bar, "Remove", "Take this line out (Delete)", line) ||
        (line && ui_key(ui, SDLK_DELETE))) {
        model_command(model, "remove-line %s:%u", line->file, line->number);
    }
    if (tool(ui, &bar, "Undo", "Undo the last edit (Ctrl+Z)", true) ||
        (ui->event.modifiers == UI_CTRL && ui_key(ui, SDLK_z))) {
        model_command(model, "undo-edit");
    }
    if (tool(ui, &bar, "Save", "Write the edited lines to the source's files", has_edits)) {
        model_command(model, "save-source");
    }
    if (tool(ui, &bar, "Find", "Go to a label, a line's number or some text", true)) {
        prompt_for_command(model, PANE_SOURCE, "Find",
                           &(PromptCommand){.placeholder = "a label, a line's number or text"});
    }
    Pen pen = ui_pen(ui, bar);
    if (source->problem_count > 0) {
        pen_print(
            &pen, COLOUR_RED, " %u error%s%s", (unsigned)source->problem_count,
            source->problem_count == 1 ? "" : "s",
            workbench_awaits_build(pane->model->tools->workbench) ? "" : ": the old build goes on");
    } else if (line) {
        pen_print(&pen, COLOUR_DIM, " %s%s", safe_text(file_leaf(line->file)).text,
                  has_edits ? ", not saved" : "");
    }
}

/* ---- The pane ---- */

static void margin(ViewModel *model, const AssemblyLine *line, Pen *pen)
{
    Ui *ui = &model->ui;
    SDL_Rect dot = pen_skip(pen, 2);
    bool is_code = line->size == 4;
    bool has_break =
        is_code && debugger_find_breakpoint(model->debugger, BREAK_EXECUTE, line->address);
    if (has_break || (is_code && ui_hovers(ui, dot))) {
        ui_shape(ui, SHAPE_DISC, square_at(centre_of(dot), ui->row / 3),
                 has_break ? COLOUR_RED : COLOUR_BUTTON_HOVER);
        ui_hint(ui, dot, "Click to %s a breakpoint", has_break ? "clear" : "set");
    }
    if (is_code && ui_clicked(ui, dot)) {
        toggle_breakpoint(model, line);
    }
    bool is_patched = is_code && debugger_is_patched(model->debugger, line->address);
    pen_print(pen, is_patched ? COLOUR_CHANGED : COLOUR_FAINT, "%6u%s ", line->number,
              is_patched ? "+" : " ");
}

static void show_row(SourcePane *pane, const Assembly *source, int index)
{
    enum { COLOUR_WRONG = 0x4A2226 };
    ViewModel *model = pane->model;
    Ui *ui = &model->ui;
    const Row *row = row_at(pane, index);
    const AssemblyLine *line = row->text ? NULL : &source->lines[row->line];
    const AssemblyPiece *next = assembly_piece_at(source, model->glance.pc);
    bool is_current = next && next->line == row->line && !model->glance.is_running;
    SDL_Rect area = list_row(ui, &pane->list, index,
                             row->problem                 ? COLOUR_WRONG
                             : is_current                 ? COLOUR_CURRENT
                             : index == pane->list.cursor ? COLOUR_SELECTED
                                                          : 0);
    Pen pen = ui_pen(ui, area);
    if (!line) {
        pen_tab(&pen, MARGIN_COLUMNS + 2);
        pen_write(&pen, COLOUR_RED, row->text, row->length);
        return;
    }
    ui_hint(ui, area, "%s:%u  Double-click to change it", safe_text(line->file).text, line->number);
    margin(model, line, &pen);
    Pen marker = pen;
    write_line(&pen, line);
    if (row->problem) {
        pen_skip(&marker, (int)row->problem->column - 1);
        SDL_Rect cell = pen_skip(&marker, 1);
        ui_fill(ui, cut_bottom(&cell, 2 * ui->line), COLOUR_RED);
    }
    bool is_entered =
        ui_double_clicked(ui, area) || (pane->list.chosen && index == pane->list.cursor);
    if (is_entered || ui_clicked(ui, area)) {
        pane->list.cursor = index;
    }
    if (is_entered && line->number > 0) {
        ask_for_line(pane, line, false);
    }
}

static void describe(void *state, SDL_Rect area)
{
    SourcePane *pane = state;
    Ui *ui = &pane->model->ui;
    const Assembly *source = source_of(pane->model);
    if (!source) {
        ui_notice(ui, area, "This program is a binary. Open its source to edit it here.");
        return;
    }
    keep_up(pane, source, (area.w - scroll_bar_width(ui) - 2 * ui->pad) / ui->column);
    tools(pane, source, cut_top(&area, bar_height(ui)));
    list_begin(ui, &pane->list, area, (int)(pane->rows.count));
    for (int i = pane->list.top; i < pane->list.end; i++) {
        show_row(pane, source, i);
    }
}

static void go_to(SourcePane *pane, uint32_t address)
{
    const Assembly *source = source_of(pane->model);
    const AssemblyPiece *piece = source ? assembly_piece_at(source, address) : NULL;
    pane->wanted_line = piece ? piece->line + 1 : pane->wanted_line;
}

static void show(void *state, uint32_t address)
{
    SourcePane *pane = state;
    go_to(pane, address);
    model_reveal(pane->model, PANE_SOURCE);
}

/* Neither case nor spacing counts. */
static bool has_words(const char *line, const char *words)
{
    for (; *line; line++) {
        const char *at = line, *wanted = words + strspn(words, " ");
        while (*wanted && text_lower(*at) == text_lower(*wanted)) {
            at += 1 + strspn(at + 1, " \t");
            wanted += 1 + strspn(wanted + 1, " ");
        }
        if (!*wanted) {
            return true;
        }
    }
    return false;
}

/* Text is sought from the cursor on, so that asking again finds the next. */
static bool find(void *state, const char *words)
{
    SourcePane *pane = state;
    const Assembly *source = source_of(pane->model);
    bool is_number = words[strspn(words, "0123456789")] == '\0';
    uint32_t address;
    if (!source) {
        return true;
    }
    if (!is_number && debugger_evaluate(pane->model->debugger, words, &address, NULL) &&
        assembly_piece_at(source, address)) {
        model_show(pane->model, PANE_SOURCE, address);
        return true;
    }
    const AssemblyLine *here = cursor_line(pane);
    size_t start = here ? (size_t)(here - source->lines) : 0;
    for (size_t i = 1; i <= source->line_count; i++) {
        size_t index = (start + i) % source->line_count;
        const AssemblyLine *line = &source->lines[index];
        if (line->number > 0 && (is_number ? line->number == strtoul(words, NULL, 10) &&
                                                 (!here || strcmp(line->file, here->file) == 0)
                                           : has_words(line->text, words))) {
            pane->wanted_line = (uint32_t)index + 1;
            return true;
        }
    }
    return arc_fail(&pane->model->complaint, "The source has no such line");
}

/* After a reload, the cursor stays with what was being edited. */
static void note_stop(void *state)
{
    SourcePane *pane = state;
    unsigned revision = workbench_revision(pane->model->tools->workbench);
    if (revision == pane->stop_revision || pane->rows.count == 0) {
        go_to(pane, debugger_pc(pane->model->debugger));
    }
    pane->stop_revision = revision;
}

/* This pane is asked after the code pane, so its command takes the place of that one's. */
static void perform(void *state, Action id)
{
    SourcePane *pane = state;
    ViewModel *model = pane->model;
    if (model->front[AREA_CODE] != PANE_SOURCE || (id != DO_BREAKPOINT && id != DO_RUN_TO_CURSOR)) {
        return;
    }
    const AssemblyLine *line = cursor_line(pane);
    model->command[0] = '\0';
    if (!line || line->size != 4) {
        arc_fail(&model->complaint, "This line has no instruction in the build that is running");
    } else if (id == DO_BREAKPOINT) {
        toggle_breakpoint(model, line);
    } else {
        model_command(model, "until 0x%X", (unsigned)line->address);
    }
}

static void close_pane(void *state)
{
    array_free(&((SourcePane *)state)->rows);
}

const PaneKind source_pane = {"Source",
                              sizeof(SourcePane),
                              describe,
                              .close = close_pane,
                              .note_stop = note_stop,
                              .show = show,
                              .find = find,
                              .perform = perform,
                              .is_offered = is_offered};
