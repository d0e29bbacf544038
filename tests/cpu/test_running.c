/* What cpu.h promises about runs, traps, breakpoints and observers. */
#include "rig.h"

static void start(Rig *rig, Code code)
{
    place(rig, X, code);
    set(rig, PC, X);
}

static void a_run_ends_at_the_first_boundary_after_its_clocks(void **state)
{
    Rig *rig = *state;
    start(rig, CODE(B(0)));
    static const struct {
        uint32_t asked, taken;
    } runs[] = {{0, 0}, {1, 4}, {4, 4}, {5, 8}, {100001, 100004}};
    for (size_t index = 0; index < COUNT_OF(runs); index++) {
        uint64_t before = arc_cpu_counts(rig->cpu).clocks;
        assert_int_equal(arc_cpu_run(rig->cpu, runs[index].asked), ARC_CPU_DONE);
        assert_int_equal(arc_cpu_counts(rig->cpu).clocks - before, runs[index].taken);
    }
}

static void a_trapped_exception_waits_at_its_instruction(void **state)
{
    Rig *rig = *state;
    const struct {
        uint32_t instruction;
        ArcException exception;
        uint32_t detail, link;
    } traps[] = {
        {SWI(0x42), ARC_EXCEPTION_SWI, SWI(0x42), X + 8},
        {UNDEFINED, ARC_EXCEPTION_UNDEFINED, UNDEFINED, X + 8},
        {LDR(R0, at(R1, 8)), ARC_EXCEPTION_DATA_ABORT, ABSENT + 8, X + 12},
        {LDR(R0, at_minus(R2, R1)), ARC_EXCEPTION_ADDRESS, (uint32_t)-ABSENT, X + 12},
    };
    arc_cpu_trap_exceptions(rig->cpu, ~0U);
    set(rig, R1, ABSENT);
    for (size_t index = 0; index < COUNT_OF(traps); index++) {
        start(rig, CODE(NOP, traps[index].instruction));
        assert_int_equal(arc_cpu_run(rig->cpu, 100), ARC_CPU_TRAP);
        assert_int_equal(arc_cpu_trap(rig->cpu).exception, traps[index].exception);
        assert_int_equal(arc_cpu_trap(rig->cpu).detail, traps[index].detail);
        assert_int_equal(get(rig, PC), X + 4);
        arc_cpu_enter(rig->cpu, traps[index].exception);
        assert_int_equal(get(rig, PC), 4 * traps[index].exception | I | SVC);
        assert_int_equal(get(rig, LR), traps[index].link);
    }
}

static void a_breakpoint_stops_in_front_of_code_that_has_already_run(void **state)
{
    Rig *rig = *state;
    start(rig, CODE(ADD(R0, R0, imm(1)), IF(NV, NOP), B(-2)));
    arc_cpu_run(rig->cpu, 100);
    arc_cpu_set_breakpoint(rig->cpu, X + 4, true);
    assert_int_equal(arc_cpu_run(rig->cpu, 100), ARC_CPU_BREAKPOINT);
    assert_int_equal(get(rig, PC), X + 4);

    uint32_t turns = get(rig, R0);
    assert_int_equal(arc_cpu_step(rig->cpu), ARC_CPU_DONE);
    assert_int_equal(arc_cpu_run(rig->cpu, 100), ARC_CPU_BREAKPOINT);
    assert_int_equal(get(rig, R0), turns + 1);
    arc_cpu_set_breakpoint(rig->cpu, X + 4, false);
    assert_int_equal(arc_cpu_run(rig->cpu, 100), ARC_CPU_DONE);
}

static void an_idiom_can_be_stopped_and_changed_in_the_middle(void **state)
{
    Rig *rig = *state;
    start(rig, CODE(MOV(R0, imm(1)), MOV(R1, imm(2)), NOP, STR(R2, at(R3, 0)), B(-4)));
    set(rig, R3, RAM);
    arc_cpu_run(rig->cpu, 100);
    set(rig, R2, MOV(R1, imm(3)));
    set(rig, R3, X + 4);
    arc_cpu_run(rig->cpu, 100);
    assert_int_equal(get(rig, R1), 3);

    set(rig, R3, RAM);
    arc_cpu_run(rig->cpu, 100);
    arc_cpu_set_breakpoint(rig->cpu, X + 4, true);
    assert_int_equal(arc_cpu_run(rig->cpu, 100), ARC_CPU_BREAKPOINT);
    assert_int_equal(get(rig, PC), X + 4);
}

typedef struct {
    unsigned count;
    ArcAccess access;
    ArcJump jump;
} Sightings;

static bool see_access(void *context, const ArcAccess *access)
{
    Sightings *seen = context;
    seen->count++;
    seen->access = *access;
    return true;
}

static bool see_jump(void *context, const ArcJump *jump)
{
    Sightings *seen = context;
    seen->count++;
    seen->jump = *jump;
    return true;
}

static void an_observer_sees_the_watched_kind_of_access_and_stops_after_it(void **state)
{
    Rig *rig = *state;
    Sightings seen = {0};
    set(rig, R1, RAM);
    set(rig, R2, 0x1234);
    start(rig, CODE(LDR(R0, at(R1, 0)), STR(R2, at(R1, -4)), STRB(R2, at(R1, 5)), B(-3)));
    arc_cpu_run(rig->cpu, 100);
    set(rig, PC, X);
    arc_cpu_observe(rig->cpu, &(ArcObserver){.context = &seen, .access = see_access});
    arc_cpu_watch(rig->cpu, RAM, 4, ARC_WATCH_STORES);
    assert_int_equal(arc_cpu_run(rig->cpu, 100), ARC_CPU_OBSERVER);
    assert_int_equal(get(rig, PC), X + 12);
    assert_int_equal(seen.count, 1);
    assert_int_equal(seen.access.address, RAM + 5);
    assert_int_equal(seen.access.value, 0x34);
    assert_int_equal(seen.access.size, 1);
    assert_true(seen.access.is_store);
}

static void an_observer_sees_calls_and_returns_but_no_plain_branch(void **state)
{
    Rig *rig = *state;
    Sightings seen = {0};
    start(rig, CODE(B(1), BL(2), B(-2), MOV(PC, LR)));
    arc_cpu_run(rig->cpu, 100);
    set(rig, PC, X);
    arc_cpu_observe(rig->cpu, &(ArcObserver){.context = &seen, .jump = see_jump});
    assert_int_equal(arc_cpu_run(rig->cpu, 100), ARC_CPU_OBSERVER);
    assert_int_equal(seen.jump.from, X + 4);
    assert_int_equal(seen.jump.to, X + 12);
    assert_int_equal(seen.jump.instruction, BL(2));
    assert_int_equal(arc_cpu_run(rig->cpu, 100), ARC_CPU_OBSERVER);
    assert_int_equal(seen.jump.to, X + 8);
    assert_int_equal(seen.count, 2);
}

int run_running_tests(void)
{
    const struct CMUnitTest tests[] = {
        CPU_TEST(a_run_ends_at_the_first_boundary_after_its_clocks),
        CPU_TEST(a_trapped_exception_waits_at_its_instruction),
        CPU_TEST(a_breakpoint_stops_in_front_of_code_that_has_already_run),
        CPU_TEST(an_idiom_can_be_stopped_and_changed_in_the_middle),
        CPU_TEST(an_observer_sees_the_watched_kind_of_access_and_stops_after_it),
        CPU_TEST(an_observer_sees_calls_and_returns_but_no_plain_branch),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
