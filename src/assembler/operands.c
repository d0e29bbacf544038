/* Registers, shifts, constants and addresses. */
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

#include "assembler/internal.h"
#include "assembler/swis.h"
#include "base/number.h"
#include "cpu/instruction.h"

enum { STACK_POINTER = 13, PIPELINE = 8 };

/* ---- Registers ---- */

static uint32_t register_named(Assembler *as, Word word)
{
    uint64_t number;
    if (word.length > 1 && fold(*word.start) == 'r' &&
        number_scan_digits(word.start + 1, 10, &number) == word.start + word.length) {
        return (uint32_t)MIN(number, PC + 1);
    }
    if (word_is(word, "PC")) {
        return PC;
    }
    /* BASIC has no names for these, so a source may have its own ideas. */
    if ((word_is(word, "SP") || word_is(word, "LR")) && !names_is_set_anywhere(as, word)) {
        return word_is(word, "SP") ? STACK_POINTER : LINK;
    }
    return NONE;
}

/* BASIC takes any number as a register, so `ADD R0, R0, 1` would add R1 without a word. */
static void check_for_lost_hash(Assembler *as)
{
    Word number = as->numbered_register;
    if (as->names_registers && number.length > 0 && !as->is_program) {
        asm_fail(as, number.start, "%.*s alone is a register. Write #%.*s for the number, or R%.*s",
                 number.length, number.start, number.length, number.start, number.length,
                 number.start);
    }
}

static uint32_t read_register(Assembler *as, double (*read_number)(Assembler *as))
{
    const char *start = scan_here(as);
    Word word = word_at(start);
    uint32_t number = register_named(as, word);
    if (number != NONE) {
        as->at += word.length;
        as->names_registers = true;
        if (number > PC) {
            asm_fail(as, start, "there is no %.*s. Use R0 to R15", MIN(word.length, 20), start);
        }
    } else if (word.length == 0 && number_digit(*start) < 0 && *start != '(' && *start != '&') {
        scan_fail(as, "a register");
    } else {
        double value = read_number(as);
        Word text = scan_since(as, start);
        if (value < 0 || value > (double)PC) {
            asm_refuse(as, start, "%.*s is not a register. Use R0 to R15, or put # before a number",
                       text.length, start);
            return 0;
        }
        number = (uint32_t)value;
        as->numbered_register = word.length == 0 && *start != '(' ? text : as->numbered_register;
    }
    check_for_lost_hash(as);
    return number & PC;
}

uint32_t operand_register(Assembler *as)
{
    return read_register(as, expression_number);
}

/* Here a minus makes a range. */
uint32_t operand_register_list(Assembler *as)
{
    uint32_t list = 0;
    scan_expect(as, "{");
    do {
        const char *start = scan_here(as);
        uint32_t first = read_register(as, expression_factor);
        uint32_t last = scan_take(as, "-") ? read_register(as, expression_factor) : first;
        if (last < first) {
            asm_refuse(as, start, "this range runs backwards. Write R%u-R%u", (unsigned)last,
                       (unsigned)first);
        }
        list |= ((2U << last) - (1U << first)) & 0xFFFF;
    } while (scan_take(as, ","));
    scan_expect(as, "}");
    return list;
}

uint32_t operand_range(Assembler *as, const char *what, int32_t least, int32_t most)
{
    const char *start = scan_here(as);
    int32_t value = (int32_t)expression_word(as);
    if (value < least || value > most) {
        asm_refuse(as, start,
                   "%" PRId32 " does not fit in %s. Keep it from %" PRId32 " to %" PRId32, value,
                   what, least, most);
        return (uint32_t)MAX(least, 0);
    }
    return (uint32_t)value;
}

uint32_t operand_call(Assembler *as)
{
    const char *start = scan_here(as);
    Value value = expression_value(as);
    uint32_t number = value_to_word(as, value.number, start);
    asm_charge(as, value.is_text ? 200 : 0);
    if (value.is_text && !swi_from_name(value_text(as, value), &number)) {
        asm_refuse(as, start, "RISC OS 3.1 has no call named %s. Give its number",
                   value_text(as, value));
    } else if (number > 0xFFFFFF) {
        asm_refuse(as, start, "&%X does not fit in a call's number. Keep it to 24 bits",
                   (unsigned)number);
    }
    return number & 0xFFFFFF;
}

/* When reading as BASIC, the amount may follow at once, as in lslr2. */
static bool take_shift(Assembler *as, const char *name)
{
    Word word = word_at(scan_here(as));
    word.length = as->reads_as_basic ? MIN(word.length, 3) : word.length;
    as->at += word_is(word, name) ? word.length : 0;
    return as->at > word.start;
}

static uint32_t shift(Assembler *as, bool may_be_by_register)
{
    static const char *const names[] = {"LSL", "LSR", "ASR", "ROR", "ASL"};
    if (scan_take_keyword(as, "RRX")) {
        return ROR << 5;
    }
    uint32_t type = 0;
    while (type < COUNT_OF(names) && !take_shift(as, names[type])) {
        type++;
    }
    if (type == COUNT_OF(names)) {
        scan_fail(as, "a shift (LSL, LSR, ASR, ROR or RRX)");
    }
    type %= 4;
    if (scan_take(as, "#")) {
        uint32_t amount = operand_range(as, "this shift", 0, type == LSR || type == ASR ? 32 : 31);
        return amount == 0 ? 0 : (amount & 31) << 7 | type << 5;
    }
    if (!may_be_by_register) {
        asm_fail(as, as->at, "an address can be shifted only by a number. Write one after a #");
    }
    return operand_register(as) << 8 | type << 5 | 1U << BIT_SHIFT_BY_REGISTER;
}

static uint32_t shifted_register(Assembler *as, bool may_be_by_register)
{
    uint32_t number = operand_register(as);
    return number | (scan_take(as, ",") ? shift(as, may_be_by_register) : 0);
}

/* ---- Constants: eight bits, rotated right by an even amount ---- */

static uint32_t constant_field(uint32_t value)
{
    for (uint32_t rotation = 0; rotation < 16; rotation++) {
        uint32_t byte = rotate_right(value, 32 - 2 * rotation);
        if (byte <= 0xFF) {
            return 1U << BIT_IMMEDIATE | rotation << 8 | byte;
        }
    }
    return NONE;
}

/* MOV R0, #-1 is MVN R0, #0. Returns NONE if the operation has no opposite that will serve. */
static uint32_t with_opposite(uint32_t word, uint32_t value)
{
    static const struct {
        Opcode first, second;
        bool negates;
    } pairs[] = {{MOV, MVN, false},
                 {AND, BIC, false},
                 {ADC, SBC, false},
                 {ADD, SUB, true},
                 {CMP, CMN, true}};
    for (size_t i = 0; i < COUNT_OF(pairs); i++) {
        uint32_t field = constant_field(pairs[i].negates ? -value : ~value);
        Opcode opcode = opcode_field(word);
        if (field != NONE && (opcode == pairs[i].first || opcode == pairs[i].second)) {
            return (word ^ (uint32_t)(pairs[i].first ^ pairs[i].second) << 21) | field;
        }
    }
    return NONE;
}

static void refuse_constant(Assembler *as, const char *start, uint32_t value)
{
    uint32_t below = 0, above = UINT32_MAX;
    for (uint32_t field = 0; asm_would_report(as) && field < 0x1000; field++) {
        uint32_t other = immediate_value(field);
        below = other < value ? MAX(below, other) : below;
        above = other > value ? MIN(above, other) : above;
    }
    char nearest[40];
    snprintf(nearest, sizeof nearest, above == UINT32_MAX ? "&%X" : "&%X or &%X", (unsigned)below,
             (unsigned)above);
    Word text = scan_since(as, start);
    asm_refuse(as, start,
               "%.*s (&%X) does not fit: a constant is 8 bits rotated by an even amount. Use %s, "
               "or build it in two steps, or load it from an EQUD",
               text.length, start, (unsigned)value, nearest);
}

uint32_t operand_second(Assembler *as, uint32_t word)
{
    if (!scan_take(as, "#")) {
        return word | shifted_register(as, true);
    }
    const char *start = scan_here(as);
    uint32_t value = expression_word(as);
    if (scan_take(as, ",")) { /* the rotation is spelt out, which decides the carry */
        uint32_t rotation = operand_range(as, "a rotation", 0, 30);
        if (value > 0xFF || rotation % 2 != 0) {
            asm_refuse(as, start, "expected a number up to 255, and an even rotation");
        }
        return word | 1U << BIT_IMMEDIATE | rotation / 2 << 8 | (value & 0xFF);
    }
    uint32_t field = constant_field(value);
    uint32_t whole = field != NONE ? word | field : with_opposite(word, value);
    if (whole == NONE) {
        refuse_constant(as, start, value);
    }
    return whole;
}

/* ---- Places in the program ---- */

typedef struct {
    Word text;
    int32_t offset; /* from the PC, round the 26-bit address space by the shorter way */
    uint32_t distance;
    const char *direction;
} Target;

static Target target(Assembler *as)
{
    const char *start = scan_here(as);
    uint32_t address = expression_word(as);
    Word text = scan_since(as, start);
    if (address >= ARC_ADDRESS_SPACE) {
        asm_refuse(as, start, "%.*s (&%X) is not an address. Keep it below &4000000", text.length,
                   start, (unsigned)address);
    }
    uint32_t half = ARC_ADDRESS_SPACE / 2;
    int32_t offset = (int32_t)((address - as->run.address - PIPELINE + half) % ARC_ADDRESS_SPACE) -
                     (int32_t)half;
    return (Target){text, offset, (uint32_t)abs(offset), offset < 0 ? "behind" : "ahead"};
}

uint32_t operand_branch(Assembler *as)
{
    Target to = target(as);
    if (to.distance % 4 != 0) {
        asm_refuse(as, to.text.start, "%.*s is not on a word boundary. Put ALIGN before its label",
                   to.text.length, to.text.start);
    }
    return (uint32_t)to.offset >> 2 & 0xFFFFFF;
}

uint32_t operand_relative(Assembler *as, uint32_t word)
{
    Target to = target(as);
    uint32_t field = constant_field(to.distance);
    if (field == NONE) {
        asm_refuse(as, to.text.start,
                   "%.*s is %u bytes %s, which ADR cannot make from 8 rotated bits. Move it within "
                   "%d bytes, or use ADRL",
                   to.text.length, to.text.start, (unsigned)to.distance, to.direction,
                   to.distance % 4 ? 255 : 1020);
    }
    return word | (uint32_t)(to.offset < 0 ? SUB : ADD) << 21 | PC << 16 | field;
}

/* The second instruction takes as few low bits as it can, and the first the rest. */
uint32_t operand_far(Assembler *as, uint32_t word)
{
    Target to = target(as);
    uint32_t low = to.distance & 0xFF;
    for (unsigned shift = 2; shift < 26 && constant_field(to.distance - low) == NONE; shift += 2) {
        low = to.distance & ((0x100U << shift) - 1);
    }
    if (constant_field(low) == NONE) {
        asm_refuse(
            as, to.text.start,
            "%.*s is %u bytes %s, which ADRL cannot make in two steps. Move it within %d KB, "
            "or load its address from an EQUD",
            to.text.length, to.text.start, (unsigned)to.distance, to.direction,
            to.distance % 4 ? 64 : 256);
    }
    word |= (uint32_t)(to.offset < 0 ? SUB : ADD) << 21;
    output_instruction(as, word | PC << 16 | constant_field(to.distance - low));
    return word | rd_field(word) << 16 | constant_field(low);
}

/* ---- Addresses of loads and stores ---- */

static uint32_t reach_of(bool is_coprocessor)
{
    return is_coprocessor ? 1020 : 4095;
}

static uint32_t offset_field(Assembler *as, const char *where, bool is_down, uint32_t distance,
                             bool is_coprocessor)
{
    if (is_coprocessor && distance % 4 != 0) {
        asm_refuse(as, where, "a coprocessor moves whole words. Make this a multiple of 4");
    }
    return (uint32_t)!is_down << BIT_UP | (distance & 0xFFF) >> (is_coprocessor ? 2 : 0);
}

static uint32_t near_pc(Assembler *as, bool is_coprocessor)
{
    if (*scan_here(as) == '=' || *as->at == '#') {
        asm_fail(as, as->at,
                 "a load cannot take a constant. Use MOV, or put it in an EQUD and load that");
    }
    Target to = target(as);
    uint32_t reach = reach_of(is_coprocessor);
    if (to.distance > reach) {
        asm_refuse(as, to.text.start,
                   "%.*s is out of reach: it is %u bytes %s, and the most is %u. Move it nearer, "
                   "or take at least %u word%s out from between",
                   to.text.length, to.text.start, (unsigned)to.distance, to.direction,
                   (unsigned)reach, (unsigned)(to.distance - reach + 3) / 4,
                   to.distance - reach > 4 ? "s" : "");
    }
    return 1U << BIT_PRE_INDEX | PC << 16 |
           offset_field(as, to.text.start, to.offset < 0, to.distance, is_coprocessor);
}

static uint32_t index_field(Assembler *as, bool is_coprocessor)
{
    if (scan_take(as, "#")) {
        const char *start = scan_here(as);
        int32_t reach = (int32_t)reach_of(is_coprocessor);
        int32_t offset = (int32_t)operand_range(as, "an offset", -reach, reach);
        bool is_down = offset < 0 || (offset == 0 && start[0] == '-' && start[1] == '0');
        return offset_field(as, start, is_down, (uint32_t)abs(offset), is_coprocessor);
    }
    if (is_coprocessor) {
        scan_fail(as, "# and an offset");
    }
    bool is_down = scan_take(as, "-");
    if (!is_down) {
        scan_take(as, "+");
    }
    return 1U << BIT_REGISTER_OFFSET | (uint32_t)!is_down << BIT_UP | shifted_register(as, false);
}

uint32_t operand_address(Assembler *as, bool is_coprocessor)
{
    if (!scan_take(as, "[")) {
        return near_pc(as, is_coprocessor);
    }
    uint32_t word = operand_register(as) << 16;
    bool has_index = scan_take(as, ",");
    uint32_t before = has_index ? index_field(as, is_coprocessor) : 1U << BIT_UP;
    scan_expect(as, "]");
    if (has_index || !scan_take(as, ",")) {
        return word | before | 1U << BIT_PRE_INDEX | (uint32_t)scan_take(as, "!") << BIT_WRITEBACK;
    }
    if (is_coprocessor && scan_take(as, "{")) { /* no indexing: this is the coprocessor's to read */
        word |= 1U << BIT_UP | operand_range(as, "an option", 0, 255);
        scan_expect(as, "}");
        return word;
    }
    return word | index_field(as, is_coprocessor) | (uint32_t)is_coprocessor << BIT_WRITEBACK;
}
