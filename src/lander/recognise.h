/* Recognising a program from the machine's memory, where a saved state is all there is. */
#pragma once

#include "lander/program_info.h"

/* Variables among the code, and a few patches, do not hide it. Unless the result is KNOWN_NOTHING,
 * `image` is then the program as it stands, and points into `bytes`. */
KnownProgram recognise_in_memory(const ArcMachine *machine, ArcImage *image, Buffer *bytes);
