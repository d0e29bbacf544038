#include "lander/scene/pose.h"

#include <math.h>
#include <stdlib.h>

#include "base/bits.h"

/* The ship manages four tiles in a frame. A camera that goes further than this was put there. */
#define LONGEST_STEP (8.0 * (double)SCENE_TILE)

/* An object shrinks to nothing as it goes this far beyond the edge of the ground. */
#define OVERHANG (0.375 * (double)SCENE_TILE)

#define MATRIX_ONE 2147483648.0
#define NONE UINT32_MAX

enum { EARLIER, LATER, ENDS };
enum { WORK_PLAYERS, WORK_RANKS, WORK_LEAVERS, WORK_KEYS };

/* What a thing is known by, from one frame to the next. */
enum {
    MAP_TILES = 256 * 256,
    KEY_TILES = 0,
    KEY_OBJECTS = KEY_TILES + MAP_TILES,
    KEY_SLOTS = KEY_OBJECTS + MAP_TILES,
    KEY_SHIP = KEY_SLOTS + SCENE_SLOTS,
    KEY_NOTHING,
};

/* A thing's part in the move. */
typedef struct {
    uint32_t twin;    /* the same thing in the other scene, or NONE */
    bool is_replaced; /* the other scene has its ruin, or what it is the ruin of */
} Player;

/* A shape that only the earlier scene has, and where it goes among those of the later. */
typedef struct {
    uint32_t before, place;
} Leaver;

typedef struct {
    Pose *pose;
    const Scene *scenes[ENDS];
    Player *players[ENDS];
    uint32_t *ranks; /* each of the later scene's shapes' place in its order, or NONE */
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

static void *fresh_work(Pose *pose, unsigned which, size_t size)
{
    buffer_truncate(&pose->work[which], 0);
    return buffer_extend(&pose->work[which], size + 1);
}

/* ---- Who is who ---- */

static uint32_t key_of(const Thing *thing, unsigned end)
{
    uint32_t tile = thing->tile_z * 256U + thing->tile_x;
    uint32_t slot = end == EARLIER ? thing->slot : thing->earlier_slot;
    switch (thing->kind) {
    case THING_TILE: return KEY_TILES + tile;
    case THING_OBJECT: return KEY_OBJECTS + tile;
    case THING_SHIP: return KEY_SHIP;
    default: return slot < SCENE_SLOTS ? KEY_SLOTS + slot : KEY_NOTHING;
    }
}

/* `keys` holds one more than an index, and is left all zero. */
static void pair_things(const Move *move, uint32_t *keys)
{
    const Scene *earlier = move->scenes[EARLIER], *later = move->scenes[LATER];
    for (uint32_t i = 0; i < scene_thing_count(earlier); i++) {
        move->players[EARLIER][i].twin = NONE;
        keys[key_of(scene_thing(earlier, i), EARLIER)] = i + 1;
    }
    keys[KEY_NOTHING] = 0;
    for (uint32_t i = 0; i < scene_thing_count(later); i++) {
        const Thing *thing = scene_thing(later, i);
        uint32_t twin = keys[key_of(thing, LATER)] - 1;
        const Thing *other = twin == NONE ? NULL : scene_thing(earlier, twin);
        move->players[LATER][i].twin = NONE;
        if (other && other->kind == thing->kind && other->blueprint == thing->blueprint &&
            other->point_count == thing->point_count) {
            move->players[LATER][i].twin = twin;
            move->players[EARLIER][twin].twin = i;
        } else if (other) {
            move->players[LATER][i].is_replaced = move->players[EARLIER][twin].is_replaced = true;
        }
    }
    for (uint32_t i = 0; i < scene_thing_count(earlier); i++) {
        keys[key_of(scene_thing(earlier, i), EARLIER)] = 0;
    }
}

/* The twin's shape for the same face; or else, for the nearest face before it, or failing that
 * after it. Shadows and faces are kept apart. */
static const SceneShape *kindred_shape(const Move *move, unsigned end, const SceneShape *shape)
{
    uint32_t twin = move->players[end][shape->thing].twin;
    if (twin == NONE) {
        return NULL;
    }
    const Scene *scene = move->scenes[!end];
    const Thing *thing = scene_thing(scene, twin);
    const SceneShape *found = NULL;
    for (uint32_t i = 0; i < thing->shape_count; i++) {
        const SceneShape *other = scene_shape(scene, thing->first_shape + i);
        if (other->is_shadow == shape->is_shadow && (!found || other->part <= shape->part)) {
            found = other;
        }
    }
    return found;
}

/* ---- The landscape's edge ---- */

static Bounds bounds_of(const Scene *scene)
{
    Bounds bounds = {false, INFINITY, -INFINITY, INFINITY, -INFINITY};
    double x = scene->camera.x & (SCENE_TILE - 1), z = scene->camera.z & (SCENE_TILE - 1);
    for (size_t i = 0; i < scene_thing_count(scene); i++) {
        const Thing *thing = scene_thing(scene, i);
        if (thing->kind == THING_TILE) {
            bounds = (Bounds){
                true, MIN(bounds.left, thing->place.x + x), MAX(bounds.right, thing->place.x + x),
                MIN(bounds.front, thing->place.z + z), MAX(bounds.back, thing->place.z + z)};
        }
    }
    return bounds;
}

static double size_at_edge(const Bounds *bounds, Vector place)
{
    double beyond = MAX(MAX(bounds->left - place.x, place.x - bounds->right),
                        MAX(bounds->front - place.z, place.z - bounds->back));
    return bounds->are_in_force ? MAX(0, MIN(1, 1 - beyond / OVERHANG)) : 1;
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

/* The missing end is worked out exactly, so that a tile in one scene meets a tile in both. */
static Vector travelled(const Path *path, ScenePoint from, ScenePoint to, double part)
{
    return vector_between(vector_add(vector_of(from), path->shifts[EARLIER]),
                          vector_add(vector_of(to), path->shifts[LATER]), part);
}

/* Of a thing that is in one scene alone, when `share` of the move is that scene's. */
static double size_when_alone(const Thing *thing, const Player *player, unsigned end, double share)
{
    if (thing->kind == THING_PARTICLE) {
        return sqrt(share); /* so that a plume is as bright between frames as at them */
    }
    bool is_scenery = thing->kind == THING_TILE || thing->kind == THING_OBJECT;
    return (is_scenery && !player->is_replaced) || share > 0.5 || (share == 0.5 && end == LATER);
}

static Path path_of(const Move *move, unsigned end, uint32_t index)
{
    const Player *player = &move->players[end][index];
    const Thing *thing = scene_thing(move->scenes[end], index);
    double part = move->pose->part;
    const ScenePoint *points = scene_points(move->scenes[end], thing);
    Path path = {{thing, thing}, {points, points}, .is_alone = player->twin == NONE, .size = 1};
    if (path.is_alone) {
        path.size = size_when_alone(thing, player, end, end == LATER ? part : 1 - part);
        if (thing->kind != THING_SHIP) { /* which the camera follows */
            Vector step = vector_less(vector_of(thing->velocity), move->camera_step);
            path.shifts[!end] = vector_times(step, end == EARLIER ? 1 : -1);
        }
        path.ground_shift = move->camera_step.y * (end - part);
    } else {
        path.things[!end] = scene_thing(move->scenes[!end], player->twin);
        path.points[!end] = scene_points(move->scenes[!end], path.things[!end]);
        if (thing->turns) {
            find_turn(&path);
        }
    }
    path.place = travelled(&path, path.things[EARLIER]->place, path.things[LATER]->place, part);
    if (thing->kind == THING_OBJECT) {
        path.size *= size_at_edge(&move->pose->bounds, path.place);
    }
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
    if (path->is_alone && path->things[LATER]->kind != THING_TILE) {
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

static void add_figure(const Move *move, unsigned end, const SceneShape *shape)
{
    const Thing *thing = scene_thing(move->scenes[end], shape->thing);
    if (thing->kind == THING_TILE && shape->part > 0) {
        return; /* it went with the first half */
    }
    Path path = path_of(move, end, shape->thing);
    const SceneShape *twin = end == LATER ? kindred_shape(move, end, shape) : NULL;
    const SceneShape *earlier = twin && twin->part == shape->part ? twin : shape;
    Figure figure = {.kind = thing->kind == THING_TILE       ? FIGURE_GROUND
                             : thing->kind == THING_PARTICLE ? FIGURE_DOT
                                                             : FIGURE_FACE,
                     .colours = {earlier->colour, shape->colour}};
    unsigned count = figure.kind == FIGURE_DOT ? 1 : figure.kind == FIGURE_FACE ? 3 : 4;
    for (unsigned i = 0; i < count; i++) {
        figure.corners[i] = point_on_path(move, &path, shape, count == 4 ? i : shape->corners[i]);
        if (figure.kind == FIGURE_FACE && path.size < 1) {
            figure.corners[i] = vector_between(path.place, figure.corners[i], path.size);
        }
    }
    if (figure.kind == FIGURE_DOT) {
        size_dot(&figure, earlier->size, shape->size, move->pose->part, path.size);
    }
    /* The game leaves out the back of what turns. A face that only one scene has is coming round,
     * or going. */
    bool may_be_hidden = thing->turns && !path.is_alone && twin != earlier && !shape->is_shadow;
    if (path.size > 0 && (!may_be_hidden || is_at_front(figure.corners, path.place))) {
        array_push(&move->pose->figures, figure);
    }
}

/* ---- The order ---- */

static int by_rank(const void *left, const void *right)
{
    const Leaver *a = left, *b = right;
    return a->before != b->before ? (a->before > b->before) - (a->before < b->before)
                                  : (a->place > b->place) - (a->place < b->place);
}

/* A leaver goes beside the rest of its thing, or else after the tile that it came after. */
static size_t find_leavers(const Move *move, Leaver *leavers)
{
    const Scene *earlier = move->scenes[EARLIER];
    size_t count = 0;
    uint32_t after_tile = 0;
    for (uint32_t place = 0; place < scene_order_count(earlier); place++) {
        const SceneShape *shape = scene_shape(earlier, scene_in_order(earlier, place));
        const SceneShape *kin = kindred_shape(move, EARLIER, shape);
        uint32_t rank = kin ? move->ranks[kin - scene_shape(move->scenes[LATER], 0)] : NONE;
        if (rank == NONE) {
            leavers[count++] = (Leaver){after_tile, place};
        } else if (kin->part != shape->part) {
            leavers[count++] = (Leaver){rank + (kin->part < shape->part), place};
        } else if (scene_thing(earlier, shape->thing)->kind == THING_TILE) {
            after_tile = rank + 1;
        }
    }
    qsort(leavers, count, sizeof *leavers, by_rank);
    return count;
}

static void add_figures(const Move *move, Leaver *leavers)
{
    const Scene *earlier = move->scenes[EARLIER], *later = move->scenes[LATER];
    for (size_t i = 0; i < scene_shape_count(later); i++) {
        move->ranks[i] = NONE;
    }
    for (uint32_t place = 0; place < scene_order_count(later); place++) {
        move->ranks[scene_in_order(later, place)] = place;
    }
    const Leaver *end = leavers + find_leavers(move, leavers);
    for (uint32_t place = 0; place <= scene_order_count(later); place++) {
        for (; leavers < end && leavers->before == place; leavers++) {
            add_figure(move, EARLIER,
                       scene_shape(earlier, scene_in_order(earlier, leavers->place)));
        }
        if (place < scene_order_count(later)) {
            add_figure(move, LATER, scene_shape(later, scene_in_order(later, place)));
        }
    }
}

static bool make_pose(Move *move)
{
    Pose *pose = move->pose;
    const Scene *earlier = move->scenes[EARLIER], *later = move->scenes[LATER];
    size_t things = scene_thing_count(earlier) + scene_thing_count(later);
    move->players[EARLIER] = fresh_work(pose, WORK_PLAYERS, things * sizeof(Player));
    move->ranks = fresh_work(pose, WORK_RANKS, scene_shape_count(later) * sizeof(uint32_t));
    Leaver *leavers = fresh_work(pose, WORK_LEAVERS, scene_order_count(earlier) * sizeof(Leaver));
    Buffer *keys = &pose->work[WORK_KEYS];
    if (!move->players[EARLIER] || !move->ranks || !leavers ||
        (!keys->size && !buffer_extend(keys, (KEY_NOTHING + 1) * sizeof(uint32_t)))) {
        return false;
    }
    move->players[LATER] = move->players[EARLIER] + scene_thing_count(earlier);
    pose->figures.count = 0;
    pair_things(move, (uint32_t *)keys->bytes);
    add_figures(move, leavers);
    return !pose->figures.failed;
}

/* A still is the end of a move from nothing. */
static bool make_still(Pose *pose, const Scene *scene, Bounds bounds)
{
    pose->part = 1;
    pose->bounds = bounds;
    return make_pose(&(Move){pose, .scenes = {&(Scene){0}, scene}});
}

bool pose_still(Pose *pose, const Scene *scene)
{
    return make_still(pose, scene, (Bounds){0});
}

/* The world wraps. */
static double step_between(int32_t from, int32_t to)
{
    return (int32_t)((uint32_t)to - (uint32_t)from);
}

bool pose_between(Pose *pose, const Scene *from, const Scene *to, double part)
{
    if (!to || to->is_cut || to->frame != from->frame + 1) {
        return make_still(pose, from, bounds_of(from));
    }
    Vector step = {step_between(from->camera.x, to->camera.x),
                   step_between(from->camera.y, to->camera.y),
                   step_between(from->camera.z, to->camera.z)};
    if (vector_dot(step, step) > LONGEST_STEP * LONGEST_STEP) {
        return make_still(pose, from, bounds_of(from));
    }
    pose->part = MAX(0, MIN(part, 1));
    pose->bounds = bounds_of(to);
    return make_pose(&(Move){pose, .scenes = {from, to}, .camera_step = step});
}

void pose_free(Pose *pose)
{
    array_free(&pose->figures);
    for (size_t i = 0; i < COUNT_OF(pose->work); i++) {
        buffer_free(&pose->work[i]);
    }
}
