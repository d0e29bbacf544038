/* Ways to run the same frames of a program, each timed by the CPU seconds that it takes. */
#ifndef ARCLANDER_BENCH_H
#define ARCLANDER_BENCH_H

#include "arclander/machine.h"

#include <time.h>

typedef struct {
    double frames, instructions, seconds;
} Lap;

/* Each starts `image` afresh, and times `frames` frames. */
typedef bool Contender(const ArcImage *image, unsigned frames, Lap *lap, ArcError *error);

/* With every field scanned out; the same under the debugger; and Unicorn. */
Contender run_plain, run_debugged, run_baseline;

/* A machine with scan-out on, in front of the first instruction after that many frames. */
ArcMachine *machine_after(const ArcImage *image, unsigned frames, ArcError *error);

static inline double cpu_seconds(void)
{
    return (double)clock() / CLOCKS_PER_SEC;
}

#endif
