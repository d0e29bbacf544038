/* The debugger's front ends that need no window. Each returns the exit status, having printed any
 * error. */
#ifndef ARCLANDER_APP_FRONT_H
#define ARCLANDER_APP_FRONT_H

#include "debug/debugger.h"

int front_terminal(Debugger *debugger);
int front_script(Debugger *debugger, const char *path);
int front_gdb(Debugger *debugger, unsigned port); /* 0 picks a free port, and prints it */

/* For --at: runs to the front of that instruction, counting from 1. */
bool front_run_to(Debugger *debugger, uint64_t instruction, ArcError *error);

#endif
