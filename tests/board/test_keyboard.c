/* The keyboard's protocol, through IOC's serial port. */
#include "board/rig.h"

enum { SENT = 0x40, RECEIVED = 0x80, SILENCE = -1, TIMER_3 = 0x3200070 };
enum { ACK_NOTHING = 0x30, ACK_KEYS = 0x31, ACK_BOTH = 0x33, ACK_BYTE = 0x3F };
enum { KEY_A = 0x3C, KEY_S = 0x3D, SHIFT = 0x4C, CTRL = 0x3B, CAPS = 0x5D, SELECT = 0x70 };

static void say(ArcMachine *machine, unsigned byte)
{
    rig_write(machine, IOC_KEYBOARD, byte);
    assert_false(rig_read(machine, IOC_IRQ_B_STATUS) & SENT);
    assert_true(rig_await(machine, IOC_IRQ_B_STATUS, SENT, MILLISECOND));
}

static int hear(ArcMachine *machine)
{
    if (!rig_await(machine, IOC_IRQ_B_STATUS, RECEIVED, 50 * MILLISECOND)) {
        return SILENCE;
    }
    return rig_read(machine, IOC_KEYBOARD);
}

static void shake_hands(ArcMachine *machine, unsigned final_ack)
{
    for (unsigned byte = 0xFF; byte >= 0xFD; byte--) {
        say(machine, byte);
        assert_int_equal(hear(machine), byte);
    }
    say(machine, final_ack);
}

static int set_up(void **state)
{
    rig_set_up(state);
    rig_write(*state, TIMER_3, 1);
    rig_write(*state, TIMER_3 + 8, 0);
    assert_int_equal(hear(*state), 0xFF);
    shake_hands(*state, ACK_BOTH);
    return 0;
}

/* Both bytes, the first on top. */
static int report(ArcMachine *machine)
{
    int first = hear(machine);
    assert_int_not_equal(first, SILENCE);
    say(machine, ACK_BYTE);
    int second = hear(machine);
    say(machine, ACK_BOTH);
    return first * 256 + second;
}

#define DOWN(key) (0xC0C0 | (key) / 16 << 8 | (key) % 16)
#define UP(key) (DOWN(key) | 0x1010)
#define TAP(key) DOWN(key), UP(key)

static void expect_reports(ArcMachine *machine, Code reports)
{
    for (size_t index = 0; index < reports.count; index++) {
        assert_int_equal(report(machine), reports.words[index]);
    }
    assert_int_equal(hear(machine), SILENCE);
}

static void give(ArcMachine *machine, ArcInputKind kind, uint8_t code)
{
    assert_true(arc_input_now(machine, &(ArcInput){kind, .code = code, .buttons = code}));
}

static void a_byte_takes_352_microseconds_each_way(void **state)
{
    ArcTime start = guest_time(*state);
    say(*state, 0x20);
    assert_in_range((guest_time(*state) - start) / ARC_MICROSECOND, 352, 362);
    assert_int_equal(hear(*state), 0x81);
    assert_in_range((guest_time(*state) - start) / ARC_MICROSECOND, 704, 714);
    assert_false(rig_read(*state, IOC_IRQ_B_STATUS) & RECEIVED);
}

static void commands_are_obeyed(void **state)
{
    say(*state, 0x05);
    ArcBoardStatus status = arc_board_status(*state);
    assert_true(status.caps_lock && !status.num_lock && status.scroll_lock);
    say(*state, 0x47);
    assert_int_equal(hear(*state), 0xE7);
    say(*state, 0x21);
    say(*state, 0x22);
    expect_reports(*state, CODE(0x0000));
}

static void a_wrong_byte_restarts_the_handshake(void **state)
{
    say(*state, 0x99);
    assert_int_equal(hear(*state), 0xFF);
    say(*state, ACK_BOTH);
    assert_int_equal(hear(*state), 0xFF);
}

static void a_brief_press_is_held_long_enough_to_count(void **state)
{
    give(*state, ARC_INPUT_KEY_DOWN, KEY_A);
    give(*state, ARC_INPUT_KEY_UP, KEY_A);
    assert_int_equal(report(*state), 0xC3CC);
    ArcTime pressed = guest_time(*state);
    assert_int_equal(report(*state), 0xD3DC);
    assert_true(guest_time(*state) - pressed > 20 * MILLISECOND);
}

static void a_key_held_through_a_reset_is_reported_again(void **state)
{
    give(*state, ARC_INPUT_KEY_DOWN, KEY_S);
    expect_reports(*state, CODE(DOWN(KEY_S)));
    shake_hands(*state, ACK_NOTHING);
    assert_int_equal(hear(*state), SILENCE);
    say(*state, ACK_KEYS);
    expect_reports(*state, CODE(DOWN(KEY_S)));
}

static void long_movements_carry_over_and_a_click_comes_after(void **state)
{
    say(*state, ACK_NOTHING);
    guest_input(*state, (ArcInput){ARC_INPUT_MOVE, .x = 70, .y = -2});
    give(*state, ARC_INPUT_BUTTONS, ARC_BUTTON_LEFT | ARC_BUTTON_RIGHT);
    assert_int_equal(hear(*state), SILENCE);
    say(*state, ACK_BOTH);
    expect_reports(*state, CODE(0x3F7E, 0x0700, DOWN(SELECT), DOWN(SELECT + 2)));
}

static void the_pointer_is_steered_from_the_centre(void **state)
{
    guest_input(*state, (ArcInput){ARC_INPUT_POINTER, .x = 640 + 30, .y = 512 - 8});
    expect_reports(*state, CODE(0x0A7D));
    guest_input(*state, (ArcInput){ARC_INPUT_POINTER, .x = 640, .y = 512});
    expect_reports(*state, CODE(0x7603));
}

static void characters_are_typed(void **state)
{
    for (const char *text = "aS\x01\xE9s"; *text; text++) {
        give(*state, ARC_INPUT_CHARACTER, (uint8_t)*text);
    }
    expect_reports(*state, CODE(TAP(KEY_A), DOWN(SHIFT), TAP(KEY_S), UP(SHIFT), DOWN(CTRL),
                                TAP(KEY_A), UP(CTRL), TAP(KEY_S)));
    say(*state, 0x01);
    give(*state, ARC_INPUT_CHARACTER, 'a');
    expect_reports(*state, CODE(TAP(CAPS), TAP(KEY_A), TAP(CAPS)));
}

int run_keyboard_tests(void)
{
#define TEST(test) cmocka_unit_test_setup_teardown(test, set_up, guest_tear_down)
    const struct CMUnitTest keyboard[] = {
        TEST(a_byte_takes_352_microseconds_each_way),
        TEST(commands_are_obeyed),
        TEST(a_wrong_byte_restarts_the_handshake),
        TEST(a_brief_press_is_held_long_enough_to_count),
        TEST(a_key_held_through_a_reset_is_reported_again),
        TEST(long_movements_carry_over_and_a_click_comes_after),
        TEST(the_pointer_is_steered_from_the_centre),
        TEST(characters_are_typed),
    };
    return cmocka_run_group_tests(keyboard, NULL, NULL);
}
