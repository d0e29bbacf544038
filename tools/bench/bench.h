/* Ways to run the same frames of a program, each timed by the CPU seconds that it takes. */
#pragma once

#include "host/clock.h"
#include "launch/run.h"

typedef struct {
    double frames, instructions, seconds;
} Lap;

/* Each starts `image` afresh, and times `frames` frames. */
typedef bool Contender(const ArcImage *image, unsigned frames, Lap *lap, ArcError *error);

/* With every field scanned out; the same under the debugger; and Unicorn. */
Contender run_plain, run_debugged, run_baseline;

/* Starts it with scan-out on, and goes to the first instruction after that many frames. Close the
 * run whatever the result. */
bool run_to_frame(Run *run, const ArcProgram *program, unsigned frames, ArcError *error);

Lap lap_mark(const ArcMachine *machine);
Lap lap_since(const ArcMachine *machine, Lap start);

/* Prints the table of pictures.c. */
bool race_pictures(const char *title, const ArcProgram *game, bool is_big);

/* Prints the table of workloads.c. */
bool race_workloads(const ArcProgram *game);
