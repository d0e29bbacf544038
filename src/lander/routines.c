#include "lander/routines.h"

#include "base/bits.h"

/* No Archimedes of ours has more. */
#define MEMORY_LIMIT 0x400000U

enum { DEMO_MAP_ROWS = 14 };

typedef struct {
    const ProgramInfo *info;
    const char *bad_name;
    uint32_t highest;
} Search;

static uint32_t address_of(Search *search, const char *name)
{
    uint32_t address = info_value(search->info, name);
    if (address == 0 || address >= MEMORY_LIMIT || address % 4 != 0) {
        search->bad_name = name;
    }
    search->highest = MAX(search->highest, address);
    return address;
}

static void find_lander(Game *game, Search *search)
{
    game->workspace = address_of(search, "workspace");
    game->stack = address_of(search, "stack");
    game->table = address_of(search, "particleData");
    game->map = address_of(search, "objectMap");
    game->score = address_of(search, "currentScore");
    game->burn_rate = address_of(search, "fuelBurnRate");
    game->ship = address_of(search, "xPlayer");
    game->seeds[0] = address_of(search, "randomSeed1");
    game->seeds[1] = address_of(search, "randomSeed2");
    game->table_end = address_of(search, "particleEnd");
    game->saved_link = address_of(search, "objectType");
    game->next_particle = address_of(search, "dpar1");
    game->add_explosion = address_of(search, "AddExplosionToBuffer");
    game->caller = address_of(search, "dpar2");
    /* Debris has from 4 to 7 of blue, so the two tests that pack that into its colour never vary.
     */
    game->one_way[0] = info_value(game->info, "AddDebrisParticleToBuffer") + 0x44;
    game->one_way[1] = game->one_way[0] + 8;
    game->reach = 3U << (TILE_SHIFT - 1);
    game->map_rows = MAP_WIDTH;
    game->code[ROUTINE_DESTRUCTION] =
        (AddressRange){address_of(search, "ProcessObjectDestruction"),
                       address_of(search, "AddSmallExplosionToBuffer")};
    game->code[ROUTINE_EXHAUST] =
        (AddressRange){game->info->particles.plume, address_of(search, "ship7")};
}

static void find_demo(Game *game, Search *search)
{
    game->workspace = address_of(search, "vars");
    game->stack = address_of(search, "stackTop");
    game->table = address_of(search, "particles");
    game->map = address_of(search, "targetMap");
    game->score = address_of(search, "score");
    game->burn_rate = address_of(search, "burnRate");
    game->ship = address_of(search, "shipX");
    game->seeds[0] = game->seeds[1] = address_of(search, "randomSeed");
    game->caller = address_of(search, "updateParticle");
    game->reach = (uint32_t)DEMO_MAP_ROWS << TILE_SHIFT;
    game->map_rows = DEMO_MAP_ROWS;
    game->code[ROUTINE_DESTRUCTION] =
        symbols_routine_range(&game->info->symbols, address_of(search, "hitTarget"));
    game->code[ROUTINE_EXHAUST] =
        (AddressRange){address_of(search, "emitExhaust"), address_of(search, "exhaustDone") + 4};
}

static bool lies_in(AddressRange code, const ArcImage *image)
{
    return code.start >= image->load && code.start < code.end &&
           code.end - image->load <= image->size;
}

bool game_find(Game *game, const ProgramInfo *info, const ArcImage *image, ArcError *error)
{
    enum {
        MAP_SIZE = MAP_WIDTH * MAP_WIDTH,
        FEWEST_PARTICLES = 100,
        MOST_PARTICLES = MAP_SIZE / PARTICLE_SIZE - 1
    };
    if (!info->game) {
        return arc_fail(error, "this program is not a known release of Lander, or the demo; "
                               "if it is a build of either, give its names with --symbols");
    }
    *game = (Game){.info = info,
                   .is_lander = info->game == &lander_game,
                   .capacity = info->particles.capacity};
    Search search = {.info = info};
    game->count = address_of(&search, "particleCount");
    (game->is_lander ? find_lander : find_demo)(game, &search);
    if (search.bad_name) {
        return arc_fail(error, "the symbols give no usable address for %s", search.bad_name);
    }
    if (game->capacity < FEWEST_PARTICLES || game->capacity > MOST_PARTICLES) {
        return arc_fail(error, "the symbols give room for %u particles, not %d to %d",
                        game->capacity, FEWEST_PARTICLES, MOST_PARTICLES);
    }
    if (image->load + image->size > MEMORY_LIMIT ||
        !lies_in(game->code[ROUTINE_DESTRUCTION], image) ||
        !lies_in(game->code[ROUTINE_EXHAUST], image)) {
        return arc_fail(error, "the symbols put the particle routines outside the program");
    }
    /* Nothing that has a name is larger than the map. */
    uint32_t end = MAX(search.highest + MAP_SIZE, image->load + (uint32_t)image->size);
    game->memory_size = (end + ARC_PAGE_SIZE - 1) / ARC_PAGE_SIZE * ARC_PAGE_SIZE;
    return true;
}

const char *game_routine_name(Routine routine)
{
    return routine == ROUTINE_DESTRUCTION ? "destruction" : "exhaust";
}

/* ---- What they do ---- */

static uint32_t signed_shift(uint32_t value, unsigned amount)
{
    return (uint32_t)((int32_t)value >> amount);
}

static Plume lander_plume(const uint32_t *ship)
{
    Plume plume = {.hover_count = 2,
                   .push_shift = 7,
                   .flags = 0x1D0000,
                   .spread = {0x200000, 0x200000, 0x200000}};
    for (unsigned axis = 0; axis < AXES; axis++) {
        uint32_t push = signed_shift(ship[SHIP_EXHAUST + axis], plume.push_shift);
        plume.velocity[axis] = signed_shift(ship[SHIP_VELOCITY + axis] + push, 1);
        plume.position[axis] = ship[SHIP_POSITION + axis] - plume.velocity[axis] + push;
    }
    return plume;
}

static Plume demo_plume(const uint32_t *ship)
{
    enum { Z = AXES - 1 };
    Plume plume = {.hover_count = 3,
                   .push_shift = 3,
                   .flags = 0x190000,
                   .position = {[Z] = ship[SHIP_POSITION + Z]},
                   .velocity = {[Z] = ship[SHIP_VELOCITY + Z]},
                   .spread = {0x100000, 0x100000, 0}};
    for (unsigned axis = 0; axis < Z; axis++) {
        uint32_t nozzle = ship[SHIP_EXHAUST + axis], velocity = ship[SHIP_VELOCITY + axis];
        plume.velocity[axis] = velocity + signed_shift(nozzle, plume.push_shift);
        plume.position[axis] = ship[SHIP_POSITION + axis] - velocity + signed_shift(nozzle, 2);
    }
    return plume;
}

Plume game_plume(const Game *game, const uint32_t *ship)
{
    Plume plume = (game->is_lander ? lander_plume : demo_plume)(ship);
    plume.full_count = plume.shortest_life = 8;
    plume.extra_life = 7;
    return plume;
}

Strike game_strike(const Game *game, uint32_t map_byte)
{
    bool is_ruin = map_byte >= MAP_FIRST_RUIN;
    if (game->is_lander) {
        uint32_t size = is_ruin ? 3 : 20;
        return (Strike){map_byte + MAP_FIRST_RUIN, 20, size, 4 * (size + 1)};
    }
    return (Strike){.ruin = map_byte == 0 ? MAP_EMPTY : map_byte + MAP_FIRST_RUIN,
                    .points = 10 * (map_byte + 1),
                    .particles = is_ruin ? 6 : 48};
}
