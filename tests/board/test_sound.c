/* Sound, from bytes in RAM to the host's samples. */
#include "board/rig.h"

#include <math.h>

enum { VIDC = 0x3400000, SSTART = 0x3680000, SENDN = 0x36A0000, SPTR = 0x36C0000 };
enum { SOUND_ON = 0x36E0800, RATE = 48000, LEFT = 0, RIGHT = 1 };

/* A buffer of 256 bytes, at 8 us each, repeats at this rate. */
enum { BUFFER = 256, MICROSECONDS = 8 };
#define PITCH (1e6 / (BUFFER * MICROSECONDS))

enum { PAIRS = 3072 * 2 }; /* 62.5 periods of that */
static int16_t samples[2 * RATE][2];

/* A square wave of `loudness` on the channels in a mask. */
static void play(ArcMachine *machine, unsigned channels, unsigned position, uint8_t loudness)
{
    for (unsigned index = 0; index < BUFFER; index++) {
        unsigned byte = bit(channels, index % 8) ? loudness | (index >= BUFFER / 2) : 0;
        rig_write(machine, PHYSICAL_RAM + index, byte);
    }
    for (unsigned channel = 0; channel < 8; channel++) {
        uint32_t top_byte = channel == 7 ? 0x60 : 0x64 + 4 * channel;
        rig_store(machine, VIDC, top_byte << 24 | (bit(channels, channel) ? position : 4));
    }
    rig_store(machine, VIDC, 0xC0000100 | (MICROSECONDS - 2));
    rig_store(machine, SSTART, 0);
    rig_store(machine, SENDN | (BUFFER - 16) / 4, 0);
    rig_store(machine, SPTR, 0);
    rig_store(machine, SOUND_ON, 0);
    assert_true(arc_sound_enable(machine, RATE));
    guest_wait(machine, ARC_SECOND / 7);
    assert_int_equal(arc_sound_read(machine, samples[0], PAIRS), PAIRS);
}

static double amplitude(int side, double hertz)
{
    double sine = 0;
    double cosine = 0;
    for (int index = 0; index < PAIRS; index++) {
        double windowed = samples[index][side] * (1 - cos(2 * M_PI * index / (double)PAIRS));
        sine += windowed * sin(2 * M_PI * hertz * index / (double)RATE);
        cosine += windowed * cos(2 * M_PI * hertz * index / (double)RATE);
    }
    return 2 * hypot(sine, cosine) / (double)PAIRS;
}

/* A square wave's fundamental is 4 / pi of its height. The loudest byte is 3952. */
static void expect_height(int side, double height)
{
    double expected = height / 3952 * 32767 * 4 / M_PI;
    assert_float_equal(amplitude(side, PITCH), expected, (expected / 100 + 1));
}

static void bytes_are_logarithmic(void **state)
{
    static const struct {
        uint8_t byte;
        double size;
    } sizes[] = {{0x1E, 15}, {0x20, 16}, {0x8A, 320}, {0xE0, 2032}};
    for (size_t index = 0; index < COUNT_OF(sizes); index++) {
        play(*state, 0xFF, 1, sizes[index].byte);
        expect_height(LEFT, sizes[index].size);
        expect_height(RIGHT, 0);
    }
}

static void each_channel_has_its_own_position(void **state)
{
    for (unsigned channel = 0; channel < 8; channel++) {
        unsigned sixths = channel % 7;
        play(*state, 1U << channel, sixths + 1, 0xFE);
        expect_height(LEFT, 3952.0 / 8 * (6 - sixths) / 6);
        expect_height(RIGHT, 3952.0 / 8 * sixths / 6);
    }
}

/* One channel in eight repeats at 15,625 Hz. Twice that would fold back to 16,750 Hz. */
static void switching_noise_does_not_fold_back(void **state)
{
    play(*state, 1, 1, 0xFE);
    assert_true(amplitude(LEFT, RATE - 31250 + PITCH) < amplitude(LEFT, PITCH) / 100);
}

/* A square wave has odd harmonics. These are the nearest to 3.2, 5 and 10 kHz. */
static void the_a3010_filter_is_within_5_db_of_the_measurements(void **state)
{
    static const struct {
        double harmonic, decibels;
    } measured[] = {{7, -5.1}, {11, -18.5}, {21, -40.9}};
    arc_sound_set_filter(*state, ARC_SOUND_A3010);
    play(*state, 0xFF, 1, 0xE0);
    expect_height(LEFT, 2032);
    for (size_t index = 0; index < COUNT_OF(measured); index++) {
        double harmonic = measured[index].harmonic;
        double gain = harmonic * amplitude(LEFT, harmonic * PITCH) / amplitude(LEFT, PITCH);
        assert_true(fabs(20 * log10(gain) - measured[index].decibels) < 5);
    }
}

static void a_second_has_exactly_the_rate_in_it(void **state)
{
    assert_false(arc_sound_enable(*state, 100));
    assert_int_equal(arc_sound_read(*state, samples[0], RATE), 0);
    assert_true(arc_sound_enable(*state, 44100));
    size_t total = 0;
    for (int step = 0; step < 300; step++) {
        guest_wait(*state, 7777 * ARC_MICROSECOND);
        total += arc_sound_read(*state, samples[0], RATE);
        assert_int_equal(total, guest_time(*state) * 44100 / ARC_SECOND);
        assert_int_equal(samples[0][LEFT], 0);
    }
}

static void only_two_seconds_are_kept(void **state)
{
    assert_true(arc_sound_enable(*state, 8000));
    guest_wait(*state, 3 * ARC_SECOND);
    assert_int_equal(arc_sound_read(*state, samples[0], RATE), 16000);
}

int run_sound_tests(void)
{
    const struct CMUnitTest sound[] = {
        BOARD_TEST(bytes_are_logarithmic),
        BOARD_TEST(each_channel_has_its_own_position),
        BOARD_TEST(switching_noise_does_not_fold_back),
        BOARD_TEST(the_a3010_filter_is_within_5_db_of_the_measurements),
        BOARD_TEST(a_second_has_exactly_the_rate_in_it),
        BOARD_TEST(only_two_seconds_are_kept),
    };
    return cmocka_run_group_tests(sound, NULL, NULL);
}
