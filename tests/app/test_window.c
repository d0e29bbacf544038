/* The window under SDL's dummy driver, for what xdotool cannot do: dropping files. */
#include <stdlib.h>
#include <string.h>

#include "app/states.h"
#include "app/window/player.h"
#include "formats/file.h"
#include "support/test.h"

#define FOLDER BINARY_DIR "/tests/window"

static Player player;

static int start(void **state)
{
    (void)state;
    setenv("SDL_VIDEODRIVER", "dummy", true);
    setenv("SDL_AUDIODRIVER", "dummy", true);
    setenv("DBUS_SESSION_BUS_ADDRESS", "disabled:", true);
    setenv("XDG_CONFIG_HOME", FOLDER, true);
    setenv("XDG_DATA_HOME", FOLDER, true);
    Options options = options_default();
    options.demo = true;
    options.scale = 1;
    return player_start(&player, &options) ? 0 : -1;
}

static int finish(void **state)
{
    (void)state;
    player_finish(&player);
    return 0;
}

static ArcStatus status(void)
{
    return arc_machine_status(player.session->machine);
}

static void take_turns(unsigned count)
{
    for (unsigned i = 0; i < count; i++) {
        player.pacer.due = wall_clock();
        player_turn(&player);
    }
}

static void drop(const char *path)
{
    player_handle_event(&player, &(SDL_Event){.drop = {SDL_DROPFILE, .file = SDL_strdup(path)}});
}

static void drop_bytes(const char *path, const void *bytes, size_t size)
{
    assert_true(file_write(path, bytes, size, NULL));
    drop(path);
}

static void assert_has(const char *text, const char *phrase)
{
    if (!strstr(text, phrase)) {
        fail_msg("'%s' lacks '%s'", text, phrase);
    }
}

static void a_bad_file_leaves_the_game_running(void **state)
{
    (void)state;
    take_turns(20);
    uint64_t frames = status().frames;
    const char page[] = "<!DOCTYPE html><html>Not found</html>";
    drop_bytes(FOLDER "/Lander.zip", page, sizeof page - 1);
    assert_has(buffer_text(&player.notice.text), "Lander.zip");
    assert_has(buffer_text(&player.notice.text), "web page");
    assert_int_equal(status().frames, frames);
    take_turns(20);
    assert_true(status().frames > frames);
    assert_false(player.has_failed);
}

static void a_dropped_program_runs_and_its_end_frees_the_mouse(void **state)
{
    (void)state;
    const uint8_t returns[] = {0x0E, 0xF0, 0xA0, 0xE1}; /* MOV PC, R14 */
    drop_bytes(FOLDER "/Brief,ff8", returns, sizeof returns);
    player.is_captured = true;
    take_turns(5);
    assert_has(SDL_GetWindowTitle(player.display.window), "Brief - arclander - ended");
    assert_false(player.is_captured);
    assert_false(player.wants_quit);
}

static void a_fault_stays_on_show_and_sets_the_status(void **state)
{
    (void)state;
    const uint8_t unknown_call[] = {0x34, 0x12, 0x00, 0xEF};
    drop_bytes(FOLDER "/Faulty,ff8", unknown_call, sizeof unknown_call);
    take_turns(5);
    assert_false(player.wants_quit);
    assert_int_equal(player_finish(&player), 1);
}

static void a_dropped_state_is_loaded_unless_it_is_damaged(void **state)
{
    (void)state;
    take_turns(10);
    ArcTime saved = status().time;
    assert_true(state_save(player.session->machine, 0, FOLDER "/saved", NULL));
    take_turns(10);
    ArcTime later = status().time;

    Buffer bytes;
    assert_true(file_read(FOLDER "/saved", 8 * MEGABYTE, &bytes, NULL));
    bytes.bytes[bytes.size / 2] ^= 1;
    drop_bytes(FOLDER "/spoilt", bytes.bytes, bytes.size);
    buffer_free(&bytes);
    assert_has(buffer_text(&player.notice.text), "damaged");
    assert_int_equal(status().time, later);

    drop(FOLDER "/saved");
    assert_int_equal(status().time, saved);
}

static ArcTime length_of_turn(void)
{
    ArcTime before = status().time;
    take_turns(1);
    return status().time - before;
}

static void slow_motion_books_more_time_for_each_field(void **state)
{
    (void)state;
    take_turns(10);
    player_command(&player, ACTION_SLOWER, true);
    player_command(&player, ACTION_SLOWER, true);
    double before = wall_clock();
    double emulated = (double)length_of_turn() / (double)ARC_SECOND;
    assert_true(emulated > 0 && player.pacer.due >= before + 4 * emulated);
    player_command(&player, ACTION_PAUSE, true);
    assert_int_equal(length_of_turn(), 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test_setup_teardown(a_bad_file_leaves_the_game_running, start, finish),
        cmocka_unit_test_setup_teardown(a_dropped_program_runs_and_its_end_frees_the_mouse, start,
                                        finish),
        cmocka_unit_test_setup(a_fault_stays_on_show_and_sets_the_status, start),
        cmocka_unit_test_setup_teardown(a_dropped_state_is_loaded_unless_it_is_damaged, start,
                                        finish),
        cmocka_unit_test_setup_teardown(slow_motion_books_more_time_for_each_field, start, finish),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
