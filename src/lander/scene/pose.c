#include "lander/scene/pose.h"

#include <math.h>

#include "base/bits.h"

/* The ship manages four tiles in a frame. A camera that goes further than this was put there. */
#define LONGEST_STEP (8 * TILE)

#define MATRIX_ONE 2147483648.0
#define NONE UINT32_MAX

enum { EARLIER, LATER, ENDS };

/* What a thing is known by, from one frame to the next: its slot, or one of these. */
enum { KEY_SHIP = SCENE_SLOTS, KEY_NOTHING, KEYS };

typedef struct {
    Pose *pose;
    const Scene *scenes[ENDS];
    uint32_t *twins[ENDS]; /* for each thing, the same thing in the other scene, or NONE */
    Vector camera_step;
} Move;

/* One thing, at each end of the move. If it is in one scene alone, it stands for itself at both. */
typedef struct {
    const Thing *things[ENDS];
    const ScenePoint *points[ENDS];
    bool is_alone;
    Vector shifts[ENDS]; /* from there to where it would be at its missing end */
    double ground_shift; /* how far the ground has gone down the picture since its own end */
    Vector place;
    double size;
    Vector axis;
    double angle;
} Path;

/* ---- Who is who ---- */

static uint32_t key_of(const Thing *thing, unsigned end)
{
    uint32_t slot = end == EARLIER ? thing->slot : thing->earlier_slot;
    return thing->kind == THING_SHIP ? KEY_SHIP : slot < SCENE_SLOTS ? slot : KEY_NOTHING;
}

static void pair_things(const Move *move)
{
    const Scene *earlier = move->scenes[EARLIER], *later = move->scenes[LATER];
    uint32_t keys[KEYS] = {0}; /* one more than an index */
    for (uint32_t i = 0; i < scene_thing_count(earlier); i++) {
        move->twins[EARLIER][i] = NONE;
        keys[key_of(scene_thing(earlier, i), EARLIER)] = i + 1;
    }
    keys[KEY_NOTHING] = 0;
    for (uint32_t i = 0; i < scene_thing_count(later); i++) {
        const Thing *thing = scene_thing(later, i);
        uint32_t twin = keys[key_of(thing, LATER)] - 1;
        const Thing *other = twin == NONE ? NULL : scene_thing(earlier, twin);
        move->twins[LATER][i] = NONE;
        if (other && other->kind == thing->kind && other->point_count == thing->point_count) {
            move->twins[LATER][i] = twin;
            move->twins[EARLIER][twin] = i;
        }
    }
}

/* The same face or shadow in the other scene, or NULL. */
static const SceneShape *twin_shape(const Move *move, unsigned end, const SceneShape *shape)
{
    uint32_t twin = move->twins[end][shape->thing];
    const Scene *scene = move->scenes[!end];
    const Thing *thing = twin == NONE ? NULL : scene_thing(scene, twin);
    for (uint32_t i = 0; thing && i < thing->shape_count; i++) {
        const SceneShape *other = scene_shape(scene, thing->first_shape + i);
        if (other->is_shadow == shape->is_shadow && other->part == shape->part) {
            return other;
        }
    }
    return NULL;
}

/* ---- Where a thing has got to ---- */

/* The one turn that takes the first matrix to the second. */
static void find_turn(Path *path)
{
    double turn[3][3] = {{0}};
    for (int row = 0; row < 3; row++) {
        for (int column = 0; column < 3; column++) {
            const int32_t *to = path->things[LATER]->matrix[row];
            const int32_t *from = path->things[EARLIER]->matrix[column];
            for (int i = 0; i < 3; i++) {
                turn[row][column] += to[i] / MATRIX_ONE * (from[i] / MATRIX_ONE);
            }
        }
    }
    Vector axis = {turn[2][1] - turn[1][2], turn[0][2] - turn[2][0], turn[1][0] - turn[0][1]};
    double length = sqrt(vector_dot(axis, axis));
    if (length > 0) {
        path->axis = vector_times(axis, 1 / length);
        path->angle = atan2(length, turn[0][0] + turn[1][1] + turn[2][2] - 1);
    }
}

static Vector turned(Vector point, Vector axis, double angle)
{
    Vector along = vector_times(axis, vector_dot(axis, point));
    return vector_add(along, vector_add(vector_times(vector_less(point, along), cos(angle)),
                                        vector_times(vector_cross(axis, point), sin(angle))));
}

static Vector travelled(const Path *path, ScenePoint from, ScenePoint to, double part)
{
    return vector_between(vector_add(vector_of(from), path->shifts[EARLIER]),
                          vector_add(vector_of(to), path->shifts[LATER]), part);
}

/* Of a thing that is in one scene alone, when `share` of the move is that scene's. */
static double size_when_alone(const Thing *thing, unsigned end, double share)
{
    if (thing->kind == THING_PARTICLE) {
        return sqrt(share); /* so that a plume is as bright between frames as at them */
    }
    return share > 0.5 || (share == 0.5 && end == LATER);
}

static Path path_of(const Move *move, unsigned end, uint32_t index)
{
    uint32_t twin = move->twins[end][index];
    const Thing *thing = scene_thing(move->scenes[end], index);
    double part = move->pose->part;
    const ScenePoint *points = scene_points(move->scenes[end], thing);
    Path path = {{thing, thing}, {points, points}, .is_alone = twin == NONE, .size = 1};
    if (path.is_alone) {
        path.size = size_when_alone(thing, end, end == LATER ? part : 1 - part);
        if (thing->kind != THING_SHIP) { /* which the camera follows */
            Vector step = vector_less(vector_of(thing->velocity), move->camera_step);
            path.shifts[!end] = vector_times(step, end == EARLIER ? 1 : -1);
        }
        path.ground_shift = move->camera_step.y * (end - part);
    } else {
        path.things[!end] = scene_thing(move->scenes[!end], twin);
        path.points[!end] = scene_points(move->scenes[!end], path.things[!end]);
        if (thing->turns) {
            find_turn(&path);
        }
    }
    path.place = travelled(&path, path.things[EARLIER]->place, path.things[LATER]->place, part);
    return path;
}

/* The game's matrices are rough, so each end's own vertex has its share, and both are met. */
static Vector turned_vertex(const Path *path, unsigned index, double part)
{
    Vector arms[ENDS];
    for (unsigned end = 0; end < ENDS; end++) {
        Vector arm =
            vector_less(vector_of(path->points[end][index]), vector_of(path->things[end]->place));
        arms[end] = turned(arm, path->axis, path->angle * (part - end));
    }
    return vector_add(path->place, vector_between(arms[EARLIER], arms[LATER], part));
}

static Vector point_on_path(const Move *move, const Path *path, const SceneShape *shape,
                            unsigned index)
{
    double part = move->pose->part;
    Vector point = travelled(path, path->points[EARLIER][index], path->points[LATER][index], part);
    if (path->angle != 0) {
        Vector vertex = turned_vertex(path, index & ~1U, part);
        point = (Vector){vertex.x, shape->is_shadow ? point.y : vertex.y, vertex.z};
    }
    if (path->is_alone) {
        /* The ground does not rise with what is over it, and nothing is sent on through it. */
        const ScenePoint *pair = path->points[LATER] + (index & ~1U);
        double ground =
            MAX(pair[1].y, shape->is_shadow ? INT32_MIN : pair[0].y) + path->ground_shift;
        point.y = shape->is_shadow ? ground : MIN(point.y, ground);
    }
    return point;
}

/* ---- Figures ---- */

static void size_dot(Figure *figure, DotSize earlier, DotSize later, double part, double size)
{
    Vector ends[ENDS];
    for (unsigned end = 0; end < ENDS; end++) {
        DotSize dot = end == EARLIER ? earlier : later;
        ends[end] = (Vector){dot.width, dot.height, dot.width == 2 ? 0.5 : 0};
    }
    Vector dot = vector_between(ends[EARLIER], ends[LATER], part);
    ScreenPoint middle = {dot.z, (dot.y - 1) / 2}, half = {dot.x * size / 2, dot.y * size / 2};
    figure->from = (ScreenPoint){middle.x - half.x, middle.y - half.y};
    figure->to = (ScreenPoint){middle.x + half.x, middle.y + half.y};
}

/* Whether the eye and the middle of a solid are on opposite sides of one of its faces. */
static bool is_at_front(const Vector corners[3], Vector middle)
{
    Vector normal =
        vector_cross(vector_less(corners[1], corners[0]), vector_less(corners[2], corners[0]));
    return (vector_dot(normal, corners[0]) > 0) !=
           (vector_dot(normal, vector_less(corners[0], middle)) > 0);
}

/* A dot has one corner, a face three, and a tile four. */
static Figure figure_of(const Thing *thing, const SceneShape *shape, unsigned *corners)
{
    *corners = thing->kind == THING_PARTICLE ? 1 : thing->kind == THING_TILE ? 4 : 3;
    Figure figure = {.kind = thing->kind,
                     .slot = thing->slot,
                     .is_shadow = shape->is_shadow,
                     .colours = {shape->colour, shape->colour}};
    return figure;
}

static void add_moving_figure(const Move *move, unsigned end, const SceneShape *shape)
{
    const Thing *thing = scene_thing(move->scenes[end], shape->thing);
    const SceneShape *twin = twin_shape(move, end, shape), *earlier = twin ? twin : shape;
    if (twin && end == EARLIER) {
        return;
    }
    Path path = path_of(move, end, shape->thing);
    unsigned count = 0;
    Figure figure = figure_of(thing, shape, &count);
    figure.colours[EARLIER] = earlier->colour;
    figure.place = path.place;
    for (unsigned i = 0; i < count; i++) {
        figure.corners[i] = point_on_path(move, &path, shape, shape->corners[i]);
    }
    size_dot(&figure, earlier->size, shape->size, move->pose->part, path.size);
    /* The game leaves out the back of what turns. A face that only one scene has is coming round,
     * or going. */
    bool may_be_hidden = thing->turns && !path.is_alone && !twin && !shape->is_shadow;
    if (path.size > 0 && (!may_be_hidden || is_at_front(figure.corners, path.place))) {
        array_push(&move->pose->figures, figure);
    }
}

Figure pose_figure(const Scene *scene, const SceneShape *shape, Vector shift)
{
    const Thing *thing = scene_thing(scene, shape->thing);
    unsigned count = 0;
    Figure figure = figure_of(thing, shape, &count);
    figure.place = vector_add(vector_of(thing->place), shift);
    for (unsigned i = 0; i < count; i++) {
        ScenePoint point = scene_points(scene, thing)[count == 4 ? i : shape->corners[i]];
        figure.corners[i] = vector_add(vector_of(point), shift);
    }
    size_dot(&figure, shape->size, shape->size, 1, 1);
    return figure;
}

bool pose_still(Pose *pose, const Scene *scene)
{
    pose->part = 1;
    pose->figures.count = 0;
    for (size_t place = 0; place < scene_order_count(scene); place++) {
        const SceneShape *shape = scene_shape(scene, scene_in_order(scene, place));
        /* A tile's second half goes with its first. */
        if (shape->part == 0 || scene_thing(scene, shape->thing)->kind != THING_TILE) {
            array_push(&pose->figures, pose_figure(scene, shape, (Vector){0}));
        }
    }
    return !pose->figures.failed;
}

bool pose_is_step(ScenePoint from, ScenePoint to)
{
    return vector_length(vector_of(point_less(to, from))) <= LONGEST_STEP;
}

bool pose_follows(const Scene *from, const Scene *to)
{
    return to && !to->is_cut && to->frame == from->frame + 1 &&
           pose_is_step(from->camera, to->camera);
}

bool pose_between(Pose *pose, const Scene *from, const Scene *to, double part)
{
    if (!pose_follows(from, to)) {
        return pose_still(pose, from);
    }
    pose->part = MAX(0, MIN(part, 1));
    pose->figures.count = pose->twins.count = 0;
    uint32_t *twins =
        array_extend(&pose->twins, scene_thing_count(from) + scene_thing_count(to) + 1);
    if (!twins) {
        return false;
    }
    Move move = {pose,
                 {from, to},
                 {twins, twins + scene_thing_count(from)},
                 vector_of(point_less(to->camera, from->camera))};
    pair_things(&move);
    for (unsigned end = 0; end < ENDS; end++) {
        for (size_t i = 0; i < scene_shape_count(move.scenes[end]); i++) {
            add_moving_figure(&move, end, scene_shape(move.scenes[end], i));
        }
    }
    return !pose->figures.failed;
}

void pose_free(Pose *pose)
{
    array_free(&pose->figures);
    array_free(&pose->twins);
}
