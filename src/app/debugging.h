/* A session under the debugger. The window always has one, because rewinding needs its history. */
#ifndef ARCLANDER_APP_DEBUGGING_H
#define ARCLANDER_APP_DEBUGGING_H

#include "app/session.h"

/* Fills in `session->tools`, and obeys --at. Detach afterwards, even if this fails. */
bool debugging_attach(Session *session, ArcError *error);
void debugging_detach(Session *session);

/* Runs the script, GDB stub or terminal that the options ask for. Returns the exit status. */
int debugging_run(Session *session);

#endif
