#include "lander/scene/studio.h"

#include <stdlib.h>
#include <string.h>

#include "arclander/snapshot.h"
#include "base/bits.h"
#include "lander/scene/lettering.h"
#include "lander/scene/paint.h"
#include "lander/scene/scout.h"

/* A screen with more pixels changed than this has more than a message on it. */
#define MOST_LETTERING (SCREEN_BYTES / 8)

struct Studio {
    ArcMachine *machine;
    bool has_names;
    SceneMap named, map; /* by those names; and the one that is watched, if there is a recorder */
    Recorder *recorder;
    Scout *scout;

    uint32_t colours[256];
    StrokeArray strokes;
    Buffer source;
    Pose pose;
};

/* What is to be drawn. */
typedef struct {
    const Scene *from, *to;
    double part;
} Moving;

/* ---- Finding the game ---- */

static void stop_watching(Studio *studio)
{
    scout_destroy(studio->scout);
    recorder_end(studio->recorder);
    studio->scout = NULL;
    studio->recorder = NULL;
}

static bool watch(Studio *studio, const SceneMap *map)
{
    if (!studio->recorder || memcmp(map, &studio->map, sizeof *map) != 0) {
        stop_watching(studio);
        studio->map = *map;
        studio->recorder = recorder_begin(studio->machine, map);
    }
    return studio->recorder;
}

/* Whatever the names say, a state or a disc may have brought another build. */
static bool is_game_in_memory(Studio *studio)
{
    SceneMap found;
    if (studio->has_names && scene_map_fits(&studio->named, studio->machine)) {
        return watch(studio, &studio->named);
    }
    return (studio->recorder && scene_map_fits(&studio->map, studio->machine)) ||
           (scene_map_search(&found, studio->machine) && scene_map_fits(&found, studio->machine) &&
            watch(studio, &found));
}

bool studio_find_game(Studio *studio)
{
    return is_game_in_memory(studio) || studio->recorder || studio->has_names ||
           scene_map_search(&(SceneMap){0}, studio->machine);
}

void studio_use_names(Studio *studio, const Profile *profile)
{
    studio->has_names = scene_map_find(&studio->named, profile);
    if (!is_game_in_memory(studio) && studio->has_names) {
        watch(studio, &studio->named); /* it has yet to be loaded, or to unpack itself */
    }
}

Studio *studio_create(ArcMachine *machine, const Profile *profile)
{
    Studio *studio = calloc(1, sizeof *studio);
    if (studio) {
        studio->machine = machine;
        studio_use_names(studio, profile);
    }
    return studio;
}

void studio_destroy(Studio *studio)
{
    if (studio) {
        stop_watching(studio);
        array_free(&studio->strokes);
        buffer_free(&studio->source);
        pose_free(&studio->pose);
        free(studio);
    }
}

/* ---- Which frame is on the screen ---- */

static bool is_in_games_mode(Studio *studio)
{
    ArcScreen screen = arc_video_screen(studio->machine);
    return screen.width == SCREEN_WIDTH && screen.height == SCREEN_HEIGHT &&
           screen.bits_per_pixel == 8 && !arc_machine_status(studio->machine).has_ended &&
           is_game_in_memory(studio);
}

/* The recorder notes the time a little before the OS switches banks, so it can be a field out. The
 * pixels decide. */
static const Scene *find_shown(Studio *studio, ScreenPixels *screen)
{
    ArcField field;
    if (!arc_video_field(studio->machine, &field) || field.display.width != SCREEN_WIDTH ||
        field.display.height != SCREEN_HEIGHT) {
        return NULL;
    }
    *screen = lettering_screen(&field);
    ArcStatus status = arc_machine_status(studio->machine);
    const Scene *best = NULL;
    size_t fewest = MOST_LETTERING;
    for (uint64_t back = 0; back < RECORDER_SCENES && fewest > 0; back++) {
        const Scene *scene = recorder_scene(studio->recorder, status.frames + 1 - back);
        if (scene && scene->shown <= status.fields) {
            size_t differences = lettering_differences(*screen, scene, studio->colours);
            /* With nothing earlier to compare, a frame that is only just due must be exact. */
            bool may_be_late = scene->shown == status.fields && differences > 0 &&
                               !recorder_scene(studio->recorder, scene->frame - 1);
            if (differences < fewest && !may_be_late) {
                best = scene;
                fewest = differences;
            }
        }
    }
    return best;
}

bool studio_has_missed_screen(Studio *studio)
{
    arc_video_colours(studio->machine, studio->colours);
    return is_in_games_mode(studio) && !find_shown(studio, &(ScreenPixels){0});
}

/* ---- The frames to come ---- */

static const Scene *scene_of(Studio *studio, uint64_t frame)
{
    const Scene *scene = recorder_scene(studio->recorder, frame);
    if (scene || frame <= arc_machine_status(studio->machine).frames) {
        return scene;
    }
    if (!studio->scout) {
        studio->scout = scout_create(studio->machine, &studio->map);
    }
    return studio->scout ? scout_scene(studio->scout, studio->recorder, frame) : NULL;
}

/* The first that can be had, when the one on the screen cannot. */
static const Scene *find_next(Studio *studio)
{
    ArcStatus status = arc_machine_status(studio->machine);
    for (uint64_t frame = status.frames; frame <= status.frames + 2; frame++) {
        const Scene *scene = scene_of(studio, frame);
        if (scene) {
            return scene->shown >= status.fields ? scene : NULL;
        }
    }
    return NULL;
}

static Moving move_on(Studio *studio, const Scene *start, double time)
{
    uint64_t frame = start->frame;
    Moving moving = {.to = start->arrival <= time ? scene_of(studio, frame + 1) : NULL};
    for (int i = 2; i < RECORDER_SCENES && moving.to && moving.to->arrival <= time; i++) {
        moving.to = scene_of(studio, ++frame + 1);
    }
    moving.from = scene_of(studio, frame);
    if (moving.from && moving.to && moving.to->arrival > moving.from->arrival) {
        moving.part = (time - moving.from->arrival) / (moving.to->arrival - moving.from->arrival);
    }
    return moving;
}

/* ---- Drawing ---- */

/* Whether the print would come out as it is already. If not, it is taken to be drawn. */
static bool is_up_to_date(Studio *studio, const Shot *shot, Moving moving, Print *print)
{
    double key[] = {shot->picture,
                    shot->width,
                    shot->height,
                    (double)arc_machine_restarts(studio->machine),
                    (double)moving.from->frame,
                    moving.part};
    Buffer *source = &studio->source, old = print->source;
    buffer_truncate(source, 0);
    buffer_append(source, key, sizeof key);
    buffer_append(source, studio->colours, sizeof studio->colours);
    buffer_append(source, studio->strokes.items, studio->strokes.count * sizeof(Stroke));
    print->source = *source;
    *source = old;
    return !print->source.failed && old.size == print->source.size &&
           memcmp(old.bytes, print->source.bytes, old.size) == 0;
}

bool studio_draw(Studio *studio, const Shot *shot, Print *print)
{
    if (!is_in_games_mode(studio)) {
        return false;
    }
    arc_video_colours(studio->machine, studio->colours);
    ScreenPixels screen = {0};
    Moving moving = {.from = find_shown(studio, &screen)};
    if (!moving.from && !shot->is_exact) {
        screen = (ScreenPixels){0};
        moving.from = find_next(studio);
    }
    if (!moving.from) {
        return false;
    }
    lettering_find(&studio->strokes, screen, moving.from, studio->colours);
    bool is_smooth = shot->picture == PICTURE_SMOOTH;
    if (is_smooth) {
        double time = (double)arc_machine_status(studio->machine).fields + shot->ahead;
        moving = move_on(studio, moving.from, time);
    }
    if (!moving.from) {
        return false;
    }
    print->is_new = !is_up_to_date(studio, shot, moving, print);
    if (!print->is_new) {
        return true;
    }
    if (!(is_smooth ? pose_between(&studio->pose, moving.from, moving.to, moving.part)
                    : pose_still(&studio->pose, moving.from)) ||
        !surface_begin(&print->surface, shot->width, shot->height)) {
        buffer_free(&print->source);
        return false;
    }
    paint(&print->surface, &studio->pose, &studio->strokes, studio->colours);
    return true;
}

ArcField print_field(const Print *print)
{
    const Surface *surface = &print->surface;
    return (ArcField){.pixels = surface->pixels,
                      .width = surface->width,
                      .height = surface->height,
                      .display = {0, 0, surface->width, surface->height},
                      .pixel_aspect = 1};
}

void print_free(Print *print)
{
    surface_free(&print->surface);
    buffer_free(&print->source);
}
