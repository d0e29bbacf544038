/* BASIC's built-in functions. */
#include <math.h>
#include <stdio.h>

#include "assembler/internal.h"
#include "base/number.h"

/* ---- Of numbers ---- */

static double radians(double angle)
{
    return angle * PI / 180;
}

static double degrees(double angle)
{
    return angle * 180 / PI;
}

static Value whole_part(Assembler *as, const char *where)
{
    (void)where;
    double number = floor(expression_factor(as));
    return (Value){.number = number, .is_integer = fabs(number) < 0x1p31};
}

static Value magnitude(Assembler *as, const char *where)
{
    Value value = expression_operand(as);
    bool is_negative = value_compare(as, value, word_value(0), where) < 0;
    return is_negative ? value_add(as, word_value(0), -1, value, where) : value;
}

static Value sign(Assembler *as, const char *where)
{
    return word_value((uint32_t)value_compare(as, expression_operand(as), word_value(0), where));
}

static Value inverse(Assembler *as, const char *where)
{
    return word_value(~value_to_word(as, expression_factor(as), where));
}

static Value constant(Assembler *as, const char *where)
{
    return fold(*where) == 'p' ? value_of_real(as, PI, where)
                               : word_value(fold(*where) == 't' ? UINT32_MAX : 0);
}

/* DIM(a()) counts the dimensions, and DIM(a(), 1) gives the last index of the first. */
static Value array_size(Assembler *as, const char *where)
{
    Place place = place_read(as);
    const Array *found = place.kind == PLACE_ARRAY ? place_array(as, place.name) : NULL;
    if (!found) {
        asm_fail(as, where, "expected an array, as in DIM(table(), 1)");
        return word_value(0);
    }
    Array array = *found;
    uint32_t size =
        scan_take(as, ",")
            ? array.sizes[operand_range(as, "its dimensions", 1, (int32_t)array.dimensions) - 1] - 1
            : array.dimensions;
    scan_expect(as, ")");
    return word_value(size);
}

/* ---- Of text ---- */

static Value text_operand(Assembler *as, const char *where)
{
    Value text = expression_operand(as);
    if (!text.is_text) {
        asm_refuse(as, where, "%.*s needs text. Put it in double quotes",
                   fold(*where) == 'e' ? 4 : 3, where);
    }
    return text.is_text ? text : (Value){.is_text = true};
}

static Value length(Assembler *as, const char *where)
{
    return word_value(text_operand(as, where).length);
}

static Value code(Assembler *as, const char *where)
{
    Value text = text_operand(as, where);
    return word_value(text.length > 0 ? (uint8_t)*value_text(as, text) : UINT32_MAX);
}

static Value character(Assembler *as, const char *where)
{
    char letter = (char)value_to_word(as, expression_factor(as), where);
    return value_of_text(as, &letter, 1, where);
}

/* BASIC gives ten figures, drops an exact half, and writes 0.005 as 5E-3. */
static void format_real(double number, char *text, size_t size)
{
    char figures[24];
    snprintf(figures, sizeof figures, "%.9e", nextafter(fabs(number), 0));
    const char *mark = strchr(figures, 'e');
    int exponent = (int)strtol(mark + 1, NULL, 10), count = 10;
    char digits[11];
    snprintf(digits, sizeof digits, "%c%.9s", figures[0], mark - 9);
    while (count > 1 && digits[count - 1] == '0') {
        count--;
    }
    const char *minus = number < 0 ? "-" : "";
    bool is_plain = exponent >= -2 && exponent < 10;
    int before = is_plain ? MAX(exponent + 1, 0) : 1, after = MAX(count - before, 0);
    int used = snprintf(text, size, "%s%s%.*s%s%.*s", minus, before == 0 ? "0" : "", before, digits,
                        exponent == -2 ? ".0"
                        : after > 0    ? "."
                                       : "",
                        after, digits + before);
    if (!is_plain) {
        snprintf(text + used, size - (size_t)used, "E%d", exponent);
    }
}

static Value number_as_text(Assembler *as, const char *where)
{
    char text[40];
    if (scan_take(as, "~")) {
        snprintf(text, sizeof text, "%X",
                 (unsigned)value_to_word(as, expression_factor(as), where));
    } else {
        format_real(expression_factor(as), text, sizeof text);
    }
    asm_charge(as, 100);
    return value_of_text(as, text, strlen(text), where);
}

static Value text_as_number(Assembler *as, const char *where)
{
    Value text = text_operand(as, where);
    char copy[MAX_TEXT_LENGTH + 1];
    const char *start = skip_blanks(value_text(as, text));
    size_t size = MIN(strspn(start, "+-0123456789.E"), 40);
    double number = 0;
    memcpy(copy, start, size);
    do {
        asm_charge(as, 20);
        copy[size] = '\0';
    } while (!number_parse_real(copy, &number) && size-- > 0);
    return value_of_real(as, number, where);
}

static Value evaluate(Assembler *as, const char *where)
{
    Value text = text_operand(as, where);
    LOCAL_BUFFER source = {0};
    for (const char *at = value_text(as, text); *at && *at != '\r'; at++) {
        uint8_t byte = (uint8_t)*at;
        if (byte >= 0x80) {
            buffer_append_byte(&source, 0xC0 | byte >> 6);
        }
        buffer_append_byte(&source, byte >= 0x80 ? byte & 0xBF : byte);
    }
    asm_charge(as, source.size + 16);
    const char *at = as->at, *outer = as->evaluating;
    as->evaluating = outer ? outer : where;
    as->at = buffer_text(&source);
    Value value = expression_value(as);
    as->at = at;
    as->evaluating = outer;
    return value;
}

/* The next argument, or `otherwise` if there is none. */
static uint32_t last_argument(Assembler *as, uint32_t otherwise)
{
    uint32_t value = scan_take(as, ",") ? expression_word(as) : otherwise;
    scan_expect(as, ")");
    return value;
}

static Value part_of(Assembler *as, Value text, uint32_t from, uint32_t count, const char *where)
{
    from = MIN(from, text.length);
    return value_of_text(as, value_text(as, text) + from, MIN(count, text.length - from), where);
}

static Value left(Assembler *as, const char *where)
{
    Value text = expression_text(as);
    return part_of(as, text, 0, last_argument(as, text.length - 1), where);
}

static Value right(Assembler *as, const char *where)
{
    Value text = expression_text(as);
    uint32_t count = last_argument(as, 1);
    return part_of(as, text, text.length - MIN(count, text.length), count, where);
}

static Value middle(Assembler *as, const char *where)
{
    Value text = expression_text(as);
    scan_expect(as, ",");
    uint32_t from = expression_word(as);
    return part_of(as, text, from - (from > 0), last_argument(as, MAX_TEXT_LENGTH), where);
}

static Value repeated(Assembler *as, const char *where)
{
    int32_t count = (int32_t)expression_word(as);
    scan_expect(as, ",");
    Value part = expression_text(as);
    scan_expect(as, ")");
    char text[MAX_TEXT_LENGTH + 1];
    size_t size = (size_t)MIN((uint64_t)MAX(count, 0) * part.length, sizeof text);
    for (size_t i = 0; i < size; i++) {
        text[i] = value_text(as, part)[i % part.length];
    }
    return value_of_text(as, text, size, where);
}

static Value position(Assembler *as, const char *where)
{
    (void)where;
    Value whole = expression_text(as);
    scan_expect(as, ",");
    Value part = expression_text(as);
    int32_t first = (int32_t)last_argument(as, 1);
    asm_charge(as, whole.length);
    for (uint32_t at = (uint32_t)MAX(first, 1) - 1; at + part.length <= whole.length; at++) {
        if (memcmp(value_text(as, whole) + at, value_text(as, part), part.length) == 0) {
            return word_value(at + 1);
        }
    }
    return word_value(0);
}

/* A build must be the same every time, so this is the date at which a headless run starts. */
static Value date(Assembler *as, const char *where)
{
    static const char text[] = "Fri,01 Jan 1993.12:00:00";
    return value_of_text(as, text, sizeof text - 1, where);
}

/* ---- Finding them ---- */

/* clang-format off */
static const struct {
    const char *name;
    double (*of_real)(double number);
    Value (*read)(Assembler *as, const char *where);
} functions[] = {
    {"SQR", .of_real = sqrt}, {"SIN", .of_real = sin}, {"COS", .of_real = cos},
    {"TAN", .of_real = tan}, {"ASN", .of_real = asin}, {"ACS", .of_real = acos},
    {"ATN", .of_real = atan}, {"EXP", .of_real = exp}, {"LN", .of_real = log},
    {"LOG", .of_real = log10}, {"RAD", .of_real = radians}, {"DEG", .of_real = degrees},
    {"INT", .read = whole_part}, {"ABS", .read = magnitude}, {"SGN", .read = sign},
    {"NOT", .read = inverse}, {"PI", .read = constant}, {"TRUE", .read = constant},
    {"FALSE", .read = constant}, {"DIM(", .read = array_size},
    {"LEN", .read = length}, {"ASC", .read = code}, {"CHR$", .read = character},
    {"STR$", .read = number_as_text}, {"VAL", .read = text_as_number}, {"EVAL", .read = evaluate},
    {"LEFT$(", .read = left}, {"RIGHT$(", .read = right}, {"MID$(", .read = middle},
    {"STRING$(", .read = repeated}, {"INSTR(", .read = position}, {"TIME$", .read = date},
};
/* clang-format on */

/* BASIC's own words are capitals, so `sin` or `len` may be a name. In small letters they are
 * functions only in front of a bracket. */
static bool is_at(const Assembler *as, Word word, size_t index)
{
    const char *name = functions[index].name;
    size_t size = strlen(name);
    if (strncmp(word.start, name, size) == 0) {
        bool may_run_on = as->reads_as_basic && functions[index].read != constant;
        return may_run_on || size >= (size_t)word.length;
    }
    Word with_bracket = {word.start, word.length + 1};
    return *skip_blanks(word.start + word.length) == '(' &&
           (word_is(word, name) || word_is(with_bracket, name));
}

bool function_call(Assembler *as, Value *result)
{
    Word word = word_at(as->at);
    for (size_t i = 0; i < COUNT_OF(functions); i++) {
        if (fold(*word.start) == fold(*functions[i].name) && is_at(as, word, i)) {
            as->at += strlen(functions[i].name);
            asm_charge(as, 8);
            *result =
                functions[i].read
                    ? functions[i].read(as, word.start)
                    : value_of_real(as, functions[i].of_real(expression_factor(as)), word.start);
            return true;
        }
    }
    return false;
}
