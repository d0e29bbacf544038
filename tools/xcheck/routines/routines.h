/* The `routines` command: object destruction and the exhaust plume, from seeded states. */
#pragma once

#include "xcheck/target.h"
#include "xcheck/trace/trace_writer.h"

bool routines_command(const Target *target, const Options *options, ArcError *error);

/* Records a few cases, which between them have every outcome and take every conditional
 * instruction both ways. Our core takes no part. */
bool routines_record(const Target *target, const Options *options, TraceWriter *trace,
                     ArcError *error);
