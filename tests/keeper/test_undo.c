/* Saving over a slot, loading, resetting and dropping the future can each be undone. */
#include <zlib.h>

#include "app/player/inspector.h"
#include "app/player/reloading.h"
#include "app/session/workbench/workbench.h"
#include "debug/edit/patches.h"
#include "keeper/mishaps.h"

/* Where the run is, and how it goes from the start of its history to the end. */
typedef struct {
    ArcTime now, oldest, newest;
    uint32_t memory[4];
} Course;

static Course take_course(void)
{
    History *history = debugger_history(window_debugger(&player.window));
    const ArcMachine *machine = player.window.session->machine;
    Course course = {machine_status().time, history_oldest(history).time,
                     .newest = history_newest(history).time};
    history_leave(history);
    course.memory[0] = memory_checksum(machine);
    for (unsigned part = 1; part < COUNT_OF(course.memory); part++) {
        history_seek_time(history, course.oldest + (course.newest - course.oldest) * part / 3);
        course.memory[part] = memory_checksum(machine);
    }
    history_return(history);
    return course;
}

static void assert_course(const Course *wanted)
{
    Course course = take_course();
    assert_memory_equal(&course, wanted, sizeof course);
}

/* By input alone, so that the past can be replayed. */
static void fly(uint8_t buttons, double seconds)
{
    window_pause(&player.window, false);
    controls_set_buttons(&player.window.controls, SOURCE_MOUSE, buttons);
    play_for(seconds);
    controls_set_buttons(&player.window.controls, SOURCE_MOUSE, 0);
    play_for(0.1);
}

static int in_flight(void **state)
{
    int result = enter_fresh(state);
    rig_start(demo_options());
    play_for(0.3);
    fly(ARC_BUTTON_LEFT | ARC_BUTTON_RIGHT, 0.6);
    return result;
}

static void press_undo(void)
{
    press_with(SDLK_F2, KMOD_LSHIFT);
    take_turns(1);
}

static uint32_t slot_checksum(void)
{
    Buffer state = read_whole(newest_in("arclander/states"));
    uint32_t crc = (uint32_t)crc32_z(0, state.bytes, state.size);
    buffer_free(&state);
    return crc;
}

static void saving_over_a_slot_is_undone_and_done_again(void **state)
{
    (void)state;
    press(SDLK_F2);
    assert_null(workbench_undo_label(player.window.session->tools.workbench));
    uint32_t first = slot_checksum();
    play_for(0.1);
    press(SDLK_F2);
    uint32_t second = slot_checksum();
    assert_int_not_equal(first, second);
    take_turns(1);
    assert_notice("Shift+F2 undoes that");
    press(SDLK_p);
    click("Undo saving over the slot");
    assert_int_equal(slot_checksum(), first);
    press_with(SDLK_z, KMOD_LCTRL | KMOD_LALT | KMOD_LSHIFT);
    assert_int_equal(slot_checksum(), second);
}

static void a_load_and_a_reset_are_undone_with_the_history(void **state)
{
    (void)state;
    press(SDLK_F2);
    static const Action deeds[] = {ACTION_LOAD_STATE, ACTION_RESET};
    for (size_t i = 0; i < COUNT_OF(deeds); i++) {
        fly(ARC_BUTTON_MIDDLE, 0.3);
        Course before = take_course();
        uint32_t game = player.window.progress.last_played;
        perform(deeds[i]);
        fly(ARC_BUTTON_RIGHT, 0.2);
        Course after = take_course();
        press_undo();
        assert_true(is_paused());
        assert_course(&before);
        assert_int_equal(player.window.progress.last_played, game);
        press_undo();
        assert_course(&after);
        obey("undo");
        assert_course(&before);
        assert_true(debugger_began_at_power_on(window_debugger(&player.window)));
    }
}

static void a_load_that_fails_leaves_the_last_undo(void **state)
{
    (void)state;
    Course before = take_course();
    perform(ACTION_RESET);
    perform(ACTION_LOAD_STATE);
    assert_notice("is empty");
    press_undo();
    assert_course(&before);
}

static void flying_on_after_a_rewind_is_undone(void **state)
{
    (void)state;
    Course before = take_course();
    press(SDLK_p);
    click("Rewind");
    fly(0, 0.3);
    press(SDLK_p);
    click("Undo going back");
    assert_course(&before);
}

static void a_change_in_the_past_is_undone_with_its_future(void **state)
{
    (void)state;
    inspector_toggle(&player.window);
    static const char *const changes[] = {"set r15 = r15 ^ 0x20000000", "set [score] = 5",
                                          "asm pc MOV R0, #1"};
    for (size_t i = 0; i < COUNT_OF(changes); i++) {
        obey("goto-frame 20");
        obey("step 50");
        Course before = take_course();
        assert_true(before.now < before.newest);
        assert_true(debugger_execute(window_debugger(&player.window), changes[i], &(ArcError){0}));
        reloading_turn(&player.window);
        assert_notice("What came after this is dropped");
        assert_int_equal(take_course().newest, before.now);
        obey("undo");
        assert_course(&before);
        assert_null(debugger_patch(window_debugger(&player.window), 0));
    }
}

static void unsaved_writes_come_back_with_the_run(void **state)
{
    (void)state;
    write_code("work.adf", CODE(1), ARC_DISC_SIZE);
    rig_start(under_idle_rom("work.adf", NULL));
    take_turns(2);
    put_sector(0, 2000, 7);
    perform(ACTION_SAVE_DISC);
    put_sector(0, 2001, 8);
    /* No replay would make that write, so the history must have a snapshot of it. */
    history_note_edit(debugger_history(window_debugger(&player.window)));
    play_for(0.1);
    perform(ACTION_RESET);
    take_turns(2);
    put_sector(0, 2002, 9);
    perform(ACTION_UNDO);
    perform(ACTION_SAVE_DISC);
    assert_true(sector_in_file("work.adf", 2001) == 8 && sector_in_file("work.adf", 2002) == 0);
    assert_int_equal(sector_in_file(newest_in("arclander/unsaved-discs"), 2002), 9);
}

#define IN_FLIGHT(test) cmocka_unit_test_setup_teardown(test, in_flight, leave_fresh)

int main(void)
{
    const struct CMUnitTest tests[] = {
        IN_FLIGHT(saving_over_a_slot_is_undone_and_done_again),
        IN_FLIGHT(a_load_and_a_reset_are_undone_with_the_history),
        IN_FLIGHT(a_load_that_fails_leaves_the_last_undo),
        IN_FLIGHT(flying_on_after_a_rewind_is_undone),
        IN_FLIGHT(a_change_in_the_past_is_undone_with_its_future),
        FRESH(unsaved_writes_come_back_with_the_run),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
