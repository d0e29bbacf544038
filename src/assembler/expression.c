/* BBC BASIC's expressions. Numbers are real, and the bitwise operators work on signed words. */
#include <math.h>
#include <string.h>

#include "assembler/internal.h"
#include "base/number.h"

/* ---- Values ---- */

const char *value_text(const Assembler *as, Value value)
{
    return value.length > 0 ? as->strings.items + value.start : "";
}

Value value_of_text(Assembler *as, const char *text, size_t length, const char *where)
{
    if (length > MAX_TEXT_LENGTH) {
        asm_refuse(as, where, "this text has more than %d characters. Split it", MAX_TEXT_LENGTH);
        length = MAX_TEXT_LENGTH;
    }
    asm_charge(as, length + 1);
    char copy[MAX_TEXT_LENGTH]; /* the text may be in the array that is about to move */
    memcpy(copy, text, length);
    uint32_t start = (uint32_t)as->strings.count;
    char *kept = as->is_stopped ? NULL : asm_added(as, array_extend(&as->strings, length + 1));
    if (!kept) {
        return (Value){.is_text = true};
    }
    memcpy(kept, copy, length);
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

Value value_of_real(Assembler *as, double number, const char *where)
{
    if (!isfinite(number)) {
        asm_refuse(as, where, "this has no finite value. Check for a division by zero or the like");
        return number_value(0);
    }
    if (as->is_program && fabs(number) < 0x1p127) {
        int exponent;
        asm_charge(as, 4);
        double scaled = frexp(number, &exponent) * 0x1p32, nearest = rint(scaled);
        /* A half goes to the odd neighbour. */
        number =
            ldexp(fabs(scaled - nearest) == 0.5 ? 2 * scaled - nearest : nearest, exponent - 32);
    }
    return number_value(number);
}

static bool fits_integer(double number)
{
    return number >= -0x1p31 && number < 0x1p31;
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
        return (Value){.number = (double)whole, .is_integer = fits_integer((double)whole)};
    }
    char text[48] = "";
    double number = 0;
    if (as->at - start < (int)sizeof text) {
        memcpy(text, start, (size_t)(as->at - start));
    }
    if (!number_parse_real(text, &number)) {
        asm_fail(as, start, "expected a number, such as 12 or 0.75");
    }
    return value_of_real(as, number, start);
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
    return value_of_text(as, text, length, where);
}

/* ---- Factors ---- */

/* A name that the source sets comes before any function of BASIC's. */
static Value named(Assembler *as)
{
    Word word = word_at(as->at);
    Word with_bracket = {word.start, word.length + (word.start[word.length] == '(')};
    if (!names_is_set_anywhere(as, with_bracket)) {
        Value value;
        if (function_call(as, &value)) {
            return value;
        }
        bool is_call = as->is_program || word.start[word.length] == '(' || routine_exists(as, word);
        if (strncmp(word.start, "FN", 2) == 0 && is_call) {
            return routine_call(as, scan_name(as));
        }
    }
    return place_get(as, place_read(as));
}

static Value simple_factor(Assembler *as)
{
    const char *start = scan_here(as);
    if (scan_take(as, "-")) {
        return value_add(as, word_value(0), -1, expression_operand(as), start);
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
    if (*start && strchr("?!$|", *start) && start[1]) {
        return place_get(as, place_read(as));
    }
    if (word_at(start).length == 0) {
        scan_fail(as, "a number or a name");
        return number_value(0);
    }
    return named(as);
}

Value expression_operand(Assembler *as)
{
    if (!asm_descend(as)) {
        return number_value(0);
    }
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
    if (scan_is_done(as) || *as->at == ',' || *as->at == ')') {
        return OP_NONE;
    }
    for (Operator op = 0; op < OP_NONE; op++) {
        const char *symbol = operators[op].symbol;
        bool is_word = *symbol >= 'A' && *symbol <= 'Z';
        if (operators[op].level >= least_level && fold(*symbol) == fold(*as->at) &&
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
        return b == 0 ? value_of_real(as, NAN, where)
                      : word_value((uint32_t)(op == OP_DIV ? left / right : left % right));
    }
}

static Value join(Assembler *as, Value left, Value right, const char *where)
{
    char text[2 * MAX_TEXT_LENGTH];
    memcpy(text, value_text(as, left), left.length);
    memcpy(text + left.length, value_text(as, right), right.length);
    return value_of_text(as, text, left.length + right.length, where);
}

Value value_add(Assembler *as, Value left, int sign, Value right, const char *where)
{
    if (sign > 0 && left.is_text && right.is_text) {
        return join(as, left, right, where);
    }
    double a = number_of(as, left, where), b = sign * number_of(as, right, where), sum = a + b;
    if (as->is_program && left.is_integer && right.is_integer) {
        return word_value((uint32_t)(int64_t)sum); /* BASIC's integers wrap round */
    }
    /* It does not round a difference that needs no shifting. */
    if (as->is_program && a * b < 0 && sum != 0 && ilogb(sum) == ilogb(MAX(fabs(a), fabs(b)))) {
        sum = ldexp(trunc(ldexp(sum, 31 - ilogb(sum))), ilogb(sum) - 31);
    }
    return value_of_real(as, sum, where);
}

int value_compare(Assembler *as, Value left, Value right, const char *where)
{
    if (left.is_text && right.is_text) {
        int order =
            memcmp(value_text(as, left), value_text(as, right), MIN(left.length, right.length));
        return order != 0 ? order : (int)left.length - (int)right.length;
    }
    double a = number_of(as, left, where), b = number_of(as, right, where);
    return (a > b) - (a < b);
}

static bool holds(Operator op, int order)
{
    switch (op) {
    case OP_AT_MOST: return order <= 0;
    case OP_AT_LEAST: return order >= 0;
    case OP_UNEQUAL: return order != 0;
    case OP_LESS: return order < 0;
    case OP_MORE: return order > 0;
    default: return order == 0;
    }
}

static Value operate(Assembler *as, Operator op, Value left, Value right, const char *where)
{
    if (op == OP_PLUS || op == OP_MINUS) {
        return value_add(as, left, op == OP_PLUS ? 1 : -1, right, where);
    }
    if (op >= OP_AT_MOST && op <= OP_EQUAL) {
        return word_value(holds(op, value_compare(as, left, right, where)) ? UINT32_MAX : 0);
    }
    double a = number_of(as, left, where), b = number_of(as, right, where);
    switch (op) {
    case OP_TIMES:
        return left.is_integer && right.is_integer && fits_integer(a * b)
                   ? word_value((uint32_t)(int32_t)(a * b))
                   : value_of_real(as, a * b, where);
    case OP_OVER: return value_of_real(as, b == 0 ? NAN : a / b, where);
    case OP_POWER: return value_of_real(as, pow(a, b), where);
    default: {
        uint32_t first = value_to_word(as, a, where);
        return operate_on_words(as, op, first, value_to_word(as, b, where), where);
    }
    }
}

static Value expression_from(Assembler *as, unsigned level)
{
    Value value = expression_operand(as);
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
    return number_of(as, expression_operand(as), start);
}

Value expression_text(Assembler *as)
{
    const char *start = scan_here(as);
    Value value = expression_value(as);
    if (!value.is_text) {
        asm_refuse(as, start, "this is a number, where text is needed. Put it in double quotes");
    }
    return value.is_text ? value : (Value){.is_text = true};
}
