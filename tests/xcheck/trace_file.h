/* The committed traces. */
#pragma once

#include "xcheck/trace/verify.h"

/* The file of this name in tests/xcheck/traces, which the caller frees. */
Buffer trace_file_read(const char *name);

/* Fails the test unless the core agrees with the trace, and the trace has a case with each of
 * `titles` (ended by NULL) at the end of its title. */
Verdict trace_file_verify(const char *name, const ArcImage *image, const char *const *titles);
