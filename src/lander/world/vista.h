/* Painting the world as far as one likes, from any point of view. */
#pragma once

#include "lander/scene/paint.h"
#include "lander/world/survey.h"

/* The world on its way from one scene to the next. The second may be NULL. The lens, the middle and
 * the figures that are painted are all from an origin, which moves too. */
typedef struct {
    Survey *survey;
    const Scene *scenes[2];
    ScenePoint origins[2]; /* in the world */
    double part;
    Vector middle;
    double distance; /* in tiles from the middle, by which all has faded away */
    /* The origin and the eye are the game's. Then all that the game would show is fully lit,
     * whatever the distance, and tiles have its shades. */
    bool is_games;
} Vista;

typedef ARRAY(struct Waiting) WaitingArray;

/* Start from {0}. */
typedef struct {
    Pose pose; /* all the figures that were painted */
    Scene casts[2];
    WaitingArray waiting;
} VistaWork;

/* Returns false if memory is short, or the survey has failed. */
bool vista_paint(const Vista *vista, const Easel *easel, VistaWork *work);
void vista_work_free(VistaWork *work);

/* As they are at this part of the way. */
Vector vista_origin(const Vista *vista);
const WorldState *vista_world(const Vista *vista);

/* A row of the game's view in which tiles are neither dim nor pale. */
unsigned vista_plain_row(const SceneMap *map);
