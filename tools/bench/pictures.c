/* What each picture costs in flight, on a full HD display. */
#include "base/bits.h"
#include "bench.h"
#include "lander/releases.h"
#include "lander/scene/renderer.h"

#include <math.h>
#include <stdio.h>

enum { WIDTH = 1920, HEIGHT = 1080, ROUNDS = 2, SECONDS = 6 };

/* By then the sortie has left the launchpad. It goes on to shoot at the trees, and crash. */
enum { FIRST_FRAME = 100 };

#define FIELD_SECONDS (312 * 64e-6)

typedef struct {
    Picture picture;
    int hertz, distance;
} Row;

static const Row rows[] = {{PICTURE_ORIGINAL, 60, 0}, {PICTURE_SHARP, 60, 0},
                           {PICTURE_SMOOTH, 60, 0},   {PICTURE_SMOOTH, 144, 0},
                           {PICTURE_SMOOTH, 60, 32},  {PICTURE_SMOOTH, 60, 64}};

/* Gives the CPU seconds that each second takes. */
static bool time_row(ArcMachine *machine, const ProgramInfo *info, Row row, double *load)
{
    SceneRenderer *renderer =
        row.picture == PICTURE_ORIGINAL ? NULL : renderer_create(machine, info);
    Print print = {0};
    bool ok = true;
    while (ok && arc_machine_status(machine).frames < FIRST_FRAME) {
        ok = arc_machine_run(machine, &(ArcLimits){.frame = true}) == ARC_STOP_FRAME;
    }
    double started = cpu_seconds();
    for (int refresh = 0, fields = 0; ok && refresh < SECONDS * row.hertz; refresh++) {
        double time = refresh / (row.hertz * FIELD_SECONDS);
        for (; fields <= time; fields++) {
            arc_machine_run(machine, &(ArcLimits){.field = true});
        }
        Shot shot = {row.picture, WIDTH, HEIGHT, .ahead = time - floor(time),
                     .distance = row.distance};
        ok =
            row.picture == PICTURE_ORIGINAL || (renderer && renderer_draw(renderer, &shot, &print));
    }
    *load = (cpu_seconds() - started) / (double)SECONDS;
    print_free(&print);
    renderer_destroy(renderer);
    return ok;
}

static bool race(const ArcProgram *game, ArcConfig config, double best[], ArcError *error)
{
    ProgramInfo info = {0};
    Run run;
    Launch launch = {.opened = game, .machine = config, .input = FLIGHTS "/sortie.flight"};
    bool ok = run_open(&run, &launch, error) == LAUNCH_OPENED &&
              (arc_video_enable(run.machine, true) || arc_fail(error, "out of memory")) &&
              info_open(&info, &game->image, NULL, NULL, error);
    for (size_t turn = 0; ok && turn < ROUNDS * COUNT_OF(rows); turn++) {
        size_t row = turn % COUNT_OF(rows);
        double load = 0;
        ok = run_reset(&run, false, error) && (time_row(run.machine, &info, rows[row], &load) ||
                                               arc_fail(error, "the picture was not drawn"));
        best[row] = turn == row ? load : MIN(best[row], load);
    }

    info_close(&info);
    run_close(&run);
    return ok;
}

bool race_pictures(const char *title, const ArcProgram *game, bool is_big)
{
    double best[COUNT_OF(rows)] = {0};
    ArcError error;
    /* BigLander is paced as the window paces it. */
    if (!race(game, (ArcConfig){.fps = is_big ? LANDER_FPS : 0}, best, &error)) {
        fprintf(stderr, "arclander-bench: %s's pictures: %s\n", title, error.message);
        return false;
    }
    printf("%-9s at %d x %d %18s %12s\n", title, WIDTH, HEIGHT, "% of a core", "x original");
    for (size_t row = 0; row < COUNT_OF(rows); row++) {
        printf("%-8s at %3d Hz, distance %2d %11.1f %12.1f\n", picture_name(rows[row].picture),
               rows[row].hertz, rows[row].distance, 100 * best[row], best[row] / best[0]);
    }
    printf("\n");
    return fflush(stdout) == 0;
}
