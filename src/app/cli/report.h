/* Messages on standard error, and the exit statuses. */
#pragma once

#include "arclander/error.h"

enum { STATUS_SUCCESS = 0, STATUS_FAILURE = 1, STATUS_USAGE = 2 };

/* Adds the program's name and a line feed. Control codes in the message are spelt out. */
ARC_PRINTF(1) void report(const char *format, ...);

/* Writes over the last such line, if standard error is a terminal. An empty one clears it. */
ARC_PRINTF(1) void report_progress(const char *format, ...);

/* Reports the error and returns STATUS_FAILURE. */
int report_failure(const ArcError *error);

/* Fails if anything printed to standard output has been lost. */
bool flush_results(ArcError *error);
