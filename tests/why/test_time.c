/* Tables, profiles of many frames and lanes. Each is compared with a plain run, or with the
 * profiler that looks at every instruction. */
#include <inttypes.h>
#include <stdio.h>

#include "debug/engine/profiler.h"
#include "debug/rig.h"
#include "debug/time/lanes.h"
#include "demo/demo.h"
#include "host/file.h"

/* Enough instructions to be cut into pieces. */
enum { FRAMES = 200 };

static int set_up(void **state)
{
    *state = rig_demo((ArcConfig){0});
    rig_dof(*state, "goto-frame %d; goto-frame 7", FRAMES);
    return 0;
}

static int tear_down(void **state)
{
    rig_close(*state);
    return 0;
}

static ArcMachine *plain_demo(void)
{
    return guest_fly((ArcConfig){0}, demo_image(), "demo");
}

static void a_table_has_every_frame(void **state)
{
    Rig *rig = *state;
    uint32_t ship = rig_value(rig, "shipX"), digest = machine_digest(rig->machine);
    Buffer expected = {0};
    buffer_append_text(&expected, "frame,shipX,\"-[shipX, #4]\",r0 > 5,[0x1000000]\n");
    ArcMachine *plain = plain_demo();
    for (int frame = 1; frame <= FRAMES; frame++) {
        guest_next_frame(plain);
        buffer_printf(&expected, "%d,%d,%d,1,\n", frame, (int)guest_word(plain, ship),
                      -(int)guest_word(plain, ship + 4));
    }
    assert_string_equal(rig_do(rig, "table shipX, -[shipX, #4], r0 > 5, [0x1000000]"),
                        buffer_text(&expected));
    assert_int_equal(machine_digest(rig->machine), digest);
    arc_machine_destroy(plain);
    buffer_free(&expected);
}

static void a_table_has_every_visit(void **state)
{
    Rig *rig = *state;
    Buffer expected = {0};
    buffer_append_text(&expected, "frame,$instruction,r3\n");
    ArcMachine *plain = plain_demo();
    arc_cpu_set_breakpoint(arc_machine_cpu(plain), rig_value(rig, "addParticle"), true);
    for (ArcStop stop = ARC_STOP_TIME; arc_machine_status(plain).frames < FRAMES;) {
        stop = arc_machine_run(
            plain, &(ArcLimits){.frame = true, .pass_breakpoint = stop == ARC_STOP_BREAKPOINT});
        ArcStatus status = arc_machine_status(plain);
        if (stop == ARC_STOP_BREAKPOINT && guest_register(plain, 3) != 0) {
            buffer_printf(&expected, "%" PRIu64 ",%" PRIu64 ",%d\n", status.frames,
                          status.instructions + 1, (int)guest_register(plain, 3));
        }
    }
    assert_true(expected.size > 1000);
    const char *path = BINARY_DIR "/tests/why-table.csv";
    for (int again = 0; again < 2; again++) {
        assert_contains(rig_dof(rig, "table at addParticle $instruction, r3 if r3 != 0 > %s", path),
                        "Wrote ");
    }
    Buffer written;
    assert_true(file_read(path, MEGABYTE, &written, &rig->error));
    assert_string_equal(buffer_text(&written), buffer_text(&expected));

    assert_true(file_write(path, "precious", 8, &rig->error));
    assert_contains(rig_refuse(rig, "table r0 > " BINARY_DIR "/tests/why-table.csv"), "overwrite");
    file_remove(path);
    arc_machine_destroy(plain);
    buffer_free(&written);
    buffer_free(&expected);
}

static void a_range_is_the_sum_of_its_frames(void **state)
{
    enum { FIRST = 10, LAST = 20 };
    Rig *rig = *state;
    FrameProfile *sum = calloc(1, sizeof *sum);
    assert_non_null(sum);
    for (uint64_t frame = FIRST; frame <= LAST; frame++) {
        profiler_add(sum, profiler_measure(rig->debugger, frame, &rig->error));
    }
    const char *text = rig_do(rig, "profile 10-20");
    char line[400];
    snprintf(line, sizeof line, "Frames 10 to 20: %" PRIu64 " ticks, %" PRIu64 " instructions\n",
             sum->ticks, sum->instructions);
    assert_contains(text, line);
    assert_true(sum->row_count > 10);
    for (const ProfilerRow *row = sum->rows; row < sum->rows + sum->row_count; row++) {
        snprintf(line, sizeof line, "\n%-32.99s %7" PRIu64 " %9" PRIu64 " %9" PRIu64 " ",
                 row->name.text, row->calls, row->own_ticks, row->all_ticks);
        assert_contains(text, line);
    }
    free(sum);
}

static void a_routines_share_is_given_frame_by_frame(void **state)
{
    Rig *rig = *state;
    uint32_t routine = rig_value(rig, "addParticle");
    const char *text = rig_do(rig, "profile all of addParticle");
    assert_contains(text, "frame,ticks,addParticle,addParticle %\n1,");
    for (uint64_t frame = 1; frame <= FRAMES; frame += frame < 95 || frame > 105 ? 19 : 1) {
        const FrameProfile *one = profiler_measure(rig->debugger, frame, &rig->error);
        const ProfilerRow *row = profiler_row(one, routine);
        char line[80];
        snprintf(line, sizeof line, "\n%" PRIu64 ",%" PRIu64 ",%" PRIu64 ",", frame, one->ticks,
                 row ? row->all_ticks : 0);
        assert_contains(text, line);
    }
}

static void a_table_can_be_stopped(void **state)
{
    Rig *rig = *state;
    uint64_t instruction = rig_instruction(rig);
    assert_true(debugger_execute(rig->debugger, "table r0", &rig->error));
    assert_true(debugger_is_running(rig->debugger) && debugger_is_hurrying(rig->debugger));
    assert_contains(debugger_goal(rig->debugger), "0%");
    assert_null(strstr(rig_do(rig, "interrupt"), "frame,"));
    assert_int_equal(rig_instruction(rig), instruction);
}

static void bad_requests_are_refused(void **state)
{
    static const char *const cases[][2] = {
        {"table", "expected a value"},
        {"table at 1 r0", "0x1"},
        {"table r0 r1", "unexpected 'r1'"},
        {"table r0 >", "file's name"},
        {"table r0 > /no/such/folder/file", "cannot be written"},
        {"profile 100-9999", "frame 9999 has not ended"},
        {"profile 20 to 10", "earlier frame to a later"},
        {"profile -5", "no frame -5"},
        {"profile all > shares.csv", "'of'"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        assert_contains(rig_refuse(*state, cases[i][0]), cases[i][1]);
    }
}

static void fill(Lanes *lanes)
{
    while (lanes_advance(lanes, 0.001)) {
    }
}

static void lanes_follow_the_history(void **state)
{
    (void)state;
    Rig *rig = rig_demo((ArcConfig){0});
    Lanes *lanes = lanes_create(rig->debugger);
    rig_do(rig, "until hitTarget");
    uint64_t hit = rig_instruction(rig), hit_frame = rig_value(rig, "$frame") + 1;
    uint32_t target = rig_value(rig, "hitTarget");
    rig_do(rig, "goto-frame 30");
    lanes_ask(lanes,
              &(LaneRequest){{"[shipX]", "nonsense"}, 2, {{target, NULL}, {target, "0"}}, 2, true});
    fill(lanes);
    assert_int_equal(lanes_frame(lanes, hit_frame)->marks[0], hit);
    assert_int_equal(lanes_frame(lanes, hit_frame)->marks[1], 0);
    assert_null(lanes_frame(lanes, 31));

    const LaneFrame *last = lanes_frame(lanes, 30);
    assert_true(last->has_value[0] && !last->has_value[1]);
    assert_int_equal(last->values[0], rig_value(rig, "[shipX]"));
    const FrameProfile *profile = profiler_measure(rig->debugger, 30, &rig->error);
    assert_int_equal(last->ticks, profile->ticks);
    for (const LaneShare *share = last->shares; share < last->shares + 4; share++) {
        uint64_t ticks = 0;
        for (unsigned i = 0; i < profile->span_count; i++) {
            bool is_its = profile->rows[profile->spans[i].row].address == share->routine;
            ticks += is_its ? profile->spans[i].ticks : 0;
        }
        /* The profiler puts each BL down to the caller, and the lanes to what it calls. */
        assert_true(ticks > 1000);
        assert_in_range(share->ticks, ticks - ticks / 100, ticks + ticks / 100);
    }

    rig_do(rig, "goto-frame 20; set [shipX] = 0x1230000");
    assert_non_null(lanes_frame(lanes, 19));
    assert_null(lanes_frame(lanes, 25));
    rig_do(rig, "goto-frame 25");
    fill(lanes);
    assert_int_equal(lanes_frame(lanes, 25)->values[0], rig_value(rig, "[shipX]"));
    lanes_destroy(lanes);
    rig_close(rig);
}

static void a_future_that_is_brought_back_has_its_frames(void **state)
{
    (void)state;
    Rig *rig = rig_demo((ArcConfig){0});
    History *history = debugger_history(rig->debugger);
    rig_do(rig, "goto-frame 9; goto-frame 4");
    history_mark(history, true);
    history_drop_future(history);
    assert_contains(rig_do(rig, "profile all"), "Frames 1 to 4:");
    history_swap_with_mark(history);
    assert_contains(rig_do(rig, "profile all"), "Frames 1 to 9:");
    rig_close(rig);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_table_has_every_frame),
        cmocka_unit_test(a_table_has_every_visit),
        cmocka_unit_test(a_range_is_the_sum_of_its_frames),
        cmocka_unit_test(a_routines_share_is_given_frame_by_frame),
        cmocka_unit_test(a_table_can_be_stopped),
        cmocka_unit_test(bad_requests_are_refused),
        cmocka_unit_test(lanes_follow_the_history),
        cmocka_unit_test(a_future_that_is_brought_back_has_its_frames),
    };
    return cmocka_run_group_tests(tests, set_up, tear_down);
}
