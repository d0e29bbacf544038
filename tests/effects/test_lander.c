/* The effects in each form of Lander. */
#include "effects/ears.h"
#include "support/game.h"

static const LanderReleaseId releases[] = {LANDER_ARTHUR, LANDER_PACKED};
static ArcProgram programs[COUNT_OF(releases)];

static void the_engine_refuelling_and_a_crash_are_heard(void **state)
{
    (void)state;
    /* A wait, a hop, and a tilt that tips the ship over. */
    static const char flight[] = "20 mouse 511 511 2\n25 mouse 511 511 0\n70 mouse 900 511 0\n";
    for (size_t i = 0; i < COUNT_OF(releases); i++) {
        Heard plain, heard;
        hear_run(&plain, (Launch){.opened = &programs[i]}, flight, false, 80);
        hear_run(&heard, (Launch){.opened = &programs[i]}, flight, true, 80);
        assert_int_equal(plain.checksum, heard.checksum);
        assert_true(loudness(&heard, 22, 25).both > 0.01);
        assert_true(loudness(&heard, 1, 20).both == 0);
        assert_true(loudness(&heard, 71, 78).both > 3 * loudness(&heard, 22, 25).both);
        array_free(&plain.samples);
        array_free(&heard.samples);
    }
}

static void refuelling_is_a_tone_and_a_splash_a_hiss(void **state)
{
    (void)state;
    Heard heard;
    /* The game starts with two thirds of a tank, and the tone rises an octave from 440 Hz. */
    hear_run(&heard, (Launch){.opened = &programs[0]}, "2 mouse 511 511 2\n3 mouse 511 511 0\n",
             true, 100);
    assert_in_range((unsigned)typical_frequency(&heard, 20, 25), 680, 760);
    assert_in_range((unsigned)typical_frequency(&heard, 95, 100), 820, 900);
    array_free(&heard.samples);

    /* A rock, about to fall into the sea to the left of the pad. */
    hear_run(&heard, (Launch){.opened = &programs[0]},
             "70 poke 0x12900 0xFD000000\n70 poke 0x12904 0x07000000\n70 poke 0x12908 0xFF000000\n"
             "70 poke 0x12918 50\n70 poke 0x1291C 0x01BE0011\n70 poke 0x1293C 0\n"
             "70 poke 0x12308 0x12920\n70 poke 0x1230C 1\n",
             true, 80);
    Loudness splash = loudness(&heard, 71, 75);
    assert_true(splash.both > 0.01 && splash.left > 2 * splash.right);
    assert_true(typical_frequency(&heard, 71, 75) > 3000);
    array_free(&heard.samples);
}

int main(void)
{
    for (size_t i = 0; i < COUNT_OF(releases); i++) {
        programs[i] = game_require(releases[i]);
    }
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_engine_refuelling_and_a_crash_are_heard),
        cmocka_unit_test(refuelling_is_a_tone_and_a_splash_a_hiss),
    };
    int failures = cmocka_run_group_tests(tests, rig_enter, rig_leave);
    for (size_t i = 0; i < COUNT_OF(releases); i++) {
        arc_program_close(&programs[i]);
    }
    return failures;
}
