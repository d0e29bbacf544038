#include "xcheck/vectors/rules.h"
#include "xcheck/vectors/test_case.h"

const char *const witness_names[WITNESS_COUNT] = {"unicorn", "adapter", "arm1-netlist"};

static void append_numbers(Buffer *text, const uint32_t *numbers, unsigned count)
{
    for (unsigned i = 0; i < count; i++) {
        buffer_printf(text, "%s%u", i ? "," : "", numbers[i]);
    }
}

static void append_state(Buffer *text, const char *key, const Registers *registers,
                         const Banks *banks, const Listing *ram)
{
    buffer_printf(text, ",\"%s\":{\"R\":[", key);
    append_numbers(text, registers->r, FIRST_BANKED);
    buffer_append_byte(text, ',');
    append_numbers(text, banks->r[IN_USR], BANKED_COUNT);
    buffer_printf(text, ",%u", registers->r[PC]);
    for (ProcessorMode mode = IN_FIQ; mode < MODE_COUNT; mode++) {
        unsigned first = first_own_register(mode);
        buffer_printf(text, "],\"R_%s\":[", mode_name(mode));
        append_numbers(text, &banks->r[mode][first - FIRST_BANKED], PC - first);
    }
    buffer_append_text(text, "],\"ram\":[");
    for (unsigned i = 0; i < ram->count; i++) {
        buffer_printf(text, "%s[%u,%u]", i ? "," : "", ram->words[i].address, ram->words[i].value);
    }
    buffer_append_text(text, "]}");
}

static void append_transactions(Buffer *text, const Step *step)
{
    /* No instruction of the ARM2 both reads and writes. */
    bool writes = step->store_count > 0;
    const Store *accesses = writes ? step->stores : step->loads;
    buffer_append_text(text, ",\"transactions\":[");
    for (unsigned i = 0; i < (writes ? step->store_count : step->load_count); i++) {
        buffer_printf(text, "%s{\"kind\":%d,\"size\":%u,\"addr\":%u,\"data\":%u}", i ? "," : "",
                      writes ? TRANSACTION_WRITE : TRANSACTION_READ, accesses[i].size,
                      accesses[i].address, accesses[i].value);
    }
    buffer_append_byte(text, ']');
}

void test_case_append(Buffer *text, const TestCase *test)
{
    buffer_append_text(text, "{\"name\":\"");
    for (const char *letter = test->name.text; *letter != '\0'; letter++) {
        buffer_append_text(text, *letter == '"' || *letter == '\\' ? "\\" : "");
        buffer_append_byte(text, (uint8_t)*letter);
    }
    buffer_printf(text, "\",\"opcode\":%u", test->step.instruction);
    if (test->interrupts) {
        buffer_printf(text, ",\"interrupts\":{\"irq\":%d,\"fiq\":%d}",
                      (test->interrupts & R15_I) != 0, (test->interrupts & R15_F) != 0);
    }
    append_state(text, "initial", &test->registers, &test->banks, &test->ram);
    append_state(text, "final", &test->step.after, &test->step.banks, &test->final_ram);
    append_transactions(text, &test->step);
    buffer_printf(text, ",\"cycles\":{\"N\":%u,\"S\":%u,\"I\":%u},\"witness\":\"%s\"", test->n,
                  test->s, test->i, witness_names[test->witness]);
    buffer_append_text(text, ",\"rules\":[");
    rules_append(text, test);
    buffer_append_text(text, "]}");
}
