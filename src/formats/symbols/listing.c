/* Symbol files. Each line is recognised by its own shape:
 *
 *     .set fuel, 0x128              exports (also .equ)
 *     00008a28 T Explode            nm, with or without a size
 *     00:00008A28 0380A0E3  12: ..  a vasm listing's bytes
 *     Explode      A:00008A28       and its table of symbols
 */
#include <string.h>

#include "base/number.h"
#include "formats/symbols/symbols.h"

#define LOWER_CASE "abcdefghijklmnopqrstuvwxyz"
#define DIGITS "0123456789"
#define NAME_CHARACTERS LOWER_CASE "ABCDEFGHIJKLMNOPQRSTUVWXYZ" DIGITS "_.$%"

enum { MAX_WORDS = 5 };

typedef struct {
    Symbols *symbols;
    Buffer *listed;
    bool in_listing; /* where lines of any other shape are source text */
    char *words[MAX_WORDS];
    unsigned word_count;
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
    if (name[0] != '$') { /* GNU as marks the starts of code and data with $a and $d */
        symbols_add(parser->symbols, name, value,
                    is_label ? symbols_label_kind(name) : SYMBOL_CONSTANT);
    }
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

static bool read_nm(Parser *parser)
{
    char **words = parser->words;
    unsigned count = parser->word_count;
    if (count == 2 && strlen(words[0]) == 1 && strchr("Uwv", words[0][0])) {
        return true; /* undefined, so without a value */
    }
    uint32_t value = 0;
    if (count < 3 || count > 4 || !number_parse_hex(words[0], &value) ||
        strlen(words[count - 2]) != 1 || !is_name(words[count - 1])) {
        return false;
    }
    add(parser, words[count - 1], value, text_lower(words[count - 2][0]) != 'a');
    return true;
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
        ListedByte *byte = parser->listed ? buffer_extend(parser->listed, sizeof *byte) : NULL;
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

static void split(Parser *parser, char *line)
{
    for (const char *marker = "#;@\\"; *marker; marker++) {
        text_strip_comment(line, *marker);
    }
    for (char *comma = strchr(line, ','); comma; comma = strchr(comma, ',')) {
        *comma = ' ';
    }
    parser->word_count = 0;
    for (char *word; parser->word_count < MAX_WORDS && (word = text_next_word(&line));) {
        parser->words[parser->word_count++] = word;
    }
}

static bool read_line(Parser *parser)
{
    if (parser->word_count == 0 || read_listed_bytes(parser) || read_listed_symbol(parser)) {
        return true;
    }
    if (text_equal(parser->words[0], "Sections:") || text_equal(parser->words[0], "Source:") ||
        text_equal(parser->words[0], "Symbols")) {
        parser->in_listing = true;
    }
    bool names_a_file = parser->word_count == 1 && text_ends_with(parser->words[0], ":");
    return parser->in_listing || names_a_file || read_export(parser) || read_nm(parser);
}

bool symbols_read(Symbols *symbols, TextReader *reader, Buffer *listed, ArcError *error)
{
    Parser parser = {.symbols = symbols, .listed = listed};
    size_t before = symbols_count(symbols);
    for (char *line; (line = text_next_line(reader));) {
        split(&parser, line);
        if (!read_line(&parser)) {
            return text_fail(reader, error,
                             "this is not a line of a vasm listing, of exports (.set NAME, NUMBER) "
                             "or of nm's output (ADDRESS TYPE NAME)");
        }
        if (symbols_count(symbols) > SYMBOLS_MAX) {
            return text_fail(reader, error, "there are more than %d symbols", SYMBOLS_MAX);
        }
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
