/* --headless --debug: commands from standard input. */
#include <stdio.h>

#include "app/cli/report.h"
#include "app/console/front.h"
#include "app/session/workbench/workbench.h"
#include "host/desktop.h"
#include "host/line_editor.h"

static size_t complete(void *context, const char *line, Buffer *matches)
{
    return debugger_complete(context, line, matches);
}

static void obey(Session *session, const char *line)
{
    Debugger *debugger = session->tools.debugger;
    ArcError error;
    bool ok = debugger_execute(debugger, line, &error);
    debugging_pursue(session);
    front_flush(debugger);
    if (!ok) {
        report_failure(&error);
    }
    if (!debugging_keep(session, &error)) {
        report_failure(&error);
    }
}

static void converse(Session *session, LineEditor *editor)
{
    const Debugger *debugger = session->tools.debugger;
    bool is_interactive = desktop_is_terminal(stdin);
    LOCAL_BUFFER last = {0};
    while (!debugger_wants_quit(debugger) && signals_take() != SIGNAL_TERMINATE) {
        const char *line = line_editor_read(editor);
        if (!line && is_interactive) {
            putchar('\n');
        }
        if (!line && signals_take() != SIGNAL_INTERRUPT) {
            break;
        }
        if (line && (*line || !is_interactive || !debugger_repeats(debugger, buffer_text(&last)))) {
            buffer_set(&last, "%s", line);
        }
        if (line) {
            obey(session, buffer_text(&last));
        }
    }
}

int front_terminal(Session *session)
{
    Debugger *debugger = session->tools.debugger;
    if (!front_start(session)) {
        return STATUS_FAILURE;
    }
    LineEditor *editor = line_editor_open(complete, debugger);
    if (!editor) {
        report("not enough memory");
        return STATUS_FAILURE;
    }
    if (desktop_is_terminal(stdin)) {
        puts("'help' lists the commands. Ctrl-C stops a run, and Enter repeats a step.");
        if (workbench_take_offer(session->tools.workbench) == UNDO_LEAVING_EDITS) {
            puts(
                "Your earlier changes to this program are kept: 'restore-edits' brings them back.");
        }
    }
    obey(session, "info place");
    converse(session, editor);
    line_editor_close(editor);
    return front_finish(debugger, STATUS_SUCCESS);
}
