/* From the player's hands to the guest's input. Controllers are SDL's virtual ones. */
#include "app/player/input/gamepad.h"
#include "support/test.h"

static Controls controls;
static ArcInput last;
static unsigned sent;

static void receive(void *context, const ArcInput *input)
{
    (void)context;
    last = *input;
    sent++;
}

static int connect_controls(void **state)
{
    (void)state;
    controls = (Controls){.send = receive, .sensitivity = 0.5, .stick_range = 200};
    controls_connect(&controls, true);
    sent = 0;
    return 0;
}

static void assert_pointer(int x, int y)
{
    assert_int_equal(last.kind, ARC_INPUT_POINTER);
    assert_int_equal(last.x, x);
    assert_int_equal(last.y, y);
}

static void slow_movement_is_not_lost(void **state)
{
    (void)state;
    controls_move(&controls, 1, 1);
    controls_flush(&controls, 0.02);
    assert_int_equal(sent, 0);
    controls_move(&controls, 1, 1);
    controls_flush(&controls, 0.02);
    assert_true(last.kind == ARC_INPUT_MOVE && last.x == 1 && last.y == -1);
}

static void nothing_is_saved_up_during_a_pause(void **state)
{
    (void)state;
    controls_connect(&controls, false);
    controls_move(&controls, 100, 100);
    controls_send_character(&controls, 'a');
    controls_set_buttons(&controls, SOURCE_MOUSE, ARC_BUTTON_LEFT);
    controls_set_buttons(&controls, SOURCE_MOUSE, 0);
    controls_connect(&controls, true);
    controls_flush(&controls, 0.02);
    assert_int_equal(sent, 0);
}

static void what_was_let_go_during_a_pause_does_not_stick(void **state)
{
    (void)state;
    controls_set_key(&controls, 0x5F, true);
    controls_connect(&controls, false);
    controls_set_key(&controls, 0x5F, false);
    controls_connect(&controls, true);
    assert_true(last.kind == ARC_INPUT_KEY_UP && last.code == 0x5F);
}

static void a_button_is_held_while_anything_holds_it(void **state)
{
    (void)state;
    controls_set_buttons(&controls, SOURCE_MOUSE, ARC_BUTTON_LEFT);
    controls_set_buttons(&controls, SOURCE_KEYS, ARC_BUTTON_LEFT | ARC_BUTTON_RIGHT);
    controls_set_buttons(&controls, SOURCE_KEYS, 0);
    assert_true(last.kind == ARC_INPUT_BUTTONS && last.buttons == 4);
}

static void arrows_tilt_gradually_and_return_to_level(void **state)
{
    (void)state;
    controls.arrows = (Tilt){1, 0};
    controls_flush(&controls, 0.02);
    assert_in_range(last.x, 512, 530);
    controls_flush(&controls, 1);
    assert_in_range(last.x, 611, 711);
    controls.arrows = (Tilt){0, 0};
    controls_flush(&controls, 1);
    assert_pointer(511, 511);
}

static Action pump(Gamepads *gamepads)
{
    Action action = ACTION_NONE;
    for (SDL_Event event; SDL_PollEvent(&event);) {
        GamepadNews news = gamepads_handle(gamepads, &event, &controls);
        action = news.down && news.action != ACTION_NONE ? news.action : action;
    }
    controls_flush(&controls, 0.02);
    return action;
}

static void a_controller_can_come_and_go(void **state)
{
    (void)state;
    SDL_SetHint(SDL_HINT_JOYSTICK_ALLOW_BACKGROUND_EVENTS, "1");
    SDL_SetHint(SDL_HINT_JOYSTICK_HIDAPI, "0");
    assert_int_equal(SDL_Init(SDL_INIT_GAMECONTROLLER), 0);
    Gamepads gamepads = {0};
    int device = SDL_JoystickAttachVirtual(SDL_JOYSTICK_TYPE_GAMECONTROLLER, 2,
                                           SDL_CONTROLLER_BUTTON_DPAD_RIGHT + 1, 0);
    SDL_Joystick *stick = SDL_JoystickOpen(device);
    assert_non_null(stick);
    pump(&gamepads);

    SDL_JoystickSetVirtualAxis(stick, SDL_CONTROLLER_AXIS_LEFTX, 3000); /* a worn stick at rest */
    pump(&gamepads);
    assert_int_equal(sent, 0);

    SDL_JoystickSetVirtualAxis(stick, SDL_CONTROLLER_AXIS_LEFTX, 0);
    SDL_JoystickSetVirtualAxis(stick, SDL_CONTROLLER_AXIS_LEFTY, -SDL_JOYSTICK_AXIS_MAX);
    SDL_JoystickSetVirtualButton(stick, SDL_CONTROLLER_BUTTON_A, SDL_PRESSED);
    pump(&gamepads);
    assert_pointer(511, 711);
    assert_int_equal(last.buttons, ARC_BUTTON_LEFT);

    SDL_JoystickSetVirtualButton(stick, SDL_CONTROLLER_BUTTON_START, SDL_PRESSED);
    assert_int_equal(pump(&gamepads), ACTION_PAUSE);

    SDL_JoystickClose(stick);
    SDL_JoystickDetachVirtual(device);
    pump(&gamepads);
    assert_pointer(511, 511);
    assert_int_equal(last.buttons, 0);
    gamepads_close(&gamepads);
    SDL_Quit();
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test_setup(slow_movement_is_not_lost, connect_controls),
        cmocka_unit_test_setup(nothing_is_saved_up_during_a_pause, connect_controls),
        cmocka_unit_test_setup(what_was_let_go_during_a_pause_does_not_stick, connect_controls),
        cmocka_unit_test_setup(a_button_is_held_while_anything_holds_it, connect_controls),
        cmocka_unit_test_setup(arrows_tilt_gradually_and_return_to_level, connect_controls),
        cmocka_unit_test_setup(a_controller_can_come_and_go, connect_controls),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
