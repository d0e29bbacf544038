/* A run as it stood, to go back to: with the history's mark, all that a load, a reset or a change
 * in the past would lose. Start from {0}. */
#pragma once

#include "arclander/snapshot.h"
#include "debug/edit/patches.h"
#include "debug/edit/rerun.h"

typedef struct {
    ArcSnapshot *snapshot; /* NULL if there is no mark */
    ARRAY(ArcStampedInput) events;
    PatchArray patches;
    FrameTimesArray frame_times;
    bool began_at_power_on;
} RunMark;

/* Replaces the mark. Call history_mark before the history next changes. */
bool run_mark_take(RunMark *mark, const Rerun *rerun);
void run_mark_free(RunMark *mark);

/* Goes back to the mark, which then holds the run that was left. The debugger must be paused. */
bool run_mark_swap(RunMark *mark, Rerun *rerun, ArcError *error);
