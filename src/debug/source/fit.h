/* Whether a table of names belongs to some code, or to another build of it. */
#pragma once

#include "debug/source/image.h"
#include "formats/symbols/symbols.h"

/* Code leads to its labels by branches, loads and pointers. Names from another build have slipped:
 * some run of them would be led to far more often if it were moved. `reason` then says so. */
bool names_fit_code(const Symbols *symbols, const ArcImage *code, ArcError *reason);

/* Whether the machine holds this program's instructions, give or take a few patches. */
bool code_is_in_memory(const ArcImage *code, const ArcMachine *machine);

/* As much of `range` as is memory, from its start. The image points into `bytes`. */
ArcImage code_copy_from_memory(const ArcMachine *machine, AddressRange range, Buffer *bytes);
