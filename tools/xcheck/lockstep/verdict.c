/* Saying how a run went wrong. */
#include <inttypes.h>
#include <stdio.h>
#include <string.h>

#include "xcheck/lockstep/run.h"

static void print_debugger_command(const Lockstep *run, uint64_t number)
{
    Buffer line = {0};
    buffer_append_text(&line, "To open the debugger there:\n  arclander");
    options_append_program(&line, run->options);
    buffer_printf(&line, " --debug --at %" PRIu64 "\n", number);
    report_line(&line);
}

static Progress differ(Lockstep *run, const char *how)
{
    print_debugger_command(run, lockstep_number(run));
    arc_fail(run->error, "the processors differ%s at instruction %" PRIu64 "%s", how,
             lockstep_number(run), run->options->stride > 1 ? ", or earlier in its stride" : "");
    return DIFFERED;
}

Progress report_step(Lockstep *run, const Step *expected)
{
    size_t earlier = (size_t)MIN(run->tally.total - 1, LEAD_UP);
    tally_clear_progress(&run->tally);
    report_difference(&(Difference){run->symbols, lockstep_number(run), expected, earlier,
                                    &run->actual, "Unicorn", "arclander"});
    return differ(run, "");
}

Progress report_output(Lockstep *run)
{
    tally_clear_progress(&run->tally);
    puts("Difference in a store to a device. Without --unwatched or --stride, it is shown.\n");
    return differ(run, " in a store to a device");
}

Progress report_fault(Lockstep *run)
{
    ArcError fault = {""};
    arc_machine_fault(run->machine, &fault);
    arc_fail(run->error, "the program stopped at instruction %" PRIu64 ": %s", lockstep_number(run),
             fault.message);
    return FAILED;
}

static Progress report_memory(Lockstep *run, uint32_t page, const uint8_t *expected,
                              const uint8_t *actual)
{
    uint32_t offset = 0;
    while (read_le32(expected + offset) == read_le32(actual + offset)) {
        offset += 4;
    }
    uint32_t address = controller_logical_address(run->controller, page + offset);
    uint64_t first = run->skipped + run->last_sweep + 1;
    tally_clear_progress(&run->tally);
    printf("Difference in memory at %07X %s: Unicorn has %08X and arclander has %08X\n\n", address,
           symbols_describe(run->symbols, address).text, read_le32(expected + offset),
           read_le32(actual + offset));
    print_debugger_command(run, first);
    arc_fail(run->error,
             "the memories came to differ between instructions %" PRIu64 " and %" PRIu64, first,
             lockstep_number(run));
    return DIFFERED;
}

Progress sweep(Lockstep *run)
{
    uint32_t end = PHYSICAL_RAM_ADDRESS + controller_physical_size(run->controller);
    for (uint32_t page = PHYSICAL_RAM_ADDRESS; page < end; page += MEMORY_PAGE) {
        const uint8_t *expected = controller_page(run->controller, page).bytes;
        uint8_t actual[MEMORY_PAGE] = {0};
        arc_machine_peek(run->machine, page, actual, sizeof actual);
        if (memcmp(expected, actual, sizeof actual) != 0) {
            return report_memory(run, page, expected, actual);
        }
    }
    run->last_sweep = run->tally.total;
    return GO_ON;
}
