/* The world at a debugger's stop, with what the code is deciding and the followed particle's trail.
 *
 *     Study study = {debugger, &info, &particles};
 *     if (study_draw(&study, &(Camera){CAMERA_SIDE}, &(Frame){1280, 800}, &error)) {
 *         ... study.view.surface ...
 *     }
 */
#pragma once

#include "lander/world/decision.h"
#include "lander/world/trail.h"
#include "lander/world/world_view.h"

/* Start with the first three, which must outlive it. A reload may change what they point at. */
typedef struct {
    Debugger *debugger;
    const ProgramInfo *info;
    ParticleModel *const *particles;

    WorldView view;
    MarkArray marks;
    Buffer caption;
    ParticleTrail trail;
    Scene scene;

    Decision decision;
    Instant decided_at;
    unsigned decided_in; /* which revision of the history */

    bool has_picked;
    int picked_x, picked_z; /* a tile whose hit volume is shown */
} Study;

bool study_draw(Study *study, const Camera *camera, const Frame *frame, ArcError *error);

/* Call at each stop, so that a change to the run leaves a ghost even if nothing has been drawn. */
void study_note_stop(Study *study);

/* Adds the trail's marks as of the machine's instant, which may be a copy's. Gives the followed
 * particle while it lives and for a little after, and otherwise the ship. */
Subject study_follow(const Study *study, const ArcMachine *machine, const WorldState *world,
                     MarkArray *marks);

/* The tile of an object in the last picture. */
WorldCell study_cell(const Study *study, const Figure *object);

void study_free(Study *study);
