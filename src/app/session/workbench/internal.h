/* The inside of the workbench. */
#pragma once

#include "app/session/workbench/file_watch.h"
#include "app/session/workbench/workbench.h"
#include "debug/edit/rerun.h"
#include "debug/engine/command.h"

struct Workbench {
    Session *session;
    Debugger *debugger;
    OpenTools *open_tools;
    Rerun rerun;
    FileWatch watch;
    Assembly *broken; /* the source as it stands, if that has errors */
    ArcImage code;    /* the program as it runs; no bytes if there is none */
    Buffer unpacked;
    ARRAY(struct Undo) undo; /* of lines.c's */
    void (*leave)(void *context);
    void *leave_context;
    unsigned revision;
    bool has_restarted;
};

/* NULL for a binary. */
static inline SourceTree *bench_tree(const Workbench *bench)
{
    ArcProgram *program = &bench->session->run.program;
    return program_assembly(program) ? &program->origin->source : NULL;
}

/* ---- reload.c ---- */

/* Builds or reads the program afresh. Unless `always` is set, the run starts again only if the
 * bytes are new. `outcome` receives what to tell the user, even after a success. */
bool bench_reload(Workbench *bench, bool always, ArcError *outcome);

/* The same for a command, whose output or error that becomes. */
bool bench_reload_for(Request *request, bool always);

void reload_add_commands(Workbench *bench);
void bench_find_code(Workbench *bench);
void bench_watch_files(Workbench *bench);
/* Whether the recording waits for a replay to give it all the input. */
bool bench_holds_recording(Workbench *bench);

/* Fails for a binary. */
bool bench_needs_source(const Request *request);

/* ---- lines.c ---- */

void lines_add_commands(Workbench *bench);
void lines_forget_undo(Workbench *bench);

/* ---- changes.c ---- */

void changes_add_commands(Workbench *bench);
void changes_rescue(Workbench *bench);
