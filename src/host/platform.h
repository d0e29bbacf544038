/* Between the code that every host shares and the folder of one. Nothing outside host/ needs it. */
#pragma once

#include "host/file.h"
#include "host/process.h"

/* ---- Each host has its own ---- */

/* A binary stream to read, or one to write that starts empty. NULL on failure. */
FILE *platform_open(const char *path, bool for_writing);

/* Why the last call to the system failed. */
SafeText platform_cause(void);

/* Whether two names in one folder would be one file. */
bool platform_same_name(const char *a, const char *b);

/* ---- Shared ---- */

/* Fails with "PATH: cannot ACTION: cause". */
bool file_fail(ArcError *error, const char *path, const char *action);

/* The process that made a scratch file, from its name; or 0 for any other file. */
long file_scratch_writer(const char *name);

#define LINE_PROMPT "(arclander) "

/* Appends a line of standard input, which may end in LF, CRLF or CR. False at the end of input. */
bool read_plain_line(Buffer *line, bool *is_after_return);
