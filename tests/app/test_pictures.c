/* The sharp and smooth pictures in the window. */
#include <string.h>

#include "app/rig.h"
#include "launch/states.h"
#include "support/game.h"

enum { WIDTH = 500, HEIGHT = 300 };

static ArcProgram game;
static PlayerWindow *const window = &player.window;

static int start(void **state)
{
    (void)state;
    assert_true(file_write("Lander", game.image.bytes, game.image.size, NULL));
    Options options = options_default();
    options.launch.image = "Lander";
    options.launch.input = SOURCE_DIR "/tests/flights/sortie.flight";
    rig_start(options);
    SDL_SetWindowSize(window->canvas.window, WIDTH, HEIGHT);
    SDL_PumpEvents();
    take_turns(60);
    return 0;
}

static void press_picture_key(void)
{
    commands_perform(&player.commands, ACTION_PICTURE, true);
}

/* As if the display were ready for a picture. */
static void refresh(void)
{
    window_refresh_picture(window);
}

static void assert_shows(int width, int height)
{
    refresh();
    assert_int_equal(window->canvas.width, width);
    assert_int_equal(window->canvas.height, height);
}

static Buffer copy_picture(void)
{
    Canvas *canvas = &window->canvas;
    Buffer copy = {0};
    void *pixels = buffer_extend(&copy, WIDTH * HEIGHT * sizeof(uint32_t));
    canvas_draw(canvas);
    assert_int_equal(SDL_RenderReadPixels(canvas->renderer, &(SDL_Rect){0, 0, WIDTH, HEIGHT},
                                          SDL_PIXELFORMAT_RGB888, pixels, WIDTH * 4),
                     0);
    return copy;
}

/* Frees the copy. */
static bool still_shows(Buffer copy)
{
    Buffer now = copy_picture();
    bool is_same = memcmp(copy.bytes, now.bytes, copy.size) == 0;
    buffer_free(&copy);
    buffer_free(&now);
    return is_same;
}

static void the_key_steps_through_the_pictures_even_while_paused(void **state)
{
    (void)state;
    debugger_pause(window_debugger(window));
    ArcStatus before = machine_status();
    assert_shows(320, 256);
    press_picture_key();
    assert_notice("sharp");
    assert_shows(WIDTH, HEIGHT);
    Buffer sharp = copy_picture();
    canvas_recover(&window->canvas); /* as when the graphics driver is reset */
    refresh();
    assert_true(still_shows(sharp));
    sharp = copy_picture();
    press_picture_key();
    assert_shows(WIDTH, HEIGHT);
    assert_false(still_shows(sharp));
    press_picture_key();
    assert_shows(320, 256);
    assert_int_equal(machine_status().time, before.time);
    assert_int_equal(machine_status().instructions, before.instructions);
}

static void going_back_shows_the_same_picture_again(void **state)
{
    (void)state;
    for (Picture picture = PICTURE_SHARP; picture < PICTURE_COUNT; picture++) {
        window->settings.picture = picture;
        take_turns(21);
        window->picture_ahead = 0;
        assert_shows(WIDTH, HEIGHT);
        Buffer then = copy_picture();
        ArcTime time = machine_status().time;
        take_turns(30);
        history_seek_time(debugger_history(window_debugger(window)), time);
        window->picture_ahead = 0;
        assert_shows(WIDTH, HEIGHT);
        assert_true(still_shows(then));
    }
}

static void a_loaded_state_is_never_shown_in_the_original(void **state)
{
    (void)state;
    window->settings.picture = PICTURE_SHARP;
    assert_true(state_save(window->session->machine, 0, "state", NULL));
    take_turns(20);
    drop("state");
    assert_notice("Loaded");
    for (int turn = 0; turn < 20; turn++) {
        assert_shows(WIDTH, HEIGHT);
        take_turns(1);
    }
}

static void a_smooth_picture_is_new_at_each_refresh_and_gives_way_to_the_game(void **state)
{
    (void)state;
    window->settings.picture = PICTURE_SMOOTH;
    refresh();
    Refresh timing = {.slice = 0.02};
    Pacer pacer = {.due = 100.02};
    double period = 1.0 / canvas_refresh_rate(&window->canvas);
    refresh_picture(&timing, window, &pacer, 100);
    Buffer first = copy_picture();
    refresh_picture(&timing, window, &pacer, 100 + period * 0.9);
    assert_true(still_shows(first));
    first = copy_picture();
    refresh_picture(&timing, window, &pacer, 100 + period * 1.01);
    assert_false(still_shows(first));
    first = copy_picture();
    refresh_picture(&timing, window, &pacer, 100 + period * 2.01); /* a field is overdue */
    assert_true(still_shows(first));
}

static void another_program_says_why_it_is_not_redrawn_only_if_asked(void **state)
{
    (void)state;
    window->settings.picture = PICTURE_SHARP;
    assert_shows(WIDTH, HEIGHT);
    write_code("Other,ff8", CODE(SWI(0x116), SWI(0x10D), 0xEAFFFFFE), 0); /* MODE 13, for ever */
    drop("Other,ff8");
    take_turns(5);
    assert_shows(320, 256);
    assert_null(strstr(buffer_text(&window->notice.text), "picture"));
    press_picture_key();
    assert_shows(320, 256);
    assert_notice("Lander will be smooth");
    assert_notice("Lander's own routines");
    assert_null(strstr(buffer_text(&window->notice.text), "The picture is smooth"));
}

int main(void)
{
    game = game_require(LANDER_ARTHUR);
#define WINDOW_TEST(name) cmocka_unit_test_setup_teardown(name, start, rig_finish)
    const struct CMUnitTest tests[] = {
        WINDOW_TEST(the_key_steps_through_the_pictures_even_while_paused),
        WINDOW_TEST(going_back_shows_the_same_picture_again),
        WINDOW_TEST(a_loaded_state_is_never_shown_in_the_original),
        WINDOW_TEST(a_smooth_picture_is_new_at_each_refresh_and_gives_way_to_the_game),
        WINDOW_TEST(another_program_says_why_it_is_not_redrawn_only_if_asked),
    };
    int failures = cmocka_run_group_tests(tests, rig_enter, rig_leave);
    arc_program_close(&game);
    return failures;
}
