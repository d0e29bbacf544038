/* Afterglow, the demo that is built into the library. docs/demo.md describes it. */
#ifndef ARCLANDER_DEMO_DEMO_H
#define ARCLANDER_DEMO_DEMO_H

#include "arclander/machine.h"

const ArcImage *demo_image(void);

/* The CRC-32 and size of the demo of version 0.1.0, which plays the same game with other code. */
#define FIRST_DEMO_CRC 0xB5806BCFU
#define FIRST_DEMO_SIZE 11200U

/* Its labels and variables, as nm prints them. The text ends with a NUL. */
const char *demo_symbols(void);

#endif
