#include "lander/scene/forecaster.h"

#include <stdlib.h>

#include "arclander/board.h"
#include "arclander/input.h"
#include "arclander/snapshot.h"
#include "base/bits.h"

/* Three frames of the largest landscape. A program that has hung is given up on after this. */
#define MOST_INSTRUCTIONS 24000000

/* How long to wait for a frame to begin, beyond twice the length of the last. */
#define PATIENCE (ARC_SECOND / 4)
#define FARTHEST (20 * ARC_SECOND)

/* Changes when a player does anything. */
typedef struct {
    size_t count;
    uint64_t last_stamp;
} InputMark;

struct Forecaster {
    const ArcMachine *machine;
    ArcMachine *copy;
    Recorder *recorder;
    ArcSnapshot *snapshot; /* the last, so that the next can share its pages */

    /* As they were when it was last sent. */
    uint64_t restarts, frame_begun, frame_wanted;
    InputMark input;
};

Forecaster *forecaster_create(const ArcMachine *machine, const SceneMap *map)
{
    Forecaster *forecaster = calloc(1, sizeof *forecaster);
    if (!forecaster) {
        return NULL;
    }
    forecaster->machine = machine;
    forecaster->copy = arc_machine_create(&(ArcConfig){0}, NULL);
    if (!forecaster->copy || !(forecaster->recorder = recorder_begin(forecaster->copy, map))) {
        forecaster_destroy(forecaster);
        return NULL;
    }
    return forecaster;
}

void forecaster_destroy(Forecaster *forecaster)
{
    if (forecaster) {
        recorder_end(forecaster->recorder);
        arc_snapshot_destroy(forecaster->snapshot);
        arc_machine_destroy(forecaster->copy);
        free(forecaster);
    }
}

static InputMark mark_input(const ArcMachine *machine)
{
    InputMark mark = {0};
    const ArcStampedInput *events = arc_input_events(machine, ARC_AT_TIME, &mark.count);
    mark.last_stamp = mark.count ? events[mark.count - 1].stamp : 0;
    return mark;
}

static void copy_input(const Forecaster *forecaster, ArcStampKind kind, uint64_t first,
                       uint64_t last)
{
    size_t count = 0;
    const ArcStampedInput *events = arc_input_events(forecaster->machine, kind, &count);
    size_t start = count;
    while (start > 0 && events[start - 1].stamp >= first) {
        start--;
    }
    arc_input_drop_future(forecaster->copy, kind);
    for (size_t i = start; i < count && events[i].stamp <= last; i++) {
        arc_input_queue(forecaster->copy, &events[i]);
    }
}

static void send(Forecaster *forecaster, const Recorder *recorder)
{
    ArcSnapshot *snapshot = arc_snapshot_take(forecaster->machine, forecaster->snapshot);
    arc_snapshot_destroy(forecaster->snapshot);
    forecaster->snapshot = snapshot;
    /* Each time, since a reload gives the machine another hard disc. */
    if (!snapshot || !arc_machine_equip_like(forecaster->copy, forecaster->machine, NULL) ||
        !arc_snapshot_restore(forecaster->copy, snapshot)) {
        return;
    }
    recorder_take_over(forecaster->recorder, recorder);
    ArcStatus status = arc_machine_status(forecaster->copy);
    copy_input(forecaster, ARC_AT_FRAME, status.frames, forecaster->frame_wanted);
    copy_input(forecaster, ARC_AT_TIME, status.time, status.time + FARTHEST);
    arc_input_forget_before(forecaster->copy, status.time);

    ArcTime patience =
        PATIENCE + 2 * MIN(status.frame_end - status.previous_frame_end, FARTHEST / 4);
    ArcLimits limits = {.instruction = status.instructions + MOST_INSTRUCTIONS, .frame = true};
    for (bool goes_on = true;
         goes_on && status.frames < forecaster->frame_wanted && !status.starved;) {
        limits.time = status.time + patience;
        uint64_t before = status.instructions;
        ArcStop stop = arc_machine_run(forecaster->copy, &limits);
        status = arc_machine_status(forecaster->copy);
        goes_on = stop == ARC_STOP_FRAME ||
                  (stop == ARC_STOP_TIME && recorder_is_in_frame(forecaster->recorder) &&
                   status.instructions > before);
    }
}

const Scene *forecaster_scene(Forecaster *forecaster, const Recorder *recorder, uint64_t frame)
{
    uint64_t restarts = arc_machine_restarts(forecaster->machine);
    uint64_t begun = recorder_frame_begun(recorder);
    InputMark input = mark_input(forecaster->machine);
    bool has_jumped = restarts != forecaster->restarts;
    bool may_differ = input.count != forecaster->input.count ||
                      input.last_stamp != forecaster->input.last_stamp ||
                      !recorder_scene(forecaster->recorder, begun);
    if (has_jumped || frame > forecaster->frame_wanted ||
        (begun != forecaster->frame_begun && may_differ)) {
        forecaster->frame_wanted = has_jumped ? frame : MAX(frame, forecaster->frame_wanted);
        forecaster->restarts = restarts;
        forecaster->input = input;
        send(forecaster, recorder);
    }
    forecaster->frame_begun = begun;
    return recorder_scene(forecaster->recorder, frame);
}
