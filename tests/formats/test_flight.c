#include <stdlib.h>

#include "arclander/flight.h"
#include "base/bits.h"
#include "scratch.h"

static void expect_events(const ArcFlight *flight, const ArcStampedInput *events, size_t count)
{
    assert_int_equal(flight->count, count);
    for (size_t i = 0; i < count; i++) {
        const ArcInput *got = &flight->events[i].input, *expected = &events[i].input;
        assert_int_equal(flight->events[i].kind, events[i].kind);
        assert_int_equal(flight->events[i].stamp, events[i].stamp);
        assert_int_equal(got->kind, expected->kind);
        assert_int_equal(got->x, expected->x);
        assert_int_equal(got->y, expected->y);
        assert_int_equal(got->buttons, expected->buttons);
        assert_int_equal(got->code, expected->code);
        assert_int_equal(got->address, expected->address);
        assert_int_equal(got->value, expected->value);
    }
}

static void any_way_of_typing_reads_the_same(void **state)
{
    (void)state;
    static const ArcStampedInput events[] = {
        {ARC_AT_FRAME, 12, {ARC_INPUT_POINTER, .x = 511, .y = 600, .buttons = 4}},
        {ARC_AT_FRAME, 400, {ARC_INPUT_CHARACTER, .code = 32}},
        {ARC_AT_FRAME, 460, {ARC_INPUT_POKE, .address = 0x12324, .value = 6000}},
        {ARC_AT_TIME, 5 * ARC_SECOND / 2, {ARC_INPUT_MOVE, .x = -1, .y = 2}},
    };
    static const char *const texts[] = {
        "12 mouse 511 600 4 # up\n400 key 32\n460 poke 0x12324 6000\n2.5s move -1 2\n",
        "12 mouse 511 600 4\r\n400 key 32\r\n460 poke &12324 6000\r\n2.5s move -1 +2\r\n",
        "# Up\r12 mouse 511 600 4\r400 key 0x20\r460 poke 74532 6000\r2.500s move -1 2",
        ("\xEF\xBB\xBF\n\t012\tMOUSE 511  600\t4#\n\n400 Key 32 \n460 POKE 0X12324 6000\n"
         "2.5S Move -1 2"),
    };
    for (size_t i = 0; i < COUNT_OF(texts); i++) {
        ArcFlight flight;
        assert_true(arc_flight_parse(&flight, "f", texts[i], strlen(texts[i]), NULL));
        expect_events(&flight, events, COUNT_OF(events));
        assert_false(flight.has_config);
        arc_flight_free(&flight);
    }
}

static void mistakes_name_the_line_and_the_cause(void **state)
{
    (void)state;
    static const char *const cases[][2] = {
        {"1 key 1\r\n\r\n2 muose 1 2 3", "f:3: unknown event \"muose\": did you mean mouse?"},
        {"5 key 1\n4 key 1", "f:2: frame 4 is earlier"},
        {"1 mouse 1 2", "f:1: too few numbers: expected mouse X Y BUTTONS"},
        {"1 key 1 2", "too many numbers"},
        {"1 mouse 1 2 8", "buttons must be a whole number from 0 to 7, not \"8\""},
        {"1 key 256", "from 0 to 255"},
        {"1 mouse 1.5 2 0", "not \"1.5\""},
        {"1 poke 0x100000000 0", "address must be"},
        {"-1 key 1", "\"-1\" is not a frame"},
        {"99999999999s key 1", "is not a frame"},
        {"1", "expected mouse"},
        {"1 \x1B[2J", "\\x1B[2J"},
        {"memory 3", "memory must be 1, 2 or 4"},
        {"fps 0", "fps must be from"},
        {"version 4", "reads up to version 3"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        ArcFlight flight;
        ArcError error;
        assert_false(arc_flight_parse(&flight, "f", cases[i][0], strlen(cases[i][0]), &error));
        assert_contains(error.message, cases[i][1]);
    }
}

static ArcInput random_input(uint64_t *seed)
{
    uint32_t a = random_word(seed), b = random_word(seed);
    ArcInputKind kind = random_word(seed) % (ARC_INPUT_POKE + 1);
    switch (kind) {
    case ARC_INPUT_POINTER: return (ArcInput){kind, (int32_t)a, (int32_t)b, .buttons = a % 8};
    case ARC_INPUT_MOVE: return (ArcInput){kind, .x = (int32_t)a, .y = (int32_t)b};
    case ARC_INPUT_BUTTONS: return (ArcInput){kind, .buttons = a % 8};
    case ARC_INPUT_POKE: return (ArcInput){kind, .address = a, .value = b};
    default: return (ArcInput){kind, .code = (uint8_t)a};
    }
}

static void what_is_written_reads_back_exactly(void **state)
{
    (void)state;
    static ArcStampedInput events[5000];
    uint64_t seed = 1987, stamp = 0;
    for (size_t i = 0; i < COUNT_OF(events); i++) {
        stamp += (uint64_t)random_word(&seed) << 16 >> random_word(&seed) % 48;
        events[i] = (ArcStampedInput){random_word(&seed) % 2, stamp, random_input(&seed)};
    }
    events[COUNT_OF(events) - 1] = (ArcStampedInput){ARC_AT_TIME, UINT64_MAX, random_input(&seed)};
    ArcConfig config = {.megabytes = 4, .memc1 = true, .clock_mhz = 100.0 / 3, .fps = 59.94};
    ArcFlight flight = {events, COUNT_OF(events), .has_config = true, .config = config}, again;
    assert_true(arc_flight_write(&flight, "recorded", NULL));
    assert_true(arc_flight_read(&again, "recorded", NULL));
    expect_events(&again, events, COUNT_OF(events));
    assert_true(again.has_config && again.config.memc1);
    assert_int_equal(again.config.megabytes, 4);
    assert_true(again.config.clock_mhz == config.clock_mhz && again.config.fps == config.fps);
    arc_flight_free(&again);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(any_way_of_typing_reads_the_same),
        cmocka_unit_test(mistakes_name_the_line_and_the_cause),
        SCRATCH_TEST(what_is_written_reads_back_exactly),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
