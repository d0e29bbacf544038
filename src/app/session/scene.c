#include "app/session/scene.h"

#include <inttypes.h>

#include "app/capture/movie.h"
#include "app/capture/screenshot.h"
#include "app/session/saving_command.h"
#include "base/bits.h"
#include "base/text.h"
#include "debug/time/job.h"
#include "host/file.h"
#include "host/page.h"
#include "lander/world/clip.h"

enum { PICTURE_WIDTH = 1280, PICTURE_HEIGHT = 800 };

/* As the pane has it, if that is the one named. */
static bool take_camera(Request *request, Camera *camera)
{
    const SceneTools *scene = request->context;
    for (CameraKind kind = 0; kind < CAMERA_KINDS; kind++) {
        if (request_take(request, camera_name(kind))) {
            *camera = kind == scene->camera.kind ? scene->camera : (Camera){.kind = kind};
            return true;
        }
    }
    return arc_fail(request->error, "name a camera first: game, side, top or chase");
}

static bool save_picture(Request *request, const Camera *camera)
{
    Study *study = &((SceneTools *)request->context)->study;
    LOCAL_BUFFER path = {0};
    bool ok = saving_choose_path(request, KEPT_CAPTURES, "png", "\x89PNG", &path) &&
              study_draw(study, camera, &(Frame){.width = PICTURE_WIDTH, .height = PICTURE_HEIGHT},
                         request->error);
    ArcField field = surface_field(&study->view.surface);
    ok = ok && screenshot_save(&field, buffer_text(&path), request->error);
    if (ok && study->caption.size > 0) {
        debugger_print(request->debugger, "%s\n", buffer_text(&study->caption));
    }
    if (ok) {
        saving_say_done(request->debugger, &path, page_offer_file(buffer_text(&path)));
    }
    return ok;
}

static bool show_scene(Request *request)
{
    SceneTools *scene = request->context;
    Camera camera = scene->camera;
    if (request_take(request, "save")) {
        return save_picture(request, &camera);
    }
    if (request_take(request, "clear")) {
        scene->study.trail.ghost.count = 0;
        scene->study.has_picked = false;
        return request_end(request);
    }
    if (!request_is_done(request) && !take_camera(request, &camera)) {
        return false;
    }
    if (!request_is_done(request)) {
        return save_picture(request, &camera);
    }
    if (!scene->has_pane) {
        return arc_fail(request->error, "without the view, name a file: scene %s scene.png",
                        camera_name(camera.kind));
    }
    scene->camera = (Camera){.kind = camera.kind};
    scene->is_wanted = true;
    return true;
}

/* ---- Clips ---- */

enum { USUAL_FRAMES = 25, MOST_FRAMES = 10000, MOST_SLOWNESS = 32, GIF_SCALE = 2, VIDEO_SCALE = 3 };

typedef struct {
    Debugger *debugger;
    Clip *clip;
    Movie *movie;
    Buffer path;
    unsigned scale;
    ArcTime time;
} Filming;

static void end_filming(void *context)
{
    Filming *filming = context;
    if (filming->movie && movie_close(filming->movie, NULL)) {
        debugger_print(filming->debugger, "The clip was cut short. ");
        saving_say_done(filming->debugger, &filming->path, false);
    }
    clip_end(filming->clip);
    buffer_free(&filming->path);
    free(filming);
}

static bool film(void *context, double *progress, ArcError *error)
{
    Filming *filming = context;
    const Surface *picture = NULL;
    if (!clip_advance(filming->clip, &picture, error)) {
        return false;
    }
    *progress = clip_progress(filming->clip);
    /* Not before, so that a clip that cannot be made replaces no file. */
    const char *path = buffer_text(&filming->path);
    if (picture && !filming->movie &&
        !(filming->movie = movie_open(path, filming->scale, false, error))) {
        return false;
    }
    bool is_heard = true;
    if (picture) {
        ArcField field = surface_field(picture);
        is_heard = movie_add(filming->movie, &field, filming->time += CLIP_PICTURE_TIME);
    }
    if (is_heard && *progress < 1) {
        return true;
    }
    bool ok = movie_close(filming->movie, error);
    filming->movie = NULL;
    *progress = 1;
    if (ok) {
        saving_say_done(filming->debugger, &filming->path, page_offer_file(path));
    }
    return ok;
}

/* With none, they are those of the followed particle's life, or else the latest. */
static bool take_frames(Request *request, Study *study, ClipPlan *plan)
{
    HistoryFrames known = history_frames(debugger_history(study->debugger));
    char *end = NULL;
    plan->first = strtoull(request->rest, &end, 10);
    if (end > request->rest && *end == '-') {
        plan->last = strtoull(end + 1, &end, 10);
        request->rest = end + strspn(end, " \t");
    } else {
        study_note_stop(study);
        const ParticleTrail *trail = &study->trail;
        uint64_t now = arc_machine_status(debugger_machine(study->debugger)).frames;
        plan->first = trail->points.count ? trail->first_frame + 1 : now - MIN(now, USUAL_FRAMES);
        plan->first = MAX(plan->first, known.ended_before + 1);
        plan->last =
            MAX(plan->first + 1, trail->points.count ? trail->last_frame + USUAL_FRAMES : now);
    }
    if (plan->first >= plan->last || plan->last - MIN(plan->first, known.last) > MOST_FRAMES) {
        return arc_fail(request->error,
                        "the frames should rise, as in 700-740, and end within %d "
                        "of the first, and of the history",
                        MOST_FRAMES);
    }
    return plan->first > known.ended_before ||
           arc_fail(request->error, "the history starts with frame %" PRIu64,
                    known.ended_before + 1);
}

static bool take_slowness(Request *request, ClipPlan *plan)
{
    char *end = NULL;
    if (!request_take(request, "slow")) {
        return true;
    }
    unsigned long slowness = strtoul(request->rest, &end, 10);
    if (slowness < 1 || slowness > MOST_SLOWNESS || (*end && !strchr(" \t", *end))) {
        return arc_fail(request->error, "slow takes a whole number from 1 to %d", MOST_SLOWNESS);
    }
    plan->slowness = (unsigned)slowness;
    request->rest = end + strspn(end, " \t");
    return true;
}

/* So a slip in the name can replace nothing but another video. */
static bool take_video_path(Request *request, Buffer *path)
{
    static const char *const endings[] = {".gif", ".mp4", ".mkv", ".mov", ".webm"};
    if (request_is_done(request)) {
        return saving_choose_path(request, KEPT_CAPTURES, "gif", NULL, path);
    }
    if (!host_can(HOST_RUNS_PROGRAMS) && !movie_is_gif(request->rest)) {
        return arc_fail(request->error, "here a clip's name ends in .gif");
    }
    for (size_t i = 0; i < COUNT_OF(endings); i++) {
        if (text_ends_with(request->rest, endings[i])) {
            return request_can_write(request) &&
                   file_check_writable(buffer_set(path, "%s", request->rest), request->error);
        }
    }
    return arc_fail(request->error, "a clip's name ends in .gif, .mp4, .mkv, .mov or .webm");
}

static bool save_clip(Request *request)
{
    Study *study = &((SceneTools *)request->context)->study;
    Filming *filming = calloc(1, sizeof *filming);
    if (!filming) {
        return arc_fail(request->error, "not enough memory");
    }
    filming->debugger = request->debugger;
    debugger_pause(request->debugger);
    ClipPlan plan = {.slowness = 1};
    bool ok =
        (study->info->game || world_view_read(&study->scene, study->info, NULL, request->error)) &&
        take_camera(request, &plan.camera) && take_frames(request, study, &plan) &&
        take_slowness(request, &plan) && take_video_path(request, &filming->path);
    filming->scale = movie_is_gif(buffer_text(&filming->path)) ? GIF_SCALE : VIDEO_SCALE;
    plan.frame = (Frame){.width = (int)filming->scale * SCREEN_WIDTH,
                         .height = (int)filming->scale * SCREEN_HEIGHT};
    if (!ok || !(filming->clip = clip_begin(study, &plan, request->error))) {
        end_filming(filming);
        return false;
    }
    return job_start_steps(request, &(JobSteps){"the clip", filming, film, end_filming});
}

static const Command commands[] = {
    {"scene", "", "[game|side|top|chase] [FILE]", show_scene,
     .summary = "Show the world at this stop from a camera, or save that as a PNG",
     .details = "It shows what the code is deciding, and the followed particle's trail.\n"
                "'scene save' saves the Scene pane's picture in your data folder, and\n"
                "'scene clear' removes the trail that a patch or a reload left behind.\n",
     .words = "game side top chase save clear"},
    {"clip", "", "game|side|top|chase [FIRST-LAST] [slow N] [FILE]", save_clip,
     .summary = "Save a range of frames from a camera, as a GIF or a video",
     .details =
         "With no frames it takes the followed particle's life, or else the last 25.\n"
         "'slow 4' is a quarter of the speed. With no FILE, a GIF goes in your data folder.\n",
     .words = "game side top chase slow"},
};

bool scene_tools_attach(DebugTools *tools, ArcError *error)
{
    SceneTools *scene = tools->scene = calloc(1, sizeof *scene);
    if (!scene) {
        return arc_fail(error, "not enough memory");
    }
    scene->study = (Study){tools->debugger, &tools->info, .particles = &tools->particles};
    scene->camera.kind = CAMERA_SIDE;
    debugger_add_commands(tools->debugger,
                          &(CommandSet){"The world", commands, COUNT_OF(commands), scene});
    return true;
}

void scene_tools_detach(DebugTools *tools)
{
    if (tools->scene) {
        debugger_remove_commands(tools->debugger, tools->scene);
        study_free(&tools->scene->study);
        free(tools->scene);
        tools->scene = NULL;
    }
}

bool scene_tools_take_wish(SceneTools *scene)
{
    bool is_wanted = scene && scene->is_wanted;
    if (is_wanted) {
        scene->is_wanted = false;
    }
    return is_wanted;
}
