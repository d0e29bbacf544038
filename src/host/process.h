/* Another program, fed through its standard input. */
#pragma once

#include <stdio.h>

#include "arclander/error.h"

typedef struct {
    FILE *input;
    long long id;
} Process;

/* The first argument is looked for on the path, and NULL ends them. The program is spared Ctrl+C,
 * so that it can finish its work. */
bool process_start(Process *process, const char *const *arguments, ArcError *error);

/* Ends its input and waits for it. False unless it took all of that, and succeeded. */
bool process_finish(Process *process);

/* Of this program itself. */
long own_process_id(void);
