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
        buffer_append_text(&line, step->skipped ? " (skipped)" : "");
        report_line(&line);
    }
}

static Cell register_cell(const Registers *registers, unsigned number)
{
    Cell cell;
    snprintf(cell.text, sizeof cell.text, "%08X", registers->r[number]);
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

static Cell store_cell(const Step *step, unsigned index)
{
    Cell cell = {"none"};
    if (index < step->store_count) {
        const Store *store = &step->stores[index];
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
        print_row(name.text, register_cell(before, i).text, register_cell(&expected->after, i).text,
                  register_cell(&actual->after, i).text);
    }
    print_row("flags", flags_cell(before).text, flags_cell(&expected->after).text,
              flags_cell(&actual->after).text);
    for (unsigned i = 0; i < MAX(expected->store_count, actual->store_count); i++) {
        print_row("store", "", store_cell(expected, i).text, store_cell(actual, i).text);
    }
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
    report_line(&line);
    print_states(difference);
}
