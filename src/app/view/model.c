#include "app/view/model.h"

#include <limits.h>
#include <stdio.h>
#include <string.h>

#include "arclander/input.h"
#include "host/page.h"

enum { MAX_LOG_BYTES = 96 * 1024, MAX_MATCHES_SHOWN = 40, MAX_NEWS_LINES = 4 };

/* The rest are among the lists. */
const PaneArea pane_areas[PANE_COUNT] = {
    [PANE_GAME] = AREA_PICTURE,   [PANE_CODE] = AREA_CODE,     [PANE_SOURCE] = AREA_CODE,
    [PANE_CONSTANTS] = AREA_CODE, [PANE_PATCHES] = AREA_CODE,  [PANE_REGISTERS] = AREA_REGISTERS,
    [PANE_STACK] = AREA_CALLS,    [PANE_MAP] = AREA_MAP,       [PANE_CONSOLE] = AREA_CONSOLE,
    [PANE_WHY] = AREA_CONSOLE,    [PANE_SCENE] = AREA_PICTURE,
};

void model_command(ViewModel *model, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(model->command, sizeof model->command, format, arguments);
    va_end(arguments);
}

void model_ask_why(ViewModel *model, const char *what)
{
    model_command(model, "%swhy %s", model->glance.is_running ? "interrupt\n" : "", what);
}

void model_show(ViewModel *model, PaneId pane, uint32_t address)
{
    model->showing = pane;
    model->shown_address = address;
}

static void bring_to_front(ViewModel *model, PaneId pane)
{
    model->open_panes |= 1U << pane;
    model->front[pane_areas[pane]] = pane;
    model->latest = pane_areas[pane] == AREA_PICTURE ? model->latest : pane;
}

void model_focus(ViewModel *model, PaneId pane)
{
    if (model->focus != pane) {
        model->prompt.is_open = false;
    }
    model->shows_help = false;
    model->focus = pane;
    bring_to_front(model, pane);
}

void model_reveal(ViewModel *model, PaneId pane)
{
    model->is_maximised &= model->focus == pane;
    model->focus = pane_areas[model->focus] == pane_areas[pane] ? pane : model->focus;
    bring_to_front(model, pane);
}

void model_close(ViewModel *model, PaneId pane)
{
    PaneArea area = pane_areas[pane];
    model->open_panes = (model->open_panes & ~(1U << pane)) | FIRST_PANES;
    for (PaneId other = 0; other < PANE_COUNT && model->front[area] == pane; other++) {
        if (pane_areas[other] == area && bit(model->open_panes, other)) {
            model->front[area] = other;
        }
    }
    PaneId heir =
        bit(model->open_panes, model->front[area]) ? model->front[area] : model->front[AREA_CODE];
    model->latest = model->latest == pane ? heir : model->latest;
    if (model->focus == pane) {
        model->is_maximised = false;
        model_focus(model, heir);
    }
}

uint64_t model_instruction(const ViewModel *model)
{
    return instant_next_instruction(instant_of(model->machine));
}

bool model_has_particles(const ViewModel *model)
{
    return model->tools->particles && model->tools->info.game;
}

bool model_is_in_past(const ViewModel *model)
{
    return model_instruction(model) <
           instant_next_instruction(history_newest(debugger_history(model->debugger)));
}

bool model_needs_pilot(const ViewModel *model)
{
    size_t count = 0;
    const ArcStampedInput *flight = arc_input_events(model->machine, ARC_AT_FRAME, &count);
    bool has_flight =
        count > 0 && flight[count - 1].stamp >= arc_machine_status(model->machine).frames;
    return !has_flight && !model_is_in_past(model);
}

/* ---- The log ---- */

void model_announce(ViewModel *model, const char *text)
{
    if (bit(model->panes_in_sight, PANE_CONSOLE) || model->focus == PANE_CONSOLE) {
        return;
    }
    if (strlen(text) >= sizeof model->news || wrapped_rows(text, INT_MAX) > MAX_NEWS_LINES) {
        model_reveal(model, PANE_CONSOLE);
    } else {
        SDL_strlcpy(model->news, text, sizeof model->news);
    }
}

void model_print(ViewModel *model, LineKind kind, const char *text)
{
    Buffer *log = &model->log;
    text = kind == LINE_COMMAND ? text : page_reword(text);
    if (kind == LINE_NOTE) {
        model_announce(model, text);
    }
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

static void list_matches(ViewModel *model, const char *matches)
{
    LOCAL_BUFFER line = {0};
    for (int count = 0; *matches && count < MAX_MATCHES_SHOWN; count++) {
        size_t length = strcspn(matches, "\n");
        buffer_printf(&line, "%.*s  ", (int)length, matches);
        matches += length + 1;
    }
    buffer_append_text(&line, *matches ? "and more" : "");
    model_print(model, LINE_NOTE, buffer_text(&line));
    model->log_rows_back = 0;
}

void model_complete(ViewModel *model, Field *field, const char *prefix)
{
    LOCAL_BUFFER line = {0}, matches = {0};
    buffer_printf(&line, "%s%.*s", prefix, (int)field->caret, field->text);
    size_t start =
        debugger_complete(model->debugger, buffer_text(&line), &matches) - strlen(prefix);
    if (matches.size > 0 && !matches.failed && start <= field->caret) {
        const char *first = buffer_text(&matches);
        size_t length = text_shared_start(first);
        if (length >= field->caret - start) {
            field_replace(field, start, field->caret, first, length);
        }
        if (length + 1 < matches.size) {
            list_matches(model, first);
        } else if (start == 0 && !prefix[0]) {
            field_replace(field, field->caret, field->caret, " ", 1);
        }
    }
}
