#include "lander/pilot/demo_pilot.h"

#include <stdlib.h>

#include "base/bits.h"
#include "lander/pilot/flat.h"

/* Lengths are in the demo's pixels, and y grows downwards. */
#define PIXEL 0x1p20
#define UNITS_PER_RADIAN (1024 / PI)
#define MUZZLE_SPEED 8.0
#define DEMO_GUN_RANGE 130.0

enum { TILE = 16, WORLD = MAP_WIDTH * TILE, ROWS = 14, LOWEST_SHIP = 218 };
enum { CENTRE = 512, FASTEST_POINTER = 48, FACING_TILT = 28, LOW_FUEL = 500, ENOUGH_FUEL = 3100 };
enum { TOP_SPEED = 3, LEAST_CLEARANCE = 30, MOST_EXTRA_HEIGHT = 120, FRAMES_BEFORE_LANDING = 75 };

typedef struct {
    const ProgramInfo *info;
    const ArcMachine *machine;
    double x, y, vx, vy;
} Scene;

bool demo_pilot_knows(const ProgramInfo *info)
{
    return info->game == &demo_game && info_value(info, "shipX") &&
           info_value(info, "groundHeights") && info_value(info, "fuel");
}

static int32_t word_at(const Scene *scene, const char *name, unsigned index)
{
    uint32_t word = 0;
    arc_machine_peek_word(scene->machine, info_value(scene->info, name) + 4 * index, &word);
    return (int32_t)word;
}

/* The ship's y if it stood on the highest ground from here to so far ahead. */
static double highest_ground(const Scene *scene, int ahead)
{
    uint32_t heights = info_value(scene->info, "groundHeights");
    uint8_t highest = 0;
    for (int step = 0; step <= abs(ahead); step += TILE / 2) {
        uint8_t height = 0;
        uint32_t column = (uint32_t)((int)floor(scene->x) + (ahead < 0 ? -step : step)) % WORLD;
        arc_machine_peek(scene->machine, heights + column, &height, 1);
        highest = MAX(highest, height);
    }
    return LOWEST_SHIP - highest;
}

/* The way to the next target, going round the world in one direction. */
static bool next_target(const Scene *scene, int direction, double *dx, double *dy)
{
    uint8_t map[ROWS][MAP_WIDTH];
    if (!arc_machine_peek(scene->machine, info_value(scene->info, "targetMap"), map, sizeof map)) {
        return false;
    }
    for (int step = 1; step <= MAP_WIDTH; step++) {
        int column = (int)floor(scene->x / TILE) + direction * step;
        for (int row = 0; row < ROWS; row++) {
            if (map[row][(uint8_t)column] < MAP_FIRST_RUIN) {
                *dx = (column + 0.5) * TILE - scene->x;
                *dy = (row + 0.5) * TILE - scene->y;
                return true;
            }
        }
    }
    return false;
}

static int32_t ease(int32_t from, double offset)
{
    double step = clamp(CENTRE + offset - from, -FASTEST_POINTER, FASTEST_POINTER);
    return from + (int32_t)lround(step);
}

/* Hover holds the height, so it is the usual state. */
static uint8_t engine(const Scene *scene, double wanted_vy)
{
    return scene->vy > wanted_vy + 0.5   ? BUTTON_THRUST
           : scene->vy > wanted_vy - 0.4 ? BUTTON_HOVER
                                         : 0;
}

static Hands land(DemoPilot *pilot, const Scene *scene, Hands last)
{
    double height = highest_ground(scene, 0) - scene->y;
    pilot->has_landed = height < 1 && fabs(scene->vy) < 0.5;
    return (Hands){ease(last.x, clamp(-80 * scene->vx, -200, 200)), ease(last.y, 0),
                   height > 8 ? engine(scene, 1.2) : 0};
}

/* The pointer's offset that sends a bullet to something so far away. */
static double aim_at(const Scene *scene, double dx, double dy)
{
    double frames = hypot(dx, dy) / (MUZZLE_SPEED + fabs(scene->vx));
    return UNITS_PER_RADIAN * atan2(scene->vy * frames - dy, fabs(dx - scene->vx * frames));
}

static Hands hunt(const DemoPilot *pilot, const Scene *scene, Hands last)
{
    int direction = seeded_fraction(pilot->seed, 0) < 0.75 ? 1 : -1;
    double dx = 0, dy = 0;
    bool is_in_range = next_target(scene, direction, &dx, &dy) && fabs(dx) < DEMO_GUN_RANGE;
    double speed = is_in_range ? 1.2 : 2.2 + seeded_fraction(pilot->seed, 1);
    double tilt = clamp(60 * speed + 90 * (speed - direction * scene->vx), FACING_TILT, 250);
    double wanted_y =
        highest_ground(scene, direction * 5 * TILE) - 36 - 20 * seeded_fraction(pilot->seed, 2);
    double aim = is_in_range ? aim_at(scene, dx, dy) : 0;
    Hands hands = {ease(last.x, direction * tilt), ease(last.y, aim),
                   engine(scene, clamp((wanted_y - scene->y) / 16, -2, 1.5))};
    if (is_in_range && fabs(hands.y - CENTRE - aim) < 2 && direction * (hands.x - CENTRE) > 0) {
        hands.buttons |= BUTTON_FIRE;
    }
    return hands;
}

static Scene look(DemoPilot *pilot, const ProgramInfo *info, const ArcMachine *machine)
{
    Scene scene = {info, .machine = machine};
    scene.x = word_at(&scene, "shipX", 0) / PIXEL;
    scene.y = word_at(&scene, "shipX", 1) / PIXEL;
    scene.vx = word_at(&scene, "shipX", SHIP_VELOCITY) / PIXEL;
    scene.vy = word_at(&scene, "shipX", SHIP_VELOCITY + 1) / PIXEL;
    pilot->is_refuelling =
        word_at(&scene, "fuel", 0) < (pilot->is_refuelling ? ENOUGH_FUEL : LOW_FUEL);
    pilot->has_landed = false;
    return scene;
}

Hands demo_pilot_fly(DemoPilot *pilot, const ProgramInfo *info, const ArcMachine *machine,
                     Hands last, bool must_land)
{
    Scene scene = look(pilot, info, machine);
    return must_land || pilot->is_refuelling ? land(pilot, &scene, last)
                                             : hunt(pilot, &scene, last);
}

/* ---- With a player ---- */

/* Returns the speed across that the player wants. */
static double follow_player(DemoPilot *pilot, const Scene *scene, const Assistant *asked,
                            uint8_t buttons)
{
    double across = asked->stick.x + asked->dragged.x;
    double up = 2 * asked->stick.z + TILE * asked->dragged.z + (buttons & BUTTON_THRUST ? 2 : 0);
    double way = pilot->way_to_go + 2 * TILE * asked->dragged.x - scene->vx;
    bool is_active = across != 0 || up != 0 || (buttons & BUTTONS_OF_ENGINE);
    pilot->way_to_go = asked->stick.x != 0 || (pilot->way_to_go == 0 && across == 0)
                           ? 0
                           : clamp(way, -DEMO_GUN_RANGE, DEMO_GUN_RANGE);
    pilot->extra_height = clamp(pilot->extra_height + up, 0, MOST_EXTRA_HEIGHT);
    pilot->faces_left = fabs(across) > 0.1 ? across < 0 : pilot->faces_left;
    pilot->idle_frames = is_active || buttons ? 0 : pilot->idle_frames + 1;
    pilot->is_airborne = (pilot->is_airborne || is_active) && !pilot->is_refuelling &&
                         pilot->idle_frames < FRAMES_BEFORE_LANDING;
    return clamp(TOP_SPEED * asked->stick.x + pilot->way_to_go / 24, -TOP_SPEED, TOP_SPEED);
}

Hands demo_pilot_assist(DemoPilot *pilot, const ProgramInfo *info, const ArcMachine *machine,
                        Hands last, const Assistant *asked)
{
    Scene scene = look(pilot, info, machine);
    uint8_t buttons = asked->buttons | asked->clicks;
    double speed = follow_player(pilot, &scene, asked, buttons), dx = 0, dy = 0;
    int direction = pilot->faces_left ? -1 : 1;
    Hands hands = land(pilot, &scene, last);
    if (pilot->is_airborne) {
        int ahead = (int)(scene.vx * 2 * TILE);
        double ground =
            fmin(highest_ground(&scene, ahead), highest_ground(&scene, direction * 2 * TILE));
        double rise = scene.y - (ground - LEAST_CLEARANCE - pilot->extra_height);
        hands.x = ease(last.x, clamp(60 * speed + 90 * (speed - scene.vx), -250, 250));
        hands.buttons = engine(&scene, clamp(-rise / 16, -2, 1.5));
    } else {
        pilot->way_to_go = pilot->extra_height = 0;
    }
    if (buttons & BUTTON_FIRE) {
        /* The gun points the way that the ship tilts, so it cannot brake and fire at once. */
        bool is_in_range = next_target(&scene, direction, &dx, &dy) && fabs(dx) < DEMO_GUN_RANGE;
        hands.x = CENTRE + direction * MAX(direction * (hands.x - CENTRE), FACING_TILT);
        hands.y = CENTRE + (is_in_range ? (int32_t)lround(aim_at(&scene, dx, dy)) : 0);
        hands.buttons |= BUTTON_FIRE;
    }
    return hands;
}
