/* What people run besides a still launchpad: a flight, and RISC OS. */
#include "arclander/video.h"
#include "base/bits.h"
#include "bench.h"
#include "host/file.h"
#include "launch/run.h"

#include <stdio.h>

enum { ROUNDS = 3, SECONDS = 20, SECONDS_TO_BOOT = 25 };

typedef struct {
    const char *name;
    bool has_rom, has_game;
    const char *flight, *program;
} Workload;

static const Workload workloads[] = {
    {"The launchpad", .has_game = true},
    {"The rockfall flight", .has_game = true, .flight = FLIGHTS "/rockfall.flight"},
    {"The launchpad, under RISC OS", .has_rom = true, .has_game = true},
    {"The rockfall flight, under it", true, true, .flight = FLIGHTS "/rockfall.flight"},
    {"Its desktop", .has_rom = true},
    /* No idiom was chosen on this one. */
    {"A BASIC program", .has_rom = true, .program = FLIGHTS "/../../tools/bench/primes,fd1"},
};

/* Times what follows the first frame, or the coming of the desktop. */
static bool time_workload(const Workload *workload, const ArcProgram *game, const char *rom,
                          Lap *lap, ArcError *error)
{
    Run run;
    Launch launch = {.opened = workload->has_game ? game : NULL,
                     .rom = workload->has_rom ? rom : NULL,
                     .image = workload->program,
                     .input = workload->flight};
    bool ok = run_open(&run, &launch, error) == LAUNCH_OPENED;
    ArcMachine *machine = run.machine;
    ok = ok && (arc_video_enable(machine, true) || arc_fail(error, "out of memory"));
    if (ok) {
        arc_machine_run(machine, &(ArcLimits){SECONDS_TO_BOOT * ARC_SECOND, .frame = true});
        Lap first = lap_mark(machine);
        arc_machine_run(
            machine, &(ArcLimits){.time = arc_machine_status(machine).time + SECONDS * ARC_SECOND});
        *lap = lap_since(machine, first);
    }
    run_close(&run);
    return ok;
}

static bool race(const ArcProgram *game, const char *rom, ArcError *error)
{
    Lap best[COUNT_OF(workloads)] = {0};
    for (size_t turn = 0; turn < ROUNDS * COUNT_OF(workloads); turn++) {
        size_t row = turn % COUNT_OF(workloads);
        Lap lap = {0};
        if ((rom || !workloads[row].has_rom) &&
            !time_workload(&workloads[row], game, rom, &lap, error)) {
            return false;
        }
        best[row] = turn == row || lap.seconds < best[row].seconds ? lap : best[row];
    }
    printf("%-32s %10s %10s %12s %10s\n", "Workloads", "frames/s", "MIPS", "x real time",
           "x first");
    for (size_t row = 0; row < COUNT_OF(workloads); row++) {
        const Lap *lap = &best[row];
        if (lap->instructions == 0) {
            printf("%-32s skipped: the data folder has no riscos.rom\n", workloads[row].name);
            continue;
        }
        printf("%-32s %10.0f %10.1f %12.0f %10.2f\n", workloads[row].name,
               lap->frames / lap->seconds, lap->instructions / lap->seconds / 1e6,
               (double)SECONDS / lap->seconds, best[0].seconds / lap->seconds);
    }
    printf("\n");
    return true;
}

bool race_workloads(const ArcProgram *game)
{
    Buffer path = {0};
    bool has_folder = file_data_folder(&path);
    buffer_append_text(&path, "/riscos.rom");
    bool has_rom = has_folder && file_info(buffer_text(&path)).kind == FILE_PLAIN;
    ArcError error;
    bool raced = race(game, has_rom ? buffer_text(&path) : NULL, &error);
    if (!raced) {
        fprintf(stderr, "arclander-bench: %s\n", error.message);
    }
    buffer_free(&path);

    return raced;
}
