/* BBC BASIC's expressions. Numbers are real, and the bitwise operators work on signed words. */
#include <math.h>
#include <stdio.h>
#include <string.h>

#include "assembler/internal.h"
#include "base/number.h"

enum { MAX_DEPTH = 64, MAX_TEXT_LENGTH = 255 };

static Value factor(Assembler *as);

/* ---- Values ---- */

static Value number_value(double number)
{
    return (Value){.number = number};
}

static Value word_value(uint32_t word)
{
    return number_value((int32_t)word);
}

const char *value_text(const Assembler *as, Value value)
{
    return value.length > 0 ? as->strings.items + value.start : "";
}

static Value text_value(Assembler *as, const char *text, size_t length, const char *where)
{
    if (length > MAX_TEXT_LENGTH) {
        asm_refuse(as, where, "this text has more than %d characters. Split it", MAX_TEXT_LENGTH);
        length = MAX_TEXT_LENGTH;
    }
    asm_charge(as, 2 * length);
    uint32_t start = (uint32_t)as->strings.count;
    char *kept = as->is_stopped ? NULL : asm_added(as, array_extend(&as->strings, length + 1));
    if (!kept) {
        return (Value){.is_text = true};
    }
    memcpy(kept, text, length);
    return (Value){.is_text = true, .start = start, .length = (uint32_t)length};
}

static double number_of(Assembler *as, Value value, const char *where)
{
    if (value.is_text) {
        asm_refuse(as, where, "this is text, where a number is needed. ASC gives a letter's code");
    }
    return value.number;
}

uint32_t value_to_word(Assembler *as, double number, const char *where)
{
    if (number <= -0x1p31 - 1 || number >= 0x1p32) {
        asm_refuse(as, where, "%.10g does not fit in 32 bits. Make it smaller", number);
        return 0;
    }
    return (uint32_t)(int64_t)number;
}

static Value if_finite(Assembler *as, double number, const char *where)
{
    if (!isfinite(number)) {
        asm_refuse(as, where, "this has no finite value. Check for a division by zero or the like");
        return number_value(0);
    }
    return number_value(number);
}

/* ---- Literals ---- */

static Value integer_literal(Assembler *as, unsigned base, const char *where)
{
    uint64_t value = 0;
    const char *end = number_scan_digits(as->at, base, &value);
    if (!end || value > UINT32_MAX) {
        asm_fail(as, where, "expected a %s number of up to 32 bits, such as %s",
                 base == 2 ? "binary" : "hex", base == 2 ? "%1010" : "&FF");
        return number_value(0);
    }
    as->at = end;
    return word_value((uint32_t)value);
}

static Value decimal_literal(Assembler *as)
{
    const char *start = as->at;
    as->at += strspn(start, "0123456789.");
    size_t sign = *as->at == 'E' && (as->at[1] == '-' || as->at[1] == '+');
    if (*as->at == 'E' && strspn(as->at + 1 + sign, "0123456789") > 0) {
        as->at += 1 + sign + strspn(as->at + 1 + sign, "0123456789");
    }
    uint64_t whole;
    if (number_scan_digits(start, 10, &whole) == as->at) {
        return number_value((double)whole);
    }
    char text[48] = "";
    double number = 0;
    if (as->at - start < (int)sizeof text) {
        memcpy(text, start, (size_t)(as->at - start));
    }
    if (!number_parse_real(text, &number)) {
        asm_fail(as, start, "expected a number, such as 12 or 0.75");
    }
    return number_value(number);
}

/* Two quotes stand for one. */
static Value text_literal(Assembler *as, const char *where)
{
    char text[MAX_TEXT_LENGTH + 1];
    size_t length = 0;
    while (*as->at && (*as->at != '"' || as->at[1] == '"')) {
        as->at += *as->at == '"';
        uint32_t character;
        const char *start = as->at;
        /* The source is valid UTF-8, and a zero ends any sequence that is not. */
        size_t size = 1;
        while (size < 4 && start[size]) {
            size++;
        }
        as->at += utf8_decode((const uint8_t *)start, size, &character);
        if (character > 0xFF) {
            asm_fail(as, start, "RISC OS has no such character. Use one from Latin-1");
        }
        if (length < sizeof text) {
            text[length++] = (char)character;
        }
    }
    if (!scan_take(as, "\"")) {
        asm_fail(as, where, "this text does not end. Add a closing \"");
    }
    return text_value(as, text, length, where);
}

/* ---- Functions ---- */

static double sign_of(double number)
{
    return (number > 0) - (number < 0);
}

static double radians(double angle)
{
    return angle * PI / 180;
}

static double degrees(double angle)
{
    return angle * 180 / PI;
}

static const struct {
    const char *name;
    double (*apply)(double number);
} functions[] = {
    {"INT", floor}, {"ABS", fabs}, {"SGN", sign_of}, {"SQR", sqrt},    {"SIN", sin},
    {"COS", cos},   {"TAN", tan},  {"ASN", asin},    {"ACS", acos},    {"ATN", atan},
    {"EXP", exp},   {"LN", log},   {"LOG", log10},   {"RAD", radians}, {"DEG", degrees},
};

static Value number_as_text(Assembler *as, const char *where)
{
    char text[40];
    if (scan_take(as, "~")) {
        snprintf(text, sizeof text, "%X",
                 (unsigned)value_to_word(as, expression_factor(as), where));
    } else {
        snprintf(text, sizeof text, "%s", number_format_real(expression_factor(as)).text);
    }
    asm_charge(as, 100);
    return text_value(as, text, strlen(text), where);
}

static bool text_function(Assembler *as, Word word, Value *result)
{
    if (word_is(word, "STR$")) {
        *result = number_as_text(as, word.start);
    } else if (word_is(word, "CHR$")) {
        char character = (char)value_to_word(as, expression_factor(as), word.start);
        *result = text_value(as, &character, 1, word.start);
    } else if (word_is(word, "LEN") || word_is(word, "ASC")) {
        Value text = factor(as);
        if (!text.is_text) {
            asm_refuse(as, word.start, "%.3s needs text. Put it in double quotes", word.start);
        }
        double code = text.length > 0 ? (uint8_t)*value_text(as, text) : -1;
        *result = number_value(word_is(word, "LEN") ? text.length : code);
    } else {
        return false;
    }
    return true;
}

static bool built_in(Assembler *as, Word word, Value *result)
{
    for (size_t i = 0; i < COUNT_OF(functions); i++) {
        if (word_is(word, functions[i].name)) {
            *result = if_finite(as, functions[i].apply(expression_factor(as)), word.start);
            return true;
        }
    }
    if (word_is(word, "NOT")) {
        *result = word_value(~value_to_word(as, expression_factor(as), word.start));
    } else if (word_is(word, "PI")) {
        *result = number_value(PI);
    } else if (word_is(word, "TRUE") || word_is(word, "FALSE")) {
        *result = number_value(word_is(word, "TRUE") ? -1 : 0);
    } else {
        return text_function(as, word, result);
    }
    return true;
}

/* BASIC's own words are capitals, so `sin` or `len` may be a name. In small letters they are
 * functions only in front of a bracket. */
static Value named(Assembler *as, Word word)
{
    Value value;
    bool has_small_letter = false;
    for (int i = 0; i < word.length; i++) {
        has_small_letter |= word.start[i] >= 'a' && word.start[i] <= 'z';
    }
    bool may_be_built_in = word.length <= 5 && (!has_small_letter || *scan_here(as) == '(') &&
                           !names_is_set_anywhere(as, word);
    return may_be_built_in && built_in(as, word, &value) ? value : names_get(as, word);
}

static Value simple_factor(Assembler *as)
{
    const char *start = scan_here(as);
    if (scan_take(as, "-")) {
        return number_value(-expression_factor(as));
    }
    if (scan_take(as, "+")) {
        return number_value(expression_factor(as));
    }
    if (scan_take(as, "(")) {
        Value value = expression_value(as);
        scan_expect(as, ")");
        return value;
    }
    if (scan_take(as, "&") || scan_take(as, "0x") || scan_take(as, "%")) {
        return integer_literal(as, *start == '%' ? 2 : 16, start);
    }
    if (scan_take(as, "\"")) {
        return text_literal(as, start);
    }
    if ((*start >= '0' && *start <= '9') || *start == '.') {
        return decimal_literal(as);
    }
    Word word = scan_name(as);
    if (word.length == 0) {
        scan_fail(as, "a number or a name");
        return number_value(0);
    }
    return named(as, word);
}

static Value factor(Assembler *as)
{
    if (as->depth >= MAX_DEPTH) {
        asm_fail(as, as->at, "this is nested more than %d deep. Give a part of it a name",
                 MAX_DEPTH);
        as->at += strlen(as->at);
        return number_value(0);
    }
    as->depth++;
    Value value = simple_factor(as);
    as->depth--;
    return value;
}

/* ---- Operators ---- */

/* clang-format off */
typedef enum {
    OP_OR, OP_EOR, OP_AND,
    OP_LEFT, OP_LOGICAL_RIGHT, OP_RIGHT, OP_AT_MOST, OP_AT_LEAST, OP_UNEQUAL,
    OP_LESS, OP_MORE, OP_EQUAL,
    OP_PLUS, OP_MINUS, OP_TIMES, OP_OVER, OP_DIV, OP_MOD, OP_POWER, OP_NONE,
} Operator;

/* A symbol comes before any that begins it. */
static const struct {
    const char *symbol;
    unsigned level;
} operators[] = {
    {"OR", 1}, {"EOR", 1}, {"AND", 2},
    {"<<", 3}, {">>>", 3}, {">>", 3}, {"<=", 3}, {">=", 3}, {"<>", 3},
    {"<", 3}, {">", 3}, {"=", 3},
    {"+", 4}, {"-", 4}, {"*", 5}, {"/", 5}, {"DIV", 5}, {"MOD", 5}, {"^", 6},
};
/* clang-format on */

static Operator take_operator(Assembler *as, unsigned least_level)
{
    if (scan_is_done(as) || *as->at == ',') {
        return OP_NONE;
    }
    for (Operator op = 0; op < OP_NONE; op++) {
        const char *symbol = operators[op].symbol;
        bool is_word = *symbol >= 'A' && *symbol <= 'Z';
        if (operators[op].level >= least_level &&
            (is_word ? scan_take_keyword(as, symbol) : scan_take(as, symbol))) {
            return op;
        }
    }
    return OP_NONE;
}

static Value operate_on_words(Assembler *as, Operator op, uint32_t a, uint32_t b, const char *where)
{
    int64_t left = (int32_t)a, right = (int32_t)b;
    uint32_t sign = bit(a, 31) ? UINT32_MAX : 0;
    switch (op) {
    case OP_OR: return word_value(a | b);
    case OP_EOR: return word_value(a ^ b);
    case OP_AND: return word_value(a & b);
    case OP_LEFT: return word_value(b < 32 ? a << b : 0);
    case OP_LOGICAL_RIGHT: return word_value(b < 32 ? a >> b : 0);
    case OP_RIGHT: return word_value(b < 32 ? ((a ^ sign) >> b) ^ sign : sign);
    default:
        return b == 0 ? if_finite(as, NAN, where)
                      : word_value((uint32_t)(op == OP_DIV ? left / right : left % right));
    }
}

static Value join(Assembler *as, Value left, Value right, const char *where)
{
    char text[2 * MAX_TEXT_LENGTH];
    memcpy(text, value_text(as, left), left.length);
    memcpy(text + left.length, value_text(as, right), right.length);
    return text_value(as, text, left.length + right.length, where);
}

static Value operate(Assembler *as, Operator op, Value left, Value right, const char *where)
{
    if (op == OP_PLUS && left.is_text && right.is_text) {
        return join(as, left, right, where);
    }
    double a = number_of(as, left, where), b = number_of(as, right, where);
    switch (op) {
    case OP_AT_MOST: return number_value(-(a <= b));
    case OP_AT_LEAST: return number_value(-(a >= b));
    case OP_UNEQUAL: return number_value(-(a != b));
    case OP_LESS: return number_value(-(a < b));
    case OP_MORE: return number_value(-(a > b));
    case OP_EQUAL: return number_value(-(a == b));
    case OP_PLUS: return if_finite(as, a + b, where);
    case OP_MINUS: return if_finite(as, a - b, where);
    case OP_TIMES: return if_finite(as, a * b, where);
    case OP_OVER: return if_finite(as, b == 0 ? NAN : a / b, where);
    case OP_POWER: return if_finite(as, pow(a, b), where);
    default: {
        uint32_t first = value_to_word(as, a, where);
        return operate_on_words(as, op, first, value_to_word(as, b, where), where);
    }
    }
}

static Value expression_from(Assembler *as, unsigned level)
{
    Value value = factor(as);
    for (;;) {
        const char *where = scan_here(as);
        Operator op = take_operator(as, level);
        if (op == OP_NONE) {
            return value;
        }
        value = operate(as, op, value, expression_from(as, operators[op].level + 1), where);
    }
}

Value expression_value(Assembler *as)
{
    return expression_from(as, 1);
}

double expression_number(Assembler *as)
{
    const char *start = scan_here(as);
    return number_of(as, expression_value(as), start);
}

uint32_t expression_word(Assembler *as)
{
    const char *start = scan_here(as);
    return value_to_word(as, expression_number(as), start);
}

double expression_factor(Assembler *as)
{
    const char *start = scan_here(as);
    return number_of(as, factor(as), start);
}
