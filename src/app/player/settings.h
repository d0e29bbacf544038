/* The settings file: lines of "name = value". It is made once, and after that only read. */
#pragma once

#include "app/cli/options.h"
#include "app/player/input/bindings.h"

/* Reads the file that the options name, or else the user's, which is made if it is missing. Each
 * bad line is skipped, with a line added to `warnings`. Fails only if a named file is unreadable.
 */
bool settings_load(Options *options, Bindings *bindings, Buffer *warnings, ArcError *error);
