/* The workbench comes and goes. */
#include <stdlib.h>

#include "app/cli/report.h"
#include "app/session/workbench/internal.h"
#include "debug/edit/patches.h"
#include "host/clock.h"

bool workbench_poll(Workbench *bench, ArcError *news, bool *has_failed)
{
    if (!file_watch_poll(&bench->watch, wall_clock())) {
        return false;
    }
    bool was_broken = bench->broken != NULL;
    lines_forget_undo(bench);
    *has_failed = !bench_reload(bench, false, news);
    return *has_failed || was_broken || bench->has_restarted;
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
    changes_rescue(bench);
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
