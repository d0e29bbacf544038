#include "lander/world/flat.h"

#include "base/bits.h"
#include "lander/routines.h"
#include "lander/scene/reading.h"

enum { PIXEL = 1 << 20, ROWS = 224, COLUMNS = 4096, TILE_ROWS = ROWS * PIXEL / SCENE_TILE };

/* In tiles, to each side of the middle. */
enum { REACH = 100 };

/* Bytes of the screen. */
enum { SHIP_COLOUR = 0xFF, TARGET_COLOUR = 0x77, RUIN_COLOUR = 0x2D };
enum { GROUND = 0x2F5A34, SKY = 0x0C1226 };

void flat_read(WorldState *world, const ProgramInfo *info, const ArcMachine *machine)
{
    ScenePoint left = {.x = (int32_t)peek_word(machine, info_value(info, "cameraX"))};
    world->eye = point_add(
        left, (ScenePoint){SCREEN_WIDTH / 2 * PIXEL, ROWS / 2 * PIXEL, (int32_t)-FLAT_DEPTH});
    world->ship = peek_point(machine, info_value(info, "shipX"));
    world_read_particles(
        world, machine,
        &(SceneMap){.particles = info->particles.table, .particle_count = info->particles.count});
}

void flat_fit_screen(Easel *easel)
{
    easel->lens.focal = FLAT_DEPTH / PIXEL * easel->scale;
    easel->lens.centre = (ScreenPoint){easel->surface->width / 2.0, easel->surface->height / 2.0};
}

/* Its corners are in tiles from its place. */
static void add_triangle(Pose *pose, ThingKind kind, uint8_t colour, Vector place,
                         const ScreenPoint corners[3])
{
    Figure figure = {kind, .colours = {colour, colour}, .place = place};
    for (size_t i = 0; i < 3; i++) {
        figure.corners[i] =
            vector_add(place, (Vector){corners[i].x * TILE, corners[i].y * TILE, 0});
    }
    array_push(&pose->figures, figure);
}

static void add_targets(Pose *pose, const ProgramInfo *info, const ArcMachine *machine,
                        ScenePoint origin)
{
    uint8_t map[TILE_ROWS * MAP_WIDTH];
    if (!arc_machine_peek(machine, info_value(info, "targetMap"), map, sizeof map)) {
        return;
    }
    for (uint32_t i = 0; i < sizeof map; i++) {
        ScenePoint middle = {(int32_t)(i << TILE_SHIFT | SCENE_TILE / 2),
                             (int32_t)(i / MAP_WIDTH << TILE_SHIFT | SCENE_TILE / 2), 0};
        bool stands = map[i] < MAP_FIRST_RUIN;
        if (map[i] != MAP_EMPTY) {
            add_triangle(pose, THING_OBJECT, stands ? TARGET_COLOUR : RUIN_COLOUR,
                         vector_of(point_less(middle, origin)),
                         (ScreenPoint[]){{-0.45, 0.5}, {0.45, 0.5}, {0, stands ? -0.45 : 0.15}});
        }
    }
}

static void add_ship(Pose *pose, Vector place, ScenePoint nozzle)
{
    ScreenPoint down = {nozzle.x / TILE * 0.3, nozzle.y / TILE * 0.3};
    add_triangle(pose, THING_SHIP, SHIP_COLOUR, place,
                 (ScreenPoint[]){{-down.x, -down.y},
                                 {down.x - 2 * down.y, down.y + 2 * down.x},
                                 {down.x + 2 * down.y, down.y - 2 * down.x}});
}

static void paint_ground(const Easel *easel, uint32_t heights, const ArcMachine *machine,
                         ScenePoint origin)
{
    enum { HALF = REACH * (SCENE_TILE / PIXEL) };
    uint8_t height[COLUMNS] = {0};
    arc_machine_peek(machine, heights, height, sizeof height);
    int middle = (int)floor((origin.x + easel->lens.eye.x) / PIXEL);
    for (int x = middle - HALF, start = x; x < middle + HALF; x++) {
        uint8_t here = height[(unsigned)x % COLUMNS];
        if (x + 1 < middle + HALF && here == height[(unsigned)(x + 1) % COLUMNS]) {
            continue;
        }
        Vector from = {(double)start * PIXEL, (ROWS - here) * PIXEL, 0};
        Vector to = {(x + 1.0) * PIXEL, (ROWS + SCREEN_HEIGHT) * PIXEL, 0};
        ScreenPoint corners[2];
        if (lens_project(&easel->lens, vector_less(from, vector_of(origin)), &corners[0]) &&
            lens_project(&easel->lens, vector_less(to, vector_of(origin)), &corners[1])) {
            surface_fill_box(easel->surface, corners[0], corners[1], GROUND);
        }
        start = x + 1;
    }
}

void flat_paint(const WorldState *world, const ProgramInfo *info, const ArcMachine *machine,
                ScenePoint origin, const Easel *easel, Pose *pose)
{
    pose->figures.count = 0;
    add_targets(pose, info, machine, origin);
    add_ship(pose, vector_of(point_less(world->ship, origin)),
             peek_point(machine, info_value(info, "nozzleX")));
    for (size_t slot = 0; slot < world->particles.count; slot++) {
        const WorldParticle *particle = &world->particles.items[slot];
        Vector place = vector_of(point_less(particle->place, origin));
        double half = particle->flags & FLAG_ROCK ? 2 : 0.5;
        array_push(&pose->figures,
                   (Figure){THING_PARTICLE, .slot = (uint16_t)slot,
                            .colours = {[1] = (uint8_t)particle->flags}, .place = place,
                            .corners = {place}, .from = {-half, -half}, .to = {half, half}});
    }
    paint_pose(easel, pose);
    paint_ground(easel, info_value(info, "groundHeights"), machine, origin);
    surface_fill_box(easel->surface, (ScreenPoint){0, 0},
                     (ScreenPoint){easel->surface->width, easel->surface->height}, SKY);
}
