#include "lander/scene/renderer.h"

#include <stdlib.h>
#include <string.h>

#include "arclander/snapshot.h"
#include "base/bits.h"
#include "lander/scene/forecaster.h"
#include "lander/scene/lettering.h"
#include "lander/world/camera.h"
#include "lander/world/small_map.h"

/* A screen with more pixels changed than this has more than a message on it. */
#define MOST_LETTERING (SCREEN_BYTES / 8)

struct SceneRenderer {
    ArcMachine *machine;
    bool has_names;
    SceneMap named, map; /* by those names; and the one that is watched, if there is a recorder */
    Recorder *recorder;
    Forecaster *forecaster;
    Survey *survey;

    uint32_t colours[256];
    StrokeArray strokes;
    Buffer source;
    VistaWork work;
};

/* What is to be drawn. */
typedef struct {
    const Scene *from, *to;
    double part;
} Moving;

/* ---- Finding the game ---- */

static void stop_watching(SceneRenderer *renderer)
{
    forecaster_destroy(renderer->forecaster);
    recorder_end(renderer->recorder);
    survey_destroy(renderer->survey);
    renderer->survey = NULL;
    renderer->forecaster = NULL;
    renderer->recorder = NULL;
}

static bool watch(SceneRenderer *renderer, const SceneMap *map)
{
    if (!renderer->recorder || memcmp(map, &renderer->map, sizeof *map) != 0) {
        stop_watching(renderer);
        renderer->map = *map;
        renderer->recorder = recorder_begin(renderer->machine, map);
    }
    return renderer->recorder;
}

/* Whatever the names say, a state or a disc may have brought another build. */
static bool is_game_in_memory(SceneRenderer *renderer)
{
    SceneMap found;
    if (renderer->has_names && scene_map_fits(&renderer->named, renderer->machine)) {
        return watch(renderer, &renderer->named);
    }
    return (renderer->recorder && scene_map_fits(&renderer->map, renderer->machine)) ||
           (scene_map_search(&found, renderer->machine) &&
            scene_map_fits(&found, renderer->machine) && watch(renderer, &found));
}

bool renderer_find_game(SceneRenderer *renderer)
{
    return is_game_in_memory(renderer) || renderer->recorder || renderer->has_names ||
           scene_map_search(&(SceneMap){0}, renderer->machine);
}

void renderer_use_names(SceneRenderer *renderer, const ProgramInfo *info)
{
    renderer->has_names = scene_map_find(&renderer->named, info);
    if (!is_game_in_memory(renderer) && renderer->has_names) {
        watch(renderer, &renderer->named); /* it has yet to be loaded, or to unpack itself */
    }
}

SceneRenderer *renderer_create(ArcMachine *machine, const ProgramInfo *info)
{
    SceneRenderer *renderer = calloc(1, sizeof *renderer);
    if (renderer) {
        renderer->machine = machine;
        renderer_use_names(renderer, info);
    }
    return renderer;
}

void renderer_destroy(SceneRenderer *renderer)
{
    if (renderer) {
        stop_watching(renderer);
        array_free(&renderer->strokes);
        buffer_free(&renderer->source);
        vista_work_free(&renderer->work);
        free(renderer);
    }
}

/* ---- Which frame is on the screen ---- */

static bool is_in_games_mode(SceneRenderer *renderer)
{
    ArcScreen screen = arc_video_screen(renderer->machine);
    return screen.width == SCREEN_WIDTH && screen.height == SCREEN_HEIGHT &&
           screen.bits_per_pixel == 8 && !arc_machine_status(renderer->machine).has_ended &&
           is_game_in_memory(renderer);
}

/* The recorder notes the time a little before the OS switches banks, so it can be a field out. The
 * pixels decide. */
static const Scene *find_shown(SceneRenderer *renderer, ScreenPixels *screen)
{
    ArcField field;
    if (!arc_video_field(renderer->machine, &field) || field.display.width != SCREEN_WIDTH ||
        field.display.height != SCREEN_HEIGHT) {
        return NULL;
    }
    *screen = lettering_screen(&field);
    ArcStatus status = arc_machine_status(renderer->machine);
    const Scene *best = NULL;
    size_t fewest = MOST_LETTERING;
    for (uint64_t back = 0; back < RECORDER_SCENES && fewest > 0; back++) {
        const Scene *scene = recorder_scene(renderer->recorder, status.frames + 1 - back);
        if (scene && scene->shown <= status.fields) {
            size_t differences = lettering_differences(*screen, scene, renderer->colours);
            /* With nothing earlier to compare, a frame that is only just due must be exact. */
            bool may_be_late = scene->shown == status.fields && differences > 0 &&
                               !recorder_scene(renderer->recorder, scene->frame - 1);
            if (differences < fewest && !may_be_late) {
                best = scene;
                fewest = differences;
                screen->is_as_drawn = differences == 0;
            }
        }
    }
    return best;
}

bool renderer_has_missed_screen(SceneRenderer *renderer)
{
    arc_video_colours(renderer->machine, renderer->colours);
    return is_in_games_mode(renderer) && !find_shown(renderer, &(ScreenPixels){0});
}

/* ---- The frames to come ---- */

static const Scene *scene_of(SceneRenderer *renderer, uint64_t frame)
{
    const Scene *scene = recorder_scene(renderer->recorder, frame);
    if (scene || frame <= arc_machine_status(renderer->machine).frames) {
        return scene;
    }
    if (!renderer->forecaster) {
        renderer->forecaster = forecaster_create(renderer->machine, &renderer->map);
    }
    return renderer->forecaster ? forecaster_scene(renderer->forecaster, renderer->recorder, frame)
                                : NULL;
}

/* The first that can be had, when the one on the screen cannot. */
static const Scene *find_next(SceneRenderer *renderer)
{
    ArcStatus status = arc_machine_status(renderer->machine);
    for (uint64_t frame = status.frames; frame <= status.frames + 2; frame++) {
        const Scene *scene = scene_of(renderer, frame);
        if (scene) {
            return scene->shown >= status.fields ? scene : NULL;
        }
    }
    return NULL;
}

static Moving move_on(SceneRenderer *renderer, const Scene *start, double time)
{
    uint64_t frame = start->frame;
    Moving moving = {.to = start->arrival <= time ? scene_of(renderer, frame + 1) : NULL};
    for (int i = 2; i < RECORDER_SCENES && moving.to && moving.to->arrival <= time; i++) {
        moving.to = scene_of(renderer, ++frame + 1);
    }
    moving.from = scene_of(renderer, frame);
    if (moving.from && moving.to && moving.to->arrival > moving.from->arrival) {
        moving.part = (time - moving.from->arrival) / (moving.to->arrival - moving.from->arrival);
    }
    return moving;
}

/* ---- Drawing ---- */

/* Whether the print would come out as it is already. If not, it is taken to be drawn. */
static bool is_up_to_date(SceneRenderer *renderer, const Shot *shot, Moving moving, Print *print)
{
    double key[] = {shot->picture,
                    shot->width,
                    shot->height,
                    shot->distance,
                    shot->has_map,
                    (double)arc_machine_restarts(renderer->machine),
                    (double)moving.from->frame,
                    moving.part};
    Buffer *source = &renderer->source, old = print->source;
    buffer_truncate(source, 0);
    buffer_append(source, key, sizeof key);
    buffer_append(source, renderer->colours, sizeof renderer->colours);
    buffer_append(source, renderer->strokes.items, renderer->strokes.count * sizeof(Stroke));
    print->source = *source;
    *source = old;
    return !print->source.failed && buffer_equal(&old, &print->source);
}

static Vista vista_of(SceneRenderer *renderer, const Shot *shot, Moving moving)
{
    const WorldState *from = &moving.from->world;
    return (Vista){renderer->survey,
                   {moving.from, moving.to},
                   {from->eye, moving.to ? moving.to->world.eye : from->eye},
                   moving.part,
                   .middle = vector_of(point_less(from->ship, from->eye)),
                   .distance = MIN(shot->distance, FARTHEST_DISTANCE),
                   .is_games = true};
}

/* Without a survey, the picture is of just what the game drew. */
static bool paint(SceneRenderer *renderer, const Shot *shot, Moving moving, bool has_survey,
                  Print *print)
{
    Surface *surface = &print->surface;
    if (!surface_begin(surface, shot->width, shot->height)) {
        return false;
    }
    Easel easel = easel_for_game(surface, renderer->colours);
    Vista vista = vista_of(renderer, shot, moving);
    if (!paint_lettering(&easel, &renderer->strokes, &print->strip)) {
        return false;
    }
    if (has_survey && shot->has_map) {
        small_map_paint(&vista, &easel);
    }
    if (!has_survey || shot->distance == 0) {
        easel_keep_to_play_area(&easel);
    }
    if (!has_survey || (shot->picture == PICTURE_SHARP && shot->distance == 0)) {
        bool is_posed = pose_still(&renderer->work.pose, moving.from);
        paint_pose(&easel, &renderer->work.pose);
        return is_posed;
    }
    if (shot->distance > 0) {
        camera_keep_ground(&easel.lens, vista.middle.z, -vista_origin(&vista).y, &renderer->map);
    }
    easel.dot_depth = renderer->map.landscape_z;
    return vista_paint(&vista, &easel, &renderer->work);
}

static bool has_survey_for(SceneRenderer *renderer, const Shot *shot, const Scene *scene)
{
    if (shot->picture == PICTURE_SHARP && shot->distance == 0 && !shot->has_map) {
        return false;
    }
    if (!renderer->survey && !(renderer->survey = survey_create(&renderer->map))) {
        return false;
    }
    survey_refresh(renderer->survey, renderer->machine, scene);
    return survey_is_sound(renderer->survey);
}

bool renderer_draw(SceneRenderer *renderer, const Shot *shot, Print *print)
{
    if (!is_in_games_mode(renderer)) {
        return false;
    }
    arc_video_colours(renderer->machine, renderer->colours);
    ScreenPixels screen = {0};
    Moving moving = {.from = find_shown(renderer, &screen)};
    if (!moving.from && !shot->is_exact) {
        screen = (ScreenPixels){0};
        moving.from = find_next(renderer);
    }
    if (!moving.from) {
        return false;
    }
    lettering_find(&renderer->strokes, screen, moving.from, renderer->colours);
    if (shot->picture == PICTURE_SMOOTH) {
        double time = (double)arc_machine_status(renderer->machine).fields + shot->ahead;
        moving = move_on(renderer, moving.from, time);
    }
    if (!moving.from) {
        return false;
    }
    print->is_new = !is_up_to_date(renderer, shot, moving, print);
    if (!print->is_new) {
        return true;
    }
    bool is_drawn = (has_survey_for(renderer, shot, moving.from) &&
                     paint(renderer, shot, moving, true, print)) ||
                    paint(renderer, shot, moving, false, print);
    if (!is_drawn) {
        buffer_free(&print->source);
    }
    return is_drawn;
}

void print_free(Print *print)
{
    surface_free(&print->surface);
    strip_free(&print->strip);
    buffer_free(&print->source);
}
