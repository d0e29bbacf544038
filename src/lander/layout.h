/* Working out from a program's names where it keeps and handles its particles. */
#pragma once

#include "lander/program_info.h"

/* If the symbols are Lander's or the demo's, fills in the rest of the profile and turns the
 * workspace's names into variables. `code` may be NULL. */
void layout_recognise(ProgramInfo *info, const ArcImage *code);
