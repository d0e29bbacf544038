#include "app/debugging.h"

#include "app/front/front.h"
#include "app/report.h"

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
           (options->at == 0 || front_run_to(debugger, (uint64_t)options->at, error));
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
    debug_tools_close(&session->tools);
    debugger_destroy(debugger);
    session->tools = (DebugTools){0};
}

static int run_front_end(const Options *options, Debugger *debugger)
{
    if (options->script) {
        return front_script(debugger, options->script);
    }
    if (options->gdb != NOT_GIVEN) {
        return front_gdb(debugger, (unsigned)options->gdb);
    }
    return front_terminal(debugger);
}

int debugging_run(Session *session)
{
    ArcError error;
    int status = debugging_attach(session, &error)
                     ? run_front_end(&session->options, session->tools.debugger)
                     : report_failure(&error);
    debugging_detach(session);
    return status;
}
