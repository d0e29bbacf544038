/* The built-in names of Lander and BigLander. */
#ifndef ARCLANDER_LANDER_LANDER_NAMES_H
#define ARCLANDER_LANDER_LANDER_NAMES_H

#include "formats/symbols.h"

/* Adds them as a symbol file would: variables are constants, their offsets in the workspace. */
void lander_add_names(Symbols *symbols, bool is_big);

#endif
