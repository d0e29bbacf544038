/* Places and velocities as seen from above, in tiles and frames. */
#pragma once

#include <math.h>

#include "lander/routines.h"

typedef struct {
    double x, z;
} Flat;

static inline double clamp(double value, double least, double most)
{
    return value < least ? least : value > most ? most : value;
}

static inline Flat flat_times(Flat a, double factor)
{
    return (Flat){a.x * factor, a.z * factor};
}

/* a + b x factor */
static inline Flat flat_step(Flat a, Flat b, double factor)
{
    return (Flat){a.x + b.x * factor, a.z + b.z * factor};
}

static inline double flat_length(Flat a)
{
    return sqrt(a.x * a.x + a.z * a.z);
}

static inline Flat flat_limit(Flat a, double most)
{
    double length = flat_length(a);
    return length > most ? flat_times(a, most / length) : a;
}

/* In radians, from +x towards +z. */
static inline double flat_bearing(Flat a)
{
    return atan2(a.z, a.x);
}

static inline Flat flat_towards(double bearing, double length)
{
    return (Flat){cos(bearing) * length, sin(bearing) * length};
}

/* The world wraps, so this is the shorter way round. */
static inline Flat flat_way(Flat from, Flat to)
{
    return (Flat){remainder(to.x - from.x, MAP_WIDTH), remainder(to.z - from.z, MAP_WIDTH)};
}
