/* Afterglow, the demo that is built into the library. docs/demo.md describes it. */
#ifndef ARCLANDER_DEMO_DEMO_H
#define ARCLANDER_DEMO_DEMO_H

#include "arclander/machine.h"

const ArcImage *demo_image(void);

/* Its labels and variables, as nm prints them. The text ends with a NUL. */
const char *demo_symbols(void);

#endif
