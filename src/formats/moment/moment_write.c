/* Moments to text. */
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#include "formats/moment/moment_words.h"

static void write_place(Buffer *text, MomentPlace place)
{
    buffer_printf(text, " %" PRIu64, place.instruction);
    if (place.time > 0) {
        buffer_printf(text, " time %" PRIu64 "%s", place.time, place.in_call ? " in-call" : "");
    }
    buffer_append_byte(text, '\n');
}

/* Each of these returns how many lines it wrote. */

static size_t write_texts(Buffer *text, const char *keyword, const Buffer *texts)
{
    size_t count = 0;
    for (const char *item = NULL; (item = buffer_next_text(texts, item)); count++) {
        buffer_printf(text, "%s %s\n", keyword, item);
    }
    return count;
}

static size_t write_edits(Buffer *text, const MomentEditArray *list)
{
    const MomentEdit *edits = list->items;
    size_t count = list->count;
    for (size_t i = 0; i < count; i++) {
        buffer_printf(text,
                      edits[i].kind == MOMENT_SET_REGISTER ? "set %s %" PRIu32 " 0x%" PRIX32 " at"
                                                           : "set %s 0x%" PRIX32 " 0x%" PRIX32
                                                             " at",
                      moment_edit_words[edits[i].kind], edits[i].where, edits[i].value);
        write_place(text, edits[i].place);
    }
    return count;
}

static size_t write_breaks(Buffer *text, const MomentBreakArray *list)
{
    const MomentBreak *points = list->items;
    size_t count = list->count;
    for (size_t i = 0; i < count; i++) {
        const MomentBreak *point = &points[i];
        buffer_printf(text, "%s 0x%" PRIX32, moment_break_words[point->kind], point->address);
        if (point->kind != MOMENT_BREAK) {
            buffer_printf(text, " %" PRIu32, point->length);
        }
        buffer_printf(text, "%s%s%s%s\n", point->is_once ? " once" : "",
                      point->is_off ? " off" : "", *point->condition ? " if " : "",
                      point->condition);
    }
    return count;
}

static void write_panes(Buffer *text, const MomentPanes *panes)
{
    LOCAL_BUFFER line = {0};
    buffer_printf(&line, "%s%s%s%s", *panes->focus ? " focus " : "", panes->focus,
                  *panes->tab ? " tab " : "", panes->tab);
    const struct {
        const char *word;
        uint32_t value;
    } numbers[] = {
        {"code", panes->code}, {"memory", panes->memory}, {"hide-kinds", panes->hidden_kinds}};
    for (size_t i = 0; i < COUNT_OF(numbers); i++) {
        if (numbers[i].value != 0) {
            buffer_printf(&line, " %s 0x%" PRIX32, numbers[i].word, numbers[i].value);
        }
    }
    for (size_t i = 0; i < COUNT_OF(moment_switches); i++) {
        if (*(const bool *)((const char *)panes + moment_switches[i].offset)) {
            buffer_printf(&line, " %s", moment_switches[i].word);
        }
    }
    if (line.size > 0) {
        buffer_printf(text, "panes%s\n", buffer_text(&line));
    }
}

static void write_heading(Buffer *text, const MomentFile *moment)
{
    bool is_plain = moment->mod.size == 0 && !moment->boot.date.year && !moment->boot.has_cmos;
    buffer_printf(text, MOMENT_SIGNATURE " %d\n", is_plain ? 1 : MOMENT_VERSION);
    for (const char *line = buffer_text(&moment->note); *line; line += strcspn(line, "\n") + 1) {
        buffer_printf(text, "note%s%.*s\n", *line == '\n' ? "" : " ", (int)strcspn(line, "\n"),
                      line);
    }
    if (moment->program_size > 0) {
        buffer_printf(text, "program %08" PRIx32 " %" PRIu32 " 0x%" PRIX32 " 0x%" PRIX32 "%s%s\n",
                      moment->program_crc, moment->program_size, moment->load, moment->exec,
                      *moment->title ? " " : "", moment->title);
    }
    if (moment->rom_size > 0) {
        buffer_printf(text, "rom %08" PRIx32 " %" PRIu32 "\n", moment->rom_crc, moment->rom_size);
    }
    ArcDate date = moment->boot.date;
    if (date.year) {
        buffer_printf(text, "date %d %d %d %d %d %d\n", date.year, date.month, date.day, date.hour,
                      date.minute, date.second);
    }
    for (size_t i = 0; moment->boot.has_cmos && i < ARC_CMOS_SIZE; i++) {
        buffer_printf(text, "%s %u%s", i ? "" : "cmos", moment->boot.cmos[i],
                      i + 1 < ARC_CMOS_SIZE ? "" : "\n");
    }
    buffer_append_text(text, "instruction");
    write_place(text, moment->place);
    if (moment->has_check) {
        buffer_printf(text, "check %08" PRIx32 "\n", moment->check);
    }
}

bool moment_file_format(const MomentFile *moment, Buffer *text, ArcError *error)
{
    write_heading(text, moment);
    size_t items = write_texts(text, "define", &moment->defines);
    items += write_edits(text, &moment->edits);
    items += write_breaks(text, &moment->breaks);
    items += write_texts(text, "display", &moment->displays);
    if (moment->is_following) {
        buffer_printf(text, "follow %" PRIu32 " after %" PRIu64 "\n", moment->followed_slot,
                      moment->followed_at);
    }
    write_panes(text, &moment->panes);
    for (size_t at = 0, size = moment->mod.size; at < size; at++) {
        buffer_printf(text, "%s%02x%s", at % 32 == 0 ? "mod " : "", moment->mod.bytes[at],
                      at % 32 == 31 || at + 1 == size ? "\n" : "");
    }

    char *flight = arc_flight_format(&moment->flight);
    if (flight) {
        buffer_printf(text, "input%s", strchr(flight, '\n')); /* without its opening comment */
    }
    bool is_whole = flight && !text->failed;
    free(flight);
    if (!is_whole) {
        return arc_fail(error, "not enough memory");
    }
    return (items <= MOMENT_MAX_ITEMS && text->size <= MOMENT_MAX_SIZE) ||
           arc_fail(error, "this run has too much input, or too many changes, for a moment");
}
