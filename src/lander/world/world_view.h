/* A picture of Lander's world or the demo's, from any camera, with marks over it. */
#pragma once

#include "lander/world/camera.h"
#include "lander/world/marks.h"
#include "lander/world/vista.h"

/* What to draw: one moment, or a part of the way from one frame to the next. */
typedef struct {
    const ProgramInfo *info;
    const ArcMachine *machine;
    Scene *scenes[2]; /* for their worlds; the second may be NULL */
    Subject subjects[2];
    double part;
    const MarkArray *marks;
    const char *caption;
} Sight;

typedef struct {
    int width, height;
    /* If this is set, the caller writes the labels, in letters of this size, and the caption. */
    ScreenPoint letter;
} Frame;

/* Start from {0}. */
typedef struct {
    Surface surface;
    LabelArray labels;

    /* Of the last picture. */
    Lens lens;
    double distance;
    Vector origin;

    Survey *survey;
    VistaWork work;
    Buffer text;
} WorldView;

/* Reads the world as it is at this instruction. Fails if there is none. */
bool world_view_read(Scene *scene, const ProgramInfo *info, const ArcMachine *machine,
                     ArcError *error);

/* NULL for a flat world, or if memory is short. */
Survey *world_view_survey(WorldView *view, const ProgramInfo *info, const ArcMachine *machine);

bool world_view_draw(WorldView *view, const Sight *sight, const Camera *camera, const Frame *frame,
                     ArcError *error);

/* The particle or rock of the last picture that is within `radius` pixels of a point, or else the
 * object that is there; or NULL. */
const Figure *world_view_pick(const WorldView *view, ScreenPoint at, double radius);

void world_view_free(WorldView *view);
