/* The effects in the demo, whose events are those in docs/demo.md; and the synthesiser alone. */
#include <stdlib.h>
#include <string.h>

#include "effects/ears.h"
#include "lander/effects/synth.h"

static const Launch demo = {.demo = true};
static const char sortie[] = "5 mouse 512 512 1\n18 mouse 512 512 0\n60 mouse 512 512 4\n"
                             "80 mouse 512 512 2\n110 mouse 512 512 0\n";

static void it_is_silent_unasked_and_the_run_is_the_same(void **state)
{
    (void)state;
    Heard plain, with_effects;
    hear_run(&plain, demo, sortie, false, 120);
    hear_run(&with_effects, demo, sortie, true, 120);
    assert_true(plain.samples.count > 4 * (size_t)SOUND_RATE);
    assert_true(loudness(&plain, 1, 120).both == 0);
    assert_true(loudness(&with_effects, 1, 120).both > 0.02);
    assert_int_equal(plain.samples.count, with_effects.samples.count);
    assert_int_equal(plain.checksum, with_effects.checksum);
    array_free(&plain.samples);
    array_free(&with_effects.samples);
}

static void each_event_is_heard_at_its_frame(void **state)
{
    (void)state;
    Heard heard;
    hear_run(&heard, demo, sortie, true, 120);
    assert_true(loudness(&heard, 1, 5).both == 0);
    assert_true(loudness(&heard, 6, 16).both > 0.01); /* shots */
    /* The tank, which is to the right of the ship, blows up at frame 17. */
    Loudness blast = loudness(&heard, 17, 21);
    assert_true(blast.both > 2 * loudness(&heard, 6, 16).both);
    assert_true(blast.right > 1.2 * blast.left);
    assert_true(loudness(&heard, 55, 60).both == 0);
    /* The ship stays to the left of the middle. A rock lands at frame 99. */
    Loudness thrust = loudness(&heard, 68, 80), hover = loudness(&heard, 86, 97);
    assert_true(thrust.both > 1.5 * hover.both && hover.both > 0.01);
    assert_true(thrust.left > 1.1 * thrust.right);
    assert_true(loudness(&heard, 118, 120).both < hover.both / 2);
    array_free(&heard.samples);
}

static void a_rewind_leaves_nothing_sounding(void **state)
{
    (void)state;
    Options options = options_default();
    options.launch.demo = options.settings.effects = true;
    rig_start(options);
    controls_set_buttons(&player.window.controls, SOURCE_PAD, ARC_BUTTON_LEFT);
    take_turns(60);
    int loudest = 0;
    for (size_t i = 0; i < player.playback.sound.count; i++) {
        loudest = MAX(loudest, abs(player.playback.sound.items[i].left));
    }
    assert_true(loudest > 1000);
    controls_set_buttons(&player.window.controls, SOURCE_PAD, 0);
    history_seek_time(debugger_history(window_debugger(&player.window)), 0);
    take_turns(2);
    assert_true(player.playback.sound.count > 0);
    for (size_t i = 0; i < player.playback.sound.count; i++) {
        assert_int_equal(player.playback.sound.items[i].left, 0);
    }
}

static void many_blasts_at_once_do_not_wrap_round(void **state)
{
    (void)state;
    static int16_t samples[2 * 4800];
    Synth synth = {0};
    for (int i = 0; i < 100; i++) {
        synth_start(&synth, (Sound){SOUND_BLAST, 1, -1, 1});
    }
    synth_mix(&synth, samples, COUNT_OF(samples) / 2);
    int loudest = 0;
    for (size_t i = 0; i < COUNT_OF(samples); i++) {
        loudest = MAX(loudest, abs(samples[i]));
    }
    assert_in_range(loudest, 20000, INT16_MAX - 1);
}

static int peak_of(Sound sound)
{
    static int16_t samples[2 * 9600];
    Synth synth = {0};
    memset(samples, 0, sizeof samples);
    synth_start(&synth, sound);
    synth_mix(&synth, samples, COUNT_OF(samples) / 2);
    int peak = 0;
    for (size_t i = 0; i < COUNT_OF(samples); i++) {
        peak = MAX(peak, abs(samples[i]));
    }
    return peak;
}

static void full_thrust_drowns_neither_a_shot_nor_a_hit(void **state)
{
    (void)state;
    int engine = peak_of((Sound){SOUND_ENGINE, 1, 0, 1});
    assert_true(peak_of((Sound){SOUND_SHOT, 0, 0, 1}) > engine);
    assert_true(peak_of((Sound){SOUND_BLAST, 0.25F, 0, 1}) > 2 * engine);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(it_is_silent_unasked_and_the_run_is_the_same),
        cmocka_unit_test(each_event_is_heard_at_its_frame),
        cmocka_unit_test_teardown(a_rewind_leaves_nothing_sounding, rig_finish),
        cmocka_unit_test(full_thrust_drowns_neither_a_shot_nor_a_hit),
        cmocka_unit_test(many_blasts_at_once_do_not_wrap_round),
    };
    return cmocka_run_group_tests(tests, rig_enter, rig_leave);
}
