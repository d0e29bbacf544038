#include "lander/world/survey.h"

#include <math.h>
#include <stdlib.h>

#include "base/bits.h"
#include "lander/routines.h"
#include "lander/scene/reading.h"
#include "lander/world/probe.h"

/* A tile's colour is remembered for this many rows at a time. */
enum { KEPT_ROWS = 8 };

/* Hundreds of times what the routines take. */
enum { GROUND_CLOCKS = 20000, OBJECT_CLOCKS = 2000000 };

enum { MOST_POINTS = 1 << 21, MOST_POINTS_EACH = 1024, MOST_SHAPES_EACH = 1024 };

/* Before it queues a face, the game points this at it. */
enum { FACE_REGISTER = 9 };

typedef struct {
    int32_t altitude;
    uint32_t object; /* one more than its index; or 0 */
    bool has_altitude, has_object;
    uint8_t byte; /* of the map, for which the object was learnt */
    uint8_t rows[KEPT_ROWS], colours[KEPT_ROWS];
} Tile;

/* A smooth picture asks for the ground under the same particles several times running. */
enum { SOUNDING_BITS = 12 };

typedef struct {
    int32_t x, z, altitude;
    bool is_known;
} Sounding;

struct Survey {
    SceneMap map;
    Probe *probe;
    ArcCpu *cpu;
    Scene objects;
    Tile tiles[MAP_WIDTH * MAP_WIDTH];
    Sounding soundings[1 << SOUNDING_BITS];
};

Survey *survey_create(const SceneMap *map)
{
    Survey *survey = calloc(1, sizeof *survey);
    if (!survey || !(survey->probe = probe_create(map))) {
        free(survey);
        return NULL;
    }
    survey->map = *map;
    survey->cpu = probe_cpu(survey->probe);
    static const SceneSite stops[] = {SITE_OBJECT, SITE_VERTEX, SITE_FACE, SITE_FACE_SHADOW};
    for (size_t i = 0; i < COUNT_OF(stops); i++) {
        arc_cpu_set_breakpoint(survey->cpu, map->sites[stops[i]], true);
    }
    return survey;
}

void survey_destroy(Survey *survey)
{
    if (survey) {
        probe_destroy(survey->probe);
        scene_free(&survey->objects);
        free(survey);
    }
}

const SceneMap *survey_map(const Survey *survey)
{
    return &survey->map;
}

bool survey_is_sound(const Survey *survey)
{
    return !probe_has_failed(survey->probe) && scene_is_whole(&survey->objects);
}

static uint32_t reg(const Survey *survey, unsigned number)
{
    return arc_cpu_register(survey->cpu, number);
}

static void store_words(Survey *survey, uint32_t address, const int32_t *words, uint32_t count)
{
    for (uint32_t i = 0; i < count; i++) {
        probe_store(survey->probe, address + 4 * i, 4, (uint32_t)words[i]);
    }
}

/* ---- The ground ---- */

static uint32_t tile_number(int x, int z)
{
    return (uint32_t)(uint8_t)z * MAP_WIDTH + (uint8_t)x;
}

/* With an odd number of corners across, each lies half way along a tile of the game's map. */
static ScenePoint corner_below(const Survey *survey, int x, int z)
{
    uint32_t offset = -survey->map.landscape_x % SCENE_TILE;
    return (ScenePoint){.x = (int32_t)(((uint32_t)x << TILE_SHIFT) + offset),
                        .z = (int32_t)((uint32_t)z << TILE_SHIFT)};
}

static int32_t call_altitude(Survey *survey, ScenePoint point)
{
    probe_enter(survey->probe, survey->map.altitude_routine, GROUND_CLOCKS);
    arc_cpu_set_register(survey->cpu, 8, (uint32_t)point.x);
    arc_cpu_set_register(survey->cpu, 9, (uint32_t)point.z);
    probe_run(survey->probe);
    return (int32_t)reg(survey, 0);
}

int32_t survey_altitude(Survey *survey, ScenePoint point)
{
    uint32_t hash = ((uint32_t)point.x + 3 * (uint32_t)point.z) * 0x9E3779B1U;
    Sounding *known = &survey->soundings[hash >> (32 - SOUNDING_BITS)];
    if (!known->is_known || known->x != point.x || known->z != point.z) {
        *known = (Sounding){point.x, point.z, call_altitude(survey, point), true};
    }
    return known->altitude;
}

ScenePoint survey_corner(Survey *survey, int x, int z)
{
    Tile *tile = &survey->tiles[tile_number(x, z)];
    ScenePoint corner = corner_below(survey, x, z);
    if (!tile->has_altitude) {
        tile->altitude = call_altitude(survey, corner);
        tile->has_altitude = true;
    }
    corner.y = tile->altitude;
    return corner;
}

uint8_t survey_colour(Survey *survey, int x, int z, unsigned row)
{
    Tile *tile = &survey->tiles[tile_number(x, z)];
    unsigned kept = row % KEPT_ROWS;
    if (tile->rows[kept] != row) {
        /* The routine goes by the last two altitudes that were asked for. */
        call_altitude(survey, corner_below(survey, x, z));
        call_altitude(survey, corner_below(survey, x + 1, z));
        probe_store(survey->probe, survey->map.workspace + AT_ROW, 1, row);
        probe_enter(survey->probe, survey->map.colour_routine, GROUND_CLOCKS);
        probe_run(survey->probe);
        tile->colours[kept] = (uint8_t)reg(survey, 8);
        tile->rows[kept] = (uint8_t)row;
    }
    return tile->colours[kept];
}

/* ---- Shapes ---- */

static void place_eye(Survey *survey, ScenePoint eye)
{
    ScenePoint camera = point_add(eye, (ScenePoint){.z = (int32_t)survey->map.landscape_z});
    store_words(survey, survey->map.camera, (int32_t[]){camera.x, camera.y, camera.z}, 3);
}

/* In place of a pixel, the game is given the point's number, which it hands on with each face. */
static void note_vertex(Survey *survey, Scene *scene, Thing *thing, ScenePoint shift)
{
    int32_t words[3];
    for (uint32_t i = 0; i < 3; i++) {
        words[i] = (int32_t)probe_load(survey->probe, reg(survey, 0) + 4 * i);
    }
    arc_cpu_set_register(survey->cpu, 0, thing->point_count);
    if (thing->point_count < MOST_POINTS_EACH) {
        array_push(&scene->points, point_add((ScenePoint){words[0], words[1], words[2]}, shift));
        thing->point_count++;
    }
}

static void note_face(Survey *survey, Scene *scene, Thing *thing, bool is_shadow)
{
    SceneShape shape = {.thing = (uint32_t)scene_thing_count(scene),
                        .part = (uint16_t)(reg(survey, FACE_REGISTER) - thing->blueprint),
                        .is_shadow = is_shadow,
                        .colour = (uint8_t)reg(survey, 8)};
    for (unsigned i = 0; i < 3; i++) {
        if (reg(survey, 2 * i) >= thing->point_count / 2 * 2) {
            return;
        }
        shape.corners[i] = (uint16_t)reg(survey, 2 * i);
    }
    if (thing->shape_count < MOST_SHAPES_EACH) {
        array_push(&scene->order, (uint32_t)scene_shape_count(scene));
        array_push(&scene->shapes, shape);
        thing->shape_count++;
    }
}

/* The probe is at the start of DrawObject. What that calls to project and queue is not run. */
static void trace_object(Survey *survey, Scene *scene, Thing thing)
{
    const uint32_t *sites = survey->map.sites;
    ScenePoint drawn_at = point_in_registers(survey->cpu, 0);
    thing.blueprint = probe_load(survey->probe, survey->map.blueprint);
    thing.first_point = (uint32_t)scene->points.count;
    thing.first_shape = (uint32_t)scene_shape_count(scene);
    probe_end_after(survey->probe);
    arc_cpu_step(survey->cpu);
    for (uint32_t site = 0, calls = 0; calls < OBJECT_CLOCKS && (site = probe_run(survey->probe));
         calls++) {
        if (site == sites[SITE_VERTEX]) {
            note_vertex(survey, scene, &thing, point_less(thing.place, drawn_at));
        } else if (site != sites[SITE_OBJECT]) {
            note_face(survey, scene, &thing, site == sites[SITE_FACE_SHADOW]);
        }
        arc_cpu_set_register(survey->cpu, 15, reg(survey, 14) & ~ARC_PSR_C);
    }
    array_push(&scene->things, thing);
}

/* The probe's map has this object alone, in the first row of the game's view. */
static uint32_t learn_object(Survey *survey, int x, int z, uint8_t byte)
{
    const SceneMap *map = &survey->map;
    uint32_t address = map->object_map + tile_number(x, z);
    size_t before = scene_thing_count(&survey->objects);
    probe_store(survey->probe, address, 1, byte);
    place_eye(survey,
              point_less(corner_below(survey, x, z), (ScenePoint){.z = (int32_t)map->landscape_z}));
    probe_enter(survey->probe, map->objects_routine, OBJECT_CLOCKS);
    if (probe_run(survey->probe) == map->sites[SITE_OBJECT]) {
        ScenePoint corner = {0, survey_corner(survey, x, z).y, (int32_t)map->landscape_z};
        ScenePoint place = point_less(point_in_registers(survey->cpu, 0), corner);
        trace_object(survey, &survey->objects,
                     (Thing){THING_OBJECT, (uint8_t)x, (uint8_t)z, .place = place});
    }
    probe_store(survey->probe, address, 1, MAP_EMPTY);
    size_t after = scene_thing_count(&survey->objects);
    return after > before && survey_is_sound(survey) ? (uint32_t)after : 0;
}

const Thing *survey_object(Survey *survey, int x, int z, uint8_t byte)
{
    if (byte == MAP_EMPTY) {
        return NULL;
    }
    Tile *tile = &survey->tiles[tile_number(x, z)];
    if (!tile->has_object || tile->byte != byte) {
        survey_corner(survey, x, z);
        tile->object =
            survey->objects.points.count < MOST_POINTS ? learn_object(survey, x, z, byte) : 0;
        tile->has_object = true;
        tile->byte = byte;
    }
    return tile->object ? scene_thing(&survey->objects, tile->object - 1) : NULL;
}

const Scene *survey_objects(const Survey *survey)
{
    return &survey->objects;
}

void survey_ship_matrix(Survey *survey, const WorldState *world, int32_t matrix[3][3])
{
    probe_enter(survey->probe, survey->map.rotation_routine, OBJECT_CLOCKS);
    arc_cpu_set_register(survey->cpu, 0, world->pitch);
    arc_cpu_set_register(survey->cpu, 1, world->heading);
    probe_run(survey->probe);
    for (uint32_t i = 0; i < 9; i++) {
        matrix[i / 3][i % 3] =
            (int32_t)probe_load(survey->probe, survey->map.workspace + AT_MATRIX + 4 * i);
    }
}

/* The game takes an object's place for its line of sight. It needs that to fill a word, and can
 * make it do so only if it points away from the eye. */
static ScenePoint line_of_sight(Vector from_eye)
{
    enum { LENGTH_BITS = 29 };
    int bits = 0;
    frexp(MAX(fabs(from_eye.x), MAX(fabs(from_eye.y), fabs(from_eye.z))), &bits);
    Vector line = vector_times(from_eye, ldexp(1, LENGTH_BITS - bits));
    return (ScenePoint){(int32_t)line.x, (int32_t)line.y, (int32_t)line.z};
}

void survey_add_solid(Survey *survey, Scene *scene, Thing thing, ScenePoint origin, Vector eye)
{
    const SceneMap *map = &survey->map;
    ScenePoint line = line_of_sight(vector_less(vector_of(thing.place), eye));
    place_eye(survey, point_less(point_add(origin, thing.place), line));
    for (uint32_t row = 0; row < 3; row++) {
        store_words(survey, map->workspace + AT_MATRIX + 12 * row, thing.matrix[row], 3);
    }
    probe_store(survey->probe, map->blueprint, 4, thing.kind == THING_SHIP ? map->ship : map->rock);
    probe_enter(survey->probe, map->sites[SITE_OBJECT], OBJECT_CLOCKS);
    int32_t arguments[] = {line.x, line.y, line.z, (int32_t)(map->workspace + AT_MATRIX)};
    for (unsigned i = 0; i < COUNT_OF(arguments); i++) {
        arc_cpu_set_register(survey->cpu, i, (uint32_t)arguments[i]);
    }
    thing.turns = true;
    trace_object(survey, scene, thing);
}

/* ---- Keeping up with the machine ---- */

static bool agrees_with(const Survey *survey, const Scene *scene)
{
    for (size_t i = 0; scene && i < scene_thing_count(scene); i++) {
        const Thing *thing = scene_thing(scene, i);
        const Tile *tile = &survey->tiles[tile_number(thing->tile_x, thing->tile_z)];
        if (thing->kind == THING_TILE && tile->has_altitude &&
            tile->altitude != point_add(thing->place, scene->camera).y) {
            return false;
        }
    }
    return true;
}

void survey_refresh(Survey *survey, const ArcMachine *machine, const Scene *scene)
{
    if (probe_refresh(survey->probe, machine) || !agrees_with(survey, scene) ||
        survey->objects.points.count > MOST_POINTS / 2) {
        memset(survey->tiles, 0, sizeof survey->tiles);
        memset(survey->soundings, 0, sizeof survey->soundings);
        scene_empty(&survey->objects);
    }
}
