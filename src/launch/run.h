/* The one way to start a machine: for the window, the page, the headless runner, the cross-check
 * and the benchmark.
 *
 *     Run run;
 *     if (run_open(&run, &(Launch){.image = "Game.zip"}, &error) == LAUNCH_OPENED) {
 *         arc_machine_run(run.machine, &limits);
 *     }
 *     run_close(&run);
 */
#pragma once

#include "arclander/snapshot.h"
#include "formats/start/rom_start.h"
#include "launch/choose.h"
#include "launch/cmos_file.h"

typedef struct {
    Launch launch;
    ArcProgram program; /* empty if a saved state or a ROM is all there is */
    Buffer rom;
    RomStart start;                            /* the discs that it began with */
    const char *own_discs[ARC_HARD_DRIVE + 1]; /* the paths of those that are files by themselves */
    CmosFile cmos;
    ArcFlight flight;
    MomentFile moment;      /* that it is to go to, if any */
    MomentBoot boot;        /* what the ROM was last started with */
    bool began_with_writes; /* to its discs, from before a reset */
    ArcMachine *machine;

    Buffer
        choices; /* texts, after LAUNCH_NEEDS_CHOICE; the launch's `program` counts them from 1 */
    ArcError warning;     /* or empty */
    bool is_demo_unasked; /* because the game was not found */
    bool awaits_build;    /* the source has errors, so the program is a stand-in */
    bool is_paced_for_biglander;
    bool has_earlier_disc; /* the last state was from before its hard disc was saved */
} Run;

/* Leaves the machine at the start, with its flight queued. Close the run whatever the result. */
LaunchResult run_open(Run *run, const Launch *launch, ArcError *error);
void run_close(Run *run);

/* Another machine, at the start of the same run, for the caller to destroy. */
ArcMachine *run_start_twin(Run *run, ArcError *error);

/* If the state needs another form of the run's hard disc, makes it suit this one and returns true.
 */
bool run_adapt_state(const Run *run, const ArcMachine *machine, ArcSnapshot *snapshot);

/* After a failure of any of these three, the machine runs on as it was. */

/* Goes back to power-on, or to the state that it began from. */
bool run_reset(Run *run, bool keeps_discs, ArcError *error);
/* `where` is as for state_read. */
bool run_load_state(Run *run, const char *where, ArcError *error);
/* Powers on with another build and no input, and leaves the old one in `program`. */
bool run_replace_program(Run *run, ArcProgram *program, ArcError *error);

static inline bool run_has_flight(const Run *run)
{
    return run->launch.input || run->launch.moment;
}

/* Such a run depends on nothing but its files: not on the date, nor on kept settings. */
bool run_is_repeatable(const Run *run);

/* A CRC-32 of the ROM and the program, by which their slots are known. */
uint32_t run_identity(const Run *run);
