/* Undoing what cannot be rewound: saving over a slot, a load, a reset, and dropping the future. */
#include "app/session/workbench/internal.h"
#include "debug/engine/goal.h"
#include "keeper/keeper.h"
#include "launch/states.h"

static const struct {
    const char *undo, *redo, *undone, *redone;
} words[] = {
    [UNDO_SAVING] = {"Undo saving over the slot", "Save over the slot again",
                     "The slot has its earlier state again", "The slot has its later state again"},
    [UNDO_LOADING] = {"Undo the load", "Redo the load", "Back to before the load",
                      "Back to after the load"},
    [UNDO_RESET] = {"Undo the reset", "Redo the reset", "Back to before the reset",
                    "Back to after the reset"},
    [UNDO_DROPPING] = {"Undo going back", "Redo going back", "What came next is there again",
                       "Back to the run that took its place"},
    [UNDO_LEAVING_EDITS] = {.undo = "Bring back your changes"},
};

/* ---- The run ---- */

static void mark_surroundings(const Session *session, SessionMark *mark)
{
    drives_mark(&session->drives, &mark->drives);
    mark->boot = session->run.boot;
    mark->began_with_writes = session->run.began_with_writes;
}

void workbench_prepare_undo(Workbench *bench)
{
    run_mark_take(&bench->undoing.prepared.run, &bench->rerun);
    mark_surroundings(bench->session, &bench->undoing.prepared);
}

void workbench_offer_undo(Workbench *bench, UndoKind kind)
{
    Undoing *undoing = &bench->undoing;
    undoing_begin(bench, undoing->prepared.run.snapshot ? kind : UNDO_NOTHING);
    undoing->mark = undoing->prepared;
    undoing->prepared = (SessionMark){0};
    history_mark(debugger_history(bench->debugger), true);
}

/* A reload makes its old changes again, and that is nothing of the user's. */
static void will_drop(void *context)
{
    Workbench *bench = context;
    if (!workbench_is_replaying(bench) && !rerun_holds_input(&bench->rerun)) {
        workbench_prepare_undo(bench);
        workbench_offer_undo(bench, UNDO_DROPPING);
    }
}

static void ignore_drop(void *context, bool is_whole)
{
    (void)context, (void)is_whole;
}

static bool swap_runs(Workbench *bench, const char *news, ArcError *error)
{
    SessionMark *mark = &bench->undoing.mark;
    Drives *drives = &bench->session->drives;
    debugger_pause(bench->debugger);
    if (!drives_leave_copies(drives, error)) {
        return false;
    }
    if (bench->leave) {
        bench->leave(bench->leave_context);
    }
    if (!run_mark_swap(&mark->run, &bench->rerun, error)) {
        return false;
    }
    SessionMark left = {.run = mark->run};
    mark_surroundings(bench->session, &left);
    drives_go_back(drives, &mark->drives);
    bench->session->run.boot = mark->boot;
    bench->session->run.began_with_writes = mark->began_with_writes;
    array_free(&mark->drives);
    *mark = left;
    workbench_refit_names(bench);
    history_redraw(debugger_history(bench->debugger));
    debugger_halt(bench->debugger, DEBUG_STOP_ARRIVED, "%s", news);
    return true;
}

/* ---- Slots ---- */

static bool read_slot(const Workbench *bench, const char *slot, Buffer *state)
{
    LOCAL_BUFFER path = {0};
    *state = (Buffer){0};
    return state_path(run_identity(&bench->session->run), slot, false, &path, NULL) &&
           file_read(buffer_text(&path), STATE_MAX_SIZE, state, NULL);
}

bool workbench_save_slot(Workbench *bench, const char *slot, bool *is_over, ArcError *error)
{
    Buffer replaced;
    *is_over = read_slot(bench, slot, &replaced);
    bool ok = session_save_state(bench->session, slot, error);
    if (ok && *is_over) {
        undoing_begin(bench, UNDO_SAVING);
        bench->undoing.slot[0] = *slot;
        bench->undoing.replaced = replaced;
        read_slot(bench, slot, &bench->undoing.in_slot);
    } else {
        buffer_free(&replaced);
    }
    return ok;
}

/* What the slot holds is set aside, as in any save, for another window may have put it there. */
static bool swap_slot(Workbench *bench, ArcError *error)
{
    Undoing *undoing = &bench->undoing;
    Buffer path = {0}, back = undoing->replaced;
    bool ok = state_path(run_identity(&bench->session->run), undoing->slot, true, &path, error) &&
              keeper_replace(buffer_text(&path), &back, error);
    if (ok) {
        undoing->replaced = undoing->in_slot;
        undoing->in_slot = back;
    }
    buffer_free(&path);
    return ok;
}

/* ---- Undoing ---- */

const char *workbench_undo_label(const Workbench *bench)
{
    const Undoing *undoing = &bench->undoing;
    return undoing->is_undone ? words[undoing->kind].redo : words[undoing->kind].undo;
}

bool workbench_undo(Workbench *bench, ArcError *outcome)
{
    Undoing *undoing = &bench->undoing;
    if (undoing->kind == UNDO_NOTHING) {
        return arc_fail(outcome, "there is nothing to undo");
    }
    if (undoing->kind == UNDO_LEAVING_EDITS) {
        return workbench_restore_edits(bench, NULL, outcome);
    }
    const char *news =
        undoing->is_undone ? words[undoing->kind].redone : words[undoing->kind].undone;
    if (undoing->kind == UNDO_SAVING ? !swap_slot(bench, outcome)
                                     : !swap_runs(bench, news, outcome)) {
        return false;
    }
    undoing->is_undone = !undoing->is_undone;
    undoing->undone = undoing->kind;
    arc_fail(outcome, "%s", news);
    return true;
}

UndoKind workbench_take_offer(Workbench *bench)
{
    UndoKind kind = bench->undoing.offered;
    bench->undoing.offered = UNDO_NOTHING;
    return kind;
}

UndoKind workbench_take_undone(Workbench *bench, bool *is_redone)
{
    UndoKind kind = bench->undoing.undone;
    bench->undoing.undone = UNDO_NOTHING;
    *is_redone = !bench->undoing.is_undone;
    return kind;
}

static bool undo(Request *request)
{
    Workbench *bench = request->context;
    UndoKind kind = bench->undoing.kind;
    bool is_quiet = kind == UNDO_SAVING || kind == UNDO_LEAVING_EDITS; /* the others make a stop */
    ArcError outcome;
    if (!request_end(request) || (is_quiet && !request_can_write(request))) {
        return false;
    }
    if (!workbench_undo(bench, &outcome)) {
        return arc_fail(request->error, "%s", outcome.message);
    }
    debugger_print(request->debugger, "%s%s", is_quiet ? outcome.message : "",
                   is_quiet ? "\n" : "");
    return true;
}

static const Command commands[] = {
    {"undo", "", "", undo,
     .summary = "Bring back what a change in the past, a load or a reset has dropped",
     .details = "It also undoes saving over a slot. Only the latest of these can be undone, and\n"
                "'undo' again does it again. For an edited line, see 'undo-edit'.\n"},
};

void undoing_open(Workbench *bench)
{
    bench->undoing.follower =
        (HistoryFollower){.dropped = ignore_drop, .context = bench, .will_drop = will_drop};
    history_follow(debugger_history(bench->debugger), &bench->undoing.follower, true);
    debugger_add_commands(bench->debugger,
                          &(CommandSet){"Undoing", commands, COUNT_OF(commands), bench});
}

void undoing_close(Workbench *bench)
{
    undoing_begin(bench, UNDO_NOTHING);
    session_mark_free(&bench->undoing.prepared);
    history_follow(debugger_history(bench->debugger), &bench->undoing.follower, false);
}
