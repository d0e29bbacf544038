#include "app/debug_drive.h"

#include <inttypes.h>
#include <signal.h>
#include <stdio.h>

#include "app/report.h"

static volatile sig_atomic_t pending_signal;

static void note_signal(int number)
{
    if (pending_signal != SIGTERM) {
        pending_signal = number;
    }
}

void drive_catch_signals(void)
{
    static const int numbers[] = {SIGINT, SIGTERM};
    for (size_t i = 0; i < COUNT_OF(numbers); i++) {
        sigaction(numbers[i], &(struct sigaction){.sa_handler = note_signal}, NULL);
    }
}

int drive_take_signal(void)
{
    int number = pending_signal;
    if (number == SIGINT) {
        pending_signal = 0;
    }
    return number;
}

int drive_to_stop(Debugger *debugger)
{
    int number = drive_take_signal();
    for (; !number && debugger_is_running(debugger); number = drive_take_signal()) {
        debugger_advance(debugger, &(ArcLimits){0});
    }
    if (debugger_is_running(debugger)) {
        debugger_interrupt(debugger);
    }
    return number;
}

void drive_flush(Debugger *debugger)
{
    Buffer *output = debugger_output(debugger);
    fputs(buffer_text(output), stdout);
    fflush(stdout);
    buffer_free(output);
}

int drive_finish(Debugger *debugger, int status)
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

bool debug_run_to(Debugger *debugger, uint64_t instruction, ArcError *error)
{
    char command[32];
    snprintf(command, sizeof command, "goto %" PRIu64, instruction);
    if (!debugger_execute(debugger, command, error)) {
        return false;
    }
    drive_to_stop(debugger);
    buffer_free(debugger_output(debugger));
    const DebugStop *stop = debugger_stop(debugger);
    return stop->kind == DEBUG_STOP_ARRIVED ||
           arc_fail(error, "--at %" PRIu64 ": the run stopped at instruction %" PRIu64 ". %s",
                    instruction, moment_next_instruction(moment_of(debugger_machine(debugger))),
                    stop->reason);
}
