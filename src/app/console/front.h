/* The debugger's front ends that need no window. Each returns the exit status, having printed any
 * error. */
#pragma once

#include "app/session/debugging.h"
#include "debug/engine/debugger.h"

int front_terminal(Debugger *debugger);
int front_script(Debugger *debugger, const char *path);
int front_gdb(Debugger *debugger, unsigned port); /* 0 picks a free port, and prints it */

/* ---- What they have in common ---- */

/* From now on signals are noted, and end any wait for input. If a ROM is to start the
 * program, this runs to its entry. False, having said why, if it never gets there. */
bool front_start(Debugger *debugger);

/* Moves the debugger's output to standard output. */
void front_flush(Debugger *debugger);

/* Ends the trace, restores the picture, and returns `status` or that of a failure. */
int front_finish(Debugger *debugger, int status);
