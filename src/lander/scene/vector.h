/* Points and turns in space, in the game's units. */
#pragma once

#include <math.h>

#include "lander/scene/scene.h"

#define TILE ((double)SCENE_TILE)

typedef struct {
    double x, y, z;
} Vector;

static inline Vector vector_of(ScenePoint point)
{
    return (Vector){point.x, point.y, point.z};
}

static inline Vector vector_add(Vector a, Vector b)
{
    return (Vector){a.x + b.x, a.y + b.y, a.z + b.z};
}

static inline Vector vector_less(Vector a, Vector b)
{
    return (Vector){a.x - b.x, a.y - b.y, a.z - b.z};
}

static inline Vector vector_times(Vector a, double factor)
{
    return (Vector){a.x * factor, a.y * factor, a.z * factor};
}

static inline Vector vector_between(Vector a, Vector b, double part)
{
    return vector_add(a, vector_times(vector_less(b, a), part));
}

static inline double vector_dot(Vector a, Vector b)
{
    return a.x * b.x + a.y * b.y + a.z * b.z;
}

static inline Vector vector_cross(Vector a, Vector b)
{
    return (Vector){a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}

static inline double vector_length(Vector a)
{
    return sqrt(vector_dot(a, a));
}

/* It must have a length. */
static inline Vector vector_unit(Vector a)
{
    return vector_times(a, 1 / vector_length(a));
}
