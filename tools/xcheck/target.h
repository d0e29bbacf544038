/* The program that is being checked, with its names and its input. */
#pragma once

#include "arclander/flight.h"
#include "arclander/program.h"
#include "lander/program_info.h"
#include "xcheck/options.h"

typedef struct {
    ArcImage image; /* empty if a ROM or a state is all there is */
    ProgramInfo info;
    ArcError warning; /* empty, or about the symbols */
    ArcProgram program;
    Buffer unpacked;
    ArcFlight flight;
    ArcStart start; /* how a ROM is to start it, which is as the flight was flown */
} Target;

/* Close it after a failure too. */
bool target_open(Target *target, const Options *options, ArcError *error);
void target_close(Target *target);
