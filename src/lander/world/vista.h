/* Painting the world as far as one likes, from any point of view. */
#pragma once

#include "lander/scene/paint.h"
#include "lander/world/survey.h"

/* Its points are from `origin`, as are those of the lens and the pose. */
typedef struct {
    Survey *survey;
    const WorldState *world; /* for its objects */
    Vector origin;           /* in the world */
    Vector middle;
    double distance; /* in tiles from the middle, by which all has faded away */

    /* If the eye is the game's, all that the game would show is fully lit whatever the distance,
     * and tiles have its shades. These are how far its eye was along z in the pose's two scenes. */
    bool is_games;
    double eye_z[2];
} Vista;

/* Start from {0}. */
typedef ARRAY(struct Waiting) VistaWork;

/* Adds the objects to the pose, and paints all. Returns false if memory is short. */
bool vista_paint(const Vista *vista, const Easel *easel, Pose *pose, VistaWork *work);

/* A row of the game's view in which tiles are neither dim nor pale. */
unsigned vista_plain_row(const SceneMap *map);
