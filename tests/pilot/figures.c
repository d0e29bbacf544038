/* The figures in docs/performance.md: pilot-figures pilot|clumsy FIRST_SEED LAST_SEED */
#include <inttypes.h>
#include <stdio.h>

#include "base/number.h"
#include "base/text.h"
#include "pilot/trial.h"
#include "support/game.h"

enum { FRAMES = 7500 };

static void measure_pilot(const ArcImage *image, uint32_t seed)
{
    Trial trial;
    trial_open(&trial, image);
    pilot_start(trial.pilot, seed);
    trial_run(&trial, FRAMES);
    printf("%" PRIu32 ",%" PRIu64 ",%u,%u,%u,%" PRId32 "\n", seed, trial.first_hit, trial.hits,
           trial.landings, trial.losses, trial.best_score);
    trial_close(&trial);
}

static void measure_clumsy(const ArcImage *image, uint32_t seed)
{
    uint64_t alone = clumsy_flight_lasts(image, seed, false, FRAMES);
    printf("%" PRIu32 ",%" PRIu64 ",%" PRIu64 "\n", seed, alone,
           clumsy_flight_lasts(image, seed, true, 10 * alone));
}

int main(int argc, char **argv)
{
    uint32_t first = 0, last = 0;
    bool is_clumsy = argc == 4 && text_equal(argv[1], "clumsy");
    if (argc != 4 || (!is_clumsy && !text_equal(argv[1], "pilot")) ||
        !number_parse_u32(argv[2], &first) || !number_parse_u32(argv[3], &last)) {
        fputs("Usage: pilot-figures pilot|clumsy FIRST_SEED LAST_SEED\n", stderr);
        return 2;
    }
    ArcProgram game = game_require(LANDER_ARTHUR);
    puts(is_clumsy ? "seed,frames alone,frames assisted (up to ten times that)"
                   : "seed,first hit,hits,landings,lives lost,best score");
    for (uint64_t seed = first; seed <= last; seed++) {
        (is_clumsy ? measure_clumsy : measure_pilot)(&game.image, (uint32_t)seed);
        fflush(stdout);
    }
    arc_program_close(&game);
    return 0;
}
