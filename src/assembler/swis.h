/* The names of RISC OS 3.1's SWIs: the kernel's, and those of the modules in its ROM. */
#pragma once

#include "base/buffer.h"

#define SWI_X_BIT 0x20000U
#define SWI_CHUNK_SIZE 64U

/* The number of "OS_Byte", "XWimp_Poll" and the like. */
bool swi_from_name(const char *name, uint32_t *number);

/* Sets `name`, if the number is one of those. As in RISC OS, a module's SWI that has no name goes
 * by its place in the chunk. */
bool swi_to_name(uint32_t number, Buffer *name);
