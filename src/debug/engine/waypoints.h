/* Watches every place at which a program may pass from one routine to another, or to or from the
 * OS, so that a profiler need not stop anywhere else. They are found as the program runs. */
#pragma once

#include "arclander/machine.h"
#include "arclander/watch.h"
#include "formats/symbols/symbols.h"

typedef struct Waypoints Waypoints;

/* The watcher's `reached` and `jump` must pass on what they hear. NULL if memory is short. */
Waypoints *waypoints_begin(ArcMachine *machine, const Symbols *symbols, const ArcWatcher *watcher);
void waypoints_end(Waypoints *waypoints);

void waypoints_note_place(Waypoints *waypoints, uint32_t address);

/* Returns false if the target is not watched, so that the run has to be stopped there. */
bool waypoints_note_jump(Waypoints *waypoints, const ArcJump *jump);

/* False if there is no SWI at a place that has been noted. */
bool waypoints_may_call_os(const Waypoints *waypoints, uint32_t address);

/* For when the code has changed. */
void waypoints_look_again(Waypoints *waypoints);
