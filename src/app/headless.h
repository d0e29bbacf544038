/* Running with no window, as fast as the host can. */
#ifndef ARCLANDER_APP_HEADLESS_H
#define ARCLANDER_APP_HEADLESS_H

#include "app/options.h"

/* Returns the exit status. */
int headless_main(const Options *options);

#endif
