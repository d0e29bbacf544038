/* What people run besides a still launchpad: a flight, and RISC OS. */
#include "arclander/board.h"
#include "arclander/flight.h"
#include "arclander/video.h"
#include "base/bits.h"
#include "bench.h"
#include "formats/disc/adfs.h"
#include "host/file.h"

#include <stdio.h>

enum { ROUNDS = 3, SECONDS = 20, SECONDS_TO_BOOT = 25 };

typedef struct {
    const char *name;
    bool has_rom, has_game;
    const char *flight;
} Workload;

static const Workload workloads[] = {
    {"The launchpad", .has_game = true},
    {"The rockfall flight", .has_game = true, .flight = FLIGHTS "/rockfall.flight"},
    {"The launchpad, under RISC OS", .has_rom = true, .has_game = true},
    {"The rockfall flight, under it", true, true, FLIGHTS "/rockfall.flight"},
    {"Its desktop", .has_rom = true},
};

static bool start(ArcMachine *machine, const Workload *workload, const ArcProgram *game,
                  const Buffer *rom, ArcError *error)
{
    if (!workload->has_rom) {
        return arc_machine_load(machine, &game->image, error);
    }
    Buffer disc = {0};
    bool ok = (!workload->has_game || adfs_make_boot_disc(game, &disc, error)) &&
              arc_machine_boot(machine,
                               &(ArcBoot){rom->bytes, rom->size, .disc = disc.bytes,
                                          .program = workload->has_game ? &game->image : NULL},
                               error);
    buffer_free(&disc);
    return ok;
}

/* Times what follows the first frame, or the coming of the desktop. */
static bool time_workload(const Workload *workload, const ArcProgram *game, const Buffer *rom,
                          Lap *lap, ArcError *error)
{
    ArcFlight flight = {0};
    ArcMachine *machine = arc_machine_create(&(ArcConfig){0}, error);
    bool ok = machine && start(machine, workload, game, rom, error) &&
              (!workload->flight || arc_flight_read(&flight, workload->flight, error)) &&
              arc_flight_queue(&flight, machine, error) &&
              (arc_video_enable(machine, true) || arc_fail(error, "out of memory"));
    if (ok) {
        arc_machine_run(machine, &(ArcLimits){SECONDS_TO_BOOT * ARC_SECOND, .frame = true});
        Lap first = lap_mark(machine);
        arc_machine_run(
            machine, &(ArcLimits){.time = arc_machine_status(machine).time + SECONDS * ARC_SECOND});
        *lap = lap_since(machine, first);
    }
    arc_flight_free(&flight);
    arc_machine_destroy(machine);
    return ok;
}

static bool race(const ArcProgram *game, const Buffer *rom, ArcError *error)
{
    Lap best[COUNT_OF(workloads)] = {0};
    for (size_t turn = 0; turn < ROUNDS * COUNT_OF(workloads); turn++) {
        size_t row = turn % COUNT_OF(workloads);
        Lap lap = {0};
        if ((rom->size > 0 || !workloads[row].has_rom) &&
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
    Buffer rom = {0};
    if (file_data_folder(&path)) {
        buffer_append_text(&path, "/riscos.rom");
        file_read(buffer_text(&path), ARC_MAX_ROM_SIZE, &rom, NULL);
    }
    ArcError error;
    bool raced = race(game, &rom, &error);
    if (!raced) {
        fprintf(stderr, "arclander-bench: %s\n", error.message);
    }
    buffer_free(&path);
    buffer_free(&rom);
    return raced;
}
