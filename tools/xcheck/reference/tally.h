/* Counting the instructions compared, by the help that they needed, and showing progress. */
#pragma once

#include <time.h>

#include "xcheck/reference/adapter.h"

typedef struct {
    uint64_t total;
    uint64_t by_help[HELP_KINDS], by_mode[MODE_COUNT], entries[VECTOR_COUNT];
    time_t started, last_shown;
    bool line_is_open; /* a terminal shows a line of progress */
} Tally;

static inline void tally_add(Tally *tally, const Step *step)
{
    tally->total++;
    tally->by_help[step->help]++;
    tally->by_mode[step->mode]++;
    for (Vector vector = 0; step->entered >> vector; vector++) {
        tally->entries[vector] += step->entered >> vector & 1;
    }
}

/* Call this often. Now and then it prints "UNIT done of goal" to standard error. `goal` may be 0.
 */
void tally_show_progress(Tally *tally, const char *unit, uint64_t done, uint64_t goal);

/* Call this before printing anything else. */
void tally_clear_progress(Tally *tally);

/* The modes and exceptions, unless all was in user mode; the instructions that Unicorn ran unaided;
 * the rest by kind; and last of all the total. */
void tally_print(Tally *tally, const char *verdict);
