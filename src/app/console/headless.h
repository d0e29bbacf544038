/* Running with no window, as fast as the host can. */
#pragma once

#include "app/cli/options.h"

/* Returns the exit status. */
int headless_main(const Options *options);
