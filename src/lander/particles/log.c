#include "lander/particles/log.h"

#include <string.h>

static const ParticleEvent *events_of(const ParticleLog *log)
{
    return log->events.items;
}

static size_t event_count(const ParticleLog *log)
{
    return log->events.count;
}

/* How many events have happened by `time`. */
static size_t count_by(const ParticleLog *log, uint64_t time)
{
    size_t low = 0;
    for (size_t span = event_count(log); span > 0;) {
        size_t half = span / 2;
        bool has_happened = events_of(log)[low + half].instruction <= time;
        low += has_happened ? half + 1 : 0;
        span = has_happened ? span - half - 1 : half;
    }
    return low;
}

void particle_log_add(ParticleLog *log, const ParticleEvent *event)
{
    size_t count = event_count(log);
    if (count == 0 || events_of(log)[count - 1].instruction < event->instruction) {
        array_push(&log->events, *event);
    }
}

void particle_log_drop_after(ParticleLog *log, uint64_t time)
{
    log->events.count = count_by(log, time);
}

void particle_log_drop_before(ParticleLog *log, uint64_t time)
{
    /* Waiting until there are many keeps the cost of moving the rest low. */
    size_t old = count_by(log, time), kept = log->events.count - old;
    if (old > kept / 8) {
        memmove(log->events.items, log->events.items + old, kept * sizeof(ParticleEvent));
        log->events.count = kept;
    }
}

const ParticleEvent *particle_log_latest(const ParticleLog *log, uint64_t time)
{
    size_t count = count_by(log, time);
    return count ? &events_of(log)[count - 1] : NULL;
}

void particle_log_births(const ParticleLog *log, uint64_t time, size_t count,
                         const ParticleEvent **births)
{
    enum { GONE = UINT16_MAX };
    /* Going back through the events: where the particle in each slot will be at `time`. */
    uint16_t destinies[PARTICLES_MAX];
    for (size_t slot = 0; slot < count; slot++) {
        destinies[slot] = (uint16_t)slot;
        births[slot] = NULL;
    }
    size_t unknown = count;
    for (size_t i = count_by(log, time); i-- > 0 && unknown > 0;) {
        const ParticleEvent *event = &events_of(log)[i];
        if (event->is_birth ? event->slot + 1U != count : event->last != count) {
            return; /* the table has been changed in some other way */
        }
        if (!event->is_birth) {
            destinies[count++] = event->slot < event->last ? destinies[event->slot] : GONE;
            destinies[event->slot] = GONE;
        } else if (destinies[--count] != GONE) {
            births[destinies[count]] = event;
            unknown--;
        }
    }
}

FollowState particle_log_trace(const ParticleLog *log, ParticleTrack *track, uint64_t time)
{
    size_t next = count_by(log, track->time), end = count_by(log, time);
    for (; next < end; next++) {
        const ParticleEvent *event = &events_of(log)[next];
        /* A birth in its slot, or below, means that the table was emptied. */
        if (event->is_birth ? event->slot <= track->slot : event->slot == track->slot) {
            track->time = event->instruction - 1;
            return FOLLOW_DEAD;
        }
        track->slot = !event->is_birth && event->last == track->slot ? event->slot : track->slot;
    }
    for (; next > end; next--) {
        const ParticleEvent *event = &events_of(log)[next - 1];
        if (event->slot == track->slot && event->is_birth) {
            track->time = event->instruction;
            return FOLLOW_UNBORN;
        }
        track->slot = event->slot == track->slot ? event->last : track->slot;
    }
    track->time = time;
    return FOLLOW_ALIVE;
}
