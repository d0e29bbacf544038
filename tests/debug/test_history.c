/* Time travel: that it is exact, that it reaches far enough, and that its memory is bounded. */
#include <inttypes.h>

#include "debug/rig.h"
#include "demo/demo.h"

static void a_disturbed_run_ends_the_same(void **state)
{
    (void)state;
    check_disturbed_run((ArcConfig){0}, demo_image(), "demo", 200, 1);
}

static void so_does_one_at_another_speed(void **state)
{
    (void)state;
    check_disturbed_run((ArcConfig){.clock_mhz = 33}, demo_image(), "demo", 80, 2);
    check_disturbed_run((ArcConfig){.fps = 30}, demo_image(), "demo", 80, 3);
}

static void each_step_back_undoes_one_step(void **state)
{
    (void)state;
    enum { STEPS = 60 };
    Rig *rig = rig_demo((ArcConfig){0});
    uint32_t digests[STEPS];
    rig_do(rig, "goto-frame 20; reverse-stepi 30");
    for (int i = 0; i < STEPS; i++) {
        digests[i] = machine_digest(rig->machine);
        rig_do(rig, "stepi");
    }
    for (int i = STEPS; i-- > 0;) {
        rig_do(rig, "reverse-stepi");
        assert_int_equal(machine_digest(rig->machine), digests[i]);
    }
    rig_close(rig);
}

static void play_field(Rig *rig, uint8_t buttons)
{
    assert_true(arc_input_now(rig->machine, &(ArcInput){ARC_INPUT_BUTTONS, .buttons = buttons}));
    debugger_resume(rig->debugger);
    assert_int_equal(debugger_advance(rig->debugger, &(ArcLimits){.field = true}), ARC_STOP_FIELD);
    debugger_pause(rig->debugger);
}

static void live_input_is_replayed_until_it_is_replaced(void **state)
{
    (void)state;
    Rig *rig = rig_open(guest_fly((ArcConfig){0}, demo_image(), NULL), demo_image());
    History *history = debugger_history(rig->debugger);
    for (int field = 0; field < 100; field++) {
        play_field(rig, field > 50 ? ARC_BUTTON_LEFT : 0);
    }
    uint32_t digest = machine_digest(rig->machine), fuel = rig_value(rig, "[fuel]");
    history_seek_time(history, 40 * FIELD_TIME);
    assert_in_range(guest_time(rig->machine), 40 * FIELD_TIME, 40 * FIELD_TIME + LINE_TIME);
    rig_do(rig, "goto-end");
    assert_int_equal(machine_digest(rig->machine), digest);

    history_seek_time(history, 40 * FIELD_TIME);
    history_drop_future(history);
    for (int field = 40; field < 100; field++) {
        play_field(rig, 0);
    }
    assert_true(rig_value(rig, "[fuel]") > fuel);
    rig_close(rig);
}

/* Each frame puts its number in 96 pages, and then waits a second. */
static Rig *open_scribbler(void)
{
    return rig_program(CODE(ADD(R5, R5, imm(1)), MOV(R4, imm(0x10000)), ADD(R6, R5, R4),
                            STR(R6, post(R4, 2048)), CMP(R4, imm(0x70000)), IF(NE, B(-3)),
                            MOV(R7, imm(0x20000)), S(SUB(R7, R7, imm(1))), IF(NE, B(-1)), END_FRAME,
                            MOV(R0, imm(129)), MOV(R1, imm(100)), MOV(R2, imm(0)), SWI(OS_Byte),
                            B(-15)),
                       NULL);
}

static void a_long_run_keeps_its_last_minutes_in_bounded_memory(void **state)
{
    (void)state;
    Rig *rig = open_scribbler();
    History *history = debugger_history(rig->debugger);
    rig_do(rig, "goto-frame 300");
    size_t early = history_bytes(history);
    rig_do(rig, "goto-frame 700");
    assert_in_range(history_bytes(history), early / 2, early + early / 10);
    assert_true(history_bytes(history) <= HISTORY_MAX_BYTES);
    /* Unless they were compressed, the usual 192 snapshots would take at least 72 MB. */
    assert_true(history_bytes(history) < 64 * MEGABYTE);
    ArcTime span = history_newest(history).time - history_oldest(history).time;
    assert_in_range(span, HISTORY_SPAN, HISTORY_SPAN + 30 * ARC_SECOND);
    rig_do(rig, "goto-frame 550; assert r5 == 550 && [0x60000] == 0x60000 + 550; goto 1");
    assert_int_equal(rig_stop(rig), DEBUG_STOP_HISTORY_START);
    assert_contains(rig_refuse(rig, "profile 2"), "not in the history");
    rig_close(rig);
}

static void endless_edits_are_bounded_too(void **state)
{
    (void)state;
    Rig *rig = rig_program(CODE(ADD(R1, R1, R0), B(-1)), NULL);
    for (unsigned i = 1; i <= 2200; i++) {
        rig_dof(rig, "set r0 = %u; stepi 2", i);
    }
    rig_do(rig, "assert r1 == 2200 * 2201 / 2; reverse-stepi 2000; assert r1 == 1200 * 1201 / 2");
    rig_do(rig, "goto 1; assert $instruction == 1; goto-end; assert r1 == 2200 * 2201 / 2");
    assert_true(history_bytes(debugger_history(rig->debugger)) <= HISTORY_MAX_BYTES);
    rig_close(rig);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_disturbed_run_ends_the_same),
        cmocka_unit_test(so_does_one_at_another_speed),
        cmocka_unit_test(each_step_back_undoes_one_step),
        cmocka_unit_test(live_input_is_replayed_until_it_is_replaced),
        cmocka_unit_test(a_long_run_keeps_its_last_minutes_in_bounded_memory),
        cmocka_unit_test(endless_edits_are_bounded_too),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
