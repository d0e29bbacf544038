/* Reads the JSON that `export` writes, in any layout and with its keys in any order. After a
 * mistake every function does nothing, so only the first is reported. */
#include <inttypes.h>
#include <string.h>

#include "base/number.h"
#include "xcheck/compare/memory.h"
#include "xcheck/vectors/test_case.h"

static void mistake(CaseReader *reader, const char *problem, const char *detail)
{
    if (reader->cursor) {
        text_fail(&reader->text, reader->error, "case %" PRIu64 " is damaged: %s%s",
                  MAX(reader->count, 1), problem, detail);
        reader->cursor = NULL;
    }
}

/* ---- JSON ---- */

/* The next character that is not blank, or zero. */
static char peek(CaseReader *reader)
{
    if (!reader->cursor) {
        return '\0';
    }
    reader->cursor += strspn(reader->cursor, " ");
    const char *line = *reader->cursor == '\0' ? text_next_line(&reader->text) : NULL;
    reader->cursor = line ? line : reader->cursor;
    return *reader->cursor;
}

static bool take(CaseReader *reader, char character)
{
    bool is_there = peek(reader) == character;
    reader->cursor = is_there ? reader->cursor + 1 : reader->cursor;
    return is_there;
}

static void expect(CaseReader *reader, char character)
{
    if (!take(reader, character)) {
        mistake(reader, peek(reader) ? "expected " : "it is cut off; expected ",
                (char[]){'\'', character, '\'', '\0'});
    }
}

/* Whether an array or object has an item after the `index` that have been read. */
static bool has_item(CaseReader *reader, const char brackets[2], uint64_t index)
{
    if (index == 0) {
        expect(reader, brackets[0]);
    }
    if (take(reader, brackets[1])) {
        return false;
    }
    if (index > 0) {
        expect(reader, ',');
    }
    return reader->cursor != NULL;
}

/* An escape stands for the character that follows it. A long string is cut short. */
static void read_string(CaseReader *reader, char *text, size_t size)
{
    size_t length = 0;
    expect(reader, '"');
    for (; reader->cursor && *reader->cursor != '"' && *reader->cursor != '\0'; reader->cursor++) {
        reader->cursor += reader->cursor[0] == '\\' && reader->cursor[1] != '\0';
        text[length] = *reader->cursor;
        length += length + 1 < size;
    }
    text[length] = '\0';
    if (reader->cursor && *reader->cursor++ != '"') {
        mistake(reader, "a string has no end", "");
    }
}

static uint32_t read_number(CaseReader *reader)
{
    uint64_t value = 0;
    const char *end = peek(reader) ? number_scan_digits(reader->cursor, 10, &value) : NULL;
    if (!end || value > UINT32_MAX || *end == '.') {
        mistake(reader, "expected a whole number from 0 to 4294967295", "");
        return 0;
    }
    reader->cursor = end;
    return (uint32_t)value;
}

static void read_numbers(CaseReader *reader, const char *key, uint32_t *numbers, unsigned count)
{
    unsigned found = 0;
    for (; found <= count && has_item(reader, "[]", found); found++) {
        uint32_t number = read_number(reader);
        numbers[MIN(found, count - 1)] = number;
    }
    if (found != count) {
        mistake(reader, "there is a wrong count of numbers in ", key);
    }
}

/* An object, which must have each of these keys once, and no other. */
typedef struct {
    const char *const *keys;
    unsigned count, found, seen;
    unsigned optional; /* a bit for each key that it may lack */
    unsigned key;      /* the one whose value is next */
} Object;

#define OBJECT(names) ((Object){.keys = (names), .count = COUNT_OF(names)})

static bool has_member(CaseReader *reader, Object *object)
{
    if (!has_item(reader, "{}", object->found++)) {
        for (unsigned key = 0; key < object->count; key++) {
            if (!bit(object->seen | object->optional, key)) {
                mistake(reader, "it lacks ", object->keys[key]);
            }
        }
        return false;
    }
    char name[32];
    read_string(reader, name, sizeof name);
    expect(reader, ':');
    for (object->key = 0; object->key < object->count; object->key++) {
        if (strcmp(name, object->keys[object->key]) == 0 && !bit(object->seen, object->key)) {
            object->seen |= 1U << object->key;
            return reader->cursor != NULL;
        }
    }
    mistake(reader, "this key is unknown or repeated: ", name);
    return false;
}

/* ---- A case ---- */

static void read_ram(CaseReader *reader, Listing *ram)
{
    for (ram->count = 0; has_item(reader, "[]", ram->count); ram->count++) {
        uint32_t pair[2] = {0};
        read_numbers(reader, "a pair of ram", pair, COUNT_OF(pair));
        if (ram->count == MAX_LISTED_WORDS || (pair[0] & ~R15_ADDRESS)) {
            mistake(reader, "ram takes up to 32 words, at aligned addresses of 26 bits", "");
            return;
        }
        ram->words[ram->count] = (Store){pair[0], pair[1], 4};
    }
}

static void read_state(CaseReader *reader, Registers *registers, Banks *banks, Listing *ram)
{
    static const char *const keys[] = {[IN_USR] = "R",
                                       [IN_FIQ] = "R_fiq",
                                       [IN_IRQ] = "R_irq",
                                       [IN_SVC] = "R_svc",
                                       [MODE_COUNT] = "ram"};
    for (Object state = OBJECT(keys); has_member(reader, &state);) {
        if (state.key == MODE_COUNT) {
            read_ram(reader, ram);
        } else if (state.key == IN_USR) {
            read_numbers(reader, "R", registers->r, REGISTER_COUNT);
        } else {
            unsigned first = first_own_register((ProcessorMode)state.key);
            read_numbers(reader, keys[state.key], &banks->r[state.key][first - FIRST_BANKED],
                         PC - first);
        }
    }
    Registers user = *registers;
    user.r[PC] = IN_USR;
    banks_take_visible(banks, &user);
    memcpy(&registers->r[FIRST_BANKED], banks->r[mode_in(registers)], sizeof banks->r[0]);
}

static void read_transactions(CaseReader *reader, Step *step)
{
    enum { KIND, SIZE, ADDRESS, DATA };
    static const char *const keys[] = {"kind", "size", "addr", "data"};
    for (unsigned count = 0; has_item(reader, "[]", count); count++) {
        uint32_t values[COUNT_OF(keys)] = {0};
        for (Object transaction = OBJECT(keys); has_member(reader, &transaction);) {
            values[transaction.key] = read_number(reader);
        }
        if ((values[KIND] != TRANSACTION_READ && values[KIND] != TRANSACTION_WRITE) ||
            (values[SIZE] != 1 && values[SIZE] != 4) || count == REGISTER_COUNT) {
            mistake(reader, "it may have 16 transactions, of kind 1 or 2 and size 1 or 4", "");
        }
        (values[KIND] == TRANSACTION_WRITE ? step_add_store : step_add_load)(
            step, (Store){values[ADDRESS], values[DATA], values[SIZE]});
    }
}

static void read_cycles(CaseReader *reader, TestCase *test)
{
    static const char *const keys[] = {"N", "S", "I"};
    uint32_t *counts[] = {&test->n, &test->s, &test->i};
    for (Object cycles = OBJECT(keys); has_member(reader, &cycles);) {
        *counts[cycles.key] = read_number(reader);
    }
}

static void read_witness(CaseReader *reader, TestCase *test)
{
    char witness[16];
    read_string(reader, witness, sizeof witness);
    while (test->witness < WITNESS_COUNT && strcmp(witness, witness_names[test->witness]) != 0) {
        test->witness++;
    }
    if (test->witness == WITNESS_COUNT) {
        mistake(reader, "the witness is unicorn, adapter or arm1-netlist, not ", witness);
    }
}

static void read_interrupts(CaseReader *reader, TestCase *test)
{
    static const char *const keys[] = {"irq", "fiq"};
    for (Object lines = OBJECT(keys); has_member(reader, &lines);) {
        test->interrupts |= read_number(reader) == 0 ? 0 : lines.key == 0 ? R15_I : R15_F;
    }
}

/* They are for people, and change nothing that a core must do. */
static void skip_rules(CaseReader *reader)
{
    for (unsigned count = 0; has_item(reader, "[]", count); count++) {
        char rule[32];
        read_string(reader, rule, sizeof rule);
    }
}

static void read_case(CaseReader *reader, TestCase *test)
{
    enum { NAME, OPCODE, INITIAL, FINAL, TRANSACTIONS, CYCLES, INTERRUPTS, RULES };
    static const char *const keys[] = {"name",   "opcode",     "initial", "final",  "transactions",
                                       "cycles", "interrupts", "rules",   "witness"};
    char name[96] = "";
    *test = (TestCase){.step = {.has_banks = true, .has_loads = true}};
    Object object = OBJECT(keys);
    for (object.optional = 1U << INTERRUPTS | 1U << RULES; has_member(reader, &object);) {
        switch (object.key) {
        case NAME: read_string(reader, name, sizeof name); break;
        case OPCODE: test->step.instruction = read_number(reader); break;
        case INITIAL: read_state(reader, &test->registers, &test->banks, &test->ram); break;
        case FINAL:
            read_state(reader, &test->step.after, &test->step.banks, &test->final_ram);
            break;
        case TRANSACTIONS: read_transactions(reader, &test->step); break;
        case CYCLES: read_cycles(reader, test); break;
        case INTERRUPTS: read_interrupts(reader, test); break;
        case RULES: skip_rules(reader); break;
        default: read_witness(reader, test); break;
        }
    }
    test->name = safe_text(name);
    test->step.address = next_address(&test->registers);
}

static void check_case(CaseReader *reader, const TestCase *test)
{
    bool has_opcode = false, lists_alike = test->ram.count == test->final_ram.count;
    for (unsigned i = 0; i < test->ram.count; i++) {
        Store word = test->ram.words[i];
        has_opcode |= word.address == test->step.address && word.value == test->step.instruction;
        lists_alike = lists_alike && word.address == test->final_ram.words[i].address;
    }
    if (!has_opcode) {
        mistake(reader, "its ram does not have the opcode at the address in R15", "");
    }
    if (!lists_alike) {
        mistake(reader, "its initial and final ram do not list the same addresses", "");
    }
}

bool case_reader_open(CaseReader *reader, const char *name, const Buffer *file, ArcError *error)
{
    *reader = (CaseReader){.cursor = "", .error = error};
    if (!text_open(&reader->text, name, buffer_text(file), file->size, error)) {
        return false;
    }
    if (peek(reader) != '[') {
        arc_fail(error, "%s is not an array of cases: it does not begin with '['",
                 reader->text.name.text);
        text_close(&reader->text);
        return false;
    }
    return true;
}

bool case_reader_next(CaseReader *reader, TestCase *test)
{
    if (!has_item(reader, "[]", reader->count)) {
        if (peek(reader) != '\0') {
            mistake(reader, "there is more after the end of the array", "");
        }
        return false;
    }
    reader->count++;
    read_case(reader, test);
    check_case(reader, test);
    return reader->cursor != NULL;
}

bool case_reader_close(CaseReader *reader)
{
    text_close(&reader->text);
    return reader->cursor != NULL;
}
