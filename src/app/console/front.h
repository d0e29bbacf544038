/* The debugger's front ends that need no window. Each returns the exit status, having printed any
 * error. */
#pragma once

#include "app/session/debugging.h"
#include "debug/engine/debugger.h"

int front_terminal(Session *session);
int front_debug_info(Session *session, const char *path);
int front_script(Session *session, const char *path);
int front_gdb(Session *session, unsigned port); /* 0 picks a free port, and prints it */

/* ---- What they have in common ---- */

/* From now on signals are noted, and end any wait for input. If a ROM is to start the
 * program, this runs to its entry. Then the session begins. False, having said why, if it cannot.
 */
bool front_start(Session *session);

/* Moves the debugger's output to standard output. */
void front_flush(Debugger *debugger);

/* Ends the trace, restores the picture, and returns `status` or that of a failure. */
int front_finish(Debugger *debugger, int status);
