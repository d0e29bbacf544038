/* A flight that is written as it is flown, so that it outlives any end of the program. */
#pragma once

#include "arclander/flight.h"
#include "base/buffer.h"

/* {0} records nothing. */
typedef struct {
    Buffer path;
    ArcFlight written; /* what the file holds, if `is_written` */
    bool is_written, is_live;
    bool is_held; /* at `written`, while the machine's queue lacks some of the input */
    double due;
} Recording;

bool recording_open(Recording *recording, const char *path, const ArcMachine *machine,
                    ArcError *error);

/* Call this often; it writes once a second. After a failure it waits for the end to try again. */
bool recording_keep_up(Recording *recording, const ArcMachine *machine, ArcError *error);

/* Takes all the input so far, and then follows the machine no more until `is_held` is cleared. */
bool recording_hold(Recording *recording, const ArcMachine *machine, ArcError *error);

bool recording_finish(Recording *recording, const ArcMachine *machine, ArcError *error);
void recording_free(Recording *recording);
