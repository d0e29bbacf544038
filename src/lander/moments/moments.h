/* Taking a moment from a run, and bringing a run to one. */
#pragma once

#include "debug/engine/journey.h"
#include "formats/moment/moment_file.h"
#include "lander/particles/particles.h"

/* Fills in all that the debugger knows: not the program, the ROM, the note or the panes. The caller
 * frees the moment, even after a failure. */
bool moment_take(MomentFile *moment, Debugger *debugger, ParticleModel *particles, ArcError *error);

/* The way to a moment. It and what it points at must last until the debugger stops. */
typedef struct {
    const MomentFile *moment;
    Debugger *debugger;
    ParticleModel *const *particles;

    Journey way;
    size_t edits_made;
    bool has_passed; /* the moment, on the way to the birth of the followed particle */
    Instant landing;
    bool has_landed, is_faithful; /* `is_faithful`: the run is the same as the sender's */
} MomentJourney;

/* Sets the debugger's goal. The machine must be at power-on, with the moment's flight queued. */
void moment_set_off(MomentJourney *journey);
