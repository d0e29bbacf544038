/* A session under the debugger. The window always has one, because rewinding needs its history. */
#pragma once

#include "app/session/session.h"
#include "host/signals.h"

/* Fills in `session->tools`, and obeys --at. Detach afterwards, even if this fails. */
bool debugging_attach(Session *session, ArcError *error);
void debugging_detach(Session *session);

/* Pursues the goal to its end, or until a signal, which it returns. */
Signal debugging_pursue(Debugger *debugger);
