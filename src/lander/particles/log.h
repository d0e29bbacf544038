/* The births and deletions of particles, from which one particle can be traced through the slots.
 *
 * Times are counts of instructions: an event has happened once its instruction has been counted.
 */
#pragma once

#include "lander/particles/particles.h"

typedef struct {
    uint64_t instruction;
    uint16_t slot;
    uint16_t last; /* for a deletion: the slot whose particle fills the gap */
    bool is_birth;
    bool is_from_plume;
} ParticleEvent;

/* Start from {0}. */
typedef struct {
    ARRAY(ParticleEvent) events;
} ParticleLog;

/* Ignores an event that is no later than the last, since that is one seen before. */
void particle_log_add(ParticleLog *log, const ParticleEvent *event);

void particle_log_drop_after(ParticleLog *log, uint64_t time);
void particle_log_drop_before(ParticleLog *log, uint64_t time);

/* NULL if there has been none. Events are valid until the log changes. */
const ParticleEvent *particle_log_latest(const ParticleLog *log, uint64_t time);

/* Finds the birth of the particle in each of `count` slots, or NULL if that is not in the log. */
void particle_log_births(const ParticleLog *log, uint64_t time, size_t count,
                         const ParticleEvent **births);

/* One particle: the slot that it was in at some time. */
typedef struct {
    uint64_t time;
    unsigned slot;
} ParticleTrack;

/* Moves the track as near to `time` as the particle's life allows. If it is then unborn, the
 * track's time is that of its birth. */
FollowState particle_log_trace(const ParticleLog *log, ParticleTrack *track, uint64_t time);
