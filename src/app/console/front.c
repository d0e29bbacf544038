#include "app/console/front.h"

#include <stdio.h>

#include "app/cli/report.h"
#include "arclander/board.h"
#include "debug/engine/goal.h"

#define LONGEST_BOOT (120 * ARC_SECOND)

static bool awaits_program(Debugger *debugger)
{
    return arc_board_status(debugger_machine(debugger)).awaits_program;
}

/* Runs until the program has been entered, and then searches the last field for where that was. */
static bool boot(Debugger *debugger)
{
    ArcMachine *machine = debugger_machine(debugger);
    Instant start = instant_of(machine), now = start;
    debugger_resume(debugger);
    while (awaits_program(debugger)) {
        now = instant_of(machine);
        if (!debugger_is_running(debugger) || signals_take() ||
            now.time > start.time + LONGEST_BOOT) {
            return false;
        }
        debugger_advance(debugger, &(ArcLimits){.field = true});
    }
    uint64_t low = now.instructions, high = instant_next_instruction(instant_of(machine));
    while (low + 1 < high) {
        uint64_t middle = low + (high - low) / 2;
        history_seek_instruction(debugger_history(debugger), middle);
        *(awaits_program(debugger) ? &low : &high) = middle;
    }
    debugger_travel(debugger, high, "");
    buffer_free(debugger_output(debugger));
    return true;
}

bool front_start(Session *session)
{
    Debugger *debugger = session->tools.debugger;
    signals_catch(true);
    bool is_booting = awaits_program(debugger) && debugger_stop(debugger)->kind == DEBUG_STOP_START;
    if (is_booting && !boot(debugger)) {
        report("the OS did not start the program");
        return false;
    }
    ArcError error;
    return session_begin(session, &error) || !report_failure(&error);
}

void front_flush(Debugger *debugger)
{
    Buffer *output = debugger_output(debugger);
    fputs(buffer_text(output), stdout);
    fflush(stdout);
    buffer_free(output);
}

int front_finish(Debugger *debugger, int status)
{
    ArcError error;
    debugger_pause(debugger);
    history_redraw(debugger_history(debugger));
    if (!debugger_end_trace(debugger, &error) ||
        (status == STATUS_SUCCESS && arc_machine_fault(debugger_machine(debugger), &error))) {
        return report_failure(&error);
    }
    return status;
}
