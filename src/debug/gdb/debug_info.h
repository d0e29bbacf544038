/* A program's names and source lines as an ELF file with DWARF 4, for GDB. */
#pragma once

#include "debug/engine/debugger.h"

/* How every such file begins. Its last byte names ARM's first ABI, which few other files have. */
#define DEBUG_INFO_START "\177ELF\1\1\1a"

/* Takes the debugger's names and commentary, and the code in its machine. The source's files are
 * named from `folder`. Returns how many source lines it gives. */
size_t debug_info_write(const Debugger *debugger, const char *folder, Buffer *elf);
