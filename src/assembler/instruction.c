/* Mnemonics, and the operands that each takes. */
#include <stdio.h>
#include <string.h>

#include "assembler/internal.h"
#include "base/number.h"
#include "base/suggest.h"
#include "cpu/instruction.h"

#define SETS_FLAGS (1U << BIT_SET_FLAGS)
#define BEFORE (1U << BIT_PRE_INDEX)
#define UP (1U << BIT_UP)
#define WRITES_BACK (1U << BIT_WRITEBACK)
#define BYTE (1U << BIT_BYTE)
#define FAR 1U /* the L of ADRL, which is no bit of an instruction */

/* ---- Operands: each is given the bits that the mnemonic decides, and returns the whole ---- */

static uint32_t register_and_comma(Assembler *as)
{
    uint32_t number = operand_register(as);
    scan_expect(as, ",");
    return number;
}

static uint32_t move(Assembler *as, uint32_t word)
{
    return operand_second(as, word | register_and_comma(as) << 12);
}

static uint32_t compare(Assembler *as, uint32_t word)
{
    return operand_second(as, word | SETS_FLAGS | register_and_comma(as) << 16);
}

static uint32_t arithmetic(Assembler *as, uint32_t word)
{
    word |= register_and_comma(as) << 12;
    if (*scan_here(as) == '#') {
        asm_fail(as, as->at, "this needs two registers before the number. Write R%u again",
                 rd_field(word));
    }
    return operand_second(as, word | register_and_comma(as) << 16);
}

static uint32_t multiply(Assembler *as, uint32_t word)
{
    const char *start = scan_here(as);
    uint32_t result = register_and_comma(as);
    uint32_t first = register_and_comma(as);
    if (*scan_here(as) == '#') {
        asm_fail(as, as->at, "a multiply cannot take a number. MOV it into a register first");
    }
    word |= result << 16 | first | operand_register(as) << 8;
    if (bit(word, BIT_ACCUMULATE)) {
        scan_expect(as, ",");
        word |= operand_register(as) << 12;
    }
    if (result == first) {
        asm_refuse(as, start,
                   "the ARM2 gets the wrong product if the first two registers are the same. Swap "
                   "the two that are multiplied, or put the result in another");
    }
    return word;
}

static uint32_t transfer(Assembler *as, uint32_t word)
{
    word |= register_and_comma(as) << 12;
    const char *start = scan_here(as);
    uint32_t address = operand_address(as, false);
    if ((word & WRITES_BACK) && (address & BEFORE)) { /* the suffix T */
        if ((address & ~(0xFU << 16)) != (BEFORE | UP) || *start != '[') {
            asm_fail(as, start, "T needs the offset after the bracket, as in [R1], #4");
        }
        address &= ~BEFORE;
    }
    return word | address;
}

static uint32_t block(Assembler *as, uint32_t word)
{
    word |= operand_register(as) << 16;
    word |= scan_take(as, "!") ? WRITES_BACK : 0;
    scan_expect(as, ",");
    word |= operand_register_list(as);
    return word | (uint32_t)scan_take(as, "^") << BIT_HAT;
}

static uint32_t branch(Assembler *as, uint32_t word)
{
    return word | operand_branch(as);
}

static uint32_t address_of(Assembler *as, uint32_t word)
{
    word |= register_and_comma(as) << 12;
    return word & FAR ? operand_far(as, word & ~FAR) : operand_relative(as, word);
}

static uint32_t call(Assembler *as, uint32_t word)
{
    return word | operand_call(as);
}

static uint32_t no_operands(Assembler *as, uint32_t word)
{
    (void)as;
    return word;
}

/* A coprocessor (CP1 or P1) or one of its registers (C2 or CR2), or a plain number. */
static uint32_t coprocessor_field(Assembler *as)
{
    Word word = word_at(scan_here(as));
    Word prefix = {word.start, (int)strspn(word.start, "CPRcpr")};
    uint64_t number;
    if (prefix.length > 0 && prefix.length <= 2 && !word_is(prefix, "R") &&
        number_scan_digits(word.start + prefix.length, 10, &number) == word.start + word.length &&
        number < 16) {
        as->at += word.length;
        return (uint32_t)number;
    }
    return operand_range(as, "a coprocessor's field", 0, 15);
}

static uint32_t next_coprocessor_field(Assembler *as)
{
    scan_expect(as, ",");
    return coprocessor_field(as);
}

static uint32_t coprocessor_operation(Assembler *as, uint32_t word)
{
    bool moves_register = bit(word, 4);
    word |= coprocessor_field(as) << 8;
    scan_expect(as, ",");
    word |= moves_register ? operand_range(as, "this operation", 0, 7) << 21
                           : operand_range(as, "this operation", 0, 15) << 20;
    scan_expect(as, ",");
    word |= (moves_register ? operand_register(as) : coprocessor_field(as)) << 12;
    word |= next_coprocessor_field(as) << 16;
    word |= next_coprocessor_field(as);
    return word | (scan_take(as, ",") ? operand_range(as, "this operation", 0, 7) << 5 : 0);
}

static uint32_t coprocessor_transfer(Assembler *as, uint32_t word)
{
    word |= coprocessor_field(as) << 8;
    word |= next_coprocessor_field(as) << 12;
    scan_expect(as, ",");
    return word | operand_address(as, true);
}

/* ---- Mnemonics ---- */

typedef struct {
    const char *text; /* NULL ends a list */
    uint32_t bits;
} Suffix;

/* clang-format off */
static const Suffix
    plain[] = {{"", 0}, {0}},
    flags[] = {{"", 0}, {"S", SETS_FLAGS}, {0}},
    tests[] = {{"", 0}, {"S", 0}, {"P", PC << 12}, {0}},
    sizes[] = {{"", 0}, {"B", BYTE}, {"T", WRITES_BACK}, {"BT", BYTE | WRITES_BACK}, {0}},
    lengths[] = {{"", 0}, {"L", 1U << 22}, {0}},
    reaches[] = {{"", 0}, {"L", FAR}, {0}},
    pops[] = {{"IA", UP}, {"IB", BEFORE | UP}, {"DA", 0}, {"DB", BEFORE},
              {"FD", UP}, {"ED", BEFORE | UP}, {"FA", 0}, {"EA", BEFORE}, {0}},
    pushes[] = {{"IA", UP}, {"IB", BEFORE | UP}, {"DA", 0}, {"DB", BEFORE},
                {"EA", UP}, {"FA", BEFORE | UP}, {"ED", 0}, {"FD", BEFORE}, {0}},
    conditions[] = {{"", 14}, {"EQ", 0}, {"NE", 1}, {"CS", 2}, {"HS", 2}, {"CC", 3}, {"LO", 3},
                    {"MI", 4}, {"PL", 5}, {"VS", 6}, {"VC", 7}, {"HI", 8}, {"LS", 9}, {"GE", 10},
                    {"LT", 11}, {"GT", 12}, {"LE", 13}, {"AL", 14}, {"NV", 15}, {0}};

typedef struct {
    const char *name;
    uint32_t bits;
    const Suffix *suffixes;
    uint32_t (*operands)(Assembler *as, uint32_t word);
} Operation;

static const Operation operations[] = {
    {"MOV", MOV << 21, flags, move},       {"MVN", MVN << 21, flags, move},
    {"ADD", ADD << 21, flags, arithmetic}, {"ADC", ADC << 21, flags, arithmetic},
    {"SUB", SUB << 21, flags, arithmetic}, {"SBC", SBC << 21, flags, arithmetic},
    {"RSB", RSB << 21, flags, arithmetic}, {"RSC", RSC << 21, flags, arithmetic},
    {"AND", AND << 21, flags, arithmetic}, {"BIC", BIC << 21, flags, arithmetic},
    {"ORR", ORR << 21, flags, arithmetic}, {"EOR", EOR << 21, flags, arithmetic},
    {"CMP", CMP << 21, tests, compare},    {"CMN", CMN << 21, tests, compare},
    {"TST", TST << 21, tests, compare},    {"TEQ", TEQ << 21, tests, compare},
    {"MUL", 0x00000090, flags, multiply},  {"MLA", 0x00200090, flags, multiply},
    {"LDR", 0x04100000, sizes, transfer},  {"STR", 0x04000000, sizes, transfer},
    {"LDM", 0x08100000, pops, block},      {"STM", 0x08000000, pushes, block},
    {"B", 0x0A000000, plain, branch},      {"BL", 0x0B000000, plain, branch},
    {"SWI", 0x0F000000, plain, call},      {"ADR", 0, reaches, address_of},
    {"NOP", MOV << 21, plain, no_operands},
    {"CDP", 0x0E000000, plain, coprocessor_operation},
    {"MCR", 0x0E000010, plain, coprocessor_operation},
    {"MRC", 0x0E100010, plain, coprocessor_operation},
    {"LDC", 0x0C100000, lengths, coprocessor_transfer},
    {"STC", 0x0C000000, lengths, coprocessor_transfer},
};
/* clang-format on */

static bool take_start(Word *word, const char *start)
{
    int length = (int)strlen(start);
    if (length > word->length || !word_is((Word){word->start, length}, start)) {
        return false;
    }
    *word = (Word){word->start + length, word->length - length};
    return true;
}

/* What is left of `word` without the suffix, if that is a condition. Acorn put the condition first
 * (LDREQB), and later assemblers put it last. */
static const Suffix *condition_beside(Word word, const char *suffix)
{
    int length = word.length - (int)strlen(suffix);
    if (length != 0 && length != 2) {
        return NULL;
    }
    Word first = {word.start, length}, last = word;
    bool may_be_first = word_is((Word){word.start + length, word.length - length}, suffix);
    bool may_be_last = take_start(&last, suffix);
    for (const Suffix *found = conditions; found->text && (may_be_first || may_be_last); found++) {
        if ((may_be_first && word_is(first, found->text)) ||
            (may_be_last && word_is(last, found->text))) {
            return found;
        }
    }
    return NULL;
}

static const Operation *decode_mnemonic(Word mnemonic, uint32_t *word)
{
    for (const Operation *op = operations; op < operations + COUNT_OF(operations); op++) {
        Word rest = mnemonic;
        if (fold(*op->name) != fold(*rest.start) || !take_start(&rest, op->name)) {
            continue;
        }
        for (const Suffix *suffix = op->suffixes; suffix->text; suffix++) {
            const Suffix *condition = condition_beside(rest, suffix->text);
            if (condition) {
                *word = condition->bits << 28 | op->bits | suffix->bits;
                return op;
            }
        }
    }
    return NULL;
}

bool instruction_is_mnemonic(Word word)
{
    uint32_t ignored;
    return decode_mnemonic(word, &ignored) != NULL;
}

/* BASIC has no ADRL, so ADRlink starts with ADR. */
Word instruction_starting(Word word)
{
    enum { LONGEST = 7 };
    Word start = {word.start, MIN(word.length, LONGEST)};
    for (uint32_t bits; start.length > 0; start.length--) {
        const Operation *operation = decode_mnemonic(start, &bits);
        if (operation &&
            (start.length == word.length || !(bits & FAR) || word.start[start.length] == 'R')) {
            break;
        }
    }
    return start;
}

static const char *advice_for(Word mnemonic)
{
    static const struct {
        const char *names, *advice;
    } strangers[] = {
        {"PUSH", "Write STMFD R13!, {...}"},
        {"POP", "Write LDMFD R13!, {...}"},
        {"BX BLX RET", "Write MOV PC, R14, or another register"},
        {"LSL LSR ASR ROR", "A shift is part of another instruction, as in MOV R0, R1, LSL #2"},
        {"LDM STM", "Say which way it goes: add IA, IB, DA, DB, FD, ED, FA or EA"},
        {"LDRH STRH LDRSB LDRSH SWP SWPB", "Use LDR, STR, LDRB or STRB"},
        {"MRS MSR", "The flags are in R15: read them with MOV, and set them with TEQP"},
        {"UMULL SMULL UMLAL SMLAL", "Use MUL on the halves"},
        {"SVC", "Write SWI"},
    };
    for (size_t i = 0; i < COUNT_OF(strangers); i++) {
        for (const char *at = strangers[i].names; *at; at += *at == ' ') {
            Word name = word_at(at);
            char text[8];
            snprintf(text, sizeof text, "%.*s", name.length, name.start);
            if (word_is(mnemonic, text)) {
                return strangers[i].advice;
            }
            at += name.length;
        }
    }
    return NULL;
}

void instruction_fail(Assembler *as, Word mnemonic)
{
    static const char *const directives[] = {"EQUD", "EQUB", "EQUW", "EQUS", "ALIGN", "NEXT"};
    char typed[32], advice[80] = "A label starts with a dot, and a comment with \\";
    snprintf(typed, sizeof typed, "%.*s", mnemonic.length, mnemonic.start);
    Suggestion suggestion = {.typed = typed};
    const char *known = NULL;
    if (asm_would_report(as)) {
        known = advice_for(mnemonic);
        for (size_t i = 0; i < COUNT_OF(operations) + COUNT_OF(directives); i++) {
            suggest_consider(&suggestion, i < COUNT_OF(operations)
                                              ? operations[i].name
                                              : directives[i - COUNT_OF(operations)]);
        }
    }
    if (suggestion.best) {
        snprintf(advice, sizeof advice, "Did you mean %s?", suggestion.best);
    }
    asm_fail(as, mnemonic.start, "%s is not an ARM2 instruction. %s", typed,
             known ? known : advice);
    output_align(as);
    output_instruction(as, 0);
}

bool instruction_assemble(Assembler *as, Word mnemonic)
{
    uint32_t word = 0;
    const Operation *operation = decode_mnemonic(mnemonic, &word);
    asm_charge(as, as->reads_as_basic ? 32 : 16);
    if (operation) {
        output_align(as);
        as->names_registers = false;
        as->numbered_register = (Word){0};
        output_instruction(as, operation->operands(as, word));
    }
    return operation != NULL;
}
