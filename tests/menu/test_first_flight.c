/* A newcomer's way in, with the game: its download, the door, the hints and the sharp lettering. */
#include <string.h>

#include "app/console/make_patch.h"
#include "menu/hands.h"
#include "support/game.h"
#include "support/system.h"

static ArcProgram game;

static void write_game(const char *path, size_t size)
{
    assert_true(file_write(path, game.image.bytes, size, NULL));
}

static void look_for_download(void)
{
    player.menu.download.due = 0;
    take_turns(2);
}

static void a_download_is_awaited_and_opened(void **state)
{
    (void)state;
    static const char folders[] = "# Ours\nXDG_DOWNLOAD_DIR=\"$HOME/T\xC3\xA9l\xC3\xA9\"\n";
    Buffer here = {0};
    assert_true(file_resolve(".", &here) && file_make_folder("T\xC3\xA9l\xC3\xA9", NULL));
    system_set_variable("HOME", buffer_text(&here));
    system_set_variable("USERPROFILE", buffer_text(&here));
    buffer_free(&here);
    assert_true(file_write("user-dirs.dirs", folders, strlen(folders), NULL));
    rig_start(options_default());
    resize(640, 512);
    player.menu.download.is_awaited = player.menu.expects_game = true; /* with no browser */
    assert_shows("github.com/");
    write_game("T\xC3\xA9l\xC3\xA9/letter.txt", game.image.size);
    write_game("T\xC3\xA9l\xC3\xA9/GameCode.bin", game.image.size / 2);
    look_for_download();
    assert_shows("Get Lander");
    write_game("T\xC3\xA9l\xC3\xA9/GameCode.bin", game.image.size);
    look_for_download();
    assert_shows("Shoot trees");

    restart(options_default());
    assert_shows("Shoot trees");
}

/* Each is made or written while the game is there, and opened when it is not. */
static void what_needs_the_game_waits_for_it(void **state)
{
    (void)state;
    static const char tour[] = "arclander tour 1\nfor lander\nstepi\nnote Here.\n";
    assert_true(file_write("mine.tour", tour, strlen(tour), NULL));
    write_game("Original", game.image.size);
    Options options = options_default();
    options.launch.image = "Original";
    rig_start(options);
    play_for(0.5);
    assert_true(debugger_execute(window_debugger(&player.window), "share mine.moment", NULL));
    Buffer changed = read_whole("Original");
    changed.bytes[changed.size - 1] ^= 1;
    assert_true(file_write("Changed,8000-A614", changed.bytes, changed.size, NULL));
    buffer_free(&changed);
    options.launch.image = "Changed,8000-A614";
    options.make_patch = "mine.bps";
    assert_int_equal(make_patch_main(&options), 0);

    static const Launch launches[] = {
        {.moment = "mine.moment"}, {.image = "mine.bps"}, {.tour = "mine.tour"}};
    for (size_t i = 0; i < COUNT_OF(launches); i++) {
        assert_true(file_remove("Original"));
        options = options_default();
        options.launch = launches[i];
        restart(options);
        resize(640, 512);
        assert_shows("mine.");
        assert_shows("Get Lander");
        write_game("Original", game.image.size);
        drop("Original");
        take_turns(3);
        const Session *session = player.window.session;
        assert_true(info_is_lander(&session->tools.info));
        assert_true(launches[i].moment ? session->run.launch.moment && player.window.view
                    : launches[i].tour ? session->tools.tour != NULL
                                       : !session->run.program.known);
    }
    assert_true(file_remove("Original"));
}

static Options with_game(void)
{
    Options options = options_default();
    options.settings.machine.fps = 12.5;
    assert_true(file_make_folder("arclander", NULL));
    write_game("arclander/Lander", game.image.size);
    return options;
}

static void hold(SDL_Keycode key, bool down)
{
    SDL_Keysym keysym = {.scancode = SDL_GetScancodeFromKey(key), .sym = key};
    send_event((SDL_Event){.key = {down ? SDL_KEYDOWN : SDL_KEYUP, .keysym = keysym}});
}

static void a_game_that_was_left_is_continued(void **state)
{
    (void)state;
    forget_progress();
    rig_start(with_game());
    press(SDLK_RETURN);
    hold(SDLK_z, true);
    play_for(1);
    hold(SDLK_z, false);
    ArcTime left_at = machine_status().time;
    restart(with_game());
    assert_shows("New game");
    press(SDLK_RETURN);
    assert_int_equal(player.window.mode, MODE_PLAYING);
    assert_int_equal(machine_status().time, left_at);
}

static bool is_kept_low;

static void fly_for_a_second(void)
{
    if (is_kept_low) {
        arrange("yPlayer", 0);
        arrange("yVelocity", 0);
    }
    play_for(1);
}

static void fly_until_told(const char *hint)
{
    for (int second = 0; second < 15 && !strstr(panels_text(), hint); second++) {
        fly_for_a_second();
    }
    assert_has(panels_text(), hint);
}

static void hints_come_in_turn_and_then_no_more(void **state)
{
    (void)state;
    forget_progress();
    rig_start(with_game());
    resize(640, 512);
    assert_null(strstr(panels_text(), "takes off"));
    press(SDLK_RETURN);
    play_for(6);
    assert_has(panels_text(), "Z takes off");
    hold(SDLK_x, true);
    fly_until_told("Arrow keys");
    fly_until_told("far below"); /* even hovering climbs */
    is_kept_low = true;
    fly_until_told("C shoots");
    fly_until_told("grey pad");
    for (int second = 0; second < 9; second++) {
        fly_for_a_second();
    }
    assert_null(strstr(panels_text(), "grey pad"));

    restart(with_game());
    resize(640, 512);
    click("New game");
    play_for(1);
    assert_null(strstr(panels_text(), "takes off"));
}

/* Enlarged pixels would change colour only at multiples of the scale. */
static void the_score_lines_are_sharp_in_a_sharp_picture(void **state)
{
    (void)state;
    enum { SCALE = 4, WIDTH = 320 * SCALE };
    Options options = with_game();
    options.settings.picture = PICTURE_SHARP;
    rig_start(options);
    press(SDLK_RETURN);
    play_for(0.5);
    const Print *print =
        pictures_for_window(&player.window.session->pictures, WIDTH, 256 * SCALE, 0);
    assert_non_null(print);
    unsigned fine = 0, lit_between_letters = 0;
    for (int y = 0; y < 8 * SCALE; y++) {
        const uint32_t *row = print->surface.pixels + y * WIDTH;
        for (int x = 1; x < WIDTH; x++) {
            fine += x % SCALE != 0 && row[x] != row[x - 1];
            lit_between_letters += (x + 3) % (8 * SCALE) < 6 && (row[x] & 0xFFFFFF);
        }
    }
    assert_true(fine > 1000);
    assert_int_equal(lit_between_letters, 0);
}

int main(void)
{
    game = game_require(LANDER_ARTHUR);
    const struct CMUnitTest tests[] = {
        cmocka_unit_test_teardown(what_needs_the_game_waits_for_it, rig_finish),
        cmocka_unit_test_teardown(a_download_is_awaited_and_opened, rig_finish),
        cmocka_unit_test_teardown(a_game_that_was_left_is_continued, rig_finish),
        cmocka_unit_test_teardown(hints_come_in_turn_and_then_no_more, rig_finish),
        cmocka_unit_test_teardown(the_score_lines_are_sharp_in_a_sharp_picture, rig_finish),
    };
    int failures = cmocka_run_group_tests(tests, rig_enter, rig_leave);
    arc_program_close(&game);
    return failures;
}
