#include "debug/edit/rerun.h"

#include <inttypes.h>

#include "arclander/video.h"
#include "debug/edit/patches.h"
#include "debug/engine/engine.h"

enum {
    LONGEST_COUNT = 20000000
}; /* instructions through which visits are counted while the window waits */

typedef struct Cue {
    uint64_t frame;
    int64_t delay; /* from the flyback */
    ArcInput input;
} Cue;

/* A change must meet the same instruction, whenever the new build comes to that. */
typedef struct SetEvent {
    ArcStampedInput event;
    RunPlace place;
    bool is_placed; /* within its frame, which is not so if the history has forgotten that */
} SetEvent;

void rerun_free(Rerun *rerun)
{
    debugger_remove_commands(rerun->debugger, rerun);
    array_free(&rerun->frame_times);
    array_free(&rerun->cues);
    array_free(&rerun->framed);
    array_free(&rerun->changes);
}

static uint64_t frames_noted(const Rerun *rerun)
{
    return rerun->frame_times.count;
}

static FrameTimes times_of(const Rerun *rerun, uint64_t frame)
{
    return frame == 0 || frame > frames_noted(rerun) ? (FrameTimes){0}
                                                     : rerun->frame_times.items[frame - 1];
}

void rerun_note_frame(Rerun *rerun)
{
    ArcMachine *machine = rerun->debugger->machine;
    ArcStatus status = arc_machine_status(machine);
    FrameTimes times = {status.time, arc_video_next_flyback(machine), status.instructions};
    if (status.frames - 1 <= frames_noted(rerun)) {
        rerun->frame_times.count = (size_t)(status.frames - 1);
        array_push(&rerun->frame_times, times);
    }
}

bool rerun_is_under_way(const Rerun *rerun)
{
    return journey_is_under_way(&rerun->journey);
}

/* ---- The old run ---- */

static uint64_t newest_frame(const Rerun *rerun)
{
    ArcTime newest = history_newest(rerun->debugger->history).time;
    uint64_t frame = frames_noted(rerun);
    while (frame > 0 && times_of(rerun, frame).end > newest) {
        frame--;
    }
    return frame;
}

static RunPlace take_place(Rerun *rerun, bool counts_visits)
{
    Debugger *debugger = rerun->debugger;
    ArcStatus status = arc_machine_status(debugger->machine);
    uint64_t since = status.instructions - times_of(rerun, status.frames).instructions;
    RunPlace place = {.frame = status.frames, .address = debugger_pc(debugger)};
    if (since > LONGEST_COUNT) {
        place.instructions = since;
    } else if (counts_visits && (since > 0 || (status.frames > 0 && !status.in_call))) {
        place.visits = journey_count_visits(debugger);
    }
    return place;
}

/* Its place is reckoned from the instruction before, since it may itself have moved the PC. */
static void take_change(Rerun *rerun, const ArcStampedInput *event, uint64_t frame)
{
    History *history = rerun->debugger->history;
    const SetEvent *last = array_at(&rerun->changes, rerun->changes.count - 1);
    SetEvent change = {*event, .place.frame = frame};
    if (last && last->event.stamp == event->stamp) {
        change = (SetEvent){*event, last->place, last->is_placed};
    } else if (event->stamp >= history_oldest(history).time &&
               event->stamp <= history_newest(history).time) {
        history_seek_time(history, event->stamp);
        ArcStatus status = arc_machine_status(rerun->debugger->machine);
        bool is_into_frame = status.instructions > times_of(rerun, status.frames).instructions;
        if (is_into_frame) {
            history_seek_instruction(history, status.instructions);
        }
        change = (SetEvent){*event, take_place(rerun, true), true};
        change.place.instructions += is_into_frame;
    }
    array_push(&rerun->changes, change);
}

/* Patches are left out, since their list puts them in the new build. */
static void take_input(Rerun *rerun)
{
    const Debugger *debugger = rerun->debugger;
    uint64_t frame = 0;
    for (ArcStampKind kind = ARC_AT_FRAME; kind <= ARC_AT_TIME; kind++) {
        size_t count;
        const ArcStampedInput *event = arc_input_events(debugger->machine, kind, &count);
        for (; count > 0; count--, event++) {
            if (patches_claim(debugger, event)) {
                continue;
            }
            if (kind == ARC_AT_FRAME) {
                array_push(&rerun->framed, *event);
                continue;
            }
            while (frame < rerun->last_frame && times_of(rerun, frame + 1).end < event->stamp) {
                frame++;
            }
            if (arc_input_is_set(&event->input)) {
                take_change(rerun, event, frame);
                continue;
            }
            Cue cue = {frame, (int64_t)(event->stamp - times_of(rerun, frame).flyback),
                       event->input};
            array_push(&rerun->cues, cue);
        }
    }
}

static bool was_cut_short(const Rerun *rerun)
{
    return rerun->is_unfinished && newest_frame(rerun) == rerun->frame &&
           history_revision(rerun->debugger->history) == rerun->revision;
}

bool rerun_holds_input(const Rerun *rerun)
{
    return (rerun->next_cue < rerun->cues.count || rerun->next_change < rerun->changes.count) &&
           (rerun_is_under_way(rerun) || was_cut_short(rerun));
}

bool rerun_prepare(Rerun *rerun)
{
    Debugger *debugger = rerun->debugger;
    bool began_at_power_on = debugger_began_at_power_on(debugger);
    if (began_at_power_on && was_cut_short(rerun)) {
        debugger_pause(debugger);
        return true;
    }
    array_free(&rerun->cues);
    array_free(&rerun->framed);
    array_free(&rerun->changes);
    rerun->place = (RunPlace){0};
    rerun->last_frame = 0;
    rerun->was_running = debugger_is_running(debugger);
    if (began_at_power_on) {
        rerun->was_running = debugger->direction == FORWARDS && !debugger->goal.is_hurried;
        debugger_pause(debugger);
        ArcStatus status = arc_machine_status(debugger->machine);
        rerun->last_frame = MAX(newest_frame(rerun), status.frames);
        history_leave(debugger->history);
        rerun->place = take_place(rerun, !rerun->was_running && !status.has_ended);
        take_input(rerun);
        history_return(debugger->history);
    }
    return began_at_power_on;
}

/* ---- The new run ---- */

static void move_poke(ArcInput *input, const Relocation *relocation, Debugger *debugger)
{
    if (input->kind == ARC_INPUT_POKE || arc_input_is_set(input)) {
        input->address = relocation_follow(relocation, debugger, input->address, NULL);
    }
}

static ArcTime cue_time(const Rerun *rerun, const Cue *cue)
{
    int64_t time = (int64_t)times_of(rerun, cue->frame).flyback + cue->delay;
    return (ArcTime)MAX(time, 0);
}

/* What a longer frame of the old run took in must still come before this one's input. */
static void queue_cues(Rerun *rerun)
{
    ArcMachine *machine = rerun->debugger->machine;
    ArcTime soonest = rerun->frame == 0 ? 0 : instant_of(machine).time + 1;
    size_t count, queued;
    arc_input_events(machine, ARC_AT_TIME, &queued);
    arc_input_drop_future(machine, ARC_AT_TIME);
    arc_input_events(machine, ARC_AT_TIME, &count);
    rerun->next_cue -= MIN(queued - count, rerun->next_cue);
    const Cue *cues = rerun->cues.items;
    for (; rerun->next_cue < rerun->cues.count; rerun->next_cue++) {
        const Cue *cue = &cues[rerun->next_cue];
        if (cue->frame > rerun->frame) {
            break;
        }
        ArcTime time = cue->frame == rerun->frame ? MAX(cue_time(rerun, cue), soonest) : soonest;
        arc_input_queue(machine, &(ArcStampedInput){ARC_AT_TIME, time, cue->input});
    }
}

void rerun_queue(Rerun *rerun, const Relocation *relocation, AddressRange moved)
{
    Debugger *debugger = rerun->debugger;
    arc_input_drop_future(debugger->machine, ARC_AT_FRAME);
    ArcStampedInput *framed = rerun->framed.items;
    for (size_t i = 0; i < rerun->framed.count; i++) {
        move_poke(&framed[i].input, relocation, debugger);
        if (framed[i].input.kind != ARC_INPUT_POKE ||
            !range_contains(moved, framed[i].input.address)) {
            arc_input_queue(debugger->machine, &framed[i]);
        }
    }
    for (size_t i = 0; i < rerun->cues.count; i++) {
        move_poke(&rerun->cues.items[i].input, relocation, debugger);
    }
    for (size_t i = 0; i < rerun->changes.count; i++) {
        SetEvent *change = &rerun->changes.items[i];
        move_poke(&change->event.input, relocation, debugger);
        change->place.address =
            relocation_follow(relocation, debugger, change->place.address, NULL);
    }
    rerun->place.address = relocation_follow(relocation, debugger, rerun->place.address, NULL);
    rerun->frame_times.count = 0;
    rerun->frame = rerun->next_cue = rerun->next_change = 0;
    queue_cues(rerun);
}

static void finish(Rerun *rerun, const char *how)
{
    rerun->is_unfinished = false;
    if (rerun->was_running) {
        debugger_resume(rerun->debugger);
    } else {
        history_redraw(rerun->debugger->history);
        debugger_halt(rerun->debugger, DEBUG_STOP_ARRIVED, "Reloaded%s", how);
    }
}

/* Memory means the same at any instruction, but a register does not. Returns false if it is still
 * on the way. */
static bool make_change(Rerun *rerun, const SetEvent *change)
{
    Debugger *debugger = rerun->debugger;
    bool is_with_last = rerun->next_change > 0 && change[-1].event.stamp == change->event.stamp;
    bool is_late = !rerun->journey.has_returned &&
                   arc_machine_status(debugger->machine).frames > change->place.frame;
    if (!is_with_last && !is_late && !journey_reach(&rerun->journey, &change->place)) {
        return false;
    }
    ArcError cause = {"the new build does not come to its line as before"};
    bool is_there = change->is_placed && !is_late && !rerun->journey.has_missed;
    if ((!is_there && change->event.input.kind == ARC_INPUT_SET_REGISTER) ||
        !debugger_set(debugger, &change->event.input, 1, &cause)) {
        debugger_print(debugger, "A change made with 'set' is left out: %s\n", cause.message);
    }
    rerun->revision = history_revision(debugger->history);
    return true;
}

/* Returns false if it is still on the way, or can go no further. */
static bool end_frame(Rerun *rerun)
{
    Debugger *debugger = rerun->debugger;
    if (!journey_reach(&rerun->journey, &(RunPlace){.frame = rerun->frame + 1})) {
        return false;
    }
    if (arc_machine_status(debugger->machine).has_ended) {
        debugger_resume(debugger); /* which stops at once, and says why */
        return false;
    }
    if (rerun->journey.has_missed) {
        debugger_halt(debugger, DEBUG_STOP_ARRIVED,
                      "Reloaded, but the new build never ends frame %" PRIu64, rerun->frame + 1);
        return false;
    }
    rerun->frame++;
    queue_cues(rerun);
    return true;
}

/* The run goes on to the end of the old history, so that what came next can be seen again too. */
static void go_on(void *context)
{
    Rerun *rerun = context;
    for (;;) {
        const SetEvent *change = array_at(&rerun->changes, rerun->next_change);
        if (change && change->place.frame <= rerun->frame) {
            if (!make_change(rerun, change)) {
                return;
            }
            rerun->next_change++;
        } else if (rerun->frame == rerun->last_frame) {
            break;
        } else if (!end_frame(rerun)) {
            return;
        }
    }
    if (!journey_reach(&rerun->journey, &rerun->place)) {
        return;
    }
    if (rerun->journey.has_missed) {
        history_seek_frame(rerun->debugger->history, rerun->place.frame);
    }
    finish(rerun, rerun->journey.has_missed
                      ? ", at the start of the frame: it does not come to that line as before"
                      : "");
}

void rerun_begin(Rerun *rerun)
{
    rerun->is_unfinished = true;
    rerun->revision = history_revision(rerun->debugger->history);
    rerun->journey =
        (Journey){rerun->debugger, "the same place in the new build", go_on, .context = rerun};
    go_on(rerun);
}
