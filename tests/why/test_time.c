/* Tables, profiles and lanes. Each is compared with a plain run, or with a profile that looks at
 * every instruction. Usage: test-why-time [ROM] */
#include <inttypes.h>
#include <stdio.h>

#include "debug/engine/ledger.h"
#include "debug/rig.h"
#include "debug/time/lanes.h"
#include "demo/demo.h"
#include "host/file.h"
#include "launch/run.h"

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

typedef struct {
    Ledger ledger;
    Position position;
    uint64_t since;
    FrameProfile profile;
} Stepper;

static bool step_jump(void *context, const ArcJump *jump)
{
    Stepper *stepper = context;
    ledger_jump(&stepper->ledger, &stepper->position, jump->from);
    return false;
}

static bool step(Scan *scan, ArcStop stop)
{
    Stepper *stepper = scan->context;
    ArcMachine *machine = stepper->ledger.machine;
    Instant now = instant_of(machine);
    uint64_t ticks = now.time / ARC_TICK - stepper->since;
    ledger_charge(&stepper->ledger, &stepper->position, 1, ticks);
    stepper->profile.ticks += ticks;
    stepper->since = now.time / ARC_TICK;
    uint32_t r15 = guest_register(machine, PC), word = guest_word(machine, r15 & ARC_PC_MASK);
    ledger_arrive(&stepper->ledger, &stepper->position,
                  now.in_call || ((word >> 24 & 0xF) == 0xF && arc_condition_passes(word, r15)));
    stepper->position.calls_os &= !now.in_call;
    return stop != ARC_STOP_FRAME;
}

/* Valid until the next call. */
static const FrameProfile *step_through(Rig *rig, uint64_t frame)
{
    static Stepper stepper;
    History *history = debugger_history(rig->debugger);
    stepper = (Stepper){0};
    ledger_open(&stepper.ledger, rig->machine, debugger_symbols(rig->debugger), &stepper.profile);
    history_leave(history);
    history_seek_frame(history, frame - 1);
    Instant start = instant_of(rig->machine);
    stepper.since = start.time / ARC_TICK;
    history_scan(history, &(Scan){.start = start,
                                  .end = history_newest(history),
                                  .is_stepwise = true,
                                  .stays = true,
                                  .watcher = {"stepper", &stepper, .jump = step_jump},
                                  .at_stop = step,
                                  .context = &stepper});
    stepper.profile.instructions = instant_of(rig->machine).instructions - start.instructions;
    history_return(history);
    return &stepper.profile;
}

/* Returns the number of rows. */
static unsigned compare_profilers(Rig *rig, unsigned first, unsigned last)
{
    FrameProfile *sum = calloc(1, sizeof *sum);
    assert_non_null(sum);
    for (uint64_t frame = first; frame <= last; frame++) {
        profiler_add(sum, step_through(rig, frame));
    }
    const char *text = rig_dof(rig, "profile %u-%u", first, last);
    char line[400];
    snprintf(line, sizeof line, "Frames %u to %u: %" PRIu64 " ticks, %" PRIu64 " instructions\n",
             first, last, sum->ticks, sum->instructions);
    assert_contains(text, line);
    for (const ProfilerRow *row = sum->rows; row < sum->rows + sum->row_count; row++) {
        snprintf(line, sizeof line, "\n%-32.99s %7" PRIu64 " %9" PRIu64 " %9" PRIu64 " ",
                 row->name.text, row->calls, row->own_ticks, row->all_ticks);
        assert_contains(text, line);
    }
    unsigned count = sum->row_count;
    free(sum);
    return count;
}

static void a_range_is_the_sum_of_its_frames(void **state)
{
    assert_true(compare_profilers(*state, 10, 20) > 10);
}

/* The stack pointer differs at each of 9,000 calls, which is more than the profiler can remember.
 * The routine that is called drops its caller's frame, and falls into the next. */
static void so_it_is_when_no_call_is_like_another(void **state)
{
    (void)state;
    Rig *rig = rig_program(CODE(MOV(SP, imm(GUEST_DATA + 0x10000)), MOV(R4, imm(9216)),
                                SUB(SP, SP, imm(8)), BL(6), S(SUB(R4, R4, imm(1))), IF(NE, B(-3)),
                                END_FRAME, B(-8), MOV(R1, R0), ADD(SP, SP, imm(4)), MOV(R1, R0),
                                MOV(R1, R0), MOV(PC, LR)),
                           "00008000 T start\n00008024 T called\n00008030 T next\n");
    rig_do(rig, "goto-frame 3");
    assert_int_equal(compare_profilers(rig, 2, 3), 4);
    assert_int_equal(profiler_row(profiler_measure(rig->debugger, 3, NULL), 0x8024)->calls, 9216);
    rig_close(rig);
}

static void a_routines_share_is_given_frame_by_frame(void **state)
{
    Rig *rig = *state;
    uint32_t routine = rig_value(rig, "addParticle");
    const char *text = rig_do(rig, "profile all of addParticle");
    assert_contains(text, "frame,ticks,addParticle,addParticle %\n1,");
    for (uint64_t frame = 1; frame <= FRAMES; frame += frame < 95 || frame > 105 ? 19 : 1) {
        const FrameProfile *one = step_through(rig, frame);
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
    assert_string_equal(debugger_progress(rig->debugger).text, " until the table is made (0%)");
    assert_null(strstr(rig_do(rig, "interrupt"), "frame,"));
    assert_int_equal(rig_instruction(rig), instruction);
}

static void searches_and_runs_say_how_far_they_are(void **state)
{
    (void)state;
    Rig *rig = rig_demo((ArcConfig){0});
    assert_true(debugger_execute(rig->debugger, "goto-frame 40", &rig->error));
    while (rig_value(rig, "$frame") < 10) {
        debugger_advance(rig->debugger, &(ArcLimits){.field = true});
    }
    assert_string_equal(debugger_progress(rig->debugger).text, " until that frame ends (25%)");

    rig_do(rig, "goto-frame 40");
    assert_true(debugger_execute(rig->debugger, "last-write 0x4000", &rig->error));
    int last = -1, count = 0;
    for (; debugger_is_running(rig->debugger); count++) {
        int done = (int)strtol(strchr(debugger_progress(rig->debugger).text, '(') + 1, NULL, 10);
        assert_true(last < 0 ? done == 0 : done > last);
        last = done;
        debugger_advance(rig->debugger, &(ArcLimits){0});
    }
    assert_true(count > 2 && last == 100);

    uint64_t instruction = rig_instruction(rig);
    assert_true(debugger_execute(rig->debugger, "reverse-nexti 2000", &rig->error));
    for (int i = 1; i < 20; i++) {
        debugger_advance(rig->debugger, &(ArcLimits){0});
    }
    assert_contains(debugger_progress(rig->debugger).text, "(1%)");
    rig_do(rig, "interrupt");
    assert_int_equal(rig_instruction(rig), instruction);
    rig_close(rig);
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
    lanes_ask(lanes, &(LaneRequest){{"[shipX]", "nonsense"},
                                    2,
                                    {{target, .condition = NULL}, {target, .condition = "0"}},
                                    2,
                                    true});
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

static void a_range_is_the_sum_of_its_frames_under_a_rom(void **state)
{
    Run run;
    ArcError error;
    assert_int_equal(run_open(&run, &(Launch){.demo = true, .rom = *state}, &error), LAUNCH_OPENED);
    Rig *rig = rig_open(run.machine, demo_image());
    run.machine = NULL;
    rig_do(rig, "goto-frame 8");
    assert_true(compare_profilers(rig, 2, 8) > 10);
    rig_close(rig);
    run_close(&run);
}

int main(int argc, char **argv)
{
    if (argc > 1) {
        const struct CMUnitTest test[] = {
            cmocka_unit_test_prestate(a_range_is_the_sum_of_its_frames_under_a_rom, argv[1])};
        return cmocka_run_group_tests(test, NULL, NULL);
    }
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_table_has_every_frame),
        cmocka_unit_test(a_table_has_every_visit),
        cmocka_unit_test(a_range_is_the_sum_of_its_frames),
        cmocka_unit_test(so_it_is_when_no_call_is_like_another),
        cmocka_unit_test(a_routines_share_is_given_frame_by_frame),
        cmocka_unit_test(a_table_can_be_stopped),
        cmocka_unit_test(searches_and_runs_say_how_far_they_are),
        cmocka_unit_test(bad_requests_are_refused),
        cmocka_unit_test(lanes_follow_the_history),
        cmocka_unit_test(a_future_that_is_brought_back_has_its_frames),
    };
    return cmocka_run_group_tests(tests, set_up, tear_down);
}
