/* Points and turns in space, in the game's units. */
#pragma once

#include "lander/scene/scene.h"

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

static inline ScreenPoint vector_project(Vector point)
{
    return scene_project(point.x, point.y, point.z);
}
