/* The names of SWIs, for telling someone what a program asked for. */
#pragma once

#include "arclander/program.h"
#include "base/buffer.h"

/* Sets `name` to such as "Wimp_Poll", or else to "SWI &47E40", and returns it. It knows RISC OS
 * 3.1's, and those of the modules in the program's own application. */
const char *swi_name(uint32_t number, const ArcProgram *program, Buffer *name);
