/* The ground is painted in rows, outwards from the eye, so that nothing is hidden by what comes
 * later. Figures are sorted in among the rows. */
#include "lander/world/vista.h"

#include <math.h>

#include "base/bits.h"
#include "lander/routines.h"
#include "lander/world/cast.h"

/* The share of the distance over which the world fades. */
#define FADING 0.5

/* In tiles. A figure is painted over the ground for so far in front of it, as the game does. */
#define BODY_LEAD 2.0
#define SHADOW_LEAD 1.0

/* In tiles, around a corner: all of its tile, and of any object on it. */
#define TILE_RADIUS 2.5
#define OBJECT_RADIUS 4.0

/* In tiles. Objects in the foreground fade over this, so as to hide nothing. */
#define FOREGROUND_FADING 2.0

/* For a camera other than the game's: the foreground's share of the way to the middle. */
#define FOREGROUND_SHARE 0.85

/* There the ground is dim, so that particles and marks stand out. */
#define PLAIN_DIMMING 0.45

/* The game's nearest row is almost white. The ground in front of that dims by this in each tile. */
#define FOREGROUND_DIMMING 0.08

typedef struct Waiting {
    double rank, depth;
    uint32_t figure;
} Waiting;

typedef struct {
    int first, last;
} Range;

typedef struct {
    const Vista *vista;
    const Easel *easel;
    Pose *pose;
    const SceneMap *map;
    double backs[2];          /* the last row of the game's view, in each of the two scenes */
    Vector corner;            /* of tile 0, 0 */
    Range across, along;      /* the tiles that may be lit: in x, and in z */
    double half, front, back; /* all that the game's view ever covers, in tiles from its eye */
    Vector sides[4];          /* of what the lens takes in, each facing inwards */
    bool has_rows_along_z;
} Painter;

unsigned vista_plain_row(const SceneMap *map)
{
    return MAX(map->rows, 7) - 6;
}

/* ---- What is seen ---- */

static double clamp(double share)
{
    return MAX(0, MIN(share, 1));
}

/* A tile is in the game's view only if its middle is half a tile inside the bounds. */
static double light_in_games_view(const Painter *painter, Vector place, double inset)
{
    double x = fabs(place.x) / TILE, z = place.z / TILE;
    double beyond = MAX(x - painter->half, MAX(painter->front - z, z - painter->back)) + inset;
    return painter->vista->is_games ? clamp(1 - beyond) : 0;
}

static double light_at(const Painter *painter, Vector place, double inset)
{
    const Vista *vista = painter->vista;
    double x = place.x - vista->middle.x, z = place.z - vista->middle.z;
    double left = vista->distance - sqrt(x * x + z * z) / TILE;
    double light = left > 0 ? clamp(left / (FADING * vista->distance)) : 0;
    return fmax(light * (2 - light), light_in_games_view(painter, place, inset));
}

/* In tiles: how far a place is in front of what is being looked at. */
static double foreground(const Painter *painter, Vector place)
{
    return MAX(0, painter->front - lens_see(&painter->easel->lens, place).z / TILE);
}

static bool is_in_sight(const Painter *painter, Vector place, double radius)
{
    Vector seen = lens_see(&painter->easel->lens, place);
    bool is_in = true;
    for (size_t i = 0; i < COUNT_OF(painter->sides); i++) {
        is_in &= vector_dot(seen, painter->sides[i]) > -radius * TILE;
    }
    return is_in;
}

static void find_sides(Painter *painter)
{
    const Lens *lens = &painter->easel->lens;
    const Surface *surface = painter->easel->surface;
    Vector sides[] = {{lens->focal, 0, lens->centre.x},
                      {-lens->focal, 0, surface->width - lens->centre.x},
                      {0, lens->focal, lens->centre.y},
                      {0, -lens->focal, surface->height - lens->centre.y}};
    for (size_t i = 0; i < COUNT_OF(sides); i++) {
        painter->sides[i] = vector_unit(sides[i]);
    }
}

static Range range_between(double from, double to, double corner)
{
    return (Range){(int)floor((from - corner) / TILE) - 1, (int)floor((to - corner) / TILE) + 1};
}

static void find_ranges(Painter *painter)
{
    const Vista *vista = painter->vista;
    Vector reach = {vista->distance * TILE, 0, vista->distance * TILE};
    Vector from = vector_less(vista->middle, reach), to = vector_add(vista->middle, reach);
    if (vista->is_games) {
        from = (Vector){MIN(from.x, -painter->half * TILE), 0, MIN(from.z, painter->front * TILE)};
        to = (Vector){MAX(to.x, painter->half * TILE), 0, MAX(to.z, painter->back * TILE)};
    }
    painter->across = range_between(from.x, to.x, painter->corner.x);
    painter->along = range_between(from.z, to.z, painter->corner.z);
}

static Vector corner_at(const Painter *painter, int x, int z)
{
    return vector_add(painter->corner,
                      (Vector){x * TILE, survey_corner(painter->vista->survey, x, z).y, z * TILE});
}

/* What has lit ground behind it must fade by letting that through, and not by going black. */
static uint32_t faded(const Painter *painter, uint32_t colour, double light, bool is_sheer)
{
    double opacity = is_sheer ? ceil(light * SURFACE_OPAQUE) : SURFACE_OPAQUE;
    painter->easel->surface->opacity = (unsigned)opacity;
    return colour_between(0, colour, light * SURFACE_OPAQUE / opacity);
}

/* ---- The ground ---- */

static uint32_t colour_of_tile(const Painter *painter, int x, int z)
{
    const Vista *vista = painter->vista;
    uint32_t colours[2];
    for (size_t end = 0; end < 2; end++) {
        double row = painter->backs[end] - z;
        unsigned shaded = vista->is_games ? (unsigned)MAX(1, MIN(row, painter->map->rows - 1))
                                          : vista_plain_row(painter->map);
        colours[end] = painter->easel->colours[survey_colour(vista->survey, x, z, shaded)];
    }
    return colour_between(colours[0], colours[1], painter->pose->part);
}

static bool is_seen_from_below(const Vector corners[4])
{
    Vector between = vector_cross(corners[1], corners[2]);
    return vector_dot(between, corners[0]) > 0 && vector_dot(between, corners[3]) < 0;
}

static void paint_ground(const Painter *painter, int x, int z)
{
    Vector middle = vector_add(painter->corner, (Vector){(x + 0.5) * TILE, 0, (z + 0.5) * TILE});
    double light = light_at(painter, middle, 0.5);
    if (light <= 0 || !is_in_sight(painter, corner_at(painter, x, z), TILE_RADIUS)) {
        return;
    }
    const Lens *lens = &painter->easel->lens;
    Vector corners[4];
    for (int i = 0; i < 4; i++) {
        corners[i] = lens_see(lens, corner_at(painter, x + (i < 2), z + i % 2));
    }
    /* The far side of a hill is hidden, unless the near side has faded away. */
    bool is_near = lens_see(lens, middle).z < lens_see(lens, painter->vista->middle).z;
    if (is_near || painter->vista->distance == 0 || !is_seen_from_below(corners)) {
        double dimming = painter->vista->is_games ? FOREGROUND_DIMMING * foreground(painter, middle)
                                                  : PLAIN_DIMMING;
        uint32_t colour = colour_between(colour_of_tile(painter, x, z), 0, clamp(dimming));
        paint_tile(painter->easel, corners, faded(painter, colour, light, is_near));
    }
}

static void paint_row(const Painter *painter, int row, int eye_column)
{
    bool is_turned = painter->has_rows_along_z;
    Range rows = is_turned ? painter->across : painter->along;
    Range columns = is_turned ? painter->along : painter->across;
    if (row < rows.first || row > rows.last) {
        return;
    }
    for (int i = MAX(eye_column, columns.first); i <= columns.last; i++) {
        paint_ground(painter, is_turned ? row : i, is_turned ? i : row);
    }
    for (int i = MIN(eye_column - 1, columns.last); i >= columns.first; i--) {
        paint_ground(painter, is_turned ? row : i, is_turned ? i : row);
    }
}

/* ---- Figures ---- */

static void add_object(const Painter *painter, int x, int z, uint8_t byte)
{
    Survey *survey = painter->vista->survey;
    Vector corner = corner_at(painter, x, z);
    const Thing *thing =
        light_at(painter, corner, 0) > 0 && is_in_sight(painter, corner, OBJECT_RADIUS)
            ? survey_object(survey, x, z, byte)
            : NULL;
    const Scene *objects = survey_objects(survey);
    for (uint32_t i = 0; thing && i < thing->shape_count; i++) {
        array_push(&painter->pose->figures,
                   pose_figure(objects, scene_shape(objects, thing->first_shape + i), corner));
    }
}

static void add_objects(const Painter *painter)
{
    for (int z = painter->along.first; z <= painter->along.last; z++) {
        const uint8_t *row =
            vista_world(painter->vista)->objects.items + (size_t)(uint8_t)z * MAP_WIDTH;
        for (int x = painter->across.first; x <= painter->across.last; x++) {
            if (row[(uint8_t)x] != MAP_EMPTY) {
                add_object(painter, x, z, row[(uint8_t)x]);
            }
        }
    }
}

static void paint_lit_figure(const Painter *painter, Figure *figure, double most_light)
{
    const Easel *easel = painter->easel;
    double light = fmin(most_light, light_at(painter, figure->place, 0));
    if (figure->kind == THING_OBJECT) {
        double fading = painter->vista->is_games ? FOREGROUND_FADING : FOREGROUND_FADING / 2;
        light = fmin(light, 1 - foreground(painter, figure->place) / fading);
    }
    figure->is_unlit = light <= 0;
    if (light > 0) {
        uint32_t colour = colour_between(easel->colours[figure->colours[0]],
                                         easel->colours[figure->colours[1]], painter->pose->part);
        paint_figure(easel, figure, faded(painter, colour, light, true));
    }
}

/* In tiles, across the rows. */
static double row_of(const Painter *painter, Vector place)
{
    Vector from_corner = vector_less(place, painter->corner);
    return (painter->has_rows_along_z ? from_corner.x : from_corner.z) / TILE;
}

static int by_nearness(const void *left, const void *right)
{
    const Waiting *a = left, *b = right;
    return a->rank != b->rank     ? (a->rank > b->rank) - (a->rank < b->rank)
           : a->depth != b->depth ? (a->depth > b->depth) - (a->depth < b->depth)
                                  : (a->figure < b->figure) - (a->figure > b->figure);
}

static void sort_figures(const Painter *painter, WaitingArray *work)
{
    const Lens *lens = &painter->easel->lens;
    work->count = 0;
    for (uint32_t i = 0; i < painter->pose->figures.count; i++) {
        const Figure *figure = &painter->pose->figures.items[i];
        double rows = fabs(row_of(painter, figure->place) - row_of(painter, lens->eye));
        Waiting waiting = {rows - (figure->is_shadow ? SHADOW_LEAD : BODY_LEAD), .figure = i};
        /* From above, the ship hides its own exhaust. */
        if (figure->kind == THING_SHIP && !figure->is_shadow) {
            waiting.rank -= BODY_LEAD * lens->forward.y;
        }
        /* An object's faces are listed in an order that suits the game's camera alone. */
        if (!painter->vista->is_games && figure->kind == THING_OBJECT) {
            for (size_t corner = 0; corner < 3; corner++) {
                waiting.depth += lens_see(lens, figure->corners[corner]).z;
            }
        }
        array_push(work, waiting);
    }
    array_sort(work, by_nearness);
}

/* The game never lets a hill near its eye hide the ship, so the ship shows through one. */
static void paint_ship_faintly(const Painter *painter, const WaitingArray *work)
{
    for (size_t i = 0; i < work->count; i++) {
        Figure *figure = &painter->pose->figures.items[work->items[i].figure];
        if (figure->kind == THING_SHIP && !figure->is_shadow) {
            paint_lit_figure(painter, figure, 0.5);
        }
    }
}

static void paint_rows(const Painter *painter, const WaitingArray *work)
{
    Vector eye = vector_times(vector_less(painter->easel->lens.eye, painter->corner), 1 / TILE);
    bool is_turned = painter->has_rows_along_z;
    Range rows = is_turned ? painter->across : painter->along;
    double eye_row = is_turned ? eye.x : eye.z;
    int column = (int)floor(is_turned ? eye.z : eye.x);
    /* The next row on each side of the eye. */
    int ahead = MAX((int)floor(eye_row), rows.first), behind = MIN(ahead - 1, rows.last);
    size_t painted = 0;
    for (bool has_rows = true; has_rows;) {
        double to_ahead = ahead <= rows.last ? ahead - eye_row : INFINITY;
        double to_behind = behind >= rows.first ? eye_row - behind - 1 : INFINITY;
        double nearest = MIN(to_ahead, to_behind);
        for (; painted < work->count && work->items[painted].rank < nearest + 0.5; painted++) {
            paint_lit_figure(painter, &painter->pose->figures.items[work->items[painted].figure],
                             1);
        }
        has_rows = nearest < INFINITY;
        paint_row(painter, to_ahead <= to_behind ? ahead++ : behind--, column);
    }
}

/* ---- From one scene to the next ---- */

static bool moves(const Vista *vista)
{
    return pose_follows(vista->scenes[0], vista->scenes[1]) &&
           pose_is_step(vista->origins[0], vista->origins[1]);
}

static Vector origin_step(const Vista *vista)
{
    return moves(vista) ? vector_of(point_less(vista->origins[1], vista->origins[0])) : (Vector){0};
}

Vector vista_origin(const Vista *vista)
{
    return vector_add(vector_of(vista->origins[0]),
                      vector_times(origin_step(vista), clamp(vista->part)));
}

const WorldState *vista_world(const Vista *vista)
{
    return &vista->scenes[moves(vista) && vista->part >= 0.5]->world;
}

static bool pose_cast(const Vista *vista, const Easel *easel, VistaWork *work)
{
    for (size_t end = 0; end < 1U + moves(vista); end++) {
        if (!cast_world(&work->casts[end], vista->survey, &vista->scenes[end]->world,
                        vista->origins[end], easel->lens.eye)) {
            return false;
        }
        work->casts[end].frame = end;
    }
    return pose_between(&work->pose, &work->casts[0], moves(vista) ? &work->casts[1] : NULL,
                        vista->part);
}

bool vista_paint(const Vista *vista, const Easel *easel, VistaWork *work)
{
    const SceneMap *map = survey_map(vista->survey);
    Vector first = {survey_corner(vista->survey, 0, 0).x, 0, 0};
    double back = map->landscape_z / TILE, eye = vista->origins[0].z / TILE;
    Painter painter = {vista,
                       easel,
                       &work->pose,
                       map,
                       {floor(eye + back), floor(eye + origin_step(vista).z / TILE + back)},
                       .corner = vector_less(first, vista_origin(vista)),
                       .half = map->landscape_x / TILE + 1,
                       .front =
                           vista->is_games
                               ? back - MIN(map->rows, UINT8_MAX)
                               : FOREGROUND_SHARE * lens_see(&easel->lens, vista->middle).z / TILE,
                       .back = back,
                       .has_rows_along_z = fabs(easel->lens.right.z) > fabs(easel->lens.right.x)};
    if (!pose_cast(vista, easel, work)) {
        return false;
    }
    find_sides(&painter);
    find_ranges(&painter);
    add_objects(&painter);
    sort_figures(&painter, &work->waiting);
    if (vista->is_games && vista->distance > 0) {
        paint_ship_faintly(&painter, &work->waiting);
    }
    paint_rows(&painter, &work->waiting);
    easel->surface->opacity = SURFACE_OPAQUE;
    return !work->pose.figures.failed && !work->waiting.failed && survey_is_sound(vista->survey);
}

void vista_work_free(VistaWork *work)
{
    scene_free(&work->casts[0]);
    scene_free(&work->casts[1]);
    pose_free(&work->pose);
    array_free(&work->waiting);
}
