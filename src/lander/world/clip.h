/* A range of frames as a run of pictures from one camera, drawn on a spare machine. */
#pragma once

#include "lander/world/study.h"

/* A clip has a picture for each field. */
#define CLIP_PICTURE_TIME (ARC_MICROSECOND * 312 * 64)

typedef struct {
    uint64_t first, last; /* frames, as each ends */
    unsigned slowness;    /* 1 is the game's own speed */
    Camera camera;
    Frame frame;
} ClipPlan;

typedef struct Clip Clip;

/* The frames may go beyond the history. The study must outlive the clip. */
Clip *clip_begin(Study *study, const ClipPlan *plan, ArcError *error);
void clip_end(Clip *clip);

/* Does a little more. `picture` is then the next one, or NULL if there is none yet. */
bool clip_advance(Clip *clip, const Surface **picture, ArcError *error);

/* From 0; it is 1 after the last picture. */
double clip_progress(const Clip *clip);
