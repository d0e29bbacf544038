/* A spare machine, on which to see what another is about to do. */
#pragma once

#include "arclander/snapshot.h"

/* Start from {0}. */
typedef struct {
    ArcMachine *machine;
    ArcSnapshot *snapshot; /* the last, so that the next can share its pages */
} Spare;

/* Does nothing if it is open. Returns false if memory is short, as does the next. */
bool spare_open(Spare *spare);

/* Makes it as `machine` is now, with the input that is due by `last_frame` or within `span`. */
bool spare_copy(Spare *spare, const ArcMachine *machine, uint64_t last_frame, ArcTime span);

void spare_close(Spare *spare);
