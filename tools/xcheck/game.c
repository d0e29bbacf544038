#include "game.h"

#include "support/bits.h"

/* No Archimedes of ours has more. */
#define MEMORY_LIMIT 0x400000U

enum { DEMO_MAP_ROWS = 14 };

typedef struct {
    const Profile *profile;
    const char *bad_name;
    uint32_t highest;
} Search;

static uint32_t address_of(Search *search, const char *name)
{
    uint32_t address = profile_value(search->profile, name);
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
    game->reach = 3U << (TILE_SHIFT - 1);
    game->map_rows = MAP_WIDTH;
    game->code[ROUTINE_DESTRUCTION] =
        (AddressRange){address_of(search, "ProcessObjectDestruction"),
                       address_of(search, "AddSmallExplosionToBuffer")};
    game->code[ROUTINE_EXHAUST] =
        (AddressRange){game->profile->particles.plume, address_of(search, "ship7")};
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
        symbols_routine_range(&game->profile->symbols, address_of(search, "hitTarget"));
    game->code[ROUTINE_EXHAUST] =
        (AddressRange){address_of(search, "emitExhaust"), address_of(search, "exhaustDone") + 4};
}

static bool lies_in(AddressRange code, const ArcImage *image)
{
    return code.start >= image->load && code.start < code.end &&
           code.end - image->load <= image->size;
}

bool game_find(Game *game, const Profile *profile, const ArcImage *image, ArcError *error)
{
    enum {
        MAP_SIZE = MAP_WIDTH * MAP_WIDTH,
        FEWEST_PARTICLES = 100,
        MOST_PARTICLES = MAP_SIZE / PARTICLE_SIZE - 1
    };
    if (profile->kind == PROFILE_UNKNOWN) {
        return arc_fail(error, "this program is not a known release of Lander, or the demo; "
                               "if it is a build of either, give its names with --symbols");
    }
    *game = (Game){.profile = profile,
                   .is_lander = profile->kind == PROFILE_LANDER,
                   .capacity = profile->particles.capacity};
    Search search = {.profile = profile};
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
    game->regions = (Regions){{{0, (end + MEMORY_PAGE - 1) / MEMORY_PAGE * MEMORY_PAGE}}, 1};
    return true;
}

const char *game_routine_name(Routine routine)
{
    return routine == ROUTINE_DESTRUCTION ? "destruction" : "exhaust";
}
