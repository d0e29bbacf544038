/* The path of the followed particle through its whole life, found by running a spare machine. */
#pragma once

#include "lander/particles/particles.h"
#include "lander/scene/spare.h"
#include "lander/world/marks.h"

typedef struct {
    uint64_t instructions; /* that had run when it came here */
    ScenePoint place;
} TrailPoint;

typedef ARRAY(TrailPoint) TrailPoints;

/* Start from {0}. */
typedef struct {
    TrailPoints points;               /* none unless a particle is followed */
    TrailPoints ghost;                /* the last from before the run was changed */
    uint64_t first_frame, last_frame; /* how many had ended at its birth and its death */

    /* Whose it is, and in which run. */
    uint64_t start;
    unsigned slot, revision;
    size_t inputs;
    TrailPoints latest; /* the last that was found in that run */
    Spare spare;

    /* By which it is known in a changed run: how many with its flags its frame made before it. */
    uint32_t flags;
    size_t elders;
    bool is_lost;
} ParticleTrail;

/* This replays only for a new particle or a changed run, and never while the debugger runs. */
void particle_trail_update(ParticleTrail *trail, ParticleModel *particles);

/* Where it is once so many instructions have run. False before its birth. */
bool particle_trail_place(const ParticleTrail *trail, uint64_t instructions, ScenePoint *place);

void particle_trail_mark(const ParticleTrail *trail, uint64_t instructions, MarkArray *marks);
void particle_trail_free(ParticleTrail *trail);
