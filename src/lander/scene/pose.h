/* Where things are at one moment: in a scene, or on the way from one scene to the next. */
#pragma once

#include "lander/scene/vector.h"

/* A shape, ready to be painted. */
typedef struct {
    ThingKind kind;
    bool is_shadow;
    bool is_unlit;        /* it has been found to have faded away */
    uint8_t colours[2];   /* in the two scenes */
    uint16_t slot;        /* of a particle or rock */
    Vector place;         /* of its thing */
    Vector corners[4];    /* a dot has one, a face three, and a tile those of its two halves */
    ScreenPoint from, to; /* a dot's corners, in the game's pixels from that point */
} Figure;

/* Start from {0}. */
typedef struct {
    ARRAY(Figure) figures;
    double part; /* of the way from the first scene to the second */
    ARRAY(uint32_t) twins;
} Pose;

Figure pose_figure(const Scene *scene, const SceneShape *shape, Vector shift);

/* Just as the scene has it, in its order. Returns false if memory is short, as does the next. */
bool pose_still(Pose *pose, const Scene *scene);

/* For scenes of what moves: the ship, rocks and particles. Unless `to` follows, nothing does. */
bool pose_between(Pose *pose, const Scene *from, const Scene *to, double part);

/* Whether `to`, which may be NULL, carries on from `from`. */
bool pose_follows(const Scene *from, const Scene *to);

/* Whether a camera could have flown that far in a frame, or must have been put there. */
bool pose_is_step(ScenePoint from, ScenePoint to);

void pose_free(Pose *pose);
