/* What machine.h and input.h promise about configurations, limits, peeking and the queue. */
#include <math.h>

#include "demo/demo.h"
#include "runs.h"

/* ---- Configurations ---- */

static void an_impossible_machine_is_refused_with_the_reason(void **state)
{
    (void)state;
    static const struct {
        ArcConfig config;
        const char *reason;
    } refusals[] = {
        {{.megabytes = 3}, "1, 2 or 4 MB"}, {{.megabytes = 8}, "not 8"},
        {{.clock_mhz = -8}, "clock"},       {{.clock_mhz = ARC_MAX_CLOCK_MHZ + 1}, "clock"},
        {{.clock_mhz = NAN}, "clock"},      {{.fps = ARC_MIN_FPS / 2}, "frame rate"},
        {{.fps = INFINITY}, "frame rate"},  {{.fps = NAN}, "frame rate"},
    };
    for (size_t index = 0; index < COUNT_OF(refusals); index++) {
        ArcError error;
        assert_null(arc_machine_create(&refusals[index].config, &error));
        assert_contains(error.message, refusals[index].reason);
    }
}

static void fps_sets_the_rate_of_frames(void **state)
{
    (void)state;
    static const double rates[] = {ARC_MIN_FPS, 12.5, 30, 50, 60, 144, ARC_MAX_FPS};
    for (size_t index = 0; index < COUNT_OF(rates); index++) {
        ArcMachine *machine =
            guest_create((ArcConfig){.fps = rates[index]}, CODE(END_FRAME, B(-2)));
        for (int frame = 0; frame < 5; frame++) {
            guest_next_frame(machine);
        }
        ArcStatus status = arc_machine_status(machine);
        double seconds = (double)(status.frame_end - status.previous_frame_end) / ARC_SECOND;
        assert_true(fabs(seconds * rates[index] - 1) < 0.001);
        assert_true(fabs(arc_machine_config(machine).fps - rates[index]) < 0.001);
        arc_machine_destroy(machine);
    }
}

/* The screen, and all the memory that the demo uses. */
static uint32_t demo_digest(const ArcMachine *machine)
{
    return guest_crc(machine, GUEST_SCREEN, 160 * 1024) ^ guest_crc(machine, GUEST_START, 0x20000);
}

/* Several machines take turns in one process, so this also shows that they share nothing. */
static void the_demo_plays_the_same_on_any_machine(void **state)
{
    (void)state;
    static const ArcConfig configs[] = {
        {0},
        {0},
        {.memc1 = true},
        {.megabytes = 2, .clock_mhz = 3},
        {.fps = 25},
        {.fps = 240},
        {.megabytes = 4, .clock_mhz = 100},
    };
    ArcMachine *machines[COUNT_OF(configs)];
    for (size_t index = 0; index < COUNT_OF(configs); index++) {
        machines[index] = guest_fly(configs[index], demo_image(), "demo");
        assert_true(arc_video_enable(machines[index], index % 2));
    }
    uint32_t last = 0;
    for (int frame = 1; frame <= 120; frame++) {
        guest_next_frame(machines[0]);
        uint32_t digest = demo_digest(machines[0]);
        assert_int_not_equal(digest, last);
        last = digest;
        for (size_t index = 1; index < COUNT_OF(configs); index++) {
            guest_next_frame(machines[index]);
            assert_int_equal(demo_digest(machines[index]), digest);
        }
    }
    assert_same_machine(machines[0], machines[1]); /* scan-out is all that tells them apart */
    for (size_t index = 0; index < COUNT_OF(configs); index++) {
        arc_machine_destroy(machines[index]);
    }
}

static void loading_again_starts_afresh(void **state)
{
    (void)state;
    ArcMachine *used = busy_machine((ArcConfig){0}, 1);
    ArcMachine *fresh = guest_fly((ArcConfig){0}, demo_image(), NULL);
    ArcStampedInput poke = {
        ARC_AT_FRAME, 1, {.kind = ARC_INPUT_POKE, .address = 0x40000, .value = 1}};
    assert_true(arc_input_queue(used, &poke));
    run_until(used, ARC_SECOND / 2);
    assert_true(arc_machine_load(used, demo_image(), NULL));
    run_until(used, ARC_SECOND / 2);
    run_until(fresh, ARC_SECOND / 2);
    assert_same_machine(used, fresh);
    arc_machine_destroy(used);
    arc_machine_destroy(fresh);
}

/* ---- Limits ---- */

static void an_instruction_limit_stops_in_front_of_it_with_calls_finished(void **state)
{
    ArcMachine *machine = *state;
    guest_load(machine, CODE(MOV(R4, imm(1)), END_FRAME, MOV(R4, imm(2)), B(0)));
    for (uint32_t number = 1; number <= 5; number++) {
        assert_int_equal(arc_machine_run(machine, &(ArcLimits){.instruction = number}),
                         ARC_STOP_INSTRUCTION);
        assert_int_equal(arc_machine_status(machine).instructions, number - 1);
        assert_int_equal(guest_register(machine, PC) & ARC_PC_MASK, GUEST_START + 4 * (number - 1));
        assert_false(arc_machine_status(machine).in_call);
    }
    arc_machine_run(machine, &(ArcLimits){.instruction = 1000001});
    assert_int_equal(arc_machine_status(machine).instructions, 1000000);
}

static void a_frame_stops_before_its_call_is_served_and_its_input_arrives(void **state)
{
    ArcMachine *machine = *state;
    guest_load(machine, CODE(END_FRAME, B(-2)));
    for (uint32_t frame = 0; frame <= 2; frame++) {
        ArcInput poke = {.kind = ARC_INPUT_POKE, .address = GUEST_DATA, .value = 100 + frame};
        assert_true(arc_input_queue(machine, &(ArcStampedInput){ARC_AT_FRAME, frame, poke}));
    }
    for (uint32_t frame = 1; frame <= 3; frame++) {
        guest_next_frame(machine);
        assert_int_equal(arc_machine_status(machine).frames, frame);
        assert_true(arc_machine_status(machine).in_call);
        assert_int_equal(guest_register(machine, PC) & ARC_PC_MASK, GUEST_START + 4);
        assert_int_equal(guest_word(machine, GUEST_DATA), 100 + frame - 1);
    }
}

static void a_breakpoint_holds_until_it_is_passed(void **state)
{
    ArcMachine *machine = *state;
    guest_load(machine, CODE(ADD(R4, R4, imm(1)), B(-1)));
    arc_cpu_set_breakpoint(arc_machine_cpu(machine), GUEST_START, true);
    for (uint32_t turn = 0; turn < 30000; turn++) { /* long enough to meet interrupts */
        assert_int_equal(arc_machine_run(machine, &(ArcLimits){0}), ARC_STOP_BREAKPOINT);
        assert_int_equal(guest_register(machine, R4), turn);
        assert_int_equal(arc_machine_run(machine, &(ArcLimits){.pass_breakpoint = true}),
                         ARC_STOP_BREAKPOINT);
    }
}

/* ---- Looking inside ---- */

static void a_range_that_is_not_all_memory_is_left_alone(void **state)
{
    ArcMachine *machine = *state;
    static const uint32_t outside[] = {0xD7FFC, GUEST_SCREEN - 4, 0x3200000, 0x3FFFFFC, 0xFFFFFFFC};
    for (size_t index = 0; index < COUNT_OF(outside); index++) {
        uint8_t bytes[] = "untouched";
        assert_false(arc_machine_peek(machine, outside[index], bytes, 8));
        assert_string_equal(bytes, "untouched");
        assert_false(arc_machine_poke(machine, outside[index], bytes, 8));
    }
    assert_int_equal(guest_word(machine, 0xD7FFC) | guest_word(machine, GUEST_SCREEN), 0);
}

static void a_poke_changes_code_that_is_running(void **state)
{
    guest_wait(*state, CENTISECOND);
    guest_put(*state, GUEST_START, CODE(SWI(OS_Exit)));
    assert_int_equal(arc_machine_run(*state, &(ArcLimits){.time = ARC_SECOND}), ARC_STOP_EXIT);
}

/* ---- The queue ---- */

static void poke_at(ArcMachine *machine, ArcTime time, uint32_t address, uint32_t value)
{
    ArcInput poke = {.kind = ARC_INPUT_POKE, .address = address, .value = value};
    assert_true(arc_input_queue(machine, &(ArcStampedInput){ARC_AT_TIME, time, poke}));
}

static size_t timed_events(const ArcMachine *machine)
{
    size_t count = 0;
    arc_input_events(machine, ARC_AT_TIME, &count);
    return count;
}

static void events_happen_in_order_of_stamp_and_then_of_queueing(void **state)
{
    ArcMachine *machine = *state;
    poke_at(machine, 4 * CENTISECOND, GUEST_DATA, 3);
    poke_at(machine, 2 * CENTISECOND, GUEST_DATA, 1);
    poke_at(machine, 2 * CENTISECOND, GUEST_DATA, 2);
    run_until(machine, 2 * CENTISECOND - LINE_TIME);
    assert_int_equal(guest_word(machine, GUEST_DATA), 0);
    run_until(machine, 3 * CENTISECOND);
    assert_int_equal(guest_word(machine, GUEST_DATA), 2);

    arc_input_drop_future(machine, ARC_AT_TIME);
    poke_at(machine, CENTISECOND, GUEST_DATA, 4); /* too late */
    run_until(machine, 5 * CENTISECOND);
    assert_int_equal(guest_word(machine, GUEST_DATA), 2);
    assert_int_equal(timed_events(machine), 3);

    poke_at(machine, 6 * CENTISECOND, GUEST_DATA, 5);
    arc_input_forget_before(machine, ARC_SECOND);
    assert_int_equal(timed_events(machine), 1);
    run_until(machine, 7 * CENTISECOND);
    assert_int_equal(guest_word(machine, GUEST_DATA), 5);
}

static void an_event_at_time_zero_happens_once_before_the_first_instruction(void **state)
{
    guest_load(*state,
               CODE(MOV(R1, imm(GUEST_DATA)), LDR(R0, at(R1, 0)), STR(R1, at(R1, 0)), B(0)));
    poke_at(*state, 0, GUEST_DATA, 7);
    arc_machine_run(*state, &(ArcLimits){.instruction = 1});
    assert_int_equal(guest_word(*state, GUEST_DATA), 7);
    guest_put(*state, GUEST_DATA, CODE(8));
    poke_at(*state, ARC_SECOND, GUEST_DATA, 9);
    guest_wait(*state, CENTISECOND);
    assert_int_equal(guest_register(*state, R0), 8);
}

static void a_poke_where_there_is_no_memory_is_a_fault(void **state)
{
    ArcError fault;
    poke_at(*state, CENTISECOND, 0x1000000, 1);
    assert_int_equal(arc_machine_run(*state, &(ArcLimits){.time = ARC_SECOND}), ARC_STOP_FAULT);
    assert_true(arc_machine_fault(*state, &fault));
    assert_contains(fault.message, "pokes 0x01000000");
}

int run_running_tests(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(an_impossible_machine_is_refused_with_the_reason),
        cmocka_unit_test(fps_sets_the_rate_of_frames),
        cmocka_unit_test(the_demo_plays_the_same_on_any_machine),
        cmocka_unit_test(loading_again_starts_afresh),
        GUEST_TEST(an_instruction_limit_stops_in_front_of_it_with_calls_finished),
        GUEST_TEST(a_frame_stops_before_its_call_is_served_and_its_input_arrives),
        GUEST_TEST(a_breakpoint_holds_until_it_is_passed),
        GUEST_TEST(a_range_that_is_not_all_memory_is_left_alone),
        GUEST_TEST(a_poke_changes_code_that_is_running),
        GUEST_TEST(events_happen_in_order_of_stamp_and_then_of_queueing),
        GUEST_TEST(an_event_at_time_zero_happens_once_before_the_first_instruction),
        GUEST_TEST(a_poke_where_there_is_no_memory_is_a_fault),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
