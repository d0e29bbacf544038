/* The `lockstep` command: a whole program, on our machine and on the reference. */
#ifndef ARCLANDER_XCHECK_LOCKSTEP_H
#define ARCLANDER_XCHECK_LOCKSTEP_H

#include "target.h"
#include "trace_writer.h"

/* If `trace` is not NULL, it receives what the reference does. */
bool lockstep_command(const Target *target, const Options *options, TraceWriter *trace,
                      ArcError *error);

#endif
