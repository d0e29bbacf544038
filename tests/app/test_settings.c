/* The settings file, and the key bindings that it changes. */
#include <string.h>
#include <unistd.h>

#include "app/player/input/keymap.h"
#include "app/player/settings.h"
#include "app/rig.h"

static const KeyScope built_in_os = {.plain_commands = true, .flying_keys = true};
static const KeyScope real_os = {0};

static const char path[] = "arclander/settings.conf";
static Buffer warnings;
static Options options;
static Bindings bindings;

/* With NULL, there is no file. */
static void load(const char *text)
{
    ArcError error;
    assert_true(file_make_folder("arclander", &error));
    unlink(path);
    assert_true(!text || file_write(path, text, strlen(text), &error));
    options = options_default();
    bindings_init(&bindings);
    buffer_truncate(&warnings, 0);
    assert_true(settings_load(&options.settings, &bindings, &warnings, &error));
}

static Buffer read_back(void)
{
    Buffer contents;
    assert_true(file_read(path, MEGABYTE, &contents, NULL));
    return contents;
}

static Action action_of(SDL_Keycode key, Uint16 modifiers, KeyScope scope)
{
    return bindings_find(&bindings, &(SDL_Keysym){.sym = key, .mod = modifiers}, scope);
}

static void settings_are_read_however_they_are_typed(void **state)
{
    (void)state;
    load("\xEF\xBB\xBF# mine\r\n\r\n\tSCALE\t=\t3 # big\r\nFullscreen: On\rshow_fps = \"yes\"\n"
         "sensitivity=0.5\nKey Pause = ctrl + p, F7");
    assert_string_equal(buffer_text(&warnings), "");
    assert_int_equal(options.settings.scale, 3);
    assert_true(options.settings.fullscreen && options.settings.show_fps &&
                options.settings.sensitivity == 0.5);
    assert_int_equal(action_of(SDLK_p, KMOD_RCTRL | KMOD_NUM, built_in_os), ACTION_PAUSE);
    assert_int_equal(action_of(SDLK_F7, 0, built_in_os), ACTION_PAUSE);
    assert_int_equal(action_of(SDLK_F6, 0, built_in_os), ACTION_NONE);
}

static void a_bad_line_is_skipped_and_the_file_is_kept(void **state)
{
    (void)state;
    const char *text =
        "scael = 2\nspeed = fast\nkey pause = F99\nkey paws = P\n\x1B[2J\nscale = 4\n";
    load(text);
    assert_non_null(
        strstr(buffer_text(&warnings), ":1: there is no setting 'scael'; did you mean"));
    assert_non_null(strstr(buffer_text(&warnings), ":2: speed takes a number"));
    assert_non_null(strstr(buffer_text(&warnings), ":3: there is no key called 'F99'"));
    assert_non_null(strstr(buffer_text(&warnings), ":4: there is no action 'paws'"));
    assert_null(strchr(buffer_text(&warnings), '\x1B'));
    assert_true(options.settings.scale == 4 && options.settings.speed == 1);
    assert_int_equal(action_of(SDLK_F6, 0, built_in_os), ACTION_PAUSE);

    Buffer after = read_back();
    assert_string_equal(buffer_text(&after), text);
    buffer_free(&after);
}

static void every_line_of_the_template_can_be_uncommented(void **state)
{
    (void)state;
    load(NULL);
    Buffer template = read_back();
    unsigned tried = 0;
    for (char *line = strtok((char *)template.bytes, "\n"); line; line = strtok(NULL, "\n")) {
        assert_int_equal(line[0], '#');
        if (line[1] != ' ') {
            load(line + 1);
            assert_string_equal(buffer_text(&warnings), "");
            tried++;
        }
    }
    assert_true(tried > ACTION_FIRST_OF_VIEW);
    buffer_free(&template);
}

static void a_real_os_keeps_all_of_its_keys(void **state)
{
    (void)state;
    static const Uint16 modifiers[] = {0, KMOD_LSHIFT, KMOD_LCTRL, KMOD_LALT,
                                       KMOD_LCTRL | KMOD_LSHIFT};
    load("");
    for (size_t i = 0; i < sizeof modifiers / sizeof *modifiers; i++) {
        for (SDL_Keycode key = SDLK_F1; key <= SDLK_F12; key++) {
            assert_int_equal(action_of(key, modifiers[i], real_os), ACTION_NONE);
        }
        for (SDL_Keycode key = 1; key <= SDLK_DELETE; key++) {
            assert_int_equal(action_of(key, modifiers[i], real_os), ACTION_NONE);
        }
    }
    for (Action action = ACTION_FLYING_KEYS; action < ACTION_FIRST_OF_VIEW; action++) {
        assert_memory_equal(bindings_describe(&bindings, action, real_os).text, "Ctrl+Alt+", 9);
    }
}

/* The places are those of the keyboard's own matrix, as RISC OS numbers them. */
static void keys_map_by_position(void **state)
{
    (void)state;
    assert_int_equal(keymap_position(SDL_SCANCODE_ESCAPE), 0x00);
    assert_int_equal(keymap_position(SDL_SCANCODE_F12), 0x0C);
    assert_int_equal(keymap_position(SDL_SCANCODE_Q), 0x27);
    assert_int_equal(keymap_position(SDL_SCANCODE_RETURN), 0x47);
    assert_int_equal(keymap_position(SDL_SCANCODE_Z), 0x4E);
    assert_int_equal(keymap_position(SDL_SCANCODE_SPACE), 0x5F);
    assert_int_equal(keymap_position(SDL_SCANCODE_KP_ENTER), 0x67);
    assert_int_equal(keymap_position(SDL_SCANCODE_UNKNOWN), KEYMAP_NONE);
    assert_int_equal(keymap_position(SDL_SCANCODE_LGUI), KEYMAP_NONE);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(settings_are_read_however_they_are_typed),
        cmocka_unit_test(a_bad_line_is_skipped_and_the_file_is_kept),
        cmocka_unit_test(every_line_of_the_template_can_be_uncommented),
        cmocka_unit_test(a_real_os_keeps_all_of_its_keys),
        cmocka_unit_test(keys_map_by_position),
    };
    return cmocka_run_group_tests(tests, rig_enter, rig_leave);
}
