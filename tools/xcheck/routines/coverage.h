/* Which instructions of a routine, and of all that it calls, ran and which were skipped. */
#pragma once

#include "lander/routines.h"
#include "xcheck/compare/memory.h"

typedef struct {
    uint64_t ran, skipped;
} Visits;

typedef struct {
    const Game *game;
    Routine routine;
    Visits *visits; /* for each word of the game's memory */
} Coverage;

bool coverage_open(Coverage *coverage, const Game *game, Routine routine, ArcError *error);
void coverage_close(Coverage *coverage);

/* Returns whether any instruction went a way that it had not gone before. */
bool coverage_add(Coverage *coverage, const Step *steps, size_t count);

/* Prints the routine's instructions, and a line for each routine that it reached. Returns how many
 * instructions did not run, or went only one way. */
unsigned coverage_print(const Coverage *coverage, const Memory *code);
