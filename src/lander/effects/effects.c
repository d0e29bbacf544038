#include "lander/effects/effects.h"

#include <math.h>
#include <stdlib.h>

#include "arclander/watch.h"
#include "lander/effects/synth.h"

enum { HOVER = 2, FULL_THRUST = 4 };                 /* in the burn rate */
enum { IS_ROCK = 17, SPLASHES = 18, DESTROYS = 21 }; /* bits of a particle's flags */
enum { FLAGS_REGISTER = 7, SIZE_REGISTER = 8, LARGEST_BLAST = 81, MAX_CUES = 256 };

typedef enum { AT_SHOT, AT_BLAST, AT_SPARKS, AT_SEA, AT_PLUME, SITE_COUNT } Site;

/* A game, by its names. Each routine has the place in R0 to R2, and a particle's flags in R7. */
typedef struct {
    const char *routines[AT_PLUME];
    const char *ship, *camera, *burn_rate, *fuel;
    uint32_t full_tank;
    float middle, half_width; /* of the picture, in tiles from the camera */
} Hearing;

static const Hearing lander = {
    {"AddBulletParticleToBuffer", "AddExplosionToBuffer", NULL, "SplashParticleIntoSea"},
    "xPlayer",
    "xPlayer",
    "fuelBurnRate",
    "fuelLevel",
    0x1400,
    0,
    6};

static const Hearing demo = {{"addParticle", "addExplosion", "addSparks", NULL},
                             "shipX",
                             "cameraX",
                             "burnRate",
                             "fuel",
                             3200,
                             10,
                             10};

typedef struct {
    ArcTime time;
    Sound sound;
} Cue;

struct Effects {
    ArcMachine *machine;
    ArcWatch *watch;
    const Hearing *game;
    uint32_t sites[SITE_COUNT], ship, camera, burn_rate, fuel, tile;
    uint32_t workspace, workspace_register;

    uint32_t last_fuel;
    bool has_burnt_fuel;
    Cue cues[MAX_CUES];
    size_t cue_count;
    ArcTime mixed_until;
    Synth synth;
};

static uint32_t word_at(const Effects *effects, uint32_t address)
{
    uint32_t word = 0;
    arc_machine_peek_word(effects->machine, address, &word);
    return word;
}

static uint32_t argument(const Effects *effects, unsigned number)
{
    return arc_cpu_register(arc_machine_cpu(effects->machine), number);
}

/* The world wraps as a word overflows, so a signed difference is the shorter way round. */
static float tiles_from(const Effects *effects, uint32_t place, uint32_t variable)
{
    return (float)(int32_t)(place - word_at(effects, variable)) / (float)effects->tile;
}

/* What is beyond the picture's edge, or Lander's horizon, is fainter. */
static void cue(Effects *effects, SoundKind kind, float size, uint32_t x, float tiles_ahead)
{
    const Hearing *game = effects->game;
    float across = (tiles_from(effects, x, effects->camera) - game->middle) / game->half_width;
    float distance = hypotf(across, tiles_ahead / game->half_width);
    Sound sound = {kind, size, fmaxf(-1, fminf(across, 1)), 1 / fmaxf(1, distance)};
    if (effects->cue_count < MAX_CUES) {
        effects->cues[effects->cue_count++] =
            (Cue){arc_machine_status(effects->machine).time, sound};
    }
}

static void cue_at_particle(Effects *effects, SoundKind kind, float size)
{
    float ahead =
        effects->game == &lander ? tiles_from(effects, argument(effects, 2), effects->ship + 8) : 0;
    cue(effects, kind, size, argument(effects, 0), ahead);
}

/* A new life fills the tank at a stroke, which is not refuelling. Lander starts by topping it
 * up for nine seconds, which would be tiresome, so that is heard only after a flight. */
static void hear_ship(Effects *effects)
{
    uint32_t burn = word_at(effects, effects->burn_rate), fuel = word_at(effects, effects->fuel);
    uint32_t x = word_at(effects, effects->ship), full = effects->game->full_tank;
    cue(effects, SOUND_ENGINE, burn & FULL_THRUST ? 1 : burn & HOVER ? 0.5F : 0, x, 0);
    effects->has_burnt_fuel |= (burn & (HOVER | FULL_THRUST)) != 0;
    if (effects->has_burnt_fuel && fuel > effects->last_fuel &&
        fuel - effects->last_fuel < full / 20) {
        cue(effects, SOUND_REFUEL, fminf(1, (float)fuel / (float)full), x, 0);
    }
    effects->last_fuel = fuel;
}

static void hear(void *context, uint32_t address)
{
    Effects *effects = context;
    const uint32_t *sites = effects->sites;
    uint32_t flags = argument(effects, FLAGS_REGISTER);
    bool is_lander = effects->game == &lander;
    /* Other programs use the same addresses under a ROM. */
    if (argument(effects, effects->workspace_register) != effects->workspace) {
        return;
    }
    if (address == sites[AT_PLUME]) {
        hear_ship(effects);
    } else if (address == sites[AT_BLAST]) {
        float size = (float)argument(effects, SIZE_REGISTER) / LARGEST_BLAST;
        cue_at_particle(effects, SOUND_BLAST, is_lander ? fminf(size, 1) : 0.35F);
    } else if (address == sites[AT_SPARKS]) {
        cue_at_particle(effects, SOUND_BLAST, 0);
    } else if (address == sites[AT_SEA]) {
        /* The exhaust splashes too, but the engine drowns that. */
        if (bit(flags, SPLASHES) && bit(flags, DESTROYS)) {
            cue_at_particle(effects, SOUND_SPLASH, bit(flags, IS_ROCK) ? 1 : 0.2F);
        }
    } else if (is_lander || (bit(flags, DESTROYS) && !bit(flags, IS_ROCK))) {
        cue_at_particle(effects, SOUND_SHOT, 0);
    }
}

Effects *effects_create(ArcMachine *machine, const ProgramInfo *info)
{
    Effects *effects = calloc(1, sizeof *effects);
    if (!effects) {
        return NULL;
    }
    effects->machine = machine;
    if (!info->game) {
        return effects;
    }
    const Hearing *game = effects->game = info->game == &lander_game ? &lander : &demo;
    effects->ship = info_value(info, game->ship);
    effects->camera = info_value(info, game->camera);
    effects->burn_rate = info_value(info, game->burn_rate);
    effects->fuel = info_value(info, game->fuel);
    effects->tile = info->tile;
    effects->workspace = info->symbols.workspace;
    effects->workspace_register = info->symbols.workspace_register;
    effects->last_fuel = UINT32_MAX;
    effects->watch = arc_watch_begin(arc_machine_cpu(machine),
                                     &(ArcWatcher){"the sound effects", effects, .reached = hear});
    for (Site site = 0; site < SITE_COUNT; site++) {
        effects->sites[site] = site == AT_PLUME       ? info->particles.plume
                               : game->routines[site] ? info_value(info, game->routines[site])
                                                      : 0;
        if (effects->sites[site] != 0) {
            arc_watch_address(effects->watch, effects->sites[site], true);
        }
    }
    return effects;
}

void effects_destroy(Effects *effects)
{
    if (effects) {
        arc_watch_end(effects->watch);
        free(effects);
    }
}

void effects_mix(Effects *effects, int16_t *samples, size_t pairs)
{
    ArcTime now = effects->mixed_until = arc_machine_status(effects->machine).time;
    size_t done = 0;
    for (size_t i = 0; i < effects->cue_count; i++) {
        const Cue *next = &effects->cues[i];
        uint64_t age = (now - next->time) / (ARC_SECOND / SYNTH_RATE);
        size_t start = MAX(done, pairs - (size_t)MIN(age, pairs));
        if (start > done) {
            synth_mix(&effects->synth, samples + 2 * done, start - done);
        }
        synth_start(&effects->synth, next->sound);
        done = start;
    }
    if (pairs > done) {
        synth_mix(&effects->synth, samples + 2 * done, pairs - done);
    }
    effects->cue_count = 0;
}

void effects_skip(Effects *effects)
{
    effects->cue_count = 0;
    if (arc_machine_status(effects->machine).time != effects->mixed_until) {
        effects->synth = (Synth){0};
        effects->last_fuel = UINT32_MAX;
    }
}
