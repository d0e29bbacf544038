/* The profile of one frame, which is kept for the view. */
#include <inttypes.h>

#include "debug/engine/engine.h"

enum { FRAMELESS_INSTRUCTIONS = 200000 };

static bool goes_on(Scan *scan, ArcStop stop)
{
    (void)scan;
    return stop != ARC_STOP_FRAME;
}

/* From where the machine stands, to the end of `frame` or to `end`. */
static bool measure(Debugger *debugger, uint64_t frame, Instant end, ArcError *error)
{
    Profiler *profiler = profiler_begin(debugger->machine, debugger->symbols, &debugger->profile);
    if (!profiler) {
        return arc_fail(error, "not enough memory");
    }
    history_scan(debugger->history, &(Scan){.start = instant_of(debugger->machine),
                                            .end = end,
                                            .stays = true,
                                            .at_stop = goes_on});
    profiler_end_frame(profiler);
    profiler_end(profiler);
    debugger->profile.frame = frame;
    profiler_sort(&debugger->profile);
    return true;
}

static bool measure_frame(Debugger *debugger, uint64_t frame, ArcError *error)
{
    History *history = debugger->history;
    history_seek_frame(history, frame);
    if (arc_machine_status(debugger->machine).frames < frame) {
        return arc_fail(error, "frame %" PRIu64 " has not ended yet", frame);
    }
    history_seek_frame(history, frame - 1);
    ArcStatus start = arc_machine_status(debugger->machine);
    if (start.frames != frame - 1 || (frame > 1 && start.time != start.frame_end)) {
        return arc_fail(error, "the start of frame %" PRIu64 " is not in the history", frame);
    }
    return measure(debugger, frame, history_newest(history), error);
}

static bool measure_latest(Debugger *debugger, Instant now, ArcError *error)
{
    uint64_t count = MIN(now.instructions, FRAMELESS_INSTRUCTIONS);
    history_seek_instruction(debugger->history, now.instructions - count + 1);
    return measure(debugger, 0, now, error) &&
           (debugger->profile.instructions > 0 || arc_fail(error, "nothing has run yet"));
}

const FrameProfile *profiler_measure(Debugger *debugger, uint64_t frame, ArcError *error)
{
    History *history = debugger->history;
    Instant now = instant_of(debugger->machine);
    frame = frame ? frame : arc_machine_status(debugger->machine).frames;
    if (debugger->has_profile && debugger->profile_revision == history_revision(history) &&
        debugger->profile.frame == frame &&
        (frame > 0 || instant_compare(debugger->profile_end, now) == 0)) {
        return &debugger->profile;
    }
    history_leave(history);
    debugger->has_profile =
        frame > 0 ? measure_frame(debugger, frame, error) : measure_latest(debugger, now, error);
    history_return(history);
    debugger->profile_revision = history_revision(history);
    debugger->profile_end = now;
    return debugger->has_profile ? &debugger->profile : NULL;
}
