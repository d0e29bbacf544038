/* Playing a run's input again on another build of its program, up to the same place.
 *
 * Live input is stamped with times, and a build that draws a frame sooner or later would read it in
 * the wrong frames. So each event is tied to the flyback that its frame waited for, and is queued
 * as the new run comes to that frame. With the same timing, every event has its old stamp.
 *
 *     rerun_prepare(&rerun);
 *     ... power on with the new build; rerun_queue; debugger_restart ...
 *     rerun_begin(&rerun);             and then pursue the debugger's goal as ever
 */
#pragma once

#include "arclander/input.h"
#include "debug/edit/relocation.h"
#include "debug/engine/journey.h"

typedef struct {
    ArcTime end, flyback;
    uint64_t instructions;
} FrameTimes;

typedef ARRAY(FrameTimes) FrameTimesArray;

/* Start from {.debugger = debugger}. */
typedef struct {
    Debugger *debugger;
    FrameTimesArray frame_times;
    ARRAY(struct Cue) cues; /* the input that was stamped with times, and with frames */
    ARRAY(ArcStampedInput) framed;
    ARRAY(struct SetEvent) changes; /* that were made with `set` */
    size_t next_cue, next_change;
    RunPlace place;
    uint64_t last_frame; /* to have ended in the whole history */
    bool was_running;
    Journey journey;
    uint64_t frame;    /* how far it has got */
    unsigned revision; /* of the history, as it began */
    bool is_unfinished;
} Rerun;

void rerun_free(Rerun *rerun);

/* Call as each frame ends for the first time. */
void rerun_note_frame(Rerun *rerun);

/* Takes the input and the place. If the last rerun was cut short, as by a crash, it keeps that
 * one's. Returns false if the run began from a state, and so cannot be played again. */
bool rerun_prepare(Rerun *rerun);

/* Replaces the input queue with what is known in advance. Call before debugger_restart.
 * Pokes follow their lines, and those in `moved`, whose contents cannot be followed, are left out.
 */
void rerun_queue(Rerun *rerun, const Relocation *relocation, AddressRange moved);
void rerun_begin(Rerun *rerun);

bool rerun_is_under_way(const Rerun *rerun);

/* Whether it has input of the old run that is not yet in the queue, and may still be played. */
bool rerun_holds_input(const Rerun *rerun);
