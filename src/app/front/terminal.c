/* --headless --debug: commands from standard input. */
#include <signal.h>
#include <stdio.h>

#include "app/front/common.h"
#include "app/front/line_editor.h"
#include "app/report.h"

static size_t complete(void *context, const char *line, Buffer *matches)
{
    return debugger_complete(context, line, matches);
}

static void obey(Debugger *debugger, const char *line)
{
    ArcError error;
    bool ok = debugger_execute(debugger, line, &error);
    front_pursue(debugger);
    front_flush(debugger);
    if (!ok) {
        report_failure(&error);
    }
}

static void converse(Debugger *debugger, LineEditor *editor)
{
    bool is_interactive = line_editor_is_interactive(editor);
    Buffer last = {0};
    while (!debugger_wants_quit(debugger) && front_take_signal() != SIGTERM) {
        const char *line = line_editor_read(editor);
        if (!line && is_interactive) {
            putchar('\n');
        }
        if (!line && front_take_signal() != SIGINT) {
            break;
        }
        if (line && (*line || !is_interactive || !debugger_repeats(debugger, buffer_text(&last)))) {
            buffer_truncate(&last, 0);
            buffer_append_text(&last, line);
        }
        if (line) {
            obey(debugger, buffer_text(&last));
        }
    }
    buffer_free(&last);
}

int front_terminal(Debugger *debugger)
{
    if (!front_start(debugger)) {
        return STATUS_FAILURE;
    }
    LineEditor *editor = line_editor_open(complete, debugger);
    if (!editor) {
        report("not enough memory");
        return STATUS_FAILURE;
    }
    if (line_editor_is_interactive(editor)) {
        puts("'help' lists the commands. Ctrl-C stops a run, and Enter repeats a step.");
    }
    obey(debugger, "info place");
    converse(debugger, editor);
    line_editor_close(editor);
    return front_finish(debugger, STATUS_SUCCESS);
}
