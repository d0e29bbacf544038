/* What watch.h promises to several subscribers. */
#include "arclander/watch.h"
#include "rig.h"

typedef struct {
    unsigned reached, accesses;
} Heard;

static void count_reached(void *context, uint32_t address)
{
    (void)address;
    ((Heard *)context)->reached++;
}

static bool count_access(void *context, const ArcAccess *access)
{
    (void)access;
    ((Heard *)context)->accesses++;
    return false;
}

static ArcWatch *listen(Rig *rig, const char *name, Heard *heard)
{
    return arc_watch_begin(rig->cpu,
                           &(ArcWatcher){name, heard, count_reached, .access = count_access});
}

/* Returns the clocks of five turns of a loop that stores to one page and loads from another. */
static uint64_t run_loop(Rig *rig)
{
    uint64_t before = arc_cpu_counts(rig->cpu).clocks;
    place(rig, X, CODE(STR(R0, at(R1, 0)), LDR(R0, at(R2, 0)), B(-2)));
    set(rig, R1, RAM);
    set(rig, R2, READ_ONLY);
    set(rig, PC, X);
    step(rig, 15);
    return arc_cpu_counts(rig->cpu).clocks - before;
}

static void each_hears_only_what_it_asked_for_and_none_costs_the_guest_time(void **state)
{
    Rig *rig = *state;
    uint64_t unwatched = run_loop(rig);
    Heard first = {0};
    Heard second = {0};
    ArcWatch *watch = listen(rig, "first", &first);
    arc_watch_address(watch, X + 4, true);
    arc_watch_range(watch, READ_ONLY, 4, ARC_WATCH_STORES);
    arc_watch_range(listen(rig, "second", &second), RAM, 4, ARC_WATCH_STORES);
    assert_int_equal(run_loop(rig), unwatched);
    assert_true(first.reached == 5 && first.accesses == 0);
    assert_true(second.reached == 0 && second.accesses == 5);
}

static void none_can_remove_what_another_asked_for(void **state)
{
    Rig *rig = *state;
    Heard stays = {0};
    Heard leaves = {0};
    ArcWatch *watches[] = {listen(rig, "stays", &stays), listen(rig, "leaves", &leaves)};
    for (size_t index = 0; index < COUNT_OF(watches); index++) {
        arc_watch_address(watches[index], X + 4, true);
        arc_watch_range(watches[index], RAM, 4, ARC_WATCH_STORES);
    }
    arc_watch_address(watches[1], X + 4, false);
    arc_cpu_set_breakpoint(rig->cpu, X + 4, false);
    arc_watch_end(watches[1]);
    run_loop(rig);
    assert_true(stays.reached == 5 && stays.accesses == 5);
    assert_true(leaves.reached == 0 && leaves.accesses == 0);
    assert_true(arc_cpu_is_watched_by(rig->cpu, "stays"));
    assert_false(arc_cpu_is_watched_by(rig->cpu, "leaves"));
}

static void a_listener_hears_once_of_an_address_that_is_also_a_breakpoint(void **state)
{
    Rig *rig = *state;
    Heard heard = {0};
    arc_watch_address(listen(rig, "listener", &heard), X + 4, true);
    arc_cpu_set_breakpoint(rig->cpu, X + 4, true);
    place(rig, X, CODE(NOP, NOP, B(0)));
    set(rig, PC, X);
    assert_int_equal(arc_cpu_run(rig->cpu, 100), ARC_CPU_BREAKPOINT);
    assert_int_equal(arc_cpu_run(rig->cpu, 100), ARC_CPU_BREAKPOINT);
    assert_int_equal(arc_cpu_step(rig->cpu), ARC_CPU_DONE);
    assert_int_equal(heard.reached, 1);
}

static void one_too_many_is_refused_until_another_ends(void **state)
{
    Rig *rig = *state;
    Heard heard = {0};
    ArcWatch *last = NULL;
    for (int count = 0; count < ARC_MAX_WATCHES; count++) {
        last = listen(rig, "one of many", &heard);
        assert_non_null(last);
    }
    assert_null(listen(rig, "too many", &heard));
    arc_watch_end(last);
    assert_non_null(listen(rig, "in its place", &heard));
}

int run_watch_tests(void)
{
    const struct CMUnitTest tests[] = {
        CPU_TEST(each_hears_only_what_it_asked_for_and_none_costs_the_guest_time),
        CPU_TEST(none_can_remove_what_another_asked_for),
        CPU_TEST(a_listener_hears_once_of_an_address_that_is_also_a_breakpoint),
        CPU_TEST(one_too_many_is_refused_until_another_ends),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
