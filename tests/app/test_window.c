/* Dropped files, endings and speeds. */
#include "app/rig.h"
#include "launch/states.h"

static int start(void **state)
{
    (void)state;
    Options options = options_default();
    options.launch.demo = true;
    rig_start(options);
    return 0;
}

static void drop_bytes(const char *path, const void *bytes, size_t size)
{
    assert_true(file_write(path, bytes, size, NULL));
    drop(path);
}

static void a_bad_file_leaves_the_game_running(void **state)
{
    (void)state;
    take_turns(20);
    uint64_t frames = machine_status().frames;
    const char page[] = "<!DOCTYPE html><html>Not found</html>";
    drop_bytes("Lander.zip", page, sizeof page - 1);
    assert_notice("Lander.zip");
    assert_notice("web page");
    assert_int_equal(machine_status().frames, frames);
    take_turns(20);
    assert_true(machine_status().frames > frames);
    assert_false(player.window.has_failed);
}

static void a_dropped_program_runs_and_its_end_frees_the_mouse(void **state)
{
    (void)state;
    write_code("Brief,ff8", CODE(MOV(PC, LR)), 0);
    drop("Brief,ff8");
    window_play(&player.window, 0);
    take_turns(5);
    assert_has(SDL_GetWindowTitle(player.window.canvas.window), "Brief - arclander - ended");
    assert_false(player.window.is_captured);
    assert_false(player.window.mode == MODE_QUITTING);
}

static void a_fault_stays_on_show_and_sets_the_status(void **state)
{
    (void)state;
    write_code("Faulty,ff8", CODE(SWI(0x1234)), 0);
    drop("Faulty,ff8");
    take_turns(5);
    assert_false(player.window.mode == MODE_QUITTING);
    assert_int_equal(player_finish(&player), 1);
}

static void a_dropped_state_is_loaded_unless_it_is_damaged(void **state)
{
    (void)state;
    take_turns(10);
    ArcTime saved = machine_status().time;
    assert_true(state_save(player.window.session->machine, 0, "saved", NULL));
    take_turns(10);
    ArcTime later = machine_status().time;

    Buffer bytes;
    assert_true(file_read("saved", 8 * MEGABYTE, &bytes, NULL));
    bytes.bytes[bytes.size / 2] ^= 1;
    drop_bytes("spoilt", bytes.bytes, bytes.size);
    buffer_free(&bytes);
    assert_notice("damaged");
    assert_int_equal(machine_status().time, later);

    drop("saved");
    assert_int_equal(machine_status().time, saved);
}

static ArcTime length_of_turn(void)
{
    ArcTime before = machine_status().time;
    take_turns(1);
    return machine_status().time - before;
}

static void slow_motion_books_more_time_for_each_field(void **state)
{
    (void)state;
    take_turns(10);
    commands_perform(&player.commands, ACTION_SLOWER, true);
    commands_perform(&player.commands, ACTION_SLOWER, true);
    double before = wall_clock();
    double emulated = (double)length_of_turn() / (double)ARC_SECOND;
    assert_true(emulated > 0 && player.playback.pacer.due >= before + 4 * emulated);
    commands_perform(&player.commands, ACTION_PAUSE, true);
    assert_int_equal(length_of_turn(), 0);
}

static void fast_forward_lasts_while_its_key_is_held(void **state)
{
    (void)state;
    SDL_Keysym f7 = {.scancode = SDL_SCANCODE_F7, .sym = SDLK_F7};
    player_handle_event(&player, &(SDL_Event){.key = {SDL_KEYDOWN, .keysym = f7}});
    double emulated = (double)length_of_turn() / (double)ARC_SECOND;
    assert_true(emulated > 0 && player.playback.pacer.due <= wall_clock() + emulated / 4);
    player_handle_event(&player, &(SDL_Event){.key = {SDL_KEYUP, .keysym = f7}});
    assert_true(playback_speed(&player.playback) == 1);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test_setup_teardown(a_bad_file_leaves_the_game_running, start, rig_finish),
        cmocka_unit_test_setup_teardown(a_dropped_program_runs_and_its_end_frees_the_mouse, start,
                                        rig_finish),
        cmocka_unit_test_setup(a_fault_stays_on_show_and_sets_the_status, start),
        cmocka_unit_test_setup_teardown(a_dropped_state_is_loaded_unless_it_is_damaged, start,
                                        rig_finish),
        cmocka_unit_test_setup_teardown(slow_motion_books_more_time_for_each_field, start,
                                        rig_finish),
        cmocka_unit_test_setup_teardown(fast_forward_lasts_while_its_key_is_held, start,
                                        rig_finish),
    };
    return cmocka_run_group_tests(tests, rig_enter, rig_leave);
}
