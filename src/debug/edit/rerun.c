#include "debug/edit/rerun.h"

#include <inttypes.h>

#include "arclander/video.h"
#include "debug/edit/patches.h"
#include "debug/engine/edits.h"
#include "debug/engine/engine.h"

enum {
    LONGEST_FRAME = 400000000, /* instructions; a build that takes more is stuck in a loop */
    LONGEST_COUNT = 20000000,  /* through which visits are counted while the window waits */
};

typedef struct FrameTimes {
    ArcTime end, flyback;
    uint64_t instructions;
} FrameTimes;

typedef struct Cue {
    uint64_t frame;
    int64_t delay; /* from the flyback */
    ArcInput input;
} Cue;

void rerun_free(Rerun *rerun)
{
    debugger_remove_commands(rerun->debugger, rerun);
    array_free(&rerun->frame_times);
    array_free(&rerun->cues);
    array_free(&rerun->framed);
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
    return rerun->debugger->direction == FORWARDS && rerun->debugger->goal.context == rerun;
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

/* Patches are left out, since their list puts them in the new build. */
static void take_input(Rerun *rerun, uint64_t last_frame)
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
            while (frame < last_frame && times_of(rerun, frame + 1).end < event->stamp) {
                frame++;
            }
            Cue cue = {frame, (int64_t)(event->stamp - times_of(rerun, frame).flyback),
                       event->input};
            array_push(&rerun->cues, cue);
        }
    }
}

static void count_visit(void *visits, uint32_t address)
{
    (void)address;
    ++*(uint64_t *)visits;
}

static uint64_t count_visits(Debugger *debugger, uint64_t frame)
{
    History *history = debugger->history;
    Instant now = instant_of(debugger->machine);
    uint32_t pc = debugger_pc(debugger);
    uint64_t visits = !now.in_call;
    history_leave(history);
    history_seek_frame(history, frame);
    ArcWatch *watch =
        arc_watch_begin(debugger->cpu, &(ArcWatcher){"rerun", &visits, .reached = count_visit});
    arc_watch_address(watch, pc, true);
    for (ArcStop stop = ARC_STOP_TIME; history_replay(history, now, false, &stop);) {
    }
    arc_watch_end(watch);
    history_return(history);
    return visits;
}

static RerunPlace take_place(Rerun *rerun)
{
    Debugger *debugger = rerun->debugger;
    RerunPlace place = {.was_running =
                            debugger->direction == FORWARDS && !debugger->goal.is_hurried};
    debugger_pause(debugger);
    ArcStatus status = arc_machine_status(debugger->machine);
    uint64_t since = status.instructions - times_of(rerun, status.frames).instructions;
    place.frame = status.frames;
    place.last_frame = MAX(newest_frame(rerun), status.frames);
    place.address = debugger_pc(debugger);
    if (since > LONGEST_COUNT) {
        place.instructions = since;
    } else if (since > 0 && !place.was_running && !status.has_ended) {
        place.visits = count_visits(debugger, status.frames);
    }
    return place;
}

static bool was_cut_short(const Rerun *rerun)
{
    return rerun->is_unfinished && newest_frame(rerun) == rerun->frame &&
           history_revision(rerun->debugger->history) == rerun->revision;
}

bool rerun_holds_input(const Rerun *rerun)
{
    return rerun->next_cue < rerun->cues.count &&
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
    rerun->place = (RerunPlace){.was_running = debugger_is_running(debugger)};
    if (began_at_power_on) {
        rerun->place = take_place(rerun);
        take_input(rerun, rerun->place.last_frame);
    }
    return began_at_power_on;
}

/* ---- The new run ---- */

static void move_poke(ArcInput *input, const Relocation *relocation, Debugger *debugger)
{
    if (input->kind == ARC_INPUT_POKE) {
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
    rerun->place.address = relocation_follow(relocation, debugger, rerun->place.address, NULL);
    rerun->frame_times.count = 0;
    rerun->frame = rerun->next_cue = 0;
    queue_cues(rerun);
}

static void pursue(Rerun *rerun, Goal goal, void (*then)(void *context))
{
    goal.then = then;
    goal.context = rerun;
    goal.quest = "the same place in the new build";
    goal.is_hurried = goal.passes_breakpoints = true;
    debugger_pursue(rerun->debugger, &goal);
}

static void finish(Rerun *rerun, const char *how)
{
    rerun->is_unfinished = false;
    if (rerun->place.was_running) {
        debugger_resume(rerun->debugger);
    } else {
        history_redraw(rerun->debugger->history);
        debugger_halt(rerun->debugger, DEBUG_STOP_ARRIVED, "Reloaded%s", how);
    }
}

static bool has_visited_enough(void *context, const char **reason)
{
    (void)reason;
    Rerun *rerun = context;
    return ++rerun->visits == rerun->place.visits;
}

static void land(void *context)
{
    Rerun *rerun = context;
    if (rerun->visits < rerun->place.visits) {
        history_seek_frame(rerun->debugger->history, rerun->place.frame);
        finish(rerun, ", at the start of the frame: it does not come to that line as before");
    } else {
        finish(rerun, "");
    }
}

static void go_into_frame(Rerun *rerun)
{
    Debugger *debugger = rerun->debugger;
    const RerunPlace *place = &rerun->place;
    if (place->frame < place->last_frame) {
        history_seek_frame(debugger->history, place->frame);
    }
    uint64_t next = debugger_instruction(debugger);
    rerun->visits = 0;
    if (place->visits > 0) {
        pursue(rerun,
               (Goal){.instruction = next + LONGEST_FRAME,
                      .frame = place->frame + 1,
                      .addresses = {{place->address}, 1},
                      .has_arrived = has_visited_enough},
               land);
    } else if (place->instructions > 0) {
        pursue(rerun, (Goal){.instruction = next + place->instructions}, land);
    } else {
        finish(rerun, "");
    }
}

static void end_frame(void *context);

/* The run goes on to the end of the old history, so that what came next can be seen again too. */
static void go_on(Rerun *rerun)
{
    if (rerun->frame == rerun->place.last_frame) {
        go_into_frame(rerun);
        return;
    }
    pursue(rerun,
           (Goal){.instruction = debugger_instruction(rerun->debugger) + LONGEST_FRAME,
                  .frame = rerun->frame + 1},
           end_frame);
}

static void end_frame(void *context)
{
    Rerun *rerun = context;
    ArcStatus status = arc_machine_status(rerun->debugger->machine);
    if (status.has_ended) {
        debugger_resume(rerun->debugger); /* which stops at once, and says why */
        return;
    }
    if (status.frames == rerun->frame) {
        debugger_halt(rerun->debugger, DEBUG_STOP_ARRIVED,
                      "Reloaded, but the new build never ends frame %" PRIu64, rerun->frame + 1);
        return;
    }
    rerun->frame++;
    queue_cues(rerun);
    go_on(rerun);
}

void rerun_begin(Rerun *rerun)
{
    rerun->is_unfinished = true;
    rerun->revision = history_revision(rerun->debugger->history);
    go_on(rerun);
}
