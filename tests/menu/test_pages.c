/* The pause menu, by each way of working it. */
#include <string.h>

#include "menu/hands.h"

static size_t queued_events(void)
{
    size_t count = 0;
    arc_input_events(player.window.session->machine, ARC_AT_TIME, &count);
    return count;
}

static void p_pauses_only_a_guest_that_can_spare_it(void **state)
{
    (void)state;
    press(SDLK_p);
    assert_shows("Paused");
    assert_int_equal(queued_events(), 0);
    press(SDLK_p);
    assert_string_equal(menu_text(), "");

    write_code("Other,ff8", CODE(B(0)), 0);
    drop("Other,ff8");
    take_turns(1);
    press(SDLK_p);
    assert_false(is_paused());
    assert_int_equal(queued_events(), 2);
    SDL_Keysym alt_enter = {.sym = SDLK_RETURN, .mod = KMOD_LALT};
    assert_int_equal(
        bindings_find(&player.window.bindings, &alt_enter, window_key_scope(&player.window)),
        ACTION_FULLSCREEN);
}

static void keys_find_their_way_and_reach_no_guest(void **state)
{
    (void)state;
    press(SDLK_F6);
    press(SDLK_UP); /* round to the last row */
    press(SDLK_LEFT);
    assert_true(playback_speed(&player.playback) == 0.9);
    press(SDLK_UP);
    press(SDLK_RETURN);
    assert_shows("Mouse sensitivity");
    press(SDLK_ESCAPE);
    assert_shows("Paused");
    press(SDLK_ESCAPE);
    assert_false(is_paused());
    assert_int_equal(queued_events(), 0);
}

static void push_stick(Sint16 down)
{
    send_event((SDL_Event){
        .caxis = {SDL_CONTROLLERAXISMOTION, .axis = SDL_CONTROLLER_AXIS_LEFTY, .value = down}});
}

static void a_controller_works_it(void **state)
{
    (void)state;
    send_event(
        (SDL_Event){.cbutton = {SDL_CONTROLLERBUTTONDOWN, .button = SDL_CONTROLLER_BUTTON_A}});
    press_pad(SDL_CONTROLLER_BUTTON_START);
    send_event((SDL_Event){.cbutton = {SDL_CONTROLLERBUTTONUP, .button = SDL_CONTROLLER_BUTTON_A}});
    assert_true(is_paused()); /* that was the pilot's thrust being let go */

    push_stick(25000);
    push_stick(30000); /* the same push */
    push_stick(0);
    press_pad(SDL_CONTROLLER_BUTTON_DPAD_DOWN); /* past the pilot's row */
    press_pad(SDL_CONTROLLER_BUTTON_DPAD_RIGHT);
    press_pad(SDL_CONTROLLER_BUTTON_A);
    assert_shows("None yet");
    press_pad(SDL_CONTROLLER_BUTTON_B);
    press_pad(SDL_CONTROLLER_BUTTON_B);
    assert_false(is_paused());
}

static void touch(SDL_Point from, int upwards)
{
    SDL_MouseButtonEvent finger = {SDL_MOUSEBUTTONDOWN, .which = SDL_TOUCH_MOUSEID,
                                   .button = SDL_BUTTON_LEFT, .x = from.x, .y = from.y};
    send_event((SDL_Event){.button = finger});
    finger.y -= upwards;
    send_event((SDL_Event){
        .motion = {SDL_MOUSEMOTION, .which = SDL_TOUCH_MOUSEID, .x = finger.x, .y = finger.y}});
    finger.type = SDL_MOUSEBUTTONUP;
    send_event((SDL_Event){.button = finger});
}

static void a_finger_taps_and_scrolls(void **state)
{
    (void)state;
    press(SDLK_p);
    touch(place_of("Keys"), 2);
    SDL_Point before = place_of("Tilt right");
    touch(before, 50);
    assert_int_equal(place_of("Tilt right").y, before.y - 50);
    assert_null(strstr(menu_text(), "Press a key"));
    touch(centre_of((SDL_Rect){player.menu.sheet.header.x, player.menu.sheet.header.y, 10, 10}), 0);
    touch(place_of("Resume"), 0);
    assert_false(is_paused());
    assert_false(player.window.is_captured);
}

static void the_smallest_window_cuts_no_label_short(void **state)
{
    (void)state;
    press(SDLK_p);
    static const char *const pages[] = {"Save and load", "High scores", "Open", "Settings"};
    for (size_t i = 0; i < COUNT_OF(pages); i++) {
        assert_null(strchr(menu_text(), '~'));
        click(pages[i]);
        assert_null(strchr(menu_text(), '~'));
        press(SDLK_ESCAPE);
    }
}

static void a_slot_shows_its_picture_and_date_and_loads(void **state)
{
    (void)state;
    press(SDLK_p);
    ArcTime saved = machine_status().time;
    char before[16], after[16];
    struct tm now = local_date();
    strftime(before, sizeof before, "%Y-%m-%d", &now);
    click("Save and load");
    click("empty");
    now = local_date();
    strftime(after, sizeof after, "%Y-%m-%d", &now);
    assert_true(strstr(menu_text(), before) || strstr(menu_text(), after));

    /* The ground is still while the demo waits, so the last rows are those that VIDC showed. */
    const Preview *preview = &player.menu.slots[0];
    ArcField field;
    assert_true(arc_video_field(player.window.session->machine, &field));
    assert_true(preview->width == 320 && preview->height == 256);
    assert_memory_equal(preview->pixels.bytes + 230 * 320 * 4,
                        field.pixels + (field.display.y + 230) * field.width + field.display.x,
                        320 * 4);

    press(SDLK_p);
    play_for(0.2);
    press(SDLK_p);
    click("Save and load");
    press(SDLK_RETURN);
    click("Load");
    assert_int_equal(machine_status().time, saved);
    assert_false(is_paused());
}

static void a_damaged_slot_says_so(void **state)
{
    (void)state;
    Buffer path = {0};
    assert_true(state_path(run_identity(&player.window.session->run), "2", true, &path, NULL));
    assert_true(file_write(buffer_text(&path), "ARCSTATE", 8, NULL));
    buffer_free(&path);
    press(SDLK_p);
    click("Save and load");
    click("damaged");
    click("Load");
    assert_true(is_paused());
}

static const char *running_name(void)
{
    return panels_program_name(player.window.session);
}

static void a_file_is_found_opened_and_offered_again(void **state)
{
    (void)state;
    assert_true(file_make_folder("shelf", NULL));
    write_code("shelf/Apple,ff8", CODE(B(0)), 0);
    write_code("shelf/Pear,ff8", CODE(B(0)), 8);
    press(SDLK_p);
    click("Open");
    click("File");
    click("shelf/");
    type("pea"); /* whose P does not resume */
    assert_null(strstr(menu_text(), "Apple"));
    press(SDLK_RETURN);
    assert_string_equal(running_name(), "Pear");

    press(SDLK_F6);
    click("Open");
    click("The demo");
    assert_string_equal(running_name(), "Afterglow");
    press(SDLK_F6);
    click("Open");
    click("Pear,ff8");
    assert_string_equal(running_name(), "Pear");
}

static void a_path_is_typed_and_shown_in_its_own_script(void **state)
{
    (void)state;
    assert_true(file_make_folder("Zoë的", NULL));
    write_code("Zoë的/Полёт,ff8", CODE(B(0)), 0);
    press(SDLK_p);
    click("Open");
    click("File");
    type("./Zoë的/Полётя");
    press(SDLK_BACKSPACE);
    type(",ff8");
    assert_has(menu_text(), "./Zoë?/Полёт,ff8");
    press(SDLK_RETURN);
    assert_string_equal(running_name(), "Полёт");
}

static void a_bad_file_is_explained_in_the_menu(void **state)
{
    (void)state;
    press(SDLK_p);
    click("Open");
    click("File");
    type("./nowhere");
    press(SDLK_RETURN);
    assert_has(strstr(menu_text(), "@footer"), "nowhere");
    assert_string_equal(running_name(), "Afterglow");
}

static void a_rom_and_a_disc_are_opened(void **state)
{
    (void)state;
    assert_true(file_make_folder("box", NULL));
    write_code("box/os.rom", CODE(B(0)), 0x80000);
    write_code("box/work.adf", CODE(7), ARC_DISC_SIZE);
    drop("box/os.rom");
    assert_true(arc_board_status(player.window.session->machine).has_rom);

    press_with(SDLK_p, KMOD_LCTRL | KMOD_LALT);
    click("Open");
    click("The demo");
    assert_false(arc_board_status(player.window.session->machine).has_rom);

    Buffer disc = {0};
    assert_true(file_resolve("box/work.adf", &disc));
    press(SDLK_p);
    click("Open");
    click("Disc");
    type(buffer_text(&disc));
    press(SDLK_RETURN);
    buffer_free(&disc);
    assert_string_equal(running_name(), "os.rom");
    assert_int_equal(arc_disc_image(player.window.session->machine)[0], 7);
}

static void a_crash_offers_to_rewind(void **state)
{
    (void)state;
    play_for(5.5);
    poke("readControls", 0xE6000010); /* an undefined instruction */
    play_for(1);
    ArcTime crashed = machine_status().time;
    assert_shows("has crashed");
    press(SDLK_RETURN); /* too soon to be meant for the menu */
    assert_true(machine_status().has_ended);
    player.menu.deaf_until = 0;
    press(SDLK_RETURN);
    assert_in_range(crashed - machine_status().time, ARC_SECOND * 49 / 10, ARC_SECOND * 5);
    click("Resume");
    play_for(5.5);
    assert_false(machine_status().has_ended);
}

static void the_view_takes_messages_into_its_console(void **state)
{
    (void)state;
    press(SDLK_F9);
    take_turns(1);
    press_with(SDLK_n, KMOD_LCTRL | KMOD_LALT);
    take_turns(1);
    const Buffer *log = &player.window.view->model.log;
    assert_string_equal(log->bytes + log->size - sizeof "Slot 2", "Slot 2");
    assert_int_equal(player.window.notice.text.size, 0);
    assert_string_equal(menu_text(), "");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        IN_DEMO(p_pauses_only_a_guest_that_can_spare_it),
        IN_DEMO(keys_find_their_way_and_reach_no_guest),
        IN_DEMO(a_controller_works_it),
        IN_DEMO(a_finger_taps_and_scrolls),
        IN_DEMO(the_smallest_window_cuts_no_label_short),
        IN_DEMO(a_slot_shows_its_picture_and_date_and_loads),
        IN_DEMO(a_damaged_slot_says_so),
        IN_DEMO(a_file_is_found_opened_and_offered_again),
        IN_DEMO(a_path_is_typed_and_shown_in_its_own_script),
        IN_DEMO(a_bad_file_is_explained_in_the_menu),
        IN_DEMO(a_rom_and_a_disc_are_opened),
        IN_DEMO(a_crash_offers_to_rewind),
        IN_DEMO(the_view_takes_messages_into_its_console),
    };
    return cmocka_run_group_tests(tests, rig_enter, rig_leave);
}
