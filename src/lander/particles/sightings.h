/* Where the particles are in the bank on display.
 *
 * That bank was finished as the last frame ended. Since then the camera and some of the particles
 * have moved on, and others have changed slots, so the table as it stands would mark the wrong
 * pixels. Start from {0}.
 */
#pragma once

#include "lander/particles/particles.h"

typedef struct {
    bool on_screen;
    int x, y;
} Sighting;

typedef struct {
    uint64_t frame, instructions; /* when they were taken */
    unsigned revision;
    bool is_exact;
    Sighting by_slot[PARTICLES_MAX];
} Sightings;

/* While stopped this costs a short replay for each new frame. While running it looks at the table
 * as it stands, so call it after each field. */
void sightings_update(Sightings *sightings, ParticleModel *model);

/* For a particle of the present list. One that was born since the frame ended is not on screen. */
Sighting sightings_find(const Sightings *sightings, const ParticleModel *model,
                        const Particle *particle);
