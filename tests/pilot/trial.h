/* A machine that runs Lander, with a pilot that is off at first. */
#pragma once

#include "lander/instruments.h"
#include "lander/pilot/pilot.h"
#include "support/test.h"

/* It must not move while it is open. */
typedef struct {
    ArcMachine *machine;
    ProgramInfo info;
    Pilot *pilot;
    Instruments instruments;

    /* From the game's own variables, as each frame ends. */
    uint64_t first_hit, first_loss; /* frames, or 0 */
    unsigned hits, losses, landings;
    int32_t score, best_score;
    bool is_alive, is_on_pad;
} Trial;

void trial_open(Trial *trial, const ArcImage *image);
/* Takes over the machine, which is to run this program. */
void trial_open_on(Trial *trial, ArcMachine *machine, const ArcImage *image);
void trial_close(Trial *trial);

void trial_run(Trial *trial, uint64_t frames);

int32_t trial_word(const Trial *trial, const char *name);
double trial_tiles(const Trial *trial, const char *name);
void trial_set(Trial *trial, const char *name, int32_t value);
void trial_set_tiles(Trial *trial, const char *name, double tiles);

/* How many frames the first life lasts, up to `most`, under random jerks of the mouse and stabs at
 * its buttons. */
uint64_t clumsy_flight_lasts(const ArcImage *image, uint64_t seed, bool is_assisted, uint64_t most);
