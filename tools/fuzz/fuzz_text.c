/* Text that people type, and the pieces that its readers share. */
#include <stdlib.h>
#include <string.h>

#include "arclander/flight.h"
#include "base/number.h"
#include "base/suggest.h"
#include "formats/symbols/symbols.h"
#include "fuzz.h"

static void check_word(const char *word)
{
    uint32_t hex;
    int64_t whole;
    double real, again;
    number_parse_hex(word, &hex);
    if (number_parse_range(word, -1000, 1000, &whole)) {
        FUZZ_CHECK(whole >= -1000 && whole <= 1000);
    }
    if (number_parse_real(word, &real)) {
        FUZZ_CHECK(number_parse_real(number_format_real(real).text, &again) && again == real);
    }
    suggest_consider(&(Suggestion){.typed = word}, "screenshot");
    SafeText safe = safe_text(word);
    fuzz_check_printable(safe.text);
    FUZZ_CHECK(strcmp(safe_text(safe.text).text, safe.text) == 0);
}

static void run_text(const uint8_t *bytes, size_t size)
{
    Buffer safe = {0};
    safe_text_append_lines(&safe, bytes, size);
    fuzz_check_printable(buffer_text(&safe));
    buffer_free(&safe);
    TextReader reader;
    ArcError error = {""};
    if (!text_open(&reader, "input", bytes, size, &error)) {
        fuzz_check_error(&error);
        return;
    }
    for (char *line; (line = text_next_line(&reader));) {
        FUZZ_CHECK(*line != '\0' && !strpbrk(line, "\r\n\t"));
        text_strip_comment(line, '#');
        for (const char *word; (word = text_next_word(&line));) {
            check_word(word);
        }
    }
    text_close(&reader);
}

static void seed_text(Buffer *seeds)
{
    fuzz_add_text(seeds, "\xEF\xBB\xBF-12 &FF\t0x10 1.5e3 # comment\r\ncaf\xC3\xA9 \xE2\x80\xAE\r");
    Buffer utf16 = {0};
    buffer_append(&utf16, "\xFF\xFE\x31\0\r\0\n\0\x3D\xD8\x80\xDE", 12);
    fuzz_add_seed(seeds, utf16);
}

/* What is written must read back the same. */
static void run_flight(const uint8_t *bytes, size_t size)
{
    ArcFlight flight, again;
    ArcError error = {""};
    if (!arc_flight_parse(&flight, "input", bytes, size, &error)) {
        fuzz_check_error(&error);
        return;
    }
    char *text = arc_flight_format(&flight);
    FUZZ_CHECK(arc_flight_parse(&again, "output", text, strlen(text), &error));
    FUZZ_CHECK(again.count == flight.count);
    for (size_t i = 0; i < flight.count; i++) {
        FUZZ_CHECK(again.events[i].stamp == flight.events[i].stamp);
    }
    char *text_again = arc_flight_format(&again);
    FUZZ_CHECK(strcmp(text, text_again) == 0);
    free(text);
    free(text_again);
    arc_flight_free(&flight);
    arc_flight_free(&again);
}

static void seed_flight(Buffer *seeds)
{
    fuzz_add_text(seeds, "version 2\nstart 1\n1s disc 1 A b.adf\n2s eject 1\n");
    fuzz_add_text(seeds, "0 mouse 511 600 4 # up\n400 key 32\n460 poke 0x12324 -6000\n");
    fuzz_add_text(seeds, "version 1\nmemory 2\nmemc 1a\nclock 12.5\nfps 50\n0.000000000125s move "
                         "-1 2\n2s buttons 7\n2.5s keydown &5F\n3.0s keyup 95\n");
}

static void run_symbols(const uint8_t *bytes, size_t size)
{
    TextReader reader;
    if (!text_open(&reader, "input", bytes, size, NULL)) {
        return;
    }
    Symbols symbols = {.image = {0x8000, 0x9000}};
    ListedByteArray listed = {0};
    ArcError error = {""};
    if (!symbols_read(&symbols, &reader, &listed, &error)) {
        fuzz_check_error(&error);
    } else {
        for (size_t i = 0; i < symbols_count(&symbols); i++) {
            const Symbol *symbol = symbols_item(&symbols, i);
            FUZZ_CHECK(symbols_find(&symbols, symbol->name));
            fuzz_check_printable(symbol->name);
            fuzz_check_printable(symbols_describe(&symbols, symbol->value + 4).text);
            symbols_routine_range(&symbols, symbol->value);
        }
    }
    array_free(&listed);
    symbols_free(&symbols);
    text_close(&reader);
}

static void seed_symbols(Buffer *seeds)
{
    fuzz_add_text(seeds, "00008000 T Start\n00008010 t loop2\n00000020 a SIZE\n0000a000 b score\n");
    fuzz_add_text(seeds, ".set Start, 0x00008000\n.set SIZE, 32\n");
    fuzz_add_text(seeds, "Sections:\n00: \"seg8000\" (8000-8008)\n\nSource: \"a.s\"\n"
                         "                            \t     1: Start:\n"
                         "00:00008000 0100A0E3        \t     2:  mov r0, #1\n\n"
                         "Symbols by name:\nSIZE                             E:00000020\n"
                         "Start                            A:00008000\n\n"
                         "Symbols by value:\n00008000 Start\n");
}

const FuzzTarget fuzz_text = {"text", run_text, seed_text, 1024, 2000};
const FuzzTarget fuzz_flight = {"flight", run_flight, seed_flight, 1024, 2000};
const FuzzTarget fuzz_symbols = {"symbols", run_symbols, seed_symbols, 2048, 1000};
