/* What the particle model shares with its commands. */
#pragma once

#include "arclander/watch.h"
#include "debug/engine/command.h"
#include "lander/particles/log.h"
#include "lander/routines.h"

#define NO_SLOT UINT32_MAX

struct ParticleModel {
    Debugger *debugger;
    const ProgramInfo *info;
    ParticleLog log;
    ArcWatch *watch;
    HistoryFollower follower;
    ParticleLog marked_log;

    bool is_following;
    bool is_put_away; /* the user ended that, and not a change to the run */
    ParticleTrack followed;

    /* The slot that the program was working on, when that was last asked. */
    uint32_t current;
    Instant current_at;
    unsigned current_revision;

    Particle list[PARTICLES_MAX];
    const ParticleEvent *births[PARTICLES_MAX];
};

/* The slot that the site's register points at, or NO_SLOT. */
uint32_t particles_slot_at(const ParticleModel *model, ParticleSite site);

CommandSet particle_commands(ParticleModel *model);

/* ---- world.c ---- */

/* How points in the world fall on the screen, at present. */
typedef struct {
    bool is_flat;
    uint32_t camera[3];
    uint32_t nearest, farthest, half_width;
} Projection;

Projection world_projection(const ProgramInfo *info, const ArcMachine *machine);
bool world_project(const Projection *projection, const int32_t position[3], int *x, int *y);
