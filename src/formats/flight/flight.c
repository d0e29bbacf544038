/* Flights to and from text. */
#include "arclander/flight.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>
#include <zlib.h>

#include "base/bits.h"
#include "base/number.h"
#include "base/suggest.h"
#include "base/text.h"
#include "formats/flight/flight_text.h"
#include "host/file.h"

enum { VERSION = 3, MAX_DISCS = 256 };

/* Twelve decimal places, picoseconds, are enough to tell any two times apart. */
enum { TIME_PLACES = 12, UNITS_PER_NANOSECOND = ARC_MICROSECOND / 1000, MAX_FIELDS = 3 };

typedef enum { END, X, Y, BUTTONS, CODE, ADDRESS, VALUE, DRIVE, REGISTER, BYTE, FILE_NAME } Field;

static const struct {
    const char *name;
    int64_t least, most;
} fields[] = {
    [X] = {"x", INT32_MIN, INT32_MAX},
    [Y] = {"y", INT32_MIN, INT32_MAX},
    [BUTTONS] = {"buttons", 0, 7},
    [CODE] = {"code", 0, UINT8_MAX},
    [ADDRESS] = {"address", 0, UINT32_MAX},
    [VALUE] = {"value", INT32_MIN, UINT32_MAX},
    [DRIVE] = {"drive", 0, ARC_FLOPPY_DRIVES - 1},
    [REGISTER] = {"register", 0, 15},
    [BYTE] = {"value", 0, UINT8_MAX},
    [FILE_NAME] = {"file", 0, 0},
};

static const struct {
    const char *name;
    Field fields[MAX_FIELDS + 1];
    const char *usage;
    int version; /* which brought it in */
} events[] = {
    [ARC_INPUT_POINTER] = {"mouse", {X, Y, BUTTONS}, "X Y BUTTONS", 1},
    [ARC_INPUT_MOVE] = {"move", {X, Y}, "X Y", 1},
    [ARC_INPUT_BUTTONS] = {"buttons", {BUTTONS}, "BUTTONS", 1},
    [ARC_INPUT_KEY_DOWN] = {"keydown", {CODE}, "CODE", 1},
    [ARC_INPUT_KEY_UP] = {"keyup", {CODE}, "CODE", 1},
    [ARC_INPUT_CHARACTER] = {"key", {CODE}, "CODE", 1},
    [ARC_INPUT_POKE] = {"poke", {ADDRESS, VALUE}, "ADDRESS VALUE", 1},
    [ARC_INPUT_DISC] = {"disc", {DRIVE, FILE_NAME}, "DRIVE FILE", 2},
    [ARC_INPUT_EJECT] = {"eject", {DRIVE}, "DRIVE", 2},
    [ARC_INPUT_SET_WORD] = {"setword", {ADDRESS, VALUE}, "ADDRESS VALUE", 3},
    [ARC_INPUT_SET_BYTE] = {"setbyte", {ADDRESS, BYTE}, "ADDRESS VALUE", 3},
    [ARC_INPUT_SET_REGISTER] = {"setreg", {REGISTER, VALUE}, "REGISTER VALUE", 3},
};

/* ---- Reading ---- */

typedef struct {
    TextReader reader;
    ArcError *error;
    ArcFlight *flight;
    EventArray events;
    uint64_t latest[2];     /* by kind of stamp */
    int64_t version, start; /* as stated, or 0 */
} Parser;

static void set_field(ArcInput *input, Field field, int64_t value)
{
    switch (field) {
    case X: input->x = (int32_t)value; break;
    case Y: input->y = (int32_t)value; break;
    case BUTTONS: input->buttons = (uint8_t)value; break;
    case CODE:
    case REGISTER:
    case DRIVE: input->code = (uint8_t)value; break;
    case ADDRESS: input->address = (uint32_t)value; break;
    default: input->value = (uint32_t)value; break;
    }
}

static ArcTime time_of_picoseconds(uint64_t picoseconds)
{
    return (picoseconds * UNITS_PER_NANOSECOND + 500) / 1000;
}

static bool parse_time(const char *text, ArcTime *time)
{
    uint64_t seconds, picoseconds = 0;
    text = number_scan_digits(text, 10, &seconds);
    if (text && *text == '.') {
        const char *fraction = text + 1;
        text = number_scan_digits(fraction, 10, &picoseconds);
        if (!text || text - fraction > TIME_PLACES) {
            return false;
        }
        for (ptrdiff_t places = text - fraction; places < TIME_PLACES; places++) {
            picoseconds *= 10;
        }
    }
    ArcTime part = time_of_picoseconds(picoseconds);
    if (!text || !text_equal(text, "s") || seconds > (UINT64_MAX - part) / ARC_SECOND) {
        return false;
    }
    *time = seconds * ARC_SECOND + part;
    return true;
}

static bool parse_stamp(Parser *parser, const char *word, ArcStampedInput *event)
{
    event->kind = number_parse(word, &event->stamp) ? ARC_AT_FRAME : ARC_AT_TIME;
    if (event->kind == ARC_AT_TIME && !parse_time(word, &event->stamp)) {
        return text_fail(&parser->reader, parser->error,
                         "\"%s\" is not a frame (12), a time (2.5s) or a setting (memory, memc, "
                         "clock, fps, start)",
                         word);
    }
    if (event->stamp < parser->latest[event->kind]) {
        return text_fail(&parser->reader, parser->error,
                         "%s %s is earlier than one above it: events must be in order",
                         event->kind == ARC_AT_FRAME ? "frame" : "time", word);
    }
    parser->latest[event->kind] = event->stamp;
    return true;
}

static bool parse_kind(Parser *parser, const char *word, ArcInputKind *kind)
{
    Suggestion suggestion = {.typed = word};
    for (size_t i = 0; word && i < COUNT_OF(events); i++) {
        if (text_equal(word, events[i].name)) {
            *kind = (ArcInputKind)i;
            return true;
        }
        suggest_consider(&suggestion, events[i].name);
    }
    if (suggestion.best) {
        return text_fail(&parser->reader, parser->error, "unknown event \"%s\": did you mean %s?",
                         word, suggestion.best);
    }
    return text_fail(
        &parser->reader, parser->error,
        "expected mouse, move, buttons, key, keydown, keyup, poke, disc or eject, not \"%s\"",
        word ? word : "");
}

static bool parse_disc(Parser *parser, const char *name, ArcInput *input)
{
    input->value = (uint32_t)crc32_z(0, (const uint8_t *)name, strlen(name));
    if (parser->flight->disc_count == MAX_DISCS &&
        !flight_find_disc(parser->flight, input->value)) {
        return text_fail(&parser->reader, parser->error, "a flight may name up to %d discs",
                         MAX_DISCS);
    }
    return flight_add_disc(parser->flight, input->value, name, NULL) ||
           text_fail(&parser->reader, parser->error, "out of memory");
}

static bool parse_fields(Parser *parser, char *line, ArcInput *input)
{
    const char *name = events[input->kind].name;
    const Field *field = events[input->kind].fields;
    for (; *field != END && *line != '\0'; field++) {
        if (*field == FILE_NAME) {
            return parse_disc(parser, line, input);
        }
        const char *word = text_next_word(&line);
        int64_t least = fields[*field].least, most = fields[*field].most, value;
        if (!number_parse_range(word, least, most, &value)) {
            return text_fail(&parser->reader, parser->error,
                             "%s: %s must be a whole number from %" PRId64 " to %" PRId64
                             ", not \"%s\"",
                             name, fields[*field].name, least, most, word);
        }
        set_field(input, *field, value);
    }
    if (*field != END || *line != '\0') {
        return text_fail(&parser->reader, parser->error, "%s: expected %s %s",
                         *field == FILE_NAME ? "no file"
                         : *field != END     ? "too few numbers"
                                             : "too many numbers",
                         name, events[input->kind].usage);
    }
    return true;
}

static bool parse_event(Parser *parser, const char *stamp, char *line)
{
    ArcStampedInput event = {0};
    if (!parse_stamp(parser, stamp, &event) ||
        !parse_kind(parser, text_next_word(&line), &event.input.kind) ||
        !parse_fields(parser, line, &event.input)) {
        return false;
    }
    array_push(&parser->events, event);
    return !parser->events.failed || text_fail(&parser->reader, parser->error, "out of memory");
}

static bool parse_rate(Parser *parser, const char *name, const char *text, double least,
                       double most, double *rate)
{
    if (!number_parse_real(text, rate) || *rate < least || *rate > most) {
        return text_fail(&parser->reader, parser->error, "%s must be from %g to %g, not \"%s\"",
                         name, least, most, text);
    }
    return true;
}

static bool parse_memory(Parser *parser, const char *text, unsigned *megabytes)
{
    int64_t value;
    if (!number_parse_range(text, 1, 4, &value) || value == 3) {
        return text_fail(&parser->reader, parser->error, "memory must be 1, 2 or 4, not \"%s\"",
                         text);
    }
    *megabytes = (unsigned)value;
    return true;
}

static bool parse_version(Parser *parser, const char *text)
{
    return number_parse_range(text, 1, VERSION, &parser->version) ||
           text_fail(&parser->reader, parser->error,
                     "is a flight of version \"%s\", but this arclander reads up to version %d",
                     text, VERSION);
}

static bool parse_line(Parser *parser, char *line)
{
    ArcConfig *config = &parser->flight->config;
    text_strip_comment(line, '#');
    const char *word = text_next_word(&line);
    bool ok;
    if (!word) {
        return true;
    }
    if (text_equal(word, "version")) {
        return parse_version(parser, line);
    }
    if (text_equal(word, "start")) {
        return number_parse_range(line, ARC_START_FIRST, ARC_START_FITTED, &parser->start) ||
               text_fail(&parser->reader, parser->error, "start must be 1, 2 or 3, not \"%s\"",
                         line);
    }
    if (text_equal(word, "memory")) {
        ok = parse_memory(parser, line, &config->megabytes);
    } else if (text_equal(word, "memc")) {
        config->memc1 = text_equal(line, "1");
        ok = config->memc1 || text_equal(line, "1a") ||
             text_fail(&parser->reader, parser->error, "memc must be 1 or 1a, not \"%s\"", line);
    } else if (text_equal(word, "clock")) {
        ok = parse_rate(parser, "clock", line, ARC_MIN_CLOCK_MHZ, ARC_MAX_CLOCK_MHZ,
                        &config->clock_mhz);
    } else if (text_equal(word, "fps")) {
        ok = parse_rate(parser, "fps", line, ARC_MIN_FPS, ARC_MAX_FPS, &config->fps);
    } else {
        return parse_event(parser, word, line);
    }
    parser->flight->has_config = true;
    return ok;
}

static bool parse(Parser *parser)
{
    bool ok = true;
    for (char *line; ok && (line = text_next_line(&parser->reader));) {
        ok = parse_line(parser, line);
    }
    text_close(&parser->reader);
    int64_t unstated = MIN(parser->version, ARC_START_DESKTOP);
    parser->flight->start = (ArcStart)(parser->start ? parser->start : unstated);
    parser->flight->count = parser->events.count;
    parser->flight->events = parser->events.items;
    if (!ok) {
        arc_flight_free(parser->flight);
    }
    return ok;
}

bool arc_flight_parse(ArcFlight *flight, const char *name, const void *text, size_t size,
                      ArcError *error)
{
    *flight = (ArcFlight){0};
    Parser parser = {.flight = flight, .error = error};
    return text_open(&parser.reader, name, text, size, error) && parse(&parser);
}

bool arc_flight_read(ArcFlight *flight, const char *path, ArcError *error)
{
    *flight = (ArcFlight){0};
    Parser parser = {.flight = flight, .error = error};
    bool ok = text_open_file(&parser.reader, path, error) && parse(&parser) &&
              flight_read_discs(flight, path, error);
    if (!ok) {
        arc_flight_free(flight);
    }
    return ok;
}

void arc_flight_free(ArcFlight *flight)
{
    free(flight->events);
    flight_free_discs(flight);
    *flight = (ArcFlight){0};
}

/* ---- Writing ---- */

static void format_time(Buffer *text, ArcTime time)
{
    uint64_t part = time % ARC_SECOND;
    uint64_t fraction = (part * 1000 + UNITS_PER_NANOSECOND / 2) / UNITS_PER_NANOSECOND;
    int places = TIME_PLACES;
    for (; places > 1 && fraction % 10 == 0; places--) {
        fraction /= 10;
    }
    buffer_printf(text, "%" PRIu64 ".%0*" PRIu64 "s", time / ARC_SECOND, places, fraction);
}

static const char *disc_name(const ArcFlight *flight, uint32_t key)
{
    const ArcFlightDisc *disc = flight_find_disc(flight, key);
    return disc ? disc->name : "unknown";
}

static void format_field(Buffer *text, const ArcFlight *flight, const ArcInput *input, Field field)
{
    switch (field) {
    case X: buffer_printf(text, " %" PRId32, input->x); break;
    case Y: buffer_printf(text, " %" PRId32, input->y); break;
    case BUTTONS: buffer_printf(text, " %u", input->buttons & 7U); break;
    case CODE:
    case REGISTER:
    case DRIVE: buffer_printf(text, " %u", input->code); break;
    case FILE_NAME: buffer_printf(text, " %s", disc_name(flight, input->value)); break;
    case ADDRESS: buffer_printf(text, " 0x%" PRIX32, input->address); break;
    default: buffer_printf(text, " 0x%" PRIX32, input->value); break;
    }
}

static void format_event(Buffer *text, const ArcFlight *flight, const ArcStampedInput *event)
{
    if (event->kind == ARC_AT_TIME) {
        format_time(text, event->stamp);
    } else {
        buffer_printf(text, "%" PRIu64, event->stamp);
    }
    buffer_printf(text, " %s", events[event->input.kind].name);
    for (const Field *field = events[event->input.kind].fields; *field != END; field++) {
        format_field(text, flight, &event->input, *field);
    }
    buffer_append_byte(text, '\n');
}

void flight_format_events(Buffer *text, const ArcFlight *flight, size_t first)
{
    for (size_t i = first; i < flight->count; i++) {
        format_event(text, flight, &flight->events[i]);
    }
}

int flight_version(const ArcFlight *flight)
{
    int version = flight->start >= ARC_START_DESKTOP ? 2 : 1;
    for (size_t i = 0; i < flight->count; i++) {
        version = MAX(version, events[flight->events[i].input.kind].version);
    }
    return version;
}

static void format_config(Buffer *text, const ArcConfig *config)
{
    if (config->megabytes != 0) {
        buffer_printf(text, "memory %u\n", config->megabytes);
    }
    buffer_printf(text, "memc %s\n", config->memc1 ? "1" : "1a");
    if (config->clock_mhz != 0) {
        buffer_printf(text, "clock %s\n", number_format_real(config->clock_mhz).text);
    }
    if (config->fps != 0) {
        buffer_printf(text, "fps %s\n", number_format_real(config->fps).text);
    }
}

char *arc_flight_format(const ArcFlight *flight)
{
    Buffer text = {0};
    buffer_printf(&text, "# A flight for arclander --input\nversion %d\n", flight_version(flight));
    if (flight_version(flight) > 1) {
        buffer_printf(&text, "start %d\n", (int)MAX(flight->start, ARC_START_FIRST));
    }
    if (flight->has_config) {
        format_config(&text, &flight->config);
    }
    flight_format_events(&text, flight, 0);
    return buffer_release(&text);
}

bool arc_flight_write(const ArcFlight *flight, const char *path, ArcError *error)
{
    char *text = arc_flight_format(flight);
    bool ok = text ? flight_write_discs(flight, path, error) &&
                         file_write(path, text, strlen(text), error)
                   : arc_fail(error, "%s: out of memory", safe_text(path).text);
    free(text);
    return ok;
}
