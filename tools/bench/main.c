/* arclander-bench: see docs/performance.md. */
#include "base/bits.h"
#include "bench.h"
#include "demo/demo.h"
#include "lander/releases.h"

#include <stdio.h>
#include <string.h>

enum { ROUNDS = 3 };

typedef enum { PLAIN, DEBUGGED, TEN_TIMES, BASELINE, ROWS } Row;

static const struct {
    const char *name;
    Contender *run;
    double length; /* as a multiple of the program's frames */
} rows[ROWS] = {
    [PLAIN] = {"arclander", run_plain, 1},
    [DEBUGGED] = {"  with history and breakpoints", run_debugged, 1},
    [TEN_TIMES] = {"  the same, ten times as long", run_debugged, 10},
    [BASELINE] = {"Unicorn, hooked", run_baseline, 0.25},
};

static double rate(const Lap *lap)
{
    return lap->instructions / lap->seconds;
}

/* The rows take turns, and each keeps its best, so that a busy spell does not favour one. */
static bool race(const char *title, const ArcImage *image, unsigned frames)
{
    Lap best[ROWS];
    for (unsigned round = 0; round < ROUNDS; round++) {
        for (Row row = 0; row < ROWS; row++) {
            Lap lap;
            ArcError error;
            if (!rows[row].run(image, (unsigned)(frames * rows[row].length), &lap, &error)) {
                fprintf(stderr, "arclander-bench: %s: %s\n", title, error.message);
                return false;
            }
            best[row] = round == 0 || rate(&lap) > rate(&best[row]) ? lap : best[row];
        }
    }
    printf("%-32s %10s %10s %12s %10s\n", title, "frames/s", "MIPS", "x arclander", "x Unicorn");
    for (Row row = 0; row < ROWS; row++) {
        const Lap *lap = &best[row];
        printf("%-32s %10.0f %10.1f %12.2f %10.2f\n", rows[row].name, lap->frames / lap->seconds,
               rate(lap) / 1e6, rate(lap) / rate(&best[PLAIN]), rate(lap) / rate(&best[BASELINE]));
    }
    printf("\n");
    return fflush(stdout) == 0;
}

static bool race_release(const char *title, LanderReleaseId id, unsigned frames)
{
    static const char *const folders[] = {"roms", NULL};
    ArcProgram program;
    ArcError error;
    if (!lander_find(&program, folders, lander_release(id), &error)) {
        printf("%s is skipped: %s\n\n", title, error.message);
        return true;
    }
    bool raced = race(title, &program.image, frames) &&
                 race_pictures(title, &program, id == LANDER_BIG) &&
                 (id != LANDER_ARTHUR || race_workloads(&program));
    arc_program_close(&program);
    return raced;
}

int main(int argc, char **argv)
{
    if (argc > 1) {
        bool asked = strcmp(argv[1], "--help") == 0;
        fprintf(asked ? stdout : stderr,
                "Usage: arclander-bench\n"
                "Runs the demo, Lander and BigLander beside Unicorn, then a flight and RISC OS,\n"
                "and prints rates per CPU second.\n");
        return asked ? 0 : 2;
    }
    bool raced = race("The demo", demo_image(), 800);
    raced &= race_release("Lander", LANDER_ARTHUR, 400);
    raced &= race_release("BigLander", LANDER_BIG, 40);
    return !raced;
}
