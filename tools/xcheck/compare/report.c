#include "xcheck/compare/report.h"

#include <inttypes.h>
#include <stdio.h>
#include <string.h>

#include "base/bits.h"
#include "xcheck/compare/step_text.h"

typedef struct {
    char text[24];
} Cell;

void report_append_instruction(Buffer *line, const Symbols *symbols, const Step *step)
{
    ArcNames names = symbols_names(symbols);
    buffer_printf(line, "%07X  %-31s %-38s", step->address,
                  symbols_describe(symbols, step->address).text,
                  arc_disassemble(step->instruction, step->address, &names).text);
}

void report_line(Buffer *line)
{
    while (line->size > 0 && line->bytes[line->size - 1] == ' ') {
        buffer_truncate(line, line->size - 1);
    }
    puts(buffer_text(line));
    buffer_free(line);
}

void report_append_remarks(Buffer *line, const Step *step)
{
    buffer_append_text(line, step->skipped ? " (skipped)" : "");
    for (Vector vector = 0; vector < VECTOR_COUNT; vector++) {
        if (bit(step->entered, vector)) {
            buffer_printf(line, " (enters %s)", vector_name(vector));
        }
    }
}

static void print_lead_up(const Difference *difference)
{
    size_t count = MIN(difference->earlier, LEAD_UP);
    if (count > 0) {
        puts("Leading up to it:");
    }
    for (size_t back = count; back > 0; back--) {
        const Step *step = difference->expected - back;
        Buffer line = {0};
        buffer_printf(&line, "%12" PRIu64 "  ", difference->number - back);
        report_append_instruction(&line, difference->symbols, step);
        step_text_append(&line, &step[-1].after, step);
        report_append_remarks(&line, step);
        report_line(&line);
    }
}

static Cell word_cell(uint32_t word)
{
    Cell cell;
    snprintf(cell.text, sizeof cell.text, "%08X", word);
    return cell;
}

/* Capitals for those that are set. */
static Cell flags_cell(const Registers *registers)
{
    Cell cell = {"nzcvif"};
    for (unsigned i = 0; cell.text[i] != '\0'; i++) {
        if (bit(registers->r[PC], 31 - i)) {
            cell.text[i] = "NZCVIF"[i];
        }
    }
    return cell;
}

static Cell access_cell(const Store *accesses, unsigned count, unsigned index)
{
    Cell cell = {"none"};
    if (index < count) {
        const Store *store = &accesses[index];
        snprintf(cell.text, sizeof cell.text, store->size == 1 ? "[%07X].b=%02X" : "[%07X]=%08X",
                 store->address, store->value);
    }
    return cell;
}

static void print_row(const char *name, const char *before, const char *expected,
                      const char *actual)
{
    Buffer line = {0};
    buffer_printf(&line, "  %-7s %-10s %-20s %-20s %s", name, before, expected, actual,
                  strcmp(expected, actual) == 0 ? "" : "<-- differs");
    report_line(&line);
}

/* Only those that differ and are not visible, since the rest have been shown. */
static void print_banks(const Step *expected, const Step *actual)
{
    for (ProcessorMode mode = 0; mode < MODE_COUNT; mode++) {
        for (unsigned number = first_own_register(mode); number < PC; number++) {
            uint32_t right = expected->banks.r[mode][number - FIRST_BANKED];
            uint32_t found = actual->banks.r[mode][number - FIRST_BANKED];
            if (right != found &&
                (right != expected->after.r[number] || found != actual->after.r[number])) {
                Cell name;
                snprintf(name.text, sizeof name.text, "R%u_%s", number, mode_name(mode));
                print_row(name.text, "", word_cell(right).text, word_cell(found).text);
            }
        }
    }
}

static void print_accesses(const char *name, const Store *expected, unsigned expected_count,
                           const Store *actual, unsigned actual_count)
{
    for (unsigned i = 0; i < MAX(expected_count, actual_count); i++) {
        print_row(name, "", access_cell(expected, expected_count, i).text,
                  access_cell(actual, actual_count, i).text);
    }
}

static void print_states(const Difference *difference)
{
    static const char *const endings[] = {[STEP_DONE] = "completes",
                                          [STEP_CALL] = "calls the OS",
                                          [STEP_UNDEFINED] = "is undefined",
                                          [STEP_ABORT] = "aborts"};
    const Step *expected = difference->expected, *actual = difference->actual;
    const Registers *before = &expected[-1].after;
    printf("\n  %-7s %-10s %-20s %s\n", "", "before", difference->expected_name,
           difference->actual_name);
    print_row("it", "", endings[expected->end], endings[actual->end]);
    for (unsigned i = 0; i < REGISTER_COUNT; i++) {
        Cell name;
        snprintf(name.text, sizeof name.text, "R%u", i);
        print_row(name.text, word_cell(before->r[i]).text, word_cell(expected->after.r[i]).text,
                  word_cell(actual->after.r[i]).text);
    }
    print_row("flags", flags_cell(before).text, flags_cell(&expected->after).text,
              flags_cell(&actual->after).text);
    if (mode_in(before) || mode_in(&expected->after) || mode_in(&actual->after)) {
        print_row("mode", mode_name(mode_in(before)), mode_name(mode_in(&expected->after)),
                  mode_name(mode_in(&actual->after)));
    }
    if (expected->has_banks && actual->has_banks) {
        print_banks(expected, actual);
    }
    if (expected->has_loads && actual->has_loads) {
        print_accesses("load", expected->loads, expected->load_count, actual->loads,
                       actual->load_count);
    }
    print_accesses("store", expected->stores, expected->store_count, actual->stores,
                   actual->store_count);
    putchar('\n');
}

void report_difference(const Difference *difference)
{
    print_lead_up(difference);
    printf("Difference at instruction %" PRIu64 ", the word %08X:\n", difference->number,
           difference->expected->instruction);
    Buffer line = {0};
    buffer_printf(&line, "%12" PRIu64 "  ", difference->number);
    report_append_instruction(&line, difference->symbols, difference->expected);
    report_append_remarks(&line, difference->expected);
    report_line(&line);
    print_states(difference);
}
