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
/* Edits that were never saved go to the data folder, as a diff. */
void workbench_detach(Session *session);

/* Call as each frame ends for the first time. Returns true if it is only being played again. */
bool workbench_end_frame(Workbench *bench);

/* Reloads the program if its files have been saved. Returns true if there is something to tell,
 * which is `news`, and an error if `has_failed` is set. */
bool workbench_poll(Workbench *bench, ArcError *news, bool *has_failed);

/* Whether the debugger is on its way to the same place in a new build. */
bool workbench_is_replaying(const Workbench *bench);

/* `leave` will be called just before each restart, while the old run is still there. */
void workbench_before_restart(Workbench *bench, void (*leave)(void *context), void *context);

/* True once after the machine has started again with a new build. */
bool workbench_take_restart(Workbench *bench);

/* The source as it stands, which may have errors; NULL for a binary, or if `bench` is NULL. Valid
 * until the next command or poll. */
const Assembly *workbench_source(const Workbench *bench);
/* Goes up whenever that is replaced. */
unsigned workbench_revision(const Workbench *bench);
bool workbench_has_edits(const Workbench *bench);
