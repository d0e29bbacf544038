/* Which program is in the machine, for all that needs its names. */
#pragma once

#include "app/session/debug_tools.h"
#include "launch/run.h"

/* A saved state may hold any program, or another build of this one. `debugger` may be NULL. */
bool names_are_of_own_program(const Run *run, const Debugger *debugger);

/* Returns true if they are of a state's program, whose image is then kept in the last two. */
bool names_find_sources(const Run *run, const Debugger *debugger, DebugSources *sources,
                        ArcImage *image, Buffer *bytes);

/* From those sources, for a run that has no debugger. */
bool names_open(const Run *run, ProgramInfo *info, ArcError *error);
