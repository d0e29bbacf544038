/* The workbench comes and goes. */
#include <stdlib.h>

#include "app/cli/report.h"
#include "app/session/workbench/internal.h"
#include "host/clock.h"

bool workbench_poll(Workbench *bench, ArcError *news, bool *has_failed)
{
    *has_failed = !kept_edits_follow(bench, news);
    if (*has_failed || !file_watch_poll(&bench->watch, wall_clock())) {
        return *has_failed;
    }
    bool was_broken = bench->broken != NULL;
    *has_failed = !bench_reload(bench, false, news);
    if (bench->clash.size > 0) {
        arc_fail(
            news,
            "%s\nThe file has changed the lines that you had edited. Your edits are kept in %s",
            news->message, buffer_text(&bench->clash));
    }
    return *has_failed || was_broken || bench->has_restarted || bench->clash.size > 0;
}

bool workbench_attach(Session *session, OpenTools *open_tools, ArcError *error)
{
    Workbench *bench = session->tools.workbench = calloc(1, sizeof *bench);
    if (!bench) {
        return arc_fail(error, "not enough memory");
    }
    Debugger *debugger = session->tools.debugger;
    *bench = (Workbench){session, debugger, open_tools, .rerun.debugger = debugger};
    bench_find_code(bench);
    patches_review(debugger);
    patches_add_commands(debugger);
    reload_add_commands(bench);
    changes_add_commands(bench);
    lines_add_commands(bench);
    undoing_open(bench);
    kept_edits_open(bench);
    if (workbench_awaits_build(bench)) {
        bench_reload(bench, false, &session->run.warning); /* which finds the errors again */
    }
    if (session->run.launch.is_live) {
        bench_watch_files(bench);
    }
    return true;
}

void workbench_detach(Session *session)
{
    Workbench *bench = session->tools.workbench;
    if (!bench) {
        return;
    }
    if (bench_holds_recording(bench)) {
        report(
            "the last reload did not play all the input, so the recording is of the run before it");
    }
    kept_edits_close(bench);
    undoing_close(bench);
    buffer_free(&bench->clash);
    lines_forget_undo(bench);
    debugger_remove_commands(bench->debugger, bench);
    patches_set_code(bench->debugger, NULL, true);
    rerun_free(&bench->rerun);
    file_watch_free(&bench->watch);
    assembly_free(bench->broken);
    buffer_free(&bench->unpacked);
    free(bench);
    session->tools.workbench = NULL;
}
