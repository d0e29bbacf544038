/* The front door without the game, the help, and what each device is told. */
#include <string.h>

#include "app/player/front_door.h"
#include "base/font_strokes.h"
#include "menu/hands.h"

static bool wants_door(const char *first, const char *second)
{
    char *words[] = {NULL, (char *)first, (char *)second};
    Options options;
    ArcError error;
    assert_true(options_parse(&options, 1 + (first != NULL) + (second != NULL), words, &error));
    return front_door_is_wanted(&options);
}

static void whatever_is_named_starts_at_once(void **state)
{
    (void)state;
    assert_true(wants_door(NULL, NULL));
    assert_true(wants_door("--picture=sharp", "--fullscreen"));
    assert_true(wants_door("--settings=mine.conf", NULL));
    const char *const named[] = {"Game.zip",   "--demo",     "--debug",        "--rom=r",
                                 "--frames=9", "--record=f", "--load-state=1", "--video=v.mp4"};
    for (size_t i = 0; i < COUNT_OF(named); i++) {
        assert_false(wants_door("--scale=2", named[i]));
    }
}

static int start_at_door(void **state)
{
    (void)state;
    forget_progress();
    rig_start(options_default());
    resize(640, 512);
    return 0;
}

static void the_game_is_offered_first_and_the_demo_second(void **state)
{
    (void)state;
    assert_int_equal(player.window.mode, MODE_DOOR);
    assert_true(place_of("Get Lander").y < place_of("Play the demo").y);
    assert_shows("1987 game");
    press(SDLK_ESCAPE);
    assert_int_equal(player.window.mode, MODE_DOOR);
    click("Open my copy");
    assert_shows("Open a file");
    press(SDLK_ESCAPE);
    click("Play the demo");
    take_turns(3);
    assert_int_equal(player.window.mode, MODE_PLAYING);
    assert_null(player.window.viewing.waiting);
    assert_int_equal(window_standing(&player.window).phase, GAME_WAITING);
    assert_true(SDL_RectEmpty(&player.window.canvas.area));
}

static void the_pilot_plays_beside_it_and_nothing_is_kept(void **state)
{
    (void)state;
    uint8_t lit = 0;
    for (int turn = 0; turn < 2000 && window_standing(&player.window).score == 0; turn++) {
        take_turns(1);
        lit |= front_door_controls_in_use(&player.window).buttons;
    }
    assert_true(window_standing(&player.window).score > 0);
    assert_true(lit & ARC_BUTTON_RIGHT);
    press(SDLK_F2);
    assert_int_equal(file_info("arclander/states").kind, FILE_ABSENT);

    click("Watch");
    take_turns(2);
    assert_int_equal(player.window.mode, MODE_WATCHING);
    assert_string_equal(menu_text(), "");
    press(SDLK_ESCAPE);
    assert_int_equal(player.window.mode, MODE_DOOR);

    restart(options_default());
    assert_int_equal(high_scores().count, 0);
    assert_int_equal(player.window.progress.left, 0);
}

static void it_leads_to_the_debugger_and_the_menu_and_gives_way_to_a_drop(void **state)
{
    (void)state;
    click("See how it works");
    click("A tour of the exhaust plume");
    assert_int_equal(player.window.mode, MODE_DEBUGGING);
    assert_string_equal(tour_place(player.window.session->tools.tour).title, "The exhaust plume");
    for (int turn = 0; turn < 2000 && !tour_place(player.window.session->tools.tour).is_there;
         turn++) {
        take_turns(1);
    }
    pilot_stop(player.window.session->pilot);
    press(SDLK_F9);
    take_turns(5);
    assert_int_equal(window_standing(&player.window).phase, GAME_UNDER_WAY);

    restart(options_default());
    assert_int_equal(player.window.progress.left, 0); /* the tour's game is not the player's */
    click("See how it works");
    click("Look around by myself");

    assert_int_equal(player.window.mode, MODE_DEBUGGING);
    assert_null(player.window.viewing.waiting);

    restart(options_default());
    press(SDLK_p);
    assert_shows("Resume");
    assert_null(player.window.viewing.waiting);

    restart(options_default());
    drop("no such file");
    take_turns(2);
    assert_int_equal(player.window.mode, MODE_DOOR);
    assert_true(front_door_has_show(&player.window));
    assert_shows("no such file");
    drop(SOURCE_DIR "/roms/demo/demo.bin");
    assert_int_equal(player.window.mode, MODE_PLAYING);
}

static void the_style_is_remembered(void **state)
{
    (void)state;
    const Settings *settings = &player.window.settings;
    assert_true(settings->picture == PICTURE_ORIGINAL && !settings->effects);
    click("Modern");
    restart(options_default());
    resize(640, 512);
    assert_true(settings->picture == PICTURE_SMOOTH && settings->effects &&
                settings->distance > 0 && settings->assist);
    click("As in 1987");
    restart(options_default());
    assert_true(settings->picture == PICTURE_ORIGINAL && !settings->effects && !settings->distance);
}

static void the_controls_are_those_in_hand(void **state)
{
    (void)state;
    assert_shows("Left button");
    assert_true(bindings_set(&player.window.bindings, ACTION_LEFT_BUTTON, "Q", NULL));
    press(SDLK_DOWN);
    assert_shows("Arrow keys");
    assert_shows("Thrust Q");
    press_pad(SDL_CONTROLLER_BUTTON_DPAD_DOWN);
    assert_shows("Left stick");
}

static void every_button_is_in_sight_on_a_phone(void **state)
{
    (void)state;
    static const SDL_Point sizes[] = {{320, 520}, {390, 760}, {568, 290}, {844, 350}};
    for (size_t i = 0; i < COUNT_OF(sizes); i++) {
        player.menu.sheet.has_touch = true;
        resize(sizes[i].x, sizes[i].y);
        assert_true(place_of("Modern").y < sizes[i].y);
        assert_null(strchr(menu_text(), '~'));
        assert_true(player.window.canvas.area.h >= sizes[i].y / 4);
    }
}

static void the_menu_leads_back_to_it_and_the_game_waits(void **state)
{
    (void)state;
    click("Play the demo");
    play_for(0.3);
    press(SDLK_p);
    click("Front door");
    assert_shows("Get Lander");
    click("Play the demo");
    controls_set_buttons(&player.window.controls, SOURCE_PAD, ARC_BUTTON_LEFT);
    play_for(0.5);
    press(SDLK_p);
    ArcTime left_at = machine_status().time;
    click("Front door");
    take_turns(20);
    assert_true(front_door_has_show(&player.window));
    click("Back to demo");
    assert_int_equal(player.window.mode, MODE_PLAYING);
    assert_int_equal(machine_status().time, left_at);
}

/* ---- Beyond the door ---- */

static void no_row_moves_when_there_is_something_to_undo(void **state)
{
    (void)state;
    resize(640, 512);
    press(SDLK_p);
    press(SDLK_F2);
    SDL_Point resume = place_of("Resume"), speed = place_of("Speed");
    press(SDLK_F2);
    assert_shows("Undo saving");
    assert_true(place_of("Resume").y == resume.y && place_of("Speed").y == speed.y);
}

static void modern_helps_in_the_demo_too(void **state)
{
    (void)state;
    Controls *controls = &player.window.controls;
    player.window.settings.assist = true;
    controls->pad = (Tilt){1, 0};
    controls_set_buttons(controls, SOURCE_PAD, ARC_BUTTON_RIGHT);
    uint32_t start = peek("shipX");
    play_for(8); /* with no thrust of the player's, over hills */
    assert_true(peek("shipX") - start > 25 * 0x1000000 && peek("score") >= 60);
    controls->pad = (Tilt){0, 0};
    controls_set_buttons(controls, SOURCE_PAD, 0);
    play_for(2.5);
    assert_near((int32_t)peek("shipVX"), 0, 0x100000 / 4.0);
    uint32_t hull = peek("hull");
    play_for(5);
    assert_in_range(peek("fuel"), 3100, 3200);
    assert_int_equal(peek("burnRate"), 0);
    assert_int_equal((hull - peek("hull")) % 400, 0); /* rocks and flak, but no hard landing */
}

/* In the second line of text, "FUEL" starts in the third cell. */
static unsigned widest_letter(const ArcField *field)
{
    unsigned most = 0;
    for (int cell = 2; cell < 6; cell++) {
        const uint32_t *top =
            field->pixels + (field->display.y + 8) * field->width + field->display.x + cell * 8;
        unsigned columns = 0;
        for (int x = 0; x < 8; x++) {
            uint32_t ink = 0;
            for (int y = 0; y < 8; y++) {
                ink |= top[y * field->width + x] & 0xFFFFFF;
            }
            columns += ink != 0;
        }
        most = MAX(most, columns);
    }
    return most;
}

static void players_get_narrower_letters_and_the_debugger_those_in_memory(void **state)
{
    (void)state;
    ArcField field;
    assert_true(session_picture(player.window.session, &field));
    assert_int_equal(widest_letter(&field), 5);
    press(SDLK_F9);
    assert_true(session_picture(player.window.session, &field));
    assert_int_equal(widest_letter(&field), 7);
}

static void a_finger_is_told_of_no_keys_and_rows_stay_under_it(void **state)
{
    (void)state;
    resize(640, 512);
    press(SDLK_p);
    assert_shows("Key: ");
    SDL_Point settings = place_of("Settings");
    player.menu.sheet.has_touch = true; /* as if SDL had known of a touch screen as it opened */
    assert_int_not_equal(place_of("Settings").y, settings.y);
    settings = place_of("Settings");
    SDL_MouseButtonEvent tap = {SDL_MOUSEBUTTONDOWN, .which = SDL_TOUCH_MOUSEID,
                                .button = SDL_BUTTON_LEFT, .x = settings.x, .y = settings.y};
    send_event((SDL_Event){.button = tap});
    tap.type = SDL_MOUSEBUTTONUP;
    send_event((SDL_Event){.button = tap});
    assert_shows("Changes are remembered");
    press(SDLK_ESCAPE);
    player.menu.sheet.place = (SheetPlace){0};
    assert_shows("Goes on from here.");
    assert_null(strstr(menu_text(), "Key: "));
}

static void the_list_of_keys_scrolls_in_a_small_window(void **state)
{
    (void)state;
    press(SDLK_F1);
    assert_has(panels_text(), "Tilt");
    assert_null(strstr(panels_text(), "Ctrl+Alt+Q"));
    press(SDLK_END);
    assert_has(panels_text(), "Ctrl+Alt+Q");
    press(SDLK_ESCAPE);
    assert_int_equal(player.window.mode, MODE_PLAYING);
}

static void the_demo_s_footer_is_covered_where_it_is_wrong(void **state)
{
    (void)state;
    assert_null(strstr(panels_text(), "starts"));
    press(SDLK_UP);
    assert_has(panels_text(), "Z starts");
}

static void the_full_screen_has_a_chord_that_desktops_leave_alone(void **state)
{
    (void)state;
    SDL_Keysym chord = {SDL_SCANCODE_RETURN, SDLK_RETURN, KMOD_LCTRL | KMOD_LALT, 0};
    assert_int_equal(bindings_find(&player.window.bindings, &chord, (KeyScope){0}),
                     ACTION_FULLSCREEN);
}

static void our_letters_differ_and_do_not_touch(void **state)
{
    (void)state;
    enum { SIZE = 32 };
    static uint8_t ink['~' + 1][SIZE][SIZE];
    for (unsigned code = ' '; code <= '~'; code++) {
        font_draw_strokes(code, SIZE, SIZE, ink[code][0]);
        for (size_t y = 0; y < SIZE; y++) {
            assert_int_equal(ink[code][y][2] | ink[code][y][SIZE - 3], 0);
        }
        for (unsigned other = ' '; other < code; other++) {
            assert_memory_not_equal(ink[code], ink[other], sizeof ink[code]);
        }
    }
}

#define AT_DOOR(test) cmocka_unit_test_setup_teardown(test, start_at_door, rig_finish)

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(whatever_is_named_starts_at_once),
        AT_DOOR(the_game_is_offered_first_and_the_demo_second),
        AT_DOOR(the_pilot_plays_beside_it_and_nothing_is_kept),
        AT_DOOR(it_leads_to_the_debugger_and_the_menu_and_gives_way_to_a_drop),
        AT_DOOR(the_style_is_remembered),
        AT_DOOR(the_controls_are_those_in_hand),
        AT_DOOR(every_button_is_in_sight_on_a_phone),
        AT_DOOR(the_menu_leads_back_to_it_and_the_game_waits),
        IN_DEMO(no_row_moves_when_there_is_something_to_undo),
        IN_DEMO(modern_helps_in_the_demo_too),
        IN_DEMO(players_get_narrower_letters_and_the_debugger_those_in_memory),
        IN_DEMO(a_finger_is_told_of_no_keys_and_rows_stay_under_it),
        IN_DEMO(the_list_of_keys_scrolls_in_a_small_window),
        IN_DEMO(the_demo_s_footer_is_covered_where_it_is_wrong),
        IN_DEMO(the_full_screen_has_a_chord_that_desktops_leave_alone),
        cmocka_unit_test(our_letters_differ_and_do_not_touch),
    };
    return cmocka_run_group_tests(tests, rig_enter, rig_leave);
}
