/* The `routines` command: object destruction and the exhaust plume, from seeded states. */
#ifndef ARCLANDER_XCHECK_ROUTINES_H
#define ARCLANDER_XCHECK_ROUTINES_H

#include "target.h"
#include "trace_writer.h"

bool routines_command(const Target *target, const Options *options, ArcError *error);

/* Records a few cases, which between them have every outcome and take every conditional
 * instruction both ways. Our core takes no part. */
bool routines_record(const Target *target, const Options *options, TraceWriter *trace,
                     ArcError *error);

#endif
