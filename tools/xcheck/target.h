/* The program that is being checked, with its names and its input. */
#pragma once

#include "lander/program_info.h"
#include "launch/run.h"
#include "xcheck/options.h"

typedef struct {
    Run run;
    ArcImage image; /* empty if a ROM or a state is all there is */
    ProgramInfo info;
    ArcError warning; /* empty, or about the symbols */

    Buffer unpacked;

} Target;

/* Close it after a failure too. */
bool target_open(Target *target, const Options *options, ArcError *error);
void target_close(Target *target);
