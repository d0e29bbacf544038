#include "arclander/disassemble.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

#include "arclander/cpu.h"
#include "arclander/error.h"
#include "base/bits.h"

enum { PC = 15, PIPELINE = 8 };
enum { SUB = 2, ADD = 4, TST = 8, CMN = 11, MOV = 13, MVN = 15 };

typedef struct {
    uint32_t word, address;
    ArcNames names;
    ArcDisassembly out;
} Line;

ARC_PRINTF(2) static void put(Line *line, const char *format, ...)
{
    size_t used = strlen(line->out.text);
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(line->out.text + used, sizeof line->out.text - used, format, arguments);
    va_end(arguments);
}

/* Acorn's order is the operation, the condition, then any suffix: LDREQB. */
static void put_mnemonic(Line *line, const char *operation, const char *suffix)
{
    static const char conditions[16][3] = {"EQ", "NE", "CS", "CC", "MI", "PL", "VS", "VC",
                                           "HI", "LS", "GE", "LT", "GT", "LE", "",   "NV"};
    char mnemonic[16];
    snprintf(mnemonic, sizeof mnemonic, "%s%s%s", operation, conditions[line->word >> 28], suffix);
    put(line, "%-*s ", ARC_MNEMONIC_WIDTH - 1, mnemonic);
}

static const char *register_name(unsigned number)
{
    static const char names[16][4] = {"R0", "R1", "R2",  "R3",  "R4",  "R5",  "R6",  "R7",
                                      "R8", "R9", "R10", "R11", "R12", "R13", "R14", "PC"};
    return names[number];
}

static const char *register_at(const Line *line, unsigned low_bit)
{
    return register_name(bits(line->word, low_bit + 3, low_bit));
}

static void put_number(Line *line, uint32_t value)
{
    put(line, value < 0x100 ? "%u" : "&%X", (unsigned)value);
}

static void put_target(Line *line, uint32_t target)
{
    line->out.has_target = true;
    line->out.target = target;
    const char *label = line->names.label ? line->names.label(line->names.context, target) : NULL;
    if (label) {
        put(line, "%s", label);
    } else {
        put(line, "&%X", (unsigned)target);
    }
}

static void put_pc_relative(Line *line, bool up, uint32_t offset)
{
    put_target(line, (line->address + PIPELINE + (up ? offset : -offset)) % ARC_ADDRESS_SPACE);
}

/* A constant that is added to, or taken from, the register in bits 19-16. */
static void put_offset(Line *line, bool up, uint32_t offset)
{
    const char *name = NULL;
    if (up && line->names.offset) {
        unsigned base = bits(line->word, 19, 16);
        name = line->names.offset(line->names.context, line->address, base, offset);
    }
    if (name) {
        put(line, "#%s", name);
    } else {
        put(line, up ? "#" : "#-");
        put_number(line, offset);
    }
}

static void put_shifted_register(Line *line)
{
    static const char shifts[4][4] = {"LSL", "LSR", "ASR", "ROR"};
    unsigned type = bits(line->word, 6, 5), amount = bits(line->word, 11, 7);
    put(line, "%s", register_at(line, 0));
    if (bit(line->word, 4)) {
        put(line, ", %s %s", shifts[type], register_at(line, 8));
    } else if (amount == 0 && type == 3) {
        put(line, ", RRX");
    } else if (amount != 0 || type != 0) {
        put(line, ", %s #%u", shifts[type], amount ? amount : 32);
    }
}

static void undefined(Line *line)
{
    put(line, "%-*s&%08X", ARC_MNEMONIC_WIDTH, "DCD", (unsigned)line->word);
}

static void data_operation(Line *line)
{
    static const char operations[16][4] = {"AND", "EOR", "SUB", "RSB", "ADD", "ADC", "SBC", "RSC",
                                           "TST", "TEQ", "CMP", "CMN", "ORR", "MOV", "BIC", "MVN"};
    uint32_t word = line->word;
    unsigned operation = bits(word, 24, 21);
    bool sets_flags = bit(word, 20), is_immediate = bit(word, 25);
    bool is_test = operation >= TST && operation <= CMN;
    uint32_t immediate = rotate_right(bits(word, 7, 0), 2 * bits(word, 11, 8));

    if ((operation == ADD || operation == SUB) && is_immediate && !sets_flags &&
        bits(word, 19, 16) == PC && immediate < ARC_ADDRESS_SPACE) {
        put_mnemonic(line, "ADR", "");
        put(line, "%s, ", register_at(line, 12));
        put_pc_relative(line, operation == ADD, immediate);
        return;
    }

    if (is_test) {
        put_mnemonic(line, operations[operation], bits(word, 15, 12) == PC ? "P" : "");
    } else {
        put_mnemonic(line, operations[operation], sets_flags ? "S" : "");
        put(line, "%s, ", register_at(line, 12));
    }
    if (operation != MOV && operation != MVN) {
        put(line, "%s, ", register_at(line, 16));
    }
    if (!is_immediate) {
        put_shifted_register(line);
    } else if (operation == ADD) {
        put_offset(line, true, immediate);
    } else {
        put(line, "#");
        put_number(line, immediate);
    }
    if (is_test && !sets_flags) {
        put(line, " ; no S bit");
    }
}

static void multiply(Line *line)
{
    bool accumulates = bit(line->word, 21);
    put_mnemonic(line, accumulates ? "MLA" : "MUL", bit(line->word, 20) ? "S" : "");
    put(line, "%s, %s, %s", register_at(line, 16), register_at(line, 0), register_at(line, 8));
    if (accumulates) {
        put(line, ", %s", register_at(line, 12));
    }
}

/* The address of a single or coprocessor transfer. */
static void put_address(Line *line, bool by_register, uint32_t offset)
{
    bool before = bit(line->word, 24), up = bit(line->word, 23), writes_back = bit(line->word, 21);
    bool is_plain = !by_register && before && !writes_back;
    if (is_plain && bits(line->word, 19, 16) == PC) {
        put_pc_relative(line, up, offset);
        return;
    }
    if (is_plain && up && offset == 0) {
        put(line, "[%s]", register_at(line, 16));
        return;
    }
    put(line, before ? "[%s, " : "[%s], ", register_at(line, 16));
    if (by_register) {
        put(line, "%s", up ? "" : "-");
        put_shifted_register(line);
    } else if (before) {
        put_offset(line, up, offset);
    } else {
        put(line, up ? "#" : "#-");
        put_number(line, offset);
    }
    if (before) {
        put(line, writes_back ? "]!" : "]");
    }
}

static void single_transfer(Line *line)
{
    static const char suffixes[2][2][3] = {{"", "T"}, {"B", "BT"}};
    uint32_t word = line->word;
    bool translates = !bit(word, 24) && bit(word, 21);
    put_mnemonic(line, bit(word, 20) ? "LDR" : "STR", suffixes[bit(word, 22)][translates]);
    put(line, "%s, ", register_at(line, 12));
    put_address(line, bit(word, 25), bits(word, 11, 0));
}

static void put_register_list(Line *line)
{
    const char *separator = "";
    put(line, "{");
    for (unsigned first = 0; first < 16; first++) {
        if (!bit(line->word, first)) {
            continue;
        }
        unsigned last = first;
        while (last + 1 < PC && bit(line->word, last + 1)) {
            last++;
        }
        put(line, "%s%s", separator, register_name(first));
        if (last >= first + 2) {
            put(line, "-%s", register_name(last));
            first = last;
        }
        separator = ", ";
    }
    put(line, "}");
}

static void block_transfer(Line *line)
{
    static const char plain[4][3] = {"DA", "IA", "DB", "IB"};
    static const char stack[2][4][3] = {{"ED", "EA", "FD", "FA"}, {"FA", "FD", "EA", "ED"}};
    uint32_t word = line->word;
    bool loads = bit(word, 20), writes_back = bit(word, 21);
    bool is_stack = bits(word, 19, 16) == 13 && writes_back;
    unsigned direction = bits(word, 24, 23);
    put_mnemonic(line, loads ? "LDM" : "STM",
                 is_stack ? stack[loads][direction] : plain[direction]);
    put(line, "%s%s, ", register_at(line, 16), writes_back ? "!" : "");
    put_register_list(line);
    put(line, "%s", bit(word, 22) ? "^" : "");
}

static void branch(Line *line)
{
    put_mnemonic(line, bit(line->word, 24) ? "BL" : "B", "");
    put_pc_relative(line, true, bits(line->word, 23, 0) << 2);
}

static void coprocessor_transfer(Line *line)
{
    uint32_t word = line->word;
    put_mnemonic(line, bit(word, 20) ? "LDC" : "STC", bit(word, 22) ? "L" : "");
    put(line, "CP%u, C%u, ", (unsigned)bits(word, 11, 8), (unsigned)bits(word, 15, 12));
    if (bit(word, 24) || bit(word, 21)) {
        put_address(line, false, 4 * bits(word, 7, 0));
    } else { /* no indexing, so the offset is for the coprocessor alone */
        put(line, "[%s], {%u}", register_at(line, 16), (unsigned)bits(word, 7, 0));
    }
}

static void coprocessor_operation(Line *line)
{
    uint32_t word = line->word;
    unsigned coprocessor = bits(word, 11, 8);
    if (bit(word, 4)) {
        put_mnemonic(line, bit(word, 20) ? "MRC" : "MCR", "");
        put(line, "CP%u, %u, %s", coprocessor, (unsigned)bits(word, 23, 21), register_at(line, 12));
    } else {
        put_mnemonic(line, "CDP", "");
        put(line, "CP%u, %u, C%u", coprocessor, (unsigned)bits(word, 23, 20),
            (unsigned)bits(word, 15, 12));
    }
    put(line, ", C%u, C%u, %u", (unsigned)bits(word, 19, 16), (unsigned)bits(word, 3, 0),
        (unsigned)bits(word, 7, 5));
}

static const char *swi_name(uint32_t number)
{
    /* clang-format off */
    static const char *const names[] = {
        [0x00] = "WriteC", "WriteS", "Write0", "NewLine", "ReadC", "CLI", "Byte", "Word",
        [0x08] = "File", "Args", "BGet", "BPut", "GBPB", "Find", "ReadLine", "Control",
        [0x10] = "GetEnv", "Exit", "SetEnv", "IntOn", "IntOff", "CallBack", "EnterOS", "BreakPt",
        [0x18] = "BreakCtrl", "UnusedSWI", "UpdateMEMC", "SetCallBack", "Mouse", "Heap", "Module",
        [0x1F] = "Claim", "Release", "ReadUnsigned", "GenerateEvent", "ReadVarVal", "SetVarVal",
        [0x25] = "GSInit", "GSRead", "GSTrans", "BinaryToDecimal", "FSControl",
        [0x2A] = "ChangeDynamicArea", "GenerateError", "ReadEscapeState", "EvaluateExpression",
        [0x2E] = "SpriteOp", "ReadPalette", "ServiceCall", "ReadVduVariables", "ReadPoint",
        [0x33] = "UpCall", "CallAVector", "ReadModeVariable", "RemoveCursors", "RestoreCursors",
        [0x40] = "ChangeEnvironment", "ClaimScreenMemory", "ReadMonotonicTime",
        [0x45] = "Plot", "WriteN",
        [0x6E] = "SynchroniseCodeAreas",
    };
    /* clang-format on */
    return number < COUNT_OF(names) ? names[number] : NULL;
}

static void software_interrupt(Line *line)
{
    enum { X_BIT = 17, WRITE_I = 0x100 };
    const char *x = bit(line->word, X_BIT) ? "X" : "";
    uint32_t number = bits(line->word, 23, 0) & ~(1U << X_BIT);
    put_mnemonic(line, "SWI", "");
    if (swi_name(number)) {
        put(line, "%sOS_%s", x, swi_name(number));
    } else if ((number & ~0xFFU) == WRITE_I) {
        put(line, "%sOS_WriteI+%u", x, (unsigned)(number - WRITE_I));
    } else {
        put(line, "&%X", (unsigned)bits(line->word, 23, 0));
    }
}

static void decode(Line *line)
{
    uint32_t word = line->word;
    unsigned group = bits(word, 27, 25);
    if (bits(word, 27, 22) == 0 && bits(word, 7, 4) == 9) {
        multiply(line);
    } else if ((group == 0 && bit(word, 7) && bit(word, 4)) || (group == 3 && bit(word, 4))) {
        undefined(line);
    } else if (group <= 1) {
        data_operation(line);
    } else if (group <= 3) {
        single_transfer(line);
    } else if (group == 4) {
        block_transfer(line);
    } else if (group == 5) {
        branch(line);
    } else if (group == 6) {
        coprocessor_transfer(line);
    } else if (!bit(word, 24)) {
        coprocessor_operation(line);
    } else {
        software_interrupt(line);
    }
}

ArcDisassembly arc_disassemble(uint32_t instruction, uint32_t address, const ArcNames *names)
{
    Line line = {.word = instruction, .address = address};
    if (names) {
        line.names = *names;
    }
    decode(&line);
    return line.out;
}
