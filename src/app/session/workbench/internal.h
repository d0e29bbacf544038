/* The inside of the workbench. */
#pragma once

#include "app/session/workbench/file_watch.h"
#include "app/session/workbench/workbench.h"
#include "debug/edit/run_mark.h"
#include "debug/engine/command.h"

typedef struct {
    RunMark run;
    DrivesMark drives;
    MomentBoot boot;
    bool began_with_writes;
} SessionMark;

typedef struct {
    UndoKind kind, offered, undone;
    bool is_undone;
    SessionMark mark, prepared;
    char slot[2];
    Buffer in_slot, replaced; /* states */
    HistoryFollower follower;
} Undoing;

typedef struct {
    uint32_t key;            /* by which the program is known again */
    Buffer path;             /* of this run's own file, or empty */
    uint32_t given, written; /* checksums of what the run began with, and of what is in the file */
    unsigned revision;       /* of the workbench, and */
    uint32_t patches;        /* a checksum of the patches, when last looked at */
    double retry_at;         /* after a failure */
    FileInfo own_diff;       /* that was written last, and so may be written again */
} KeptEdits;

typedef struct {
    size_t file; /* its index in the tree */
    Buffer text;
} Undo;

struct Workbench {
    Session *session;
    Debugger *debugger;
    OpenTools *open_tools;
    Rerun rerun;
    FileWatch watch;
    Assembly *broken; /* the source as it stands, if that has errors */
    ArcImage code;    /* the program as it runs; no bytes if there is none */
    Buffer unpacked;
    ARRAY(Undo) undo; /* of lines.c's */
    Undoing undoing;
    KeptEdits kept;
    void (*leave)(void *context);
    void *leave_context;
    unsigned revision;
    Buffer clash; /* where the edits are that gave way at the last reload; or empty */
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

/* Prints edited lines that have given way, if there are any, and frees them. */
void bench_tell_of_clash(Workbench *bench, Buffer *lost);

void reload_add_commands(Workbench *bench);
void bench_find_code(Workbench *bench);
void bench_watch_files(Workbench *bench);
/* Whether the recording waits for a replay to give it all the input. */
bool bench_holds_recording(Workbench *bench);

/* Fails for a binary. */
bool bench_needs_source(const Request *request);

/* ---- lines.c ---- */

void lines_add_commands(Workbench *bench);

/* ---- changes.c ---- */

void changes_add_commands(Workbench *bench);

/* ---- kept_edits.c ---- */

void kept_edits_open(Workbench *bench);
void kept_edits_close(Workbench *bench);
/* Keeps them if that is due. A failure is returned only once. */
bool kept_edits_follow(Workbench *bench, ArcError *error);

/* ---- undoing.c ---- */

void undoing_open(Workbench *bench);
void undoing_close(Workbench *bench);

/* ---- giving_way.c ---- */

void session_mark_free(SessionMark *mark);
void lines_forget_undo(Workbench *bench);
/* Appends the edited lines as a diff. */
void changes_of_lines(const SourceTree *tree, Buffer *diff);
/* Forgets what could be undone, and offers this instead. */
void undoing_begin(Workbench *bench, UndoKind kind);
