/* What the front ends without a window have in common. */
#ifndef ARCLANDER_APP_FRONT_COMMON_H
#define ARCLANDER_APP_FRONT_COMMON_H

#include "app/front/front.h"

/* From now on SIGINT and SIGTERM are noted, and end any wait for input. If a ROM is to start the
 * program, this runs to its entry. False, having said why, if it never gets there. */
bool front_start(Debugger *debugger);

/* The last of those to arrive, or 0. An interrupt is forgotten once it has been asked for. */
int front_take_signal(void);

/* Pursues the goal to its end, or until a signal, which it returns. */
int front_pursue(Debugger *debugger);

/* Moves the debugger's output to standard output. */
void front_flush(Debugger *debugger);

/* Ends the trace, restores the picture, and returns `status` or that of a failure. */
int front_finish(Debugger *debugger, int status);

#endif
