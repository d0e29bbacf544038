/* The settings file: lines of "name = value". What the user has written there is never lost. */
#pragma once

#include "app/cli/options.h"
#include "app/ui/bindings.h"

/* Reads the file that `settings` names, or else the user's, which is made if it is missing. Each
 * bad line is skipped, with a line added to `warnings`. Fails only if a named file is unreadable.
 */
bool settings_load(Settings *settings, Bindings *bindings, Buffer *warnings, ArcError *error);

/* Before an action's name, this makes the name of a setting. */
#define SETTINGS_KEY_PREFIX "key "

/* Changes one value in that same file, as it is now. */
bool settings_store(const Settings *settings, const char *name, const char *value, ArcError *error);
