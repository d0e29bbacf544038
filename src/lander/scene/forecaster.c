#include "lander/scene/forecaster.h"

#include <stdlib.h>

#include "arclander/input.h"
#include "arclander/snapshot.h"
#include "base/bits.h"
#include "lander/scene/spare.h"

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
    Spare spare;
    Recorder *recorder;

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
    if (!spare_open(&forecaster->spare) ||
        !(forecaster->recorder = recorder_begin(forecaster->spare.machine, map))) {
        forecaster_destroy(forecaster);
        return NULL;
    }
    return forecaster;
}

void forecaster_destroy(Forecaster *forecaster)
{
    if (forecaster) {
        recorder_end(forecaster->recorder);
        spare_close(&forecaster->spare);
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

static void send(Forecaster *forecaster, const Recorder *recorder)
{
    if (!spare_copy(&forecaster->spare, forecaster->machine, forecaster->frame_wanted, FARTHEST)) {
        return;
    }
    recorder_take_over(forecaster->recorder, recorder);
    ArcStatus status = arc_machine_status(forecaster->spare.machine);
    ArcTime patience =
        PATIENCE + 2 * MIN(status.frame_end - status.previous_frame_end, FARTHEST / 4);
    ArcLimits limits = {.instruction = status.instructions + MOST_INSTRUCTIONS, .frame = true};
    for (bool goes_on = true;
         goes_on && status.frames < forecaster->frame_wanted && !status.starved;) {
        limits.time = status.time + patience;
        uint64_t before = status.instructions;
        ArcStop stop = arc_machine_run(forecaster->spare.machine, &limits);
        status = arc_machine_status(forecaster->spare.machine);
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
