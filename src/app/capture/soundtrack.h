/* All that a run sounds like: the machine's own sound, with the effects over it if they are on. */
#pragma once

#include "app/capture/sound.h"
#include "lander/effects/effects.h"

/* Start with the first two. */
typedef struct {
    ArcMachine *machine;
    bool is_wanted; /* even without effects */

    Effects *effects;  /* NULL while they are off */
    uint64_t restarts; /* of the machine, when the effects were given their names */
    SampleArray samples;
} Soundtrack;

/* Turns the effects on, with these names, or off. False if memory is short. */
bool soundtrack_set_effects(Soundtrack *track, bool on, const ProgramInfo *names);

/* The same, if the choice has changed, or the machine may have been given another program. */
void soundtrack_follow(Soundtrack *track, bool on, const ProgramInfo *names);

/* What has been made since the last call of either. The first's result lasts until then too. */
const SampleArray *soundtrack_take(Soundtrack *track);
void soundtrack_drop(Soundtrack *track);

void soundtrack_close(Soundtrack *track);
