/* Where everything is at one moment: in a scene, or on the way from one scene to the next. */
#pragma once

#include "lander/scene/vector.h"

typedef enum { FIGURE_FACE, FIGURE_GROUND, FIGURE_DOT } FigureKind;

typedef struct {
    FigureKind kind;
    Vector corners[4];    /* a dot has one, a face three, and a tile those of its two halves */
    ScreenPoint from, to; /* a dot's corners, from that point on the screen */
    uint8_t colours[2];   /* in the two scenes */
} Figure;

/* The game's landscape is a whole number of tiles, so its edges jump as the camera moves. These
 * are the bounds of what it always covers, and they stay still. */
typedef struct {
    bool are_in_force;
    double left, right, front, back;
} Bounds;

/* Start from {0}. */
typedef struct {
    ARRAY(Figure) figures; /* from back to front */
    double part;           /* of the way from the first scene to the second */
    Bounds bounds;         /* at which the ground is to be cut off */

    Buffer work[4];
} Pose;

/* Each returns false if memory is short. */

/* Just as the game has it. */
bool pose_still(Pose *pose, const Scene *scene);

/* If `to` is NULL or does not follow on from `from`, nothing moves. */
bool pose_between(Pose *pose, const Scene *from, const Scene *to, double part);

void pose_free(Pose *pose);
