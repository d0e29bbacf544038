/* Painting what is in space onto a surface, from front to back. */
#pragma once

#include "lander/scene/lettering.h"
#include "lander/scene/pose.h"
#include "lander/scene/surface.h"

/* A point of view, among the points of a pose. */
typedef struct {
    Vector eye, right, down, forward; /* the last three have a length of 1 */
    double focal;                     /* in pixels */
    ScreenPoint centre;               /* where `forward` is in the picture */
} Lens;

typedef struct {
    Surface *surface;
    const uint32_t *colours; /* the 256 of the game's screen */
    Lens lens;
    double scale;       /* the size of one of the game's pixels */
    ScreenPoint corner; /* of the game's screen */
    double dot_depth;   /* beyond this, a dot is smaller the farther it is */
} Easel;

/* The game's own lens. Its screen is made as large as will fit, and centred. */
Easel easel_for_game(Surface *surface, const uint32_t colours[256]);

/* From now on, nothing is painted above or below the game's play area. */
void easel_keep_to_play_area(const Easel *easel);

/* A point's place from the eye: to the right, down and ahead. */
static inline Vector lens_see(const Lens *lens, Vector point)
{
    Vector from_eye = vector_less(point, lens->eye);
    return (Vector){vector_dot(from_eye, lens->right), vector_dot(from_eye, lens->down),
                    vector_dot(from_eye, lens->forward)};
}

/* False for a point that is not in front of the eye. */
bool lens_project(const Lens *lens, Vector point, ScreenPoint *at);

/* `part` runs from 0 to 1. */
uint32_t colour_between(uint32_t from, uint32_t to, double part);

/* Lettering that has been painted, and is kept because it changes seldom. Start from {0}. */
typedef struct {
    Surface surface;
    StrokeArray strokes;
    int whole_height; /* of the picture that it is for */
} Strip;

/* It must be the first thing painted. Returns false if memory is short. */
bool paint_lettering(const Easel *easel, const StrokeArray *strokes, Strip *strip);
void strip_free(Strip *strip);

/* The corners are as lens_see gives them. A tile's are those of its two halves. */
void paint_polygon(const Easel *easel, const Vector *corners, size_t count, uint32_t colour);
void paint_tile(const Easel *easel, const Vector corners[4], uint32_t colour);

void paint_figure(const Easel *easel, const Figure *figure, uint32_t colour);

/* In the game's order and colours. */
void paint_pose(const Easel *easel, const Pose *pose);
