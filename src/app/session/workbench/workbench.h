/* Changing the program under the debugger: reloading it, editing its source, and its constants.
 *
 * Front ends change it only through the debugger's commands. A build with errors replaces nothing:
 * the old one goes on. */
#pragma once

#include "app/session/session.h"
#include "formats/program/origin.h"

/* `open_tools` reads the names of the session's program afresh. */
typedef bool OpenTools(Session *session, ArcError *error);
bool workbench_attach(Session *session, OpenTools *open_tools, ArcError *error);
void workbench_detach(Session *session);

/* Call as each frame ends for the first time. Returns true if it is only being played again. */
bool workbench_end_frame(Workbench *bench);

/* Reloads the program if its files have been saved. Returns true if there is something to tell,
 * which is `news`, and an error if `has_failed` is set. */
bool workbench_poll(Workbench *bench, ArcError *news, bool *has_failed);

/* Whether the debugger is on its way to the same place in a new build. */
bool workbench_is_replaying(const Workbench *bench);

/* `leave` will be called just before each restart or undo, while the old run is still there. */
void workbench_before_restart(Workbench *bench, void (*leave)(void *context), void *context);

/* True once after the machine has started again with a new build. */
bool workbench_take_restart(Workbench *bench);

/* The source as it stands, which may have errors; NULL for a binary, or if `bench` is NULL. Valid
 * until the next command or poll. */
const Assembly *workbench_source(const Workbench *bench);
/* Goes up whenever that is replaced. */
unsigned workbench_revision(const Workbench *bench);
bool workbench_has_edits(const Workbench *bench);

/* Whether the source has never yet assembled, so that the machine holds only a stand-in. */
bool workbench_awaits_build(const Workbench *bench);

/* After a load, a reset or an undo: sees that the names are of the program in the machine. */
void workbench_refit_names(Workbench *bench);

/* ---- Lines, constants and patches outlast the run, in the data folder ---- */

/* Writes them now, if they have changed. workbench_poll does so by itself. */
bool workbench_keep_edits(Workbench *bench, ArcError *error);

/* Brings back those in a file of edits/, or with NULL the latest of this program's. */
bool workbench_restore_edits(Workbench *bench, const char *path, ArcError *outcome);

/* Whether a file is one of those. If so, `launch` is what opens its program, and must be freed. */
bool workbench_edits_are_in(const char *path, Launch *launch);

/* ---- Undoing. Only the latest deed can be undone, and undoing again does it again ---- */

typedef enum {
    UNDO_NOTHING,
    UNDO_SAVING,
    UNDO_LOADING,
    UNDO_RESET,
    UNDO_DROPPING,
    UNDO_LEAVING_EDITS
} UndoKind;

/* Call the first before a load or a reset, and the second if that worked, before the debugger
 * restarts. A future that is dropped is noticed without. */
void workbench_prepare_undo(Workbench *bench);
void workbench_offer_undo(Workbench *bench, UndoKind kind);

/* As state_save, to a slot. `is_over` says whether it replaced a state, and so can be undone. */
bool workbench_save_slot(Workbench *bench, const char *slot, bool *is_over, ArcError *error);

/* For a button, such as "Undo the reset"; NULL if there is nothing to undo. */
const char *workbench_undo_label(const Workbench *bench);
bool workbench_undo(Workbench *bench, ArcError *outcome);

/* Each gives its kind once: what has become undoable, and what has been undone or done again. */
UndoKind workbench_take_offer(Workbench *bench);
UndoKind workbench_take_undone(Workbench *bench, bool *is_redone);
