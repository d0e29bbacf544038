/* How long Lander's frames take, against Arculator 2.2 under RISC OS 3.10. */
#include <math.h>
#include <stdio.h>
#include <stdlib.h>

#include "support/game.h"
#include "support/guest.h"

enum { MAIN_LOOP = 0xA850, FIRST_TIMED_FRAME = 3 };

static ArcProgram game;

static void check_flight(const char *name, unsigned last_frame)
{
    char text[1024];
    snprintf(text, sizeof text, "%s/tests/flights/%s.ticks", SOURCE_DIR, name);
    FILE *file = fopen(text, "r");
    assert_non_null(file);
    ArcMachine *machine = guest_fly((ArcConfig){0}, &game.image, name);
    double total = 0;
    double expected_total = 0;
    unsigned close = 0;
    for (unsigned frame = 1; frame <= last_frame; frame++) {
        guest_next_frame(machine);
        if (frame < FIRST_TIMED_FRAME) {
            continue;
        }
        char *rest = NULL;
        assert_non_null(fgets(text, sizeof text, file));
        assert_int_equal(strtoul(text, &rest, 10), frame);
        double expected = strtod(rest, NULL);
        ArcStatus status = arc_machine_status(machine);
        double ticks = (double)(status.frame_end - status.previous_frame_end) / ARC_TICK;
        total += ticks;
        expected_total += expected;
        close += fabs(ticks / expected - 1) <= 0.02;
    }
    fclose(file);
    arc_machine_destroy(machine);

    double error = total / expected_total - 1;
    double share = close / (double)(last_frame + 1 - FIRST_TIMED_FRAME);
    print_message("%s: total %+.2f%%, %.1f%% of frames within 2%%\n", name, 100 * error,
                  100 * share);
    assert_true(fabs(error) <= 0.002);
    assert_true(share >= 0.98);
}

static void idle_keeps_time(void **state)
{
    (void)state;
    check_flight("idle", 300);
}

static void sortie_keeps_time(void **state)
{
    (void)state;
    check_flight("sortie", 1500);
}

static void rockfall_keeps_time(void **state)
{
    (void)state;
    check_flight("rockfall", 700);
}

static void the_main_loop_takes_63_2_ms_on_the_launchpad(void **state)
{
    (void)state;
    enum { SETTLING_FRAMES = 10, FRAMES = 50 };
    ArcMachine *machine = guest_fly((ArcConfig){0}, &game.image, "idle");
    for (unsigned frame = 0; frame < SETTLING_FRAMES; frame++) {
        guest_next_frame(machine);
    }
    arc_cpu_set_breakpoint(arc_machine_cpu(machine), MAIN_LOOP, true);
    ArcTime total = 0;
    for (unsigned frame = 0; frame < FRAMES; frame++) {
        assert_int_equal(arc_machine_run(machine, &(ArcLimits){.frame = true}),
                         ARC_STOP_BREAKPOINT);
        ArcTime start = guest_time(machine);
        ArcLimits to_frame_end = {.frame = true, .pass_breakpoint = true};
        assert_int_equal(arc_machine_run(machine, &to_frame_end), ARC_STOP_FRAME);
        total += arc_machine_status(machine).frame_end - start;
    }
    arc_machine_destroy(machine);
    double milliseconds = 1000.0 * (double)total / ARC_SECOND / (double)FRAMES;
    print_message("%.2f ms\n", milliseconds);
    assert_true(fabs(milliseconds / 63.2 - 1) <= 0.002);
}

int main(void)
{
    game = game_require(LANDER_ARTHUR);
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(idle_keeps_time),
        cmocka_unit_test(sortie_keeps_time),
        cmocka_unit_test(rockfall_keeps_time),
        cmocka_unit_test(the_main_loop_takes_63_2_ms_on_the_launchpad),
    };
    int failures = cmocka_run_group_tests(tests, NULL, NULL);
    arc_program_close(&game);
    return failures;
}
