/* Playing in a window. */
#ifndef ARCLANDER_APP_WINDOW_H
#define ARCLANDER_APP_WINDOW_H

#include "app/options.h"

/* Returns the exit status. */
int window_main(const Options *options);

#endif
