/* The ship, the map of objects and the camera. */
#include <stdlib.h>

#include "lander/particles/model.h"

enum { SCREEN_WIDTH = 320, PANEL_ROWS = 16 };

static int32_t world_variable(const ProgramInfo *info, const ArcMachine *machine, const char *name)
{
    uint32_t address = info_value(info, name), word = 0;
    if (address != 0) {
        arc_machine_peek_word(machine, address, &word);
    }
    return (int32_t)word;
}

/* ---- The map ---- */

typedef struct {
    const char *ship, *map;
    const char *objects[MAP_FIRST_RUIN];
} WorldNames;

static const WorldNames lander = {
    "xPlayer",
    "objectMap",
    {"pyramid", "small tree", "tall tree", "small tree", "small tree", "gazebo", "tall tree",
     "fir tree", "building", "rocket", "rocket", "rocket"},
};

static const WorldNames demo = {
    "shipX",
    "targetMap",
    {"balloon", "tank", "mast", "turret"},
};

static WorldCell read_cell(const ArcMachine *machine, const WorldNames *names, uint32_t map, int x,
                           int z)
{
    WorldCell cell = {.x = x & 0xFF, .z = z & 0xFF, .value = MAP_EMPTY, .name = ""};
    cell.address = map + (uint32_t)(256 * cell.z + cell.x);
    arc_machine_peek(machine, cell.address, &cell.value, 1);
    if (cell.value < MAP_FIRST_RUIN) {
        cell.kind = CELL_OBJECT;
        cell.name = names->objects[cell.value] ? names->objects[cell.value] : "object";
    } else if (cell.value != MAP_EMPTY) {
        cell.kind = CELL_RUIN;
        cell.name = "ruin";
    }
    return cell;
}

WorldCell world_cell(const ProgramInfo *info, const ArcMachine *machine, int x, int z)
{
    const WorldNames *names = info->game == &demo_game ? &demo : &lander;
    return read_cell(machine, names, info_value(info, names->map), x, z);
}

bool world_read(const ProgramInfo *info, const ArcMachine *machine, World *world)
{
    if (!info->game) {
        return false;
    }
    bool is_flat = info->game == &demo_game;
    const WorldNames *names = is_flat ? &demo : &lander;
    *world = (World){.score = world_variable(info, machine, info->game->score),
                     .fuel = world_variable(info, machine, info->game->fuel),
                     .burn_rate = world_variable(info, machine, info->game->burn_rate) & 0xFF,
                     .rows = WORLD_MAP_SIZE,
                     .columns = WORLD_MAP_SIZE};
    world->engine = world->burn_rate & BURN_FULL    ? "thrust"
                    : world->burn_rate & BURN_HOVER ? "hover"
                                                    : "";
    world->is_flat = is_flat;
    world->is_firing = !is_flat && (world->burn_rate & 1);
    uint32_t ship[3] = {0}, map = info_value(info, names->map);
    for (uint32_t axis = 0; axis < 3; axis++) {
        arc_machine_peek_word(machine, info_value(info, names->ship) + 4 * axis, &ship[axis]);
        world->ship[axis] = (int32_t)ship[axis];
    }
    /* The demo's y grows down the screen, and Lander's z away from the eye. */
    int x = (int)(ship[0] >> TILE_SHIFT), z = (int)(ship[is_flat ? 1 : 2] >> TILE_SHIFT);
    for (int row = 0; row < WORLD_MAP_SIZE; row++) {
        int down = row - WORLD_MAP_SIZE / 2;
        for (int column = 0; column < WORLD_MAP_SIZE; column++) {
            world->map[row][column] =
                read_cell(machine, names, map, x + column - WORLD_MAP_SIZE / 2,
                          is_flat ? z + down : z - down);
        }
    }
    return true;
}

/* ---- The camera ---- */

Projection world_projection(const ProgramInfo *info, const ArcMachine *machine)
{
    if (info->game == &demo_game) {
        return (Projection){.is_flat = true,
                            .camera = {(uint32_t)world_variable(info, machine, "cameraX")}};
    }
    return (Projection){.camera = {(uint32_t)world_variable(info, machine, "xCamera"),
                                   (uint32_t)world_variable(info, machine, "yCamera"),
                                   (uint32_t)world_variable(info, machine, "zCamera")},
                        .nearest = info_value(info, "LANDSCAPE_Z_FRONT"),
                        .farthest = info_value(info, "LANDSCAPE_Z"),
                        .half_width = info_value(info, "LANDSCAPE_X_HALF")};
}

static bool project_flat(int32_t across, int32_t down, int *x, int *y)
{
    enum { PIXEL = 1 << 20, ROWS = 224 };
    *x = across / PIXEL;
    *y = PANEL_ROWS + down / PIXEL;
    return across >= 0 && down >= 0 && *x < SCREEN_WIDTH && *y < PANEL_ROWS + ROWS;
}

bool world_project(const Projection *projection, const int32_t position[3], int *x, int *y)
{
    enum { FOCAL_LENGTH = 256, HORIZON = 64, ROWS = 239 };
    int64_t across = (int32_t)((uint32_t)position[0] - projection->camera[0]);
    int64_t down = (int32_t)((uint32_t)position[1] - projection->camera[1]);
    if (projection->is_flat) {
        return project_flat((int32_t)across, (int32_t)down, x, y);
    }
    /* The camera's z is that of the landscape's far edge. */
    uint32_t depth = (uint32_t)position[2] - projection->camera[2] + projection->farthest;
    if (depth >= projection->farthest || depth < projection->nearest ||
        llabs(across) >= MIN(projection->half_width, depth) || llabs(down) >= depth) {
        return false;
    }
    *x = SCREEN_WIDTH / 2 + (int)(across * FOCAL_LENGTH / depth);
    *y = PANEL_ROWS + HORIZON + (int)(down * FOCAL_LENGTH / depth);
    return *x >= 0 && *x < SCREEN_WIDTH && *y >= PANEL_ROWS && *y < PANEL_ROWS + ROWS;
}
