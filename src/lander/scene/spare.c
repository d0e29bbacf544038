#include "lander/scene/spare.h"

#include "arclander/input.h"

bool spare_open(Spare *spare)
{
    spare->machine = spare->machine ? spare->machine : arc_machine_create(&(ArcConfig){0}, NULL);
    return spare->machine;
}

void spare_close(Spare *spare)
{
    arc_snapshot_destroy(spare->snapshot);
    arc_machine_destroy(spare->machine);
    *spare = (Spare){0};
}

static void copy_input(ArcMachine *copy, const ArcMachine *machine, ArcStampKind kind,
                       uint64_t first, uint64_t last)
{
    size_t count = 0;
    const ArcStampedInput *events = arc_input_events(machine, kind, &count);
    size_t start = count;
    while (start > 0 && events[start - 1].stamp >= first) {
        start--;
    }
    arc_input_drop_future(copy, kind);
    for (size_t i = start; i < count && events[i].stamp <= last; i++) {
        arc_input_queue(copy, &events[i]);
    }
}

bool spare_copy(Spare *spare, const ArcMachine *machine, uint64_t last_frame, ArcTime span)
{
    ArcSnapshot *snapshot = arc_snapshot_take(machine, spare->snapshot);
    arc_snapshot_destroy(spare->snapshot);
    spare->snapshot = snapshot;
    /* Each time, since a reload gives the machine another hard disc. */
    if (!snapshot || !spare_open(spare) || !arc_machine_equip_like(spare->machine, machine, NULL) ||
        !arc_snapshot_restore(spare->machine, snapshot)) {
        return false;
    }
    ArcStatus status = arc_machine_status(spare->machine);
    copy_input(spare->machine, machine, ARC_AT_FRAME, status.frames, last_frame);
    copy_input(spare->machine, machine, ARC_AT_TIME, status.time, status.time + span);
    arc_input_forget_before(spare->machine, status.time);
    return true;
}
