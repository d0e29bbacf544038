/* --script: commands from a file, up to the first that fails. */
#include "app/cli/report.h"
#include "app/console/front.h"
#include "host/file.h"

static bool obey(const Session *session, const char *line, ArcError *error)
{
    Debugger *debugger = session->tools.debugger;
    if (!debugger_execute(debugger, line, error)) {
        return false;
    }
    bool has_run = debugger_is_running(debugger);
    if (debugging_pursue(session)) {
        return arc_fail(error, "interrupted");
    }
    const DebugStop *stop = debugger_stop(debugger);
    if (has_run && stop->kind == DEBUG_STOP_STARVED) {
        return arc_fail(error, "the program is waiting for a key that will never come");
    }
    if (has_run && stop->kind == DEBUG_STOP_FAILED) {
        return arc_fail(error, "%s", stop->reason);
    }
    return !has_run || stop->kind != DEBUG_STOP_NOT_FOUND ||
           arc_fail(error, "no such store is in the history");
}

int front_script(Session *session, const char *path)
{
    Debugger *debugger = session->tools.debugger;
    TextReader reader;
    ArcError error;
    if (!text_open_file(&reader, path, &error)) {
        return report_failure(&error);
    }
    if (!front_start(session)) {
        text_close(&reader);
        return STATUS_FAILURE;
    }
    front_flush(debugger);
    bool ok = true;
    for (const char *line;
         ok && !debugger_wants_quit(debugger) && (line = text_next_line(&reader));) {
        ok = obey(session, line, &error);
        front_flush(debugger);
    }
    if (!ok) {
        ArcError cause = error;
        text_fail(&reader, &error, "%s", cause.message);
    }
    text_close(&reader);
    return front_finish(debugger, ok ? STATUS_SUCCESS : report_failure(&error));
}
