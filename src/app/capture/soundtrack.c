#include "app/capture/soundtrack.h"

#include "arclander/board.h"
#include "arclander/snapshot.h"

#define CHUNK 1024

bool soundtrack_set_effects(Soundtrack *track, bool on, const ProgramInfo *names)
{
    bool was_on = track->effects;
    effects_destroy(track->effects);
    track->effects = on ? effects_create(track->machine, names) : NULL;
    track->restarts = arc_machine_restarts(track->machine);
    if (on && !track->effects) {
        return false;
    }
    return (on && was_on) ||
           arc_sound_enable(track->machine, on || track->is_wanted ? SOUND_RATE : 0);
}

void soundtrack_follow(Soundtrack *track, bool on, const ProgramInfo *names)
{
    if (on != (track->effects != NULL) ||
        (on && track->restarts != arc_machine_restarts(track->machine))) {
        soundtrack_set_effects(track, on, names);
    }
}

static void read_machine(Soundtrack *track)
{
    Sample chunk[CHUNK];
    track->samples.count = 0;
    for (size_t count; (count = arc_sound_read(track->machine, (int16_t *)chunk, CHUNK)) > 0;) {
        array_append(&track->samples, chunk, count);
    }
}

const SampleArray *soundtrack_take(Soundtrack *track)
{
    read_machine(track);
    if (track->effects) {
        effects_mix(track->effects, (int16_t *)track->samples.items, track->samples.count);
    }
    return &track->samples;
}

void soundtrack_drop(Soundtrack *track)
{
    read_machine(track);
    if (track->effects) {
        effects_skip(track->effects);
    }
}

void soundtrack_close(Soundtrack *track)
{
    effects_destroy(track->effects);
    array_free(&track->samples);
    track->effects = NULL;
}
