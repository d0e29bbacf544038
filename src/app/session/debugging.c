#include "app/session/debugging.h"

#include <inttypes.h>

#include "app/cli/report.h"
#include "app/session/sharing.h"

static bool end_frame(void *context, bool again)
{
    Session *session = context;
    if (!again) {
        return session_end_frame(session);
    }
    int64_t last = session->options.frames;
    return last > 0 && arc_machine_status(session->machine).frames >= (uint64_t)last;
}

static void echo_once(void *context, uint8_t character)
{
    const History *history = context;
    if (!history_is_repeating(history) && !history_is_travelling(history)) {
        session_echo(NULL, character);
    }
}

Signal debugging_pursue(Debugger *debugger)
{
    Signal number = signals_take();
    for (; !number && debugger_is_running(debugger); number = signals_take()) {
        debugger_advance(debugger, &(ArcLimits){0});
    }
    if (debugger_is_running(debugger)) {
        debugger_interrupt(debugger);
    }
    return number;
}

/* For --at. */
static bool run_to(Debugger *debugger, uint64_t instruction, ArcError *error)
{
    char command[32];
    snprintf(command, sizeof command, "goto %" PRIu64, instruction);
    if (!debugger_execute(debugger, command, error)) {
        return false;
    }
    debugging_pursue(debugger);
    buffer_free(debugger_output(debugger));
    const DebugStop *stop = debugger_stop(debugger);
    return stop->kind == DEBUG_STOP_ARRIVED ||
           arc_fail(error, "--at %" PRIu64 ": the run stopped at instruction %" PRIu64 ". %s",
                    instruction, moment_next_instruction(moment_of(debugger_machine(debugger))),
                    stop->reason);
}

/* The window goes there in its own loop. */
static bool run_to_moment(Session *session, ArcError *error)
{
    debugging_pursue(session->tools.debugger);
    return sharing_check_landing(session, error);
}

bool debugging_attach(Session *session, ArcError *error)
{
    const Options *options = &session->options;
    DebugHost host = {.context = session,
                      .frame_ended = end_frame,
                      .time_limit = session->time_limit,
                      .has_keyboard = !options->headless};
    Debugger *debugger = debugger_create(session->machine, &host);
    if (!debugger) {
        return arc_fail(error, "not enough memory");
    }
    session->tools = (DebugTools){.debugger = debugger};
    if (options->echo) {
        arc_machine_echo_text(session->machine, echo_once, debugger_history(debugger));
    }
    const ArcImage *image = session->program.image.bytes ? &session->program.image : NULL;
    return debug_tools_open(&session->tools, image, options->symbols, options->source, error) &&
           sharing_attach(session, error) &&
           (!options->moment || !options->headless || run_to_moment(session, error)) &&
           (options->at == 0 || run_to(debugger, (uint64_t)options->at, error));
}

void debugging_detach(Session *session)
{
    Debugger *debugger = session->tools.debugger;
    if (!debugger) {
        return;
    }
    if (session->options.record && history_edits(debugger_history(debugger)) > 0) {
        report("%s does not hold the changes made in the debugger, so it will replay differently",
               session->options.record);
    }
    ArcError error;
    if (!debugger_end_trace(debugger, &error)) {
        report_failure(&error);
        session->has_failed = true;
    }
    arc_machine_echo_text(session->machine, NULL, NULL);
    sharing_detach(session);
    debug_tools_close(&session->tools);
    debugger_destroy(debugger);
    session->tools = (DebugTools){0};
}
