/* A run is a function of its program and its input, however it is stopped, saved or rewound. */
#include "arclander/flight.h"
#include "runs.h"

#define END (ARC_SECOND / 2)

enum { SEEDS = 12 };

static ArcConfig config_for(uint64_t seed)
{
    static const ArcConfig configs[] = {
        {0}, {.memc1 = true}, {.megabytes = 2, .clock_mhz = 13}, {.fps = 24}};
    return configs[seed % COUNT_OF(configs)];
}

static void queue_input(ArcMachine *machine, uint64_t seed)
{
    for (int index = 0; index < 200; index++) {
        ArcStampedInput event = {.input = any_input(&seed), .kind = ARC_AT_TIME};
        event.stamp = random_below(&seed, 1 << 20) * (END >> 20);
        if (index % 4 == 0) {
            event.kind = ARC_AT_FRAME;
            event.stamp %= 20;
        }
        assert_true(arc_input_queue(machine, &event));
    }
}

static ArcMachine *scripted_machine(uint64_t seed)
{
    ArcMachine *machine = busy_machine(config_for(seed), seed);
    queue_input(machine, seed);
    return machine;
}

static void finish_and_compare(ArcMachine *machine, ArcMachine *unbroken)
{
    run_until(machine, END);
    run_until(unbroken, END);
    assert_true(arc_machine_status(unbroken).frames > 0);
    assert_same_machine(machine, unbroken);
    arc_machine_destroy(machine);
    arc_machine_destroy(unbroken);
}

static void stopping_changes_nothing(void **state)
{
    (void)state;
    for (uint64_t seed = 0; seed < SEEDS; seed++) {
        ArcMachine *machine = scripted_machine(seed);
        for (uint64_t stops = seed; guest_time(machine) < END;) {
            assert_true(arc_video_enable(machine, random_below(&stops, 16)));
            run_a_little(machine, END, &stops);
        }
        finish_and_compare(machine, scripted_machine(seed));
    }
}

/* The run hops between two machines. One began as a different machine, with another program. */
static void check_hopping(uint64_t seed, bool encodes, uint32_t stops_a_hop)
{
    ArcMachine *from = scripted_machine(seed);
    ArcMachine *to = busy_machine(config_for(seed + 1), ~seed);
    run_until(to, END / 8);
    queue_input(to, seed);
    for (uint64_t stops = seed; guest_time(from) < END;) {
        if (random_below(&stops, stops_a_hop) == 0) {
            ArcSnapshot *snapshot =
                encodes ? guest_save_and_open(from) : arc_snapshot_take(from, NULL);
            if (seed % 2) {
                assert_true(arc_snapshot_compact(snapshot) > 0);
            }
            assert_true(arc_snapshot_restore(to, snapshot));
            arc_snapshot_destroy(snapshot);
            ArcMachine *left = from;
            from = to;
            to = left;
        }
        run_a_little(from, END, &stops);
    }
    arc_machine_destroy(to);
    finish_and_compare(from, scripted_machine(seed));
}

static void a_snapshot_carries_the_run_to_another_machine(void **state)
{
    (void)state;
    for (uint64_t seed = 0; seed < SEEDS; seed++) {
        check_hopping(seed, false, 3);
    }
}

static void a_save_state_carries_the_run_to_another_machine(void **state)
{
    (void)state;
    for (uint64_t seed = 0; seed < 4; seed++) {
        check_hopping(seed, true, 25);
    }
}

static void a_snapshot_keeps_the_words_in_the_pipeline(void **state)
{
    ArcMachine *machine = *state;
    guest_load(machine, CODE(MOV(R4, imm(2)), STRB(R4, at(PC, 0)), NOP, MOV(R0, imm(1)), B(0)));
    arc_machine_run(machine, &(ArcLimits){.instruction = 3});
    ArcSnapshot *snapshot = guest_save_and_open(machine);
    guest_load(machine, CODE(B(0)));
    assert_true(arc_snapshot_restore(machine, snapshot));
    guest_wait(machine, CENTISECOND);
    assert_int_equal(guest_word(machine, GUEST_START + 12), MOV(R0, imm(2)));
    assert_int_equal(guest_register(machine, R0), 1);
    arc_snapshot_destroy(snapshot);
}

static void play_live_with_rewinds(ArcMachine *machine, uint64_t seed)
{
    ArcSnapshot *earlier = NULL;
    while (guest_time(machine) < END) {
        ArcInput input = any_input(&seed);
        assert_true(arc_input_now(machine, &input));
        run_a_little(machine, END, &seed);
        if (random_below(&seed, 10) > 0) {
            continue;
        }
        if (earlier) {
            assert_true(arc_snapshot_restore(machine, earlier));
            arc_input_drop_future(machine, ARC_AT_TIME);
            arc_snapshot_destroy(earlier);
            earlier = NULL;
        } else {
            earlier = arc_snapshot_take(machine, NULL);
        }
    }
    arc_snapshot_destroy(earlier);
}

static void live_play_replays_exactly_even_after_rewinds(void **state)
{
    (void)state;
    for (uint64_t seed = 0; seed < SEEDS; seed++) {
        ArcMachine *live = busy_machine(config_for(seed), seed);
        ArcMachine *replay = busy_machine(config_for(seed), seed);
        play_live_with_rewinds(live, seed);
        ArcFlight flight;
        assert_true(arc_flight_capture(&flight, live, NULL, NULL));
        assert_true(flight.count > 10);
        assert_true(arc_flight_queue(&flight, replay, NULL));
        arc_flight_free(&flight);
        finish_and_compare(live, replay);
    }
}

int run_replay_tests(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(stopping_changes_nothing),
        cmocka_unit_test(a_snapshot_carries_the_run_to_another_machine),
        cmocka_unit_test(a_save_state_carries_the_run_to_another_machine),
        GUEST_TEST(a_snapshot_keeps_the_words_in_the_pipeline),
        cmocka_unit_test(live_play_replays_exactly_even_after_rewinds),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
