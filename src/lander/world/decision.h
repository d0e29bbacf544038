/* What the code at a stop is deciding: whether a particle hits an object, or where a plume goes. */
#pragma once

#include "lander/particles/particles.h"
#include "lander/world/marks.h"

typedef enum { DECIDING_NOTHING, DECIDING_HIT, DECIDING_PLUME } DecisionKind;

typedef struct {
    DecisionKind kind;
    ScenePoint place, velocity; /* of the particle, or the ship */

    /* For a hit: all as it was when the routine was entered. */
    unsigned slot;
    int32_t ground;
    WorldCell cell;
} Decision;

/* This costs a short replay. There is none while the debugger runs. */
Decision decision_find(Debugger *debugger, const ProgramInfo *info, ParticleModel *particles);

/* Adds its marks, and says it in a line. */
void decision_mark(const Decision *decision, const ProgramInfo *info, const ArcMachine *machine,
                   MarkArray *marks, Buffer *caption);

/* The space in which a particle strikes whatever is on a tile, over ground at this y. */
void mark_hit_volume(MarkArray *marks, const ProgramInfo *info, const WorldCell *cell,
                     int32_t ground, uint32_t colour);
