/* A session under the debugger. The window always has one, because rewinding needs its history. */
#pragma once

#include "app/session/session.h"
#include "host/signals.h"

/* Fills in `session->tools`, and obeys --at. Detach afterwards, even if this fails. */
bool debugging_attach(Session *session, ArcError *error);
void debugging_detach(Session *session);

/* That, and session_abandon. */
void debugging_abandon(Session *session);

/* Reads the program's names afresh. If a saved state has put another in memory, they are that
 * one's. */
bool debugging_open_tools(Session *session, ArcError *error);

/* After a reset, or the loading of a state: starts a new history, and sees that the names are
 * right. */
void debugging_restart(Session *session);

/* Keeps at once all that is unsaved, in case the program never gets another turn. */
bool debugging_keep(Session *session, ArcError *error);

/* Pursues the goal to its end, or until a signal, which it returns. A terminal shows the progress
 * of a long one. */
Signal debugging_pursue(const Session *session);
