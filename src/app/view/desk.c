#include "app/view/desk.h"

#include <stdio.h>
#include <string.h>

#include "arclander/input.h"

enum { MAX_LOG_BYTES = 96 * 1024, MAX_MATCHES_SHOWN = 40 };

void desk_command(Desk *desk, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(desk->command, sizeof desk->command, format, arguments);
    va_end(arguments);
}

void desk_show(Desk *desk, PaneId pane, uint32_t address)
{
    desk->showing = pane;
    desk->shown_address = address;
}

void desk_focus(Desk *desk, PaneId pane)
{
    if (desk->focus != pane) {
        desk->prompt.is_open = false;
    }
    desk->shows_help = false;
    desk->focus = pane;
    desk->tab = pane_is_tab(pane) ? pane : desk->tab;
    desk->code_tab = pane_is_code_tab(pane) ? pane : desk->code_tab;
}

void desk_reveal(Desk *desk, PaneId pane)
{
    desk->is_maximised &= desk->focus == pane;
    if (pane_is_tab(pane)) {
        desk->tab = pane;
        desk->focus = pane_is_tab(desk->focus) ? pane : desk->focus;
    } else if (pane_is_code_tab(pane)) {
        desk->code_tab = pane;
        desk->focus = pane_is_code_tab(desk->focus) ? pane : desk->focus;
    }
}

bool desk_has_particles(const Desk *desk)
{
    return desk->tools->particles && desk->tools->profile.kind != PROFILE_UNKNOWN;
}

bool desk_is_in_past(const Desk *desk)
{
    return moment_next_instruction(moment_of(desk->machine)) <
           moment_next_instruction(history_newest(debugger_history(desk->debugger)));
}

bool desk_needs_pilot(const Desk *desk)
{
    size_t count = 0;
    const ArcStampedInput *flight = arc_input_events(desk->machine, ARC_AT_FRAME, &count);
    bool has_flight =
        count > 0 && flight[count - 1].stamp >= arc_machine_status(desk->machine).frames;
    return !has_flight && !desk_is_in_past(desk);
}

/* ---- The log ---- */

void desk_print(Desk *desk, LineKind kind, const char *text)
{
    Buffer *log = &desk->log;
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
        const char *kept = buffer_next_text(log, end - MAX_LOG_BYTES * 3 / 4);
        kept = kept ? kept : end;
        memmove(log->bytes, kept, (size_t)(end - kept));
        buffer_truncate(log, (size_t)(end - kept));
    }
}

static void list_matches(Desk *desk, const char *matches)
{
    Buffer line = {0};
    for (int count = 0; *matches && count < MAX_MATCHES_SHOWN; count++) {
        size_t length = strcspn(matches, "\n");
        buffer_printf(&line, "%.*s  ", (int)length, matches);
        matches += length + 1;
    }
    buffer_append_text(&line, *matches ? "and more" : "");
    desk_print(desk, LINE_NOTE, buffer_text(&line));
    desk->log_rows_back = 0;
    buffer_free(&line);
}

void desk_complete(Desk *desk, Field *field, const char *prefix)
{
    Buffer line = {0}, matches = {0};
    buffer_printf(&line, "%s%.*s", prefix, (int)field->caret, field->text);
    size_t start = debugger_complete(desk->debugger, buffer_text(&line), &matches) - strlen(prefix);
    if (matches.size > 0 && !matches.failed && start <= field->caret) {
        const char *first = buffer_text(&matches);
        size_t length = text_shared_start(first);
        if (length >= field->caret - start) {
            field_replace(field, start, field->caret, first, length);
        }
        if (length + 1 < matches.size) {
            list_matches(desk, first);
        } else if (start == 0 && !prefix[0]) {
            field_replace(field, field->caret, field->caret, " ", 1);
        }
    }
    buffer_free(&line);
    buffer_free(&matches);
}
