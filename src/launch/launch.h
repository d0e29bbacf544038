/* What to run. All zeros is the user's copy of the game, or failing that the demo. */
#pragma once

#include "arclander/program.h"
#include "base/buffer.h"
#include "base/option_table.h"
#include "formats/source/defines.h"
#include "lander/pilot/seed.h"

enum { INSISTS_ON_MEMORY = 1, INSISTS_ON_MEMC = 2, INSISTS_ON_RATE = 4 };

/* Most have the name of their option. Text that is not given is NULL, and a number 0. */
/* NOLINTNEXTLINE(clang-analyzer-optin.performance.Padding): grouped by topic, and there are few */
typedef struct {
    const char *image, *program, *patch;
    GivenAddress load, exec;
    DefineList defines;
    bool demo;
    const char *game_folder; /* one more place to look for the game */
    const struct KnownProgram
        *known;                /* to be looked for, such as the one that `load_state` holds */
    const ArcProgram *opened;  /* to run in place of those; it must outlive the run */
    const ArcProgram *running; /* which a moment may be of; it is used only while the run opens */

    ArcConfig machine;
    unsigned insists; /* a flight's own machine overrules the rest */
    const char *rom, *disc, *second_disc, *hard_disc;
    bool reset_cmos;

    const char *input, *load_state, *moment;
    PilotSeed pilot;
    bool is_assisted; /* the flight, too, is flown with assistance */
    int64_t frames;
    double seconds;
    bool is_live;     /* someone is at the controls, and can be asked things */
    bool is_recorded; /* so it must not depend on the date, or on kept settings */

    bool debug;
    int64_t at;
    const char *tour, *script, *symbols, *source;

    Buffer strings;
} Launch;

/* A copy that owns its strings, and must be freed. If memory is short, `strings.failed` is set. */
Launch launch_copy(const Launch *launch);
void launch_free(Launch *launch);

bool launch_has_disc(const Launch *launch);
bool launch_wants_debugger(const Launch *launch);
