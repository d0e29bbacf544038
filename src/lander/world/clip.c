#include "lander/world/clip.h"

#include "base/bits.h"
#include "lander/scene/recorder.h"

/* A program that takes longer than this over a frame is waiting for a key, or has hung. */
#define PATIENCE (10 * ARC_SECOND)
enum { MOST_INSTRUCTIONS = 50000000 };

enum { FROM, TO };

struct Clip {
    Study *study;
    ClipPlan plan;
    Spare spare;
    Recorder *recorder; /* for Lander, whose particles it follows from frame to frame */
    WorldView view;

    Scene scenes[2];
    Subject subjects[2];
    MarkArray marks[2];
    double part, step; /* of the way between them: for the next picture, and from one to the next */
    uint64_t start; /* the frame from which the spare set out, which may be long before the first */
    bool is_done;
};

Clip *clip_begin(Study *study, const ClipPlan *plan, ArcError *error)
{
    History *history = debugger_history(study->debugger);
    ArcMachine *machine = debugger_machine(study->debugger);
    Clip *clip = calloc(1, sizeof *clip);
    bool ok = clip;
    if (ok) {
        *clip = (Clip){study, *plan, .part = 1, .step = 1};
        study_note_stop(study);
        history_leave(history);
        history_seek_frame(history, plan->first - 1);
        ok = spare_copy(&clip->spare, machine, plan->last, UINT64_MAX / 2);
        clip->start = arc_machine_status(machine).frames;
        history_return(history);
    }
    SceneMap map;
    if (ok && scene_map_find(&map, study->info)) {
        ok = (clip->recorder = recorder_begin(clip->spare.machine, &map));
    }
    if (!ok) {
        clip_end(clip);
        arc_fail(error, "not enough memory");
    }
    return ok ? clip : NULL;
}

void clip_end(Clip *clip)
{
    if (clip) {
        recorder_end(clip->recorder);
        spare_close(&clip->spare);
        world_view_free(&clip->view);
        for (size_t end = FROM; end <= TO; end++) {
            scene_free(&clip->scenes[end]);
            array_free(&clip->marks[end]);
        }
        free(clip);
    }
}

/* Returns false if the frame has no world, as the first has not. */
static bool note_frame(Clip *clip)
{
    const ArcMachine *machine = clip->spare.machine;
    ArcStatus status = arc_machine_status(machine);
    const Scene *recorded = clip->recorder ? recorder_scene(clip->recorder, status.frames) : NULL;
    scene_copy(&clip->scenes[FROM], &clip->scenes[TO]);
    if (recorded) {
        scene_copy(&clip->scenes[TO], recorded);
    } else if (clip->recorder ||
               !world_view_read(&clip->scenes[TO], clip->study->info, machine, NULL)) {
        return false;
    }
    clip->scenes[TO].frame = status.frames;
    clip->subjects[FROM] = clip->subjects[TO];
    array_copy(&clip->marks[FROM], &clip->marks[TO]);
    clip->marks[TO].count = 0;
    clip->subjects[TO] =
        study_follow(clip->study, machine, &clip->scenes[TO].world, &clip->marks[TO]);
    return true;
}

static bool run_frame(Clip *clip, ArcError *error)
{
    ArcStatus status = arc_machine_status(clip->spare.machine);
    ArcLimits limits = {status.time + PATIENCE, status.instructions + MOST_INSTRUCTIONS,
                        .frame = true};
    if (status.frames >= clip->plan.last ||
        arc_machine_run(clip->spare.machine, &limits) != ARC_STOP_FRAME) {
        clip->is_done = true;
        return clip->view.surface.pixels ||
               arc_fail(error, "the program draws no world in those frames");
    }
    status = arc_machine_status(clip->spare.machine);
    if (status.frames >= clip->plan.first && note_frame(clip) && clip->scenes[FROM].frame) {
        ArcTime length = MIN(status.frame_end - status.previous_frame_end, ARC_SECOND);
        double step = (double)CLIP_PICTURE_TIME / (double)(MAX(length, 1) * clip->plan.slowness);
        clip->part = (clip->part - 1) * step / clip->step;
        clip->step = step;
    }
    return true;
}

bool clip_advance(Clip *clip, const Surface **picture, ArcError *error)
{
    *picture = NULL;
    if (clip->part >= 1) {
        return run_frame(clip, error);
    }
    /* The demo's particles are not followed from frame to frame, so each is drawn as it stands. */
    size_t from = clip->recorder ? FROM : TO;
    Sight sight = {clip->study->info,
                   clip->spare.machine,
                   {&clip->scenes[from], clip->recorder ? &clip->scenes[TO] : NULL},
                   {clip->subjects[from], clip->subjects[TO]},
                   clip->part,
                   &clip->marks[from],
                   ""};
    clip->part += clip->step;
    *picture = &clip->view.surface;
    return world_view_draw(&clip->view, &sight, &clip->plan.camera, &clip->plan.frame, error);
}

/* In frames that are drawn. One that is only run costs far less. */
static double work_until(const Clip *clip, uint64_t frame)
{
    enum { RUN_FOR_EACH_DRAWN = 50 };
    uint64_t drawn = frame - MIN(frame, clip->plan.first);
    return (double)(frame - clip->start) / (double)RUN_FOR_EACH_DRAWN +
           (double)(drawn * clip->plan.slowness);
}

double clip_progress(const Clip *clip)
{
    uint64_t frame = arc_machine_status(clip->spare.machine).frames;
    return clip->is_done ? 1 : work_until(clip, frame) / work_until(clip, clip->plan.last + 1);
}
