/* The `lockstep` command: a whole program, on our machine and on the reference. */
#pragma once

#include "xcheck/target.h"
#include "xcheck/trace/trace_writer.h"

/* If `trace` is not NULL, it receives what the reference does. */
bool lockstep_command(Target *target, const Options *options, TraceWriter *trace, ArcError *error);
