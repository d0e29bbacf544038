/* Moments in a session: opening one, and the commands `note`, `share` and `screenshot`. */
#pragma once

#include "app/session/session.h"

/* What the view lends while it is open. */
typedef struct {
    void *context;
    MomentPanes (*panes)(void *context);
    bool (*save_picture)(void *context, const char *path, ArcError *error);
} SharingView;

/* Adds the commands. If the session has a moment, the debugger is then on its way there. */
bool sharing_attach(Session *session, ArcError *error);
void sharing_detach(Session *session);

/* `view` may be NULL. */
void sharing_set_view(Sharing *sharing, const SharingView *view);

/* Once, after the debugger has landed on the moment: the panes as they were. Otherwise NULL. */
const MomentPanes *sharing_take_panes(Sharing *sharing);

/* Fails if the run has not come to the session's moment as the sender's did. */
bool sharing_check_landing(const Session *session, ArcError *error);

/* Lines that each end in '\n'; or "". */
const char *sharing_note(const Sharing *sharing);
