/* Symbol files. Each line is recognised by its own shape:
 *
 *     .set fuel, 0x128              exports (also .equ)
 *     00008a28 T Explode            nm, in any form that nm.h lists
 *     00:00008A28 0380A0E3  12: ..  a vasm listing's bytes
 *     Explode      A:00008A28       and its table of symbols
 */
#include <string.h>

#include "base/number.h"
#include "formats/symbols/nm.h"
#include "formats/symbols/symbols.h"

#define LOWER_CASE "abcdefghijklmnopqrstuvwxyz"
#define DIGITS "0123456789"
#define NAME_CHARACTERS LOWER_CASE "ABCDEFGHIJKLMNOPQRSTUVWXYZ" DIGITS "_.$%"

enum { MAX_WORDS = 5 };

typedef struct {
    Symbols *symbols;
    ListedByteArray *listed;
    bool in_listing; /* where lines of any other shape are source text */
    char *words[MAX_WORDS];
    unsigned word_count;
    Buffer copy; /* of the line, which `words` point into */
    ARRAY(NmLine) nm_lines;
    bool has_long_name;
} Parser;

SymbolKind symbols_label_kind(const char *name)
{
    const char *digits = name + strspn(name, LOWER_CASE);
    bool is_numbered = digits != name && *digits && digits[strspn(digits, DIGITS)] == '\0';
    return is_numbered || name[0] == '.' ? SYMBOL_LOCAL : SYMBOL_LABEL;
}

static bool is_name(const char *word)
{
    return *word && word[strspn(word, NAME_CHARACTERS)] == '\0';
}

static void add(Parser *parser, const char *name, uint32_t value, bool is_label)
{
    LOCAL_BUFFER safe = {0};
    safe_text_append(&safe, name, strlen(name));
    parser->has_long_name |= safe.size >= SYMBOL_NAME_SIZE;
    symbols_add(parser->symbols, buffer_text(&safe), value,
                is_label ? symbols_label_kind(name) : SYMBOL_CONSTANT);
}

static bool read_export(Parser *parser)
{
    char **words = parser->words;
    int64_t value = 0;
    if (parser->word_count != 3 ||
        !(text_equal(words[0], ".set") || text_equal(words[0], ".equ")) || !is_name(words[1]) ||
        !number_parse_range(words[2], INT32_MIN, UINT32_MAX, &value)) {
        return false;
    }
    /* A constant may fall inside the image by chance; those are named in capitals. */
    bool is_label = range_contains(parser->symbols->image, (uint32_t)value) &&
                    strpbrk(words[1], LOWER_CASE) != NULL;
    add(parser, words[1], (uint32_t)value, is_label);
    return true;
}

/* A 64-bit nm may fill the top half of a negative constant. */
static bool parse_in_base(const char *digits, unsigned base, uint32_t *value)
{
    uint64_t number = 0;
    const char *end =
        number_scan_digits(digits + (text_starts_with(digits, "0x") ? 2 : 0), base, &number);
    *value = (uint32_t)number;
    return end && *end == '\0' && (number <= UINT32_MAX || number >> 31 == UINT64_MAX >> 31);
}

static bool read_nm(Parser *parser, char *text)
{
    NmLine line;
    uint32_t value = 0;
    if (!nm_parse_line(text, &line) ||
        (line.name && !parse_in_base(line.value, 16, &value) &&
         !parse_in_base(line.value, 10, &value) && !parse_in_base(line.value, 8, &value))) {
        return false;
    }
    if (line.name) {
        array_push(&parser->nm_lines, line);
    }
    return true;
}

/* nm does not say which base -t chose. It is the one that puts most labels in the image. */
static void add_nm_lines(Parser *parser)
{
    static const unsigned bases[] = {16, 10, 8};
    const NmLine *lines = parser->nm_lines.items;
    size_t count = parser->nm_lines.count, most = 0;
    unsigned base = bases[0];
    uint32_t value = 0;
    for (size_t i = 0; i < COUNT_OF(bases); i++) {
        size_t inside = 0, parsed = 0;
        for (; parsed < count && parse_in_base(lines[parsed].value, bases[i], &value); parsed++) {
            inside += text_lower(lines[parsed].type) != 'a' &&
                      range_contains(parser->symbols->image, value);
        }
        if (parsed == count && inside > most) {
            most = inside;
            base = bases[i];
        }
    }
    for (size_t i = 0; i < count; i++) {
        if (parse_in_base(lines[i].value, base, &value)) {
            add(parser, lines[i].name, value, text_lower(lines[i].type) != 'a');
        }
    }
}

/* "00:00008A28": a section's number, and an address. */
static bool parse_place(const char *word, uint32_t *address)
{
    return strlen(word) == 11 && number_digit(word[0]) >= 0 && number_digit(word[1]) >= 0 &&
           word[2] == ':' && number_parse_hex(word + 3, address);
}

static bool read_listed_bytes(Parser *parser)
{
    uint32_t address = 0;
    if (parser->word_count < 2 || !parse_place(parser->words[0], &address)) {
        return false;
    }
    for (const char *hex = parser->words[1]; number_digit(hex[0]) >= 0 && number_digit(hex[1]) >= 0;
         hex += 2) {
        ListedByte *byte = parser->listed ? array_add(parser->listed) : NULL;
        if (byte) {
            byte->address = address++;
            byte->value = (uint8_t)(16 * number_digit(hex[0]) + number_digit(hex[1]));
        }
    }
    parser->in_listing = true;
    return true;
}

/* A is an absolute label, S and E are constants, and a number is a label's section. */
static bool read_listed_symbol(Parser *parser)
{
    if (parser->word_count < 2 || !is_name(parser->words[0])) {
        return false;
    }
    const char *place = parser->words[1];
    char type = text_lower(place[0]);
    uint32_t value = 0;
    bool is_typed = strchr("ase", type) && place[1] == ':' && number_parse_hex(place + 2, &value);
    if (!is_typed && !parse_place(place, &value)) {
        return false;
    }
    add(parser, parser->words[0], value, !is_typed || type == 'a');
    return true;
}

static void split(Parser *parser, const char *text)
{
    buffer_set(&parser->copy, "%s", text);
    char *line = (char *)parser->copy.bytes;
    parser->word_count = 0;
    if (!line) {
        return;
    }
    for (const char *marker = "#;@\\"; *marker; marker++) {
        text_strip_comment(line, *marker);
    }
    for (char *gap = strpbrk(line, ",\t"); gap; gap = strpbrk(gap, ",\t")) {
        *gap = ' ';
    }
    for (char *word; parser->word_count < MAX_WORDS && (word = text_next_word(&line));) {
        parser->words[parser->word_count++] = word;
    }
}

static bool read_line(Parser *parser, char *text)
{
    split(parser, text);
    if (parser->word_count == 0 || read_listed_bytes(parser) || read_listed_symbol(parser)) {
        return true;
    }
    if (text_equal(parser->words[0], "Sections:") || text_equal(parser->words[0], "Source:") ||
        (text_equal(parser->words[0], "Symbols") && !text_starts_with(text, "Symbols from"))) {
        parser->in_listing = true;
    }
    for (const char *marker = "#;"; *marker; marker++) {
        text_strip_comment(text, *marker);
    }
    return parser->in_listing || read_export(parser) || read_nm(parser, text);
}

static bool read_lines(Parser *parser, TextReader *reader, ArcError *error)
{
    for (char *line; (line = text_next_raw_line(reader));) {
        if (!read_line(parser, line)) {
            return text_fail(reader, error,
                             "this is not a line of a vasm listing, of exports (.set NAME, NUMBER) "
                             "or of nm's output (ADDRESS TYPE NAME)");
        }
        if (symbols_count(parser->symbols) + parser->nm_lines.count > SYMBOLS_MAX) {
            return text_fail(reader, error, "there are more than %d symbols", SYMBOLS_MAX);
        }
    }
    add_nm_lines(parser);
    return !parser->has_long_name || arc_fail(error, "%s: a name has more than %d characters",
                                              reader->name.text, SYMBOL_NAME_SIZE - 1);
}

bool symbols_read(Symbols *symbols, TextReader *reader, ListedByteArray *listed, ArcError *error)
{
    Parser parser = {.symbols = symbols, .listed = listed};
    size_t before = symbols_count(symbols);
    bool ok = read_lines(&parser, reader, error);
    buffer_free(&parser.copy);
    array_free(&parser.nm_lines);
    if (!ok) {
        return false;
    }
    if (symbols->table.failed || (listed && listed->failed)) {
        return arc_fail(error, "%s: out of memory", reader->name.text);
    }
    if (symbols_count(symbols) == before) {
        return arc_fail(error, "%s: holds no symbols%s", reader->name.text,
                        parser.in_listing ? "; the table at the listing's end is missing" : "");
    }
    symbols_sort(symbols);
    return true;
}
