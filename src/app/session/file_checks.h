/* Faults in the files that the options name, found before the run and not after it. */
#pragma once

#include "app/cli/options.h"

/* Fails if an output cannot be written or would replace an input, another output or a copy of the
 * game, or if the debugger's files cannot be read. */
bool check_named_files(const Launch *launch, const Settings *settings, const Outputs *wanted,
                       ArcError *error);
