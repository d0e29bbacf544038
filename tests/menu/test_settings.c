/* Settings that are changed in the menu, and what that does to the user's file. */
#include <string.h>

#include "app/player/settings_edit.h"
#include "menu/hands.h"

static const char path[] = "arclander/settings.conf";

static void only_the_value_changes(void **state)
{
    (void)state;
    static const struct {
        const char *name, *before, *after;
    } cases[] = {
        {"speed", "", "speed = 2\n"},
        {"speed", "# mine\r\nscale = 3", "# mine\r\nscale = 3\r\nspeed = 2\r\n"},
        {"speed", "\xEF\xBB\xBF\tSPEED\t:  '0.5'  # caf\xE9\r",
         "\xEF\xBB\xBF\tSPEED\t:  2  # caf\xE9\r"},
        {"speed", "speed=1\nspeed=3\nspeedy=4\n", "speed=1\nspeed=2\nspeedy=4\n"},
        {"speed", "speed\xC2\xA0= fast\n", "speed\xC2\xA0= 2\n"},
        {"speed", "speed =\nscale = 1\n", "speed =2\nscale = 1\n"},
        {"speed", "#speed = 1\nnonsense\n", "#speed = 1\nspeed = 2\nnonsense\n"},
        {"speed", "a = 1\n\x1A", "a = 1\nspeed = 2\n\x1A"},
        {"show-fps", "Show_FPS = no\n", "Show_FPS = 2\n"},
        {"key pause", "Key   Pause = F6, F7 # both\n", "Key   Pause = 2 # both\n"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        Buffer file = {0};
        buffer_append_text(&file, cases[i].before);
        settings_edit(&file, cases[i].name, "2");
        assert_string_equal(buffer_text(&file), cases[i].after);
        buffer_free(&file);
    }
}

static Buffer widen(const char *latin1, bool is_big_endian)
{
    Buffer wide = {0};
    buffer_append_text(&wide, is_big_endian ? "\xFE\xFF" : "\xFF\xFE");
    for (; *latin1; latin1++) {
        buffer_append(&wide, (char[]){0, *latin1, 0} + !is_big_endian, 2);
    }
    return wide;
}

static void utf_16_becomes_utf_8(void **state)
{
    (void)state;
    for (int order = 0; order < 2; order++) {
        Buffer file = widen("speed = 1 # \xE9t\xE9\r\n", order);

        settings_edit(&file, "speed", "0.5");
        settings_edit(&file, "key pause", "\xC3\xA9");
        assert_string_equal(
            buffer_text(&file),
            "\xEF\xBB\xBFspeed = 0.5 # \xC3\xA9t\xC3\xA9\r\nkey pause = \xC3\xA9\r\n");
        buffer_free(&file);
    }
}

static void write_settings(const char *text, size_t size)
{
    assert_true(file_write(path, text, size, NULL));
}

static void assert_settings(const char *text, size_t size)
{
    Buffer file = read_whole(path);
    assert_string_equal(buffer_text(&file), text);
    assert_int_equal(file.size, size);
    buffer_free(&file);
}

#define TEXT(literal) literal, sizeof(literal) - 1

static void a_change_shows_at_once_and_at_the_next_start(void **state)
{
    (void)state;
    write_settings(TEXT("sensitivity = 0.9 # for the trackpad\n"));
    restart(demo_options());
    write_settings(TEXT("sensitivity = 0.9 # for the trackpad\n# written meanwhile\n"));
    double before = player.window.controls.sensitivity;
    press(SDLK_p);
    click("Settings");
    assert_shows("0.9 x");
    click("Flying aid");
    press(SDLK_DOWN);
    press(SDLK_LEFT);
    assert_near(player.window.controls.sensitivity, before * 0.85 / 0.9, 1e-6);
    assert_settings(
        TEXT("sensitivity = 0.85 # for the trackpad\n# written meanwhile\naid = yes\n"));
    restart(demo_options());
    assert_true(player.window.settings.aid && player.window.settings.sensitivity == 0.85);
}

static void a_file_that_is_not_text_is_left_alone(void **state)
{
    (void)state;
    write_settings(TEXT("a\0b"));
    press(SDLK_p);
    click("Speed");
    assert_true(player.window.settings.speed == 1.25);
    assert_shows("only for now");
    assert_settings(TEXT("a\0b"));
}

static Action action_of(SDL_Keycode key)
{
    return bindings_find(&player.window.bindings, &(SDL_Keysym){.sym = key},
                         window_key_scope(&player.window));
}

static void keys_are_chosen_by_pressing_them(void **state)
{
    (void)state;
    write_settings(TEXT(""));
    press(SDLK_p);
    click("Keys");
    click("Left button");
    press(SDLK_SPACE);
    assert_notice("Right button: fire");
    click("Tilt back");
    press(SDLK_COMMA);
    click("Tilt left");
    press(SDLK_LSHIFT);
    click("Tilt right");
    press(SDLK_ESCAPE);
    assert_settings(TEXT("key left-button = Space, Ctrl+Alt+Z\nkey right-button = C, Ctrl+Alt+C\n"
                         "key tilt-back = Comma\nkey tilt-left = Left Shift\n"));
    restart(demo_options());
    assert_int_equal(action_of(SDLK_SPACE), ACTION_LEFT_BUTTON);
    assert_int_equal(action_of(SDLK_COMMA), ACTION_TILT_BACK);
    assert_int_equal(action_of(SDLK_z), ACTION_NONE);

    press(SDLK_p);
    click("Keys");
    press(SDLK_END);
    press(SDLK_RETURN);
    restart(demo_options());
    assert_int_equal(action_of(SDLK_SPACE), ACTION_RIGHT_BUTTON);
    assert_int_equal(action_of(SDLK_z), ACTION_LEFT_BUTTON);
}

static void an_action_may_take_p(void **state)
{
    (void)state;
    write_settings(TEXT("key right-button = P\n"));
    restart(demo_options());
    assert_int_equal(action_of(SDLK_p), ACTION_RIGHT_BUTTON);
    assert_string_equal(window_keys(&player.window, ACTION_PAUSE).text, "F6 or Ctrl+Alt+P");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(only_the_value_changes),
        cmocka_unit_test(utf_16_becomes_utf_8),
        IN_DEMO(a_change_shows_at_once_and_at_the_next_start),
        IN_DEMO(a_file_that_is_not_text_is_left_alone),
        IN_DEMO(keys_are_chosen_by_pressing_them),
        IN_DEMO(an_action_may_take_p),
    };
    return cmocka_run_group_tests(tests, rig_enter, rig_leave);
}
