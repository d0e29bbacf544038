/* Moments from text. */
#include <inttypes.h>
#include <string.h>

#include "base/number.h"
#include "base/suggest.h"
#include "formats/moment/moment_link.h"
#include "formats/moment/moment_words.h"
#include "host/file.h"

typedef struct {
    MomentFile *moment;
    TextReader reader;
    ArcError *error;
    const char *keyword;
    char *rest; /* of the line */
    size_t items;
} Parser;

/* ---- The parts of a line ---- */

static bool take_word(Parser *parser, const char *word)
{
    size_t length = strlen(word);
    bool is_next = text_starts_with(parser->rest, word) &&
                   (parser->rest[length] == ' ' || parser->rest[length] == '\0');
    return is_next && text_next_word(&parser->rest);
}

static const char *next_word(Parser *parser)
{
    const char *word = text_next_word(&parser->rest);
    return word ? word : "";
}

static bool expected(Parser *parser, const char *what, const char *word)
{
    return text_fail(&parser->reader, parser->error, "%s: expected %s, not \"%s\"", parser->keyword,
                     what, safe_text(word).text);
}

static bool read_number(Parser *parser, const char *what, uint64_t least, uint64_t most,
                        uint64_t *value)
{
    const char *word = next_word(parser);
    return (number_parse(word, value) && *value >= least && *value <= most) ||
           expected(parser, what, word);
}

static bool read_word(Parser *parser, const char *what, uint32_t most, uint32_t *value)
{
    uint64_t number = 0;
    bool ok = read_number(parser, what, 0, most, &number);
    *value = (uint32_t)number;
    return ok;
}

static bool read_address(Parser *parser, uint32_t *address)
{
    return read_word(parser, "an address", ARC_ADDRESS_SPACE - 1, address);
}

static bool read_checksum(Parser *parser, uint32_t *crc)
{
    const char *word = next_word(parser);
    return number_parse_hex(word, crc) || expected(parser, "a checksum in hex", word);
}

static bool read_text(Parser *parser, const char *from, char *text, size_t size)
{
    LOCAL_BUFFER safe = {0};
    safe_text_append(&safe, from, strlen(from));
    bool fits = safe.size < size;
    if (fits) {
        memcpy(text, buffer_text(&safe), safe.size + 1);
    }
    return fits || text_fail(&parser->reader, parser->error, "%s: more than %zu characters",
                             parser->keyword, size - 1);
}

static bool read_rest(Parser *parser, char *text, size_t size)
{
    const char *rest = parser->rest;
    parser->rest += strlen(rest);
    return read_text(parser, rest, text, size);
}

/* N [time T [in-call]] */
static bool read_place(Parser *parser, MomentPlace *place)
{
    *place = (MomentPlace){0};
    if (!read_number(parser, "an instruction's number", 1, INT64_MAX, &place->instruction)) {
        return false;
    }
    if (!take_word(parser, "time")) {
        return true;
    }
    bool ok = read_number(parser, "a time", 1, INT64_MAX, &place->time);
    place->in_call = take_word(parser, "in-call");
    return ok;
}

static bool count_item(Parser *parser, bool has_failed)
{
    return (++parser->items <= MOMENT_MAX_ITEMS && !has_failed) ||
           text_fail(&parser->reader, parser->error, "there are more than %d such lines",
                     MOMENT_MAX_ITEMS);
}

static bool add_rest(Parser *parser, Buffer *list)
{
    char text[MOMENT_TEXT_SIZE];
    return (*parser->rest || expected(parser, "more", "")) &&
           read_rest(parser, text, sizeof text) &&
           (buffer_append(list, text, strlen(text) + 1), count_item(parser, list->failed));
}

/* ---- Lines ---- */

static bool read_program(Parser *parser)
{
    MomentFile *moment = parser->moment;
    return read_checksum(parser, &moment->program_crc) &&
           read_word(parser, "a size", UINT32_MAX, &moment->program_size) &&
           read_address(parser, &moment->load) && read_address(parser, &moment->exec) &&
           read_rest(parser, moment->title, sizeof moment->title);
}

static bool read_rom(Parser *parser)
{
    return read_checksum(parser, &parser->moment->rom_crc) &&
           read_word(parser, "a size", UINT32_MAX, &parser->moment->rom_size);
}

static bool read_date(Parser *parser)
{
    uint32_t parts[6] = {0};
    bool ok = true;
    for (size_t i = 0; ok && i < COUNT_OF(parts); i++) {
        ok = read_word(parser, "a year, month, day, hour, minute and second", i ? 59 : 9999,
                       &parts[i]);
    }
    parser->moment->boot.date = (ArcDate){(int)parts[0], (int)parts[1], (int)parts[2],
                                          (int)parts[3], (int)parts[4], (int)parts[5]};
    return ok;
}

static bool read_cmos(Parser *parser)
{
    MomentBoot *boot = &parser->moment->boot;
    boot->has_cmos = true;
    for (size_t i = 0; boot->has_cmos && i < ARC_CMOS_SIZE; i++) {
        uint32_t byte = 0;
        boot->has_cmos = read_word(parser, "240 bytes", UINT8_MAX, &byte);
        boot->cmos[i] = (uint8_t)byte;
    }
    return boot->has_cmos;
}

static bool read_define(Parser *parser)
{
    return add_rest(parser, &parser->moment->defines);
}

static bool read_mod(Parser *parser)
{
    for (const char *digits = next_word(parser); *digits; digits += 2) {
        uint32_t byte;
        if (!digits[1] || !number_parse_hex((char[]){digits[0], digits[1], '\0'}, &byte)) {
            return expected(parser, "bytes in hex", digits);
        }
        buffer_append_byte(&parser->moment->mod, (uint8_t)byte);
    }
    return true;
}

static bool read_instruction(Parser *parser)
{
    return read_place(parser, &parser->moment->place);
}

static bool read_check(Parser *parser)
{
    parser->moment->has_check = true;
    return read_checksum(parser, &parser->moment->check);
}

static bool read_note(Parser *parser)
{
    Buffer *note = &parser->moment->note;
    safe_text_append(note, parser->rest, strlen(parser->rest));
    buffer_append_byte(note, '\n');
    parser->rest += strlen(parser->rest);
    return note->size <= MOMENT_MAX_NOTE ||
           text_fail(&parser->reader, parser->error, "a note may have at most %d characters",
                     MOMENT_MAX_NOTE);
}

static bool read_set(Parser *parser)
{
    MomentEditArray *edits = &parser->moment->edits;
    MomentEdit edit = {0};
    while (!take_word(parser, moment_edit_words[edit.kind])) {
        if (++edit.kind == COUNT_OF(moment_edit_words)) {
            return expected(parser, "register, word or byte", next_word(parser));
        }
    }
    if (!(edit.kind == MOMENT_SET_REGISTER ? read_word(parser, "0 to 15", 15, &edit.where)
                                           : read_address(parser, &edit.where)) ||
        !read_word(parser, "a value", edit.kind == MOMENT_SET_BYTE ? UINT8_MAX : UINT32_MAX,
                   &edit.value) ||
        !(take_word(parser, "at") || expected(parser, "\"at\"", parser->rest)) ||
        !read_place(parser, &edit.place)) {
        return false;
    }
    const MomentEdit *last = edits->count ? &edits->items[edits->count - 1] : &edit;
    return last->place.instruction <= edit.place.instruction
               ? (array_push(edits, edit), count_item(parser, edits->failed))
               : text_fail(&parser->reader, parser->error, "this is earlier than the set above it");
}

static bool read_break(Parser *parser, MomentBreakKind kind)
{
    MomentBreak point = {.kind = kind, .length = 4};
    if (!read_address(parser, &point.address) ||
        (kind != MOMENT_BREAK &&
         !read_word(parser, "a length", ARC_ADDRESS_SPACE, &point.length))) {
        return false;
    }
    point.is_once = take_word(parser, "once");
    point.is_off = take_word(parser, "off");
    return (!take_word(parser, "if") ||
            read_rest(parser, point.condition, sizeof point.condition)) &&
           (array_push(&parser->moment->breaks, point),
            count_item(parser, parser->moment->breaks.failed));
}

static bool read_display(Parser *parser)
{
    return add_rest(parser, &parser->moment->displays);
}

static bool read_follow(Parser *parser)
{
    MomentFile *moment = parser->moment;
    moment->is_following = true;
    return read_word(parser, "a slot", UINT16_MAX, &moment->followed_slot) &&
           (take_word(parser, "after") || expected(parser, "\"after\"", parser->rest)) &&
           read_number(parser, "a count of instructions", 0, INT64_MAX, &moment->followed_at);
}

static bool read_title(Parser *parser, char *title, size_t size)
{
    return read_text(parser, next_word(parser), title, size);
}

static bool read_pane_setting(Parser *parser)
{
    MomentPanes *panes = &parser->moment->panes;
    for (size_t i = 0; i < COUNT_OF(moment_switches); i++) {
        if (take_word(parser, moment_switches[i].word)) {
            *(bool *)((char *)panes + moment_switches[i].offset) = true;
            return true;
        }
    }
    return take_word(parser, "focus")    ? read_title(parser, panes->focus, sizeof panes->focus)
           : take_word(parser, "tab")    ? read_title(parser, panes->tab, sizeof panes->tab)
           : take_word(parser, "code")   ? read_address(parser, &panes->code)
           : take_word(parser, "memory") ? read_address(parser, &panes->memory)
           : take_word(parser, "hide-kinds")
               ? read_word(parser, "a number", UINT32_MAX, &panes->hidden_kinds)
               : expected(parser, "a setting of the view", next_word(parser));
}

static bool read_panes(Parser *parser)
{
    bool ok = true;
    while (ok && *parser->rest) {
        ok = read_pane_setting(parser);
    }
    return ok;
}

static bool read_fields(Parser *parser)
{
    static const struct {
        const char *keyword;
        bool (*read)(Parser *parser);
    } lines[] = {
        {"program", read_program}, {"rom", read_rom},
        {"define", read_define},   {"instruction", read_instruction},
        {"check", read_check},     {"note", read_note},
        {"set", read_set},         {"display", read_display},
        {"follow", read_follow},   {"panes", read_panes},
        {"mod", read_mod},         {"date", read_date},
        {"cmos", read_cmos},
    };
    Suggestion suggestion = {.typed = parser->keyword};
    for (size_t i = 0; i < COUNT_OF(lines); i++) {
        if (text_equal(parser->keyword, lines[i].keyword)) {
            return lines[i].read(parser);
        }
        suggest_consider(&suggestion, lines[i].keyword);
    }
    for (size_t i = 0; i < COUNT_OF(moment_break_words); i++) {
        if (text_equal(parser->keyword, moment_break_words[i])) {
            return read_break(parser, (MomentBreakKind)i);
        }
        suggest_consider(&suggestion, moment_break_words[i]);
    }
    return text_fail(&parser->reader, parser->error, "a moment has no \"%s\"%s%s%s",
                     safe_text(parser->keyword).text, suggestion.best ? "; did you mean " : "",
                     suggestion.best ? suggestion.best : "", suggestion.best ? "?" : "");
}

/* ---- The whole ---- */

/* A # further along a line is text, since a condition may have [R11, #4]. */
static bool next_line(Parser *parser)
{
    do {
        parser->rest = text_next_line(&parser->reader);
    } while (parser->rest && *parser->rest == '#');
    parser->keyword = parser->rest ? next_word(parser) : "";
    return parser->rest != NULL;
}

static bool read_signature(Parser *parser)
{
    uint64_t version = 0;
    if (!next_line(parser) || !text_equal(parser->keyword, "arclander") ||
        !take_word(parser, "moment")) {
        return text_fail(&parser->reader, parser->error,
                         "this is not a moment, which starts with \"" MOMENT_SIGNATURE " 1\"");
    }
    return read_number(parser, "a version", 1, UINT32_MAX, &version) &&
           (version <= MOMENT_VERSION || text_fail(&parser->reader, parser->error,
                                                   "is a moment of version %" PRIu64
                                                   ", but this arclander reads up to version %d",
                                                   version, MOMENT_VERSION));
}

/* The rest is a flight. Blank lines in place of what came before keep its errors' lines right. */
static bool read_input(Parser *parser)
{
    LOCAL_BUFFER text = {0};
    for (unsigned i = 0; i < parser->reader.line; i++) {
        buffer_append_byte(&text, '\n');
    }
    for (const char *line; (line = text_next_raw_line(&parser->reader));) {
        buffer_printf(&text, "%s\n", line);
    }
    ArcFlight *flight = &parser->moment->flight;
    bool ok = text.failed ? arc_fail(parser->error, "not enough memory")
                          : arc_flight_parse(flight, parser->reader.name.text, text.bytes,
                                             text.size, parser->error);
    flight->has_config = true; /* the reader's own settings must not change the run */
    return ok;
}

static bool check_whole(const Parser *parser)
{
    const MomentFile *moment = parser->moment;
    const char *missing = moment->program_size == 0 && moment->rom_size == 0 ? "program"
                          : moment->place.instruction == 0                   ? "instruction"
                          : !parser->rest                                    ? "input"
                                                                             : NULL;
    if (missing) {
        return arc_fail(parser->error, "%s: has no \"%s\" line; it may have been cut short",
                        parser->reader.name.text, missing);
    }
    const MomentEditArray *edits = &moment->edits;
    return edits->count == 0 ||
           edits->items[edits->count - 1].place.instruction <= moment->place.instruction ||
           arc_fail(parser->error, "%s: a set is later than the moment's instruction",
                    parser->reader.name.text);
}

static bool read_lines(Parser *parser)
{
    if (!read_signature(parser)) {
        return false;
    }
    while (next_line(parser) && !text_equal(parser->keyword, "input")) {
        if (!read_fields(parser) ||
            (*parser->rest && !expected(parser, "the end of the line", parser->rest))) {
            return false;
        }
    }
    return check_whole(parser) && read_input(parser);
}

bool moment_file_parse(MomentFile *moment, const char *name, const void *bytes, size_t size,
                       ArcError *error)
{
    *moment = (MomentFile){0};
    Parser parser = {.moment = moment, .error = error};
    if (!text_open(&parser.reader, name, bytes, size, error)) {
        return false;
    }
    bool ok = true;
    if (moment_is_link(buffer_text(&parser.reader.text))) {
        LOCAL_BUFFER text = {0};
        ok = moment_link_decode(buffer_text(&parser.reader.text), name, &text, error);
        text_close(&parser.reader);
        ok = ok && text_open(&parser.reader, name, buffer_text(&text), text.size, error);
    }
    if (ok) {
        ok = read_lines(&parser);
        text_close(&parser.reader);
    }
    if (!ok) {
        moment_file_free(moment);
    }
    return ok;
}

static bool is_link_itself(const char *where)
{
    return moment_is_link(where) && file_info(where).kind == FILE_ABSENT;
}

bool moment_file_read(MomentFile *moment, const char *where, ArcError *error)
{
    if (is_link_itself(where)) {
        return moment_file_parse(moment, "the link", where, strlen(where), error);
    }
    *moment = (MomentFile){0};
    Buffer bytes;
    bool ok = file_read(where, MOMENT_MAX_SIZE, &bytes, error) &&
              moment_file_parse(moment, where, buffer_text(&bytes), bytes.size, error);
    buffer_free(&bytes);
    return ok;
}

bool moment_file_is_at(const char *where)
{
    char start[1024];
    file_read_start(where, start, sizeof start);
    const char *text = start + strspn(start, "\xEF\xBB\xBF \t\r\n");
    return text_starts_with(text, MOMENT_SIGNATURE) || moment_is_link(text) ||
           is_link_itself(where) ||
           (text_ends_with(where, ".moment") && file_info(where).kind != FILE_FOLDER);
}

void moment_file_free(MomentFile *moment)
{
    buffer_free(&moment->defines);
    buffer_free(&moment->mod);
    buffer_free(&moment->note);
    array_free(&moment->edits);
    array_free(&moment->breaks);
    buffer_free(&moment->displays);
    arc_flight_free(&moment->flight);
    *moment = (MomentFile){0};
}
