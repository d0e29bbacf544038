#include "lander/world/world_view.h"

#include "arclander/video.h"
#include "base/bits.h"
#include "base/font.h"
#include "lander/scene/picture.h"
#include "lander/scene/reading.h"
#include "lander/standing.h"
#include "lander/world/flat.h"

/* In tiles. */
#define DOT_SIZE 0.07
#define LEAST_DISTANCE 32.0

/* The largest dot, in the picture's shorter sides. */
#define LARGEST_DOT (1 / 64.0)

static bool is_flat(const ProgramInfo *info)
{
    return info->game == &demo_game;
}

bool world_view_read(Scene *scene, const ProgramInfo *info, const ArcMachine *machine,
                     ArcError *error)
{
    SceneMap map = {0};
    if (!is_flat(info) && !scene_map_find(&map, info)) {
        return arc_fail(error, "no world is known for this program; it takes the names of Lander "
                               "or the demo");
    }
    /* Each has its world before the end of its second frame. */
    bool has_begun = standing_read(info, machine).phase != GAME_ABSENT ||
                     (arc_machine_status(machine).frames == 1 &&
                      (is_flat(info) || peek_word(machine, map.workspace + AT_SHIP) != 0));
    if (!has_begun) {
        return arc_fail(error, "the program has not laid out its world yet");
    }
    if (is_flat(info)) {
        flat_read(&scene->world, info, machine);
    } else {
        world_state_read(&scene->world, machine, &map);
    }
    return scene_is_whole(scene) || arc_fail(error, "not enough memory");
}

Survey *world_view_survey(WorldView *view, const ProgramInfo *info, const ArcMachine *machine)
{
    SceneMap map;
    if (!scene_map_find(&map, info)) {
        return NULL;
    }
    if (!view->survey || memcmp(&map, survey_map(view->survey), sizeof map) != 0) {
        survey_destroy(view->survey);
        view->survey = survey_create(&map);
    }
    if (view->survey) {
        survey_refresh(view->survey, machine, NULL);
    }
    return view->survey;
}

/* ---- Words ---- */

/* Returns the height that it takes. */
static double paint_caption(WorldView *view, const char *caption, int scale)
{
    Label line = {{FONT_SIZE * scale, 4 * scale}, MARK_WHITE, NULL};
    size_t columns = (size_t)MAX(1, view->surface.width / (FONT_SIZE * scale) - 2);
    while (*caption) {
        size_t length = MIN(strlen(caption), columns), end = length;
        while (end > 0 && caption[end] && caption[end] != ' ') {
            end--;
        }
        length = end ? end : length;
        line.text = buffer_set(&view->text, "%.*s", (int)length, caption);
        paint_label(&view->surface, &line, scale);
        line.corner.y += (FONT_SIZE + 3) * scale;
        caption += length + strspn(caption + length, " ");
    }
    return line.corner.y;
}

static void add_words(WorldView *view, const Sight *sight, const Frame *frame, const Easel *easel)
{
    if (frame->letter.x > 0) {
        double rows =
            ceil((double)strlen(sight->caption) * frame->letter.x / (frame->width * 0.85));
        marks_place_labels(&view->labels, sight->marks, easel, view->origin, frame->letter,
                           rows * frame->letter.y);
        return;
    }
    int scale = MAX(1, (frame->width + 160) / 560);
    double top = paint_caption(view, sight->caption, scale);
    marks_place_labels(&view->labels, sight->marks, easel, view->origin,
                       (ScreenPoint){FONT_SIZE * scale, (FONT_SIZE + 3) * scale}, top);
    for (size_t i = 0; i < view->labels.count; i++) {
        paint_label(&view->surface, &view->labels.items[i], scale);
    }
}

/* ---- The picture ---- */

static void aim(WorldView *view, const Sight *sight, const Camera *camera, Vista *vista,
                Easel *easel)
{
    const WorldState *world = &sight->scenes[0]->world;
    bool is_games = camera->kind == CAMERA_GAME;
    for (size_t end = 0; end < (sight->scenes[1] ? 2U : 1U); end++) {
        vista->scenes[end] = sight->scenes[end];
        vista->origins[end] = is_games ? sight->scenes[end]->world.eye : sight->subjects[end].place;
    }
    view->origin = vista_origin(vista);
    vista->middle = camera->pan;
    if (is_games) {
        double depth =
            is_flat(sight->info) ? FLAT_DEPTH : MAX(TILE, point_less(world->ship, world->eye).z);
        if (is_flat(sight->info)) {
            flat_fit_screen(easel);
        }
        view->distance = camera_aim_as_game(camera, depth, is_flat(sight->info), easel);
        vista->middle.z += depth;
    } else {
        Subject subject = sight->subjects[0];
        subject.place =
            (ScenePoint){(int32_t)(int64_t)view->origin.x, (int32_t)(int64_t)view->origin.y,
                         (int32_t)(int64_t)view->origin.z};
        view->distance = camera_aim(camera, &subject, vista->survey, easel);
    }
    view->lens = easel->lens;
    vista->is_games = is_games && !camera_is_moved(camera);
    /* From high up, the ground is a long way off. */
    double height = MAX(0, -view->origin.y - camera->pan.y);
    vista->distance =
        MIN(LEAST_DISTANCE + MAX(0, view->distance + height - 16 * TILE) / TILE, FARTHEST_DISTANCE);
}

/* The game sizes a dot by its depth from its own eye. From anywhere else, all are one size. */
static void size_dots(const Sight *sight, const Vista *vista, Easel *easel)
{
    if (vista->is_games && vista->survey) {
        easel->dot_depth = survey_map(vista->survey)->landscape_z;
        return;
    }
    easel->scale = LARGEST_DOT * MIN(easel->surface->width, easel->surface->height);
    easel->dot_depth =
        (vista->survey ? 1 : 1.5) * DOT_SIZE * TILE * easel->lens.focal / easel->scale;
    for (size_t end = 0; end < (sight->scenes[1] ? 2U : 1U); end++) {
        for (size_t i = 0; i < 2 * (size_t)DOT_DEPTHS; i++) {
            sight->scenes[end]->world.dot_sizes[i % 2][i / 2] = (DotSize){1, 1};
        }
    }
}

bool world_view_draw(WorldView *view, const Sight *sight, const Camera *camera, const Frame *frame,
                     ArcError *error)
{
    Vista vista = {world_view_survey(view, sight->info, sight->machine), .part = sight->part};
    view->work.pose.figures.count = 0;
    if ((!vista.survey && !is_flat(sight->info)) ||
        !surface_begin(&view->surface, frame->width, frame->height)) {
        return arc_fail(error, "not enough memory");
    }
    uint32_t colours[256];
    arc_video_colours(sight->machine, colours);
    Easel easel = easel_for_game(&view->surface, colours);
    aim(view, sight, camera, &vista, &easel);
    size_dots(sight, &vista, &easel);
    add_words(view, sight, frame, &easel);
    marks_paint(sight->marks, &easel, view->origin);
    if (is_flat(sight->info)) {
        flat_paint(&sight->scenes[0]->world, sight->info, sight->machine, vista.origins[0], &easel,
                   &view->work.pose);
        return true;
    }
    return vista_paint(&vista, &easel, &view->work) ||
           arc_fail(error, "the game's routines for the ground and objects hang or fault");
}

/* ---- Picking ---- */

/* In pixels, from the box around it. */
static double distance_to(const Lens *lens, const Figure *figure, ScreenPoint at)
{
    ScreenPoint least = {INFINITY, INFINITY}, most = {-INFINITY, -INFINITY}, corner;
    for (size_t i = 0; i < (figure->kind == THING_PARTICLE ? 1U : 3U); i++) {
        if (!lens_project(lens, figure->corners[i], &corner)) {
            return INFINITY;
        }
        least = (ScreenPoint){MIN(least.x, corner.x), MIN(least.y, corner.y)};
        most = (ScreenPoint){MAX(most.x, corner.x), MAX(most.y, corner.y)};
    }
    return hypot(MAX(0, MAX(least.x - at.x, at.x - most.x)),
                 MAX(0, MAX(least.y - at.y, at.y - most.y)));
}

const Figure *world_view_pick(const WorldView *view, ScreenPoint at, double radius)
{
    const Figure *particle = NULL, *object = NULL;
    double nearest = radius, shallowest = INFINITY;
    for (size_t i = 0; i < view->work.pose.figures.count; i++) {
        const Figure *figure = &view->work.pose.figures.items[i];
        if (figure->is_shadow || figure->is_unlit || figure->kind == THING_SHIP) {
            continue;
        }
        double distance = distance_to(&view->lens, figure, at);
        double depth = lens_see(&view->lens, figure->place).z;
        if (figure->kind != THING_OBJECT && distance <= nearest) {
            particle = figure;
            nearest = distance;
        } else if (figure->kind == THING_OBJECT && distance <= radius / 2 && depth < shallowest) {
            object = figure;
            shallowest = depth;
        }
    }
    return particle ? particle : object;
}

void world_view_free(WorldView *view)
{
    surface_free(&view->surface);
    array_free(&view->labels);
    survey_destroy(view->survey);
    vista_work_free(&view->work);
    buffer_free(&view->text);
}
