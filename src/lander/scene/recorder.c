#include "lander/scene/recorder.h"

#include <math.h>
#include <stdlib.h>

#include "arclander/snapshot.h"
#include "arclander/video.h"
#include "arclander/watch.h"
#include "lander/scene/builder.h"

/* In fields: how far a frame's arrival may be moved, to even out frames of unequal length. */
#define MOST_EVENING 0.5

typedef struct {
    bool is_in_frame, has_new_life;
    uint64_t frame_begun;
    uint64_t last_frame, last_sync, last_length; /* of the latest scene, in fields */
} Progress;

struct Recorder {
    ArcMachine *machine;
    SceneMap map;
    ArcWatch *watch;
    uint64_t restarts; /* the machine's count when the rest was true */
    Progress progress;
    SceneBuilder builder;
    Scene scenes[RECORDER_SCENES];
};

static bool is_current(const Recorder *recorder)
{
    return recorder->restarts == arc_machine_restarts(recorder->machine);
}

static void forget(Recorder *recorder)
{
    recorder->restarts = arc_machine_restarts(recorder->machine);
    recorder->progress = (Progress){0};
    for (size_t i = 0; i < RECORDER_SCENES; i++) {
        recorder->scenes[i].frame = 0;
    }
}

static void begin_frame(Recorder *recorder)
{
    /* Under a ROM, another program may be at these addresses. */
    if (scene_map_fits(&recorder->map, recorder->machine)) {
        builder_begin(&recorder->builder, recorder->machine, &recorder->map);
        recorder->progress.is_in_frame = true;
        recorder->progress.frame_begun = arc_machine_status(recorder->machine).frames + 1;
    }
}

/* The game is about to switch banks, which shows from the top of the next display, and to wait for
 * the start of a flyback. Its pace is that of the waits, so the arrivals follow those. */
static void set_times(Scene *scene, Progress *progress, const ArcMachine *machine)
{
    bool is_above_display = arc_video_is_before_display(machine);
    uint64_t fields = arc_machine_status(machine).fields;
    uint64_t sync = fields + (arc_video_beam(machine).flyback && !is_above_display ? 2 : 1);
    scene->shown = fields + (is_above_display ? 1 : 2);

    bool follows = !scene->is_cut && progress->last_frame + 1 == scene->frame;
    uint64_t length = follows ? sync - progress->last_sync : 0;
    /* With this, lengths of 4, 5, 4, 5 all become 4.5. */
    double evening =
        length && progress->last_length ? ((double)progress->last_length - (double)length) / 4 : 0;
    evening = fmax(-MOST_EVENING, fmin(evening, MOST_EVENING));
    scene->arrival = fmin((double)sync + evening, (double)scene->shown);
    progress->last_frame = scene->frame;
    progress->last_sync = sync;
    progress->last_length = length;
}

static void finish_frame(Recorder *recorder)
{
    Progress *progress = &recorder->progress;
    Scene *scene = &recorder->builder.scene;
    if (builder_finish(&recorder->builder, recorder->machine, &recorder->map)) {
        scene->frame = arc_machine_status(recorder->machine).frames + 1;
        scene->is_cut = progress->has_new_life;
        set_times(scene, progress, recorder->machine);
        Scene *kept = &recorder->scenes[scene->frame % RECORDER_SCENES], spare = *kept;
        *kept = *scene;
        *scene = spare;
    }
    progress->is_in_frame = progress->has_new_life = false;
}

static void reached(void *context, uint32_t address)
{
    Recorder *recorder = context;
    SceneSite site = 0;
    while (site < SITE_COUNT - 1 && recorder->map.sites[site] != address) {
        site++;
    }
    if (!is_current(recorder)) {
        forget(recorder);
    }
    bool is_in_frame = recorder->progress.is_in_frame;
    if (site == SITE_NEW_LIFE) {
        recorder->progress.has_new_life = true;
    } else if (site == SITE_FLYING_FRAME || site == SITE_CRASHED_FRAME) {
        /* A crash leads from the one kind of frame into the other. */
        if (site == SITE_FLYING_FRAME || !is_in_frame) {
            begin_frame(recorder);
        }
    } else if (is_in_frame && site == SITE_FRAME_DONE) {
        finish_frame(recorder);
    } else if (is_in_frame) {
        builder_note(&recorder->builder, recorder->machine, &recorder->map, site);
    }
}

Recorder *recorder_begin(ArcMachine *machine, const SceneMap *map)
{
    Recorder *recorder = calloc(1, sizeof *recorder);
    if (!recorder) {
        return NULL;
    }
    recorder->machine = machine;
    recorder->map = *map;
    recorder->watch = arc_watch_begin(arc_machine_cpu(machine),
                                      &(ArcWatcher){"scene", recorder, .reached = reached});
    forget(recorder);
    for (SceneSite site = 0; site < SITE_COUNT; site++) {
        if (!arc_watch_address(recorder->watch, map->sites[site], true)) {
            recorder_end(recorder);
            return NULL;
        }
    }
    return recorder;
}

void recorder_end(Recorder *recorder)
{
    if (!recorder) {
        return;
    }
    arc_watch_end(recorder->watch);
    builder_free(&recorder->builder);
    for (size_t i = 0; i < RECORDER_SCENES; i++) {
        scene_free(&recorder->scenes[i]);
    }
    free(recorder);
}

const Scene *recorder_scene(const Recorder *recorder, uint64_t frame)
{
    const Scene *scene = &recorder->scenes[frame % RECORDER_SCENES];
    return frame > 0 && scene->frame == frame && is_current(recorder) ? scene : NULL;
}

uint64_t recorder_frame_begun(const Recorder *recorder)
{
    return is_current(recorder) ? recorder->progress.frame_begun : 0;
}

bool recorder_is_in_frame(const Recorder *recorder)
{
    return is_current(recorder) && recorder->progress.is_in_frame;
}

void recorder_take_over(Recorder *recorder, const Recorder *other)
{
    forget(recorder);
    if (is_current(other)) {
        recorder->progress = other->progress;
    }
    if (recorder->progress.is_in_frame) {
        builder_copy(&recorder->builder, &other->builder);
    }
}
