/* The built-in names of Lander and BigLander. */
#pragma once

#include "formats/symbols/symbols.h"

/* Adds them as a symbol file would: variables are constants, their offsets in the workspace. */
void lander_add_names(Symbols *symbols, bool is_big);
