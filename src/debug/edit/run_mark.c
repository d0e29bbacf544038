#include "debug/edit/run_mark.h"

#include "debug/engine/engine.h"

void run_mark_free(RunMark *mark)
{
    arc_snapshot_destroy(mark->snapshot);
    array_free(&mark->events);
    array_free(&mark->patches);
    array_free(&mark->frame_times);
    *mark = (RunMark){0};
}

bool run_mark_take(RunMark *mark, const Rerun *rerun)
{
    const Debugger *debugger = rerun->debugger;
    run_mark_free(mark);
    mark->snapshot = arc_snapshot_take(debugger->machine, NULL);
    mark->began_at_power_on = debugger->began_at_power_on;
    for (ArcStampKind kind = ARC_AT_FRAME; kind <= ARC_AT_TIME; kind++) {
        size_t count = 0;
        const ArcStampedInput *events = arc_input_events(debugger->machine, kind, &count);
        array_append(&mark->events, events, count);
    }
    array_copy(&mark->patches, &debugger->patches.list);
    array_copy(&mark->frame_times, &rerun->frame_times);
    if (mark->events.failed || mark->patches.failed || mark->frame_times.failed) {
        run_mark_free(mark);
    }
    return mark->snapshot != NULL;
}

bool run_mark_swap(RunMark *mark, Rerun *rerun, ArcError *error)
{
    Debugger *debugger = rerun->debugger;
    RunMark left = {0};
    if (!run_mark_take(&left, rerun) || !arc_snapshot_restore(debugger->machine, mark->snapshot)) {
        run_mark_free(&left);
        return arc_fail(error, "not enough memory");
    }
    arc_input_clear(debugger->machine);
    for (size_t i = 0; i < mark->events.count; i++) {
        arc_input_queue(debugger->machine, &mark->events.items[i]);
    }
    array_copy(&debugger->patches.list, &mark->patches);
    array_copy(&rerun->frame_times, &mark->frame_times);
    debugger->began_at_power_on = mark->began_at_power_on;
    history_swap_with_mark(debugger->history);
    run_mark_free(mark);
    *mark = left;
    return true;
}
