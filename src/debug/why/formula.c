#include "debug/why/formula.h"

#include <stdio.h>

#include "cpu/instruction.h"

enum { LARGEST_DECIMAL = 4096, LARGEST_POWER = 13 };

Formula formula_of(Binding binding, const char *format, ...)
{
    Formula formula = {.binding = binding};
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(formula.text, sizeof formula.text, format, arguments);
    va_end(arguments);
    return formula;
}

Formula formula_of_number(uint32_t value)
{
    return formula_of(BINDS_TIGHTLY, value <= LARGEST_DECIMAL ? "%u" : "0x%X", (unsigned)value);
}

static Formula bound(Formula formula, Binding least)
{
    return formula.binding >= least ? formula : formula_of(BINDS_TIGHTLY, "(%s)", formula.text);
}

/* Operators on bits always bracket their sides, since few remember how they bind. */
static Formula join(Formula left, const char *symbol, Formula right)
{
    Binding binding = strchr("+-", *symbol)   ? BINDS_AS_SUM
                      : strchr("*/", *symbol) ? BINDS_AS_PRODUCT
                                              : BINDS_LOOSELY;
    bool is_loose = binding == BINDS_LOOSELY;
    return formula_of(binding, "%s %s %s", bound(left, is_loose ? BINDS_TIGHTLY : binding).text,
                      symbol, bound(right, is_loose ? BINDS_TIGHTLY : (Binding)(binding + 1)).text);
}

static Formula inverse(Formula formula)
{
    return formula_of(BINDS_TIGHTLY, "~%s", bound(formula, BINDS_TIGHTLY).text);
}

static Formula term(const Formula *given, unsigned which)
{
    return *given->text ? *given : formula_of(BINDS_TIGHTLY, which == PC ? "PC" : "R%u", which);
}

static Formula carry(const Formula *terms)
{
    return *terms[USE_CARRY].text ? terms[USE_CARRY] : formula_of(BINDS_TIGHTLY, "C");
}

static Formula shifted(uint32_t word, const Formula *terms)
{
    static const char *const symbols[] = {"<<", ">>", "ASR", "ROR"};
    Formula value = term(&terms[USE_SECOND], rm_field(word));
    ShiftType type = shift_type_field(word);
    unsigned amount = shift_amount_field(word);
    if (bit(word, BIT_SHIFT_BY_REGISTER)) {
        return join(value, symbols[type], term(&terms[USE_THIRD], rs_field(word)));
    }
    if (amount == 0) {
        return type == LSL   ? value
               : type == ROR ? join(value, "RRX", carry(terms))
                             : join(value, symbols[type], formula_of_number(32));
    }
    if ((type == LSL || type == ASR) && amount <= LARGEST_POWER) {
        return join(value, type == LSL ? "*" : "/", formula_of(BINDS_TIGHTLY, "%u", 1U << amount));
    }
    return join(value, symbols[type], formula_of_number(amount));
}

static Formula data_operation(uint32_t word, const Formula *terms)
{
    Formula a = term(&terms[USE_FIRST], rn_field(word));
    Formula b =
        bit(word, BIT_IMMEDIATE) ? formula_of_number(immediate_value(word)) : shifted(word, terms);
    Opcode opcode = opcode_field(word);
    switch (opcode) {
    case AND:
    case TST: return join(a, "&", b);
    case EOR:
    case TEQ: return join(a, "^", b);
    case ORR: return join(a, "|", b);
    case BIC: return join(a, "&", inverse(b));
    case MOV: return b;
    case MVN: return inverse(b);
    case ADD:
    case CMN: return join(a, "+", b);
    case ADC: return join(join(a, "+", b), "+", carry(terms));
    case SUB:
    case CMP: return join(a, "-", b);
    case RSB: return join(b, "-", a);
    default: {
        Formula difference = opcode == SBC ? join(a, "-", b) : join(b, "-", a);
        return join(join(difference, "+", carry(terms)), "-", formula_of_number(1));
    }
    }
}

static Formula multiply(uint32_t word, const Formula *terms)
{
    Formula product = join(term(&terms[USE_SECOND], rm_field(word)), "*",
                           term(&terms[USE_THIRD], rs_field(word)));
    return bit(word, BIT_ACCUMULATE) ? join(product, "+", term(&terms[USE_FIRST], rd_field(word)))
                                     : product;
}

static Formula written_back(uint32_t word, const Formula *terms)
{
    Formula step = classify(word) == CLASS_BLOCK
                       ? formula_of_number((uint32_t)abs(block_of(word).step))
                   : bit(word, BIT_REGISTER_OFFSET) ? shifted(word, terms)
                                                    : formula_of_number(bits(word, 11, 0));
    return join(term(&terms[USE_FIRST], rn_field(word)), bit(word, BIT_UP) ? "+" : "-", step);
}

static Formula stored_byte(const Source *source, const Formula *terms)
{
    uint32_t word = source->step.word, address = source->made.where;
    Datum stored = effect_stored(&source->step, 0, &(ArcAccess){.address = address & ~3U});
    Formula whole = term(&terms[USE_FIRST], stored.where);
    bool is_lowest = address % 4 == 0 || (classify(word) == CLASS_TRANSFER && bit(word, BIT_BYTE));
    return join(is_lowest ? whole : join(whole, ">>", formula_of_number(8 * (address % 4))), "&",
                formula_of_number(255));
}

Formula formula_of_step(const Source *source, const Formula terms[FORMULA_USES])
{
    uint32_t word = source->step.word;
    const Datum *made = &source->made;
    if (source->kind == WHY_SKIPPED) {
        return term(&terms[USE_FIRST], made->where);
    }
    if (made->holder == IN_MEMORY) {
        return stored_byte(source, terms);
    }
    switch (classify(word)) {
    case CLASS_DATA: return data_operation(word, terms);
    case CLASS_MULTIPLY: return multiply(word, terms);
    default: return written_back(word, terms);
    }
}
