#include "app/front/common.h"

#include <inttypes.h>
#include <signal.h>
#include <stdio.h>

#include "app/report.h"
#include "arclander/board.h"
#include "debug/goal.h"
#include "support/bits.h"

#define LONGEST_BOOT (120 * ARC_SECOND)

static volatile sig_atomic_t pending_signal;

static void note_signal(int number)
{
    if (pending_signal != SIGTERM) {
        pending_signal = number;
    }
}

static void catch_signals(void)
{
    static const int numbers[] = {SIGINT, SIGTERM};
    for (size_t i = 0; i < COUNT_OF(numbers); i++) {
        sigaction(numbers[i], &(struct sigaction){.sa_handler = note_signal}, NULL);
    }
}

int front_take_signal(void)
{
    int number = pending_signal;
    if (number == SIGINT) {
        pending_signal = 0;
    }
    return number;
}

static bool awaits_program(Debugger *debugger)
{
    return arc_board_status(debugger_machine(debugger)).awaits_program;
}

/* Runs until the program has been entered, and then searches the last field for where that was. */
static bool boot(Debugger *debugger)
{
    ArcMachine *machine = debugger_machine(debugger);
    Moment start = moment_of(machine), now = start;
    debugger_resume(debugger);
    while (awaits_program(debugger)) {
        now = moment_of(machine);
        if (!debugger_is_running(debugger) || front_take_signal() ||
            now.time > start.time + LONGEST_BOOT) {
            return false;
        }
        debugger_advance(debugger, &(ArcLimits){.field = true});
    }
    uint64_t low = now.instructions, high = moment_next_instruction(moment_of(machine));
    while (low + 1 < high) {
        uint64_t middle = low + (high - low) / 2;
        history_seek_instruction(debugger_history(debugger), middle);
        *(awaits_program(debugger) ? &low : &high) = middle;
    }
    debugger_travel(debugger, high, "");
    buffer_free(debugger_output(debugger));
    return true;
}

bool front_start(Debugger *debugger)
{
    catch_signals();
    bool is_booting = awaits_program(debugger) && debugger_stop(debugger)->kind == DEBUG_STOP_START;
    if (is_booting && !boot(debugger)) {
        report("the OS did not start the program");
        return false;
    }
    return true;
}

int front_pursue(Debugger *debugger)
{
    int number = front_take_signal();
    for (; !number && debugger_is_running(debugger); number = front_take_signal()) {
        debugger_advance(debugger, &(ArcLimits){0});
    }
    if (debugger_is_running(debugger)) {
        debugger_interrupt(debugger);
    }
    return number;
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

bool front_run_to(Debugger *debugger, uint64_t instruction, ArcError *error)
{
    char command[32];
    snprintf(command, sizeof command, "goto %" PRIu64, instruction);
    if (!debugger_execute(debugger, command, error)) {
        return false;
    }
    front_pursue(debugger);
    buffer_free(debugger_output(debugger));
    const DebugStop *stop = debugger_stop(debugger);
    return stop->kind == DEBUG_STOP_ARRIVED ||
           arc_fail(error, "--at %" PRIu64 ": the run stopped at instruction %" PRIu64 ". %s",
                    instruction, moment_next_instruction(moment_of(debugger_machine(debugger))),
                    stop->reason);
}
