/* Sound effects for Lander and the demo, which are silent. Each sound is started by the game's
 * reaching one of its own routines, and is placed by that routine's arguments. */
#pragma once

#include "arclander/machine.h"
#include "lander/program_info.h"

typedef struct Effects Effects;

/* NULL if memory is short. A program that is not a known game stays silent. */
Effects *effects_create(ArcMachine *machine, const ProgramInfo *info);
void effects_destroy(Effects *effects);

/* Adds to pairs of samples, left first, at 48 kHz. They are the machine's own, and end now. */
void effects_mix(Effects *effects, int16_t *samples, size_t pairs);

/* Forgets what has happened since the last mix, as when that was a replay of the past. */
void effects_skip(Effects *effects);
