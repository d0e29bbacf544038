#include "lander/scene/scout.h"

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

struct Scout {
    const ArcMachine *machine;
    ArcMachine *copy;
    Recorder *recorder;
    ArcSnapshot *snapshot; /* the last, so that the next can share its pages */

    /* As they were when it was last sent. */
    uint64_t restarts, frame_begun, frame_wanted;
    InputMark input;
};

Scout *scout_create(const ArcMachine *machine, const SceneMap *map)
{
    Scout *scout = calloc(1, sizeof *scout);
    if (!scout) {
        return NULL;
    }
    scout->machine = machine;
    scout->copy = arc_machine_create(&(ArcConfig){0}, NULL);
    if (!scout->copy || !(scout->recorder = recorder_begin(scout->copy, map))) {
        scout_destroy(scout);
        return NULL;
    }
    return scout;
}

void scout_destroy(Scout *scout)
{
    if (scout) {
        recorder_end(scout->recorder);
        arc_snapshot_destroy(scout->snapshot);
        arc_machine_destroy(scout->copy);
        free(scout);
    }
}

static InputMark mark_input(const ArcMachine *machine)
{
    InputMark mark = {0};
    const ArcStampedInput *events = arc_input_events(machine, ARC_AT_TIME, &mark.count);
    mark.last_stamp = mark.count ? events[mark.count - 1].stamp : 0;
    return mark;
}

static void copy_input(const Scout *scout, ArcStampKind kind, uint64_t first, uint64_t last)
{
    size_t count = 0;
    const ArcStampedInput *events = arc_input_events(scout->machine, kind, &count);
    size_t start = count;
    while (start > 0 && events[start - 1].stamp >= first) {
        start--;
    }
    arc_input_drop_future(scout->copy, kind);
    for (size_t i = start; i < count && events[i].stamp <= last; i++) {
        arc_input_queue(scout->copy, &events[i]);
    }
}

static void send(Scout *scout, const Recorder *recorder)
{
    ArcSnapshot *snapshot = arc_snapshot_take(scout->machine, scout->snapshot);
    arc_snapshot_destroy(scout->snapshot);
    scout->snapshot = snapshot;
    /* Each time, since a reload gives the machine another hard disc. */
    if (!snapshot || !arc_machine_equip_like(scout->copy, scout->machine, NULL) ||
        !arc_snapshot_restore(scout->copy, snapshot)) {
        return;
    }
    recorder_take_over(scout->recorder, recorder);
    ArcStatus status = arc_machine_status(scout->copy);
    copy_input(scout, ARC_AT_FRAME, status.frames, scout->frame_wanted);
    copy_input(scout, ARC_AT_TIME, status.time, status.time + FARTHEST);
    arc_input_forget_before(scout->copy, status.time);

    ArcTime patience =
        PATIENCE + 2 * MIN(status.frame_end - status.previous_frame_end, FARTHEST / 4);
    ArcLimits limits = {.instruction = status.instructions + MOST_INSTRUCTIONS, .frame = true};
    for (bool goes_on = true; goes_on && status.frames < scout->frame_wanted && !status.starved;) {
        limits.time = status.time + patience;
        uint64_t before = status.instructions;
        ArcStop stop = arc_machine_run(scout->copy, &limits);
        status = arc_machine_status(scout->copy);
        goes_on = stop == ARC_STOP_FRAME ||
                  (stop == ARC_STOP_TIME && recorder_is_in_frame(scout->recorder) &&
                   status.instructions > before);
    }
}

const Scene *scout_scene(Scout *scout, const Recorder *recorder, uint64_t frame)
{
    uint64_t restarts = arc_machine_restarts(scout->machine);
    uint64_t begun = recorder_frame_begun(recorder);
    InputMark input = mark_input(scout->machine);
    bool has_jumped = restarts != scout->restarts;
    bool may_differ = input.count != scout->input.count ||
                      input.last_stamp != scout->input.last_stamp ||
                      !recorder_scene(scout->recorder, begun);
    if (has_jumped || frame > scout->frame_wanted || (begun != scout->frame_begun && may_differ)) {
        scout->frame_wanted = has_jumped ? frame : MAX(frame, scout->frame_wanted);
        scout->restarts = restarts;
        scout->input = input;
        send(scout, recorder);
    }
    scout->frame_begun = begun;
    return recorder_scene(scout->recorder, frame);
}
