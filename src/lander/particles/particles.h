/* The game as its player thinks of it: particles, objects, score and fuel.
 *
 * Attaching adds these commands to the debugger: particles, follow, next-update, next-death, birth,
 * next-plume, next-collision, next-destruction, next-rock and objects.
 *
 * A record does not say who made it, and moves between slots. So the model keeps a log of births
 * and deletions, which it fills as the machine runs.
 */
#pragma once

#include "debug/engine/debugger.h"
#include "lander/program_info.h"

#define PARTICLES_MAX 4096

typedef enum {
    PARTICLE_EXHAUST,
    PARTICLE_BULLET,
    PARTICLE_ROCK,
    PARTICLE_SMOKE,
    PARTICLE_DEBRIS,
    PARTICLE_SPARK,
    PARTICLE_SPRAY,
    PARTICLE_OTHER,
} ParticleKind;

const char *particle_kind_name(ParticleKind kind);

typedef struct {
    unsigned slot;
    uint32_t address;
    uint64_t birth; /* the number of the instruction that made it; 0 if that is not known */
    ParticleKind kind;
    int32_t position[3], velocity[3]; /* x, y, z, in units of Profile.tile */
    int32_t life;                     /* frames left */
    uint32_t flags;
    uint8_t colour; /* a byte of screen memory */
    uint32_t rgb;   /* the same as 0xFFRRGGBB */
    bool on_screen;
    int screen_x, screen_y; /* in pixels from the top left of a screen bank */
    bool is_current;        /* the program is working on it; never set while running */
    bool is_followed;
} Particle;

typedef struct ParticleModel ParticleModel;

/* `profile` must outlast the model. With GAME_UNKNOWN there are no particles, and the commands
 * say so. NULL if memory is short. Detach before destroying the debugger. */
ParticleModel *particles_attach(Debugger *debugger, const ProgramInfo *info);
void particles_detach(ParticleModel *model);

/* The live particles in order of slot, valid until the next call. May be asked while running. */
const Particle *particles_list(ParticleModel *model, size_t *count);

/* The one of those that was in `slot` when so many instructions had run; or NULL. */
const Particle *particles_find(ParticleModel *model, unsigned slot, uint64_t instructions);

typedef struct {
    char text[96];
} ParticleFlagText;

/* Such as "fades splashes bounces falls". */
ParticleFlagText particles_describe_flags(const ParticleModel *model, uint32_t flags);

/* The slot that starts at an address, the list's end included; or -1. */
int particles_slot_of(const ProgramInfo *info, uint32_t address);

/* Whether a register holds the flags of a particle that is being made, and is not yet in a slot. */
bool particles_are_new_flags(const ProgramInfo *info, uint32_t pc, unsigned number, uint32_t value);

typedef enum { FOLLOW_NONE, FOLLOW_UNBORN, FOLLOW_ALIVE, FOLLOW_DEAD } FollowState;

/* What has become, at present, of the particle chosen with `follow SLOT`. */
FollowState particles_follow_state(ParticleModel *model);

/* ---- The world around them (world.c) ---- */

#define WORLD_MAP_SIZE 15

typedef enum { CELL_EMPTY, CELL_OBJECT, CELL_RUIN } WorldCellKind;

typedef struct {
    WorldCellKind kind;
    uint8_t value;    /* the byte in the map */
    uint32_t address; /* of that byte */
    int x, z;         /* the tile; in a flat game, z is its height */
    const char *name; /* such as "fir tree"; "" if empty */
} WorldCell;

typedef struct {
    int32_t score, fuel, burn_rate;
    const char *engine; /* "thrust", "hover" or "" */
    bool is_firing, is_flat;
    int32_t ship[3];
    /* The ship is in the middle. The first row is the farthest, or in a flat game the highest. */
    int rows, columns;
    WorldCell map[WORLD_MAP_SIZE][WORLD_MAP_SIZE];
} World;

WorldCell world_cell(const ProgramInfo *info, const ArcMachine *machine, int x, int z);

/* False if the program is unknown. */
bool world_read(const ProgramInfo *info, const ArcMachine *machine, World *world);
