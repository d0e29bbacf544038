/* What the debugger's commands that save a file have in common. */
#pragma once

#include "debug/engine/command.h"
#include "keeper/keeper.h"

/* Gives the rest of the command's line, or else a new name in the data folder. A
 * file that is there already must begin with `start`. */
bool saving_choose_path(Request *request, KeptKind kind, const char *extension, const char *start,
                        Buffer *path);
void saving_say_done(Debugger *debugger, const Buffer *path, bool is_offered);
