/* The keyboard and the mouse, through the built-in OS's calls. */
#include "suites.h"
#include "support/guest.h"

enum { ESCAPE = 27, NO_KEY = 0xFF };

static void type(ArcMachine *machine, uint8_t character)
{
    guest_input(machine, (ArcInput){.kind = ARC_INPUT_CHARACTER, .code = character});
}

static void type_later(ArcMachine *machine, ArcTime delay, uint8_t character)
{
    ArcInput input = {.kind = ARC_INPUT_CHARACTER, .code = character};
    assert_true(arc_input_queue(
        machine, &(ArcStampedInput){ARC_AT_TIME, guest_time(machine) + delay, input}));
}

/* ---- Characters ---- */

/* R2 is 0 for a character, and otherwise the reason, which comes with C set. */
static void check_inkey(ArcMachine *machine, uint32_t centiseconds, uint32_t expected)
{
    bool is_character = expected != ESCAPE && expected != NO_KEY;
    guest_call(machine, OS_Byte, 129, centiseconds & 0xFF, centiseconds >> 8);
    assert_int_equal(guest_register(machine, R2), is_character ? 0 : expected);
    assert_int_equal(guest_flag(machine, ARC_PSR_C), !is_character);
    if (is_character) {
        assert_int_equal(guest_register(machine, R1), expected);
    }
}

static void characters_come_in_the_order_that_they_were_typed(void **state)
{
    check_inkey(*state, 0, NO_KEY);
    type(*state, 'a');
    type(*state, 0xA3);
    check_inkey(*state, 0, 'a');
    guest_do(*state, P(TEQ(PC, imm(ARC_PSR_C))), SWI(OS_ReadC));
    assert_int_equal(guest_register(*state, R0), 0xA3);
    assert_false(guest_flag(*state, ARC_PSR_C));
    check_inkey(*state, 0, NO_KEY);
}

static void a_full_buffer_keeps_its_oldest_characters(void **state)
{
    for (int index = 0; index < 300; index++) {
        type(*state, (uint8_t)('A' + index % 50));
    }
    for (uint32_t index = 0; index < 255; index++) {
        check_inkey(*state, 0, 'A' + index % 50);
    }
    check_inkey(*state, 0, NO_KEY);
}

static void inkey_waits_for_a_character_or_its_time(void **state)
{
    ArcMachine *machine = *state;
    check_inkey(machine, 300, NO_KEY);
    assert_int_equal(guest_time(machine) / CENTISECOND, 300);
    type_later(machine, 50 * CENTISECOND, 'x');
    check_inkey(machine, 300, 'x');
    assert_int_equal(guest_time(machine) / CENTISECOND, 350);
}

static void readc_waits_without_running_instructions(void **state)
{
    ArcMachine *machine = *state;
    guest_load(machine, CODE(SWI(OS_ReadC), SWI(OS_Exit)));
    guest_wait(machine, ARC_SECOND);
    assert_int_equal(arc_machine_status(machine).instructions, 1);
    assert_true(arc_machine_status(machine).in_call);
    assert_true(arc_machine_status(machine).starved);
    type_later(machine, ARC_SECOND, 'x');
    assert_false(arc_machine_status(machine).starved);
    assert_int_equal(arc_machine_run(machine, &(ArcLimits){.time = 3 * ARC_SECOND}), ARC_STOP_EXIT);
    assert_int_equal(guest_register(machine, R0), 'x');
    assert_int_equal(guest_time(machine) / CENTISECOND, 200);
}

static void the_buffer_can_be_flushed(void **state)
{
    type(*state, 'a');
    guest_call(*state, OS_Byte, 15, 1);
    type(*state, 'b');
    guest_call(*state, OS_Byte, 21, 3); /* the printer's */
    guest_call(*state, OS_Byte, 4, 1);
    check_inkey(*state, 0, 'b');
    type(*state, 'c');
    guest_call(*state, OS_Byte, 21, 0);
    check_inkey(*state, 0, NO_KEY);
}

/* ---- Escape ---- */

static bool escape_is_pending(ArcMachine *machine)
{
    guest_do(machine, SWI(OS_ReadEscapeState));
    return guest_flag(machine, ARC_PSR_C);
}

static void escape_stands_until_it_is_acknowledged(void **state)
{
    ArcMachine *machine = *state;
    assert_false(escape_is_pending(machine));
    type(machine, 'a');
    type(machine, ESCAPE);
    check_inkey(machine, 100, ESCAPE);
    guest_do(machine, SWI(OS_ReadC));
    assert_int_equal(guest_register(machine, R0), ESCAPE);
    assert_true(guest_flag(machine, ARC_PSR_C));
    assert_true(escape_is_pending(machine));

    guest_call(machine, OS_Byte, 126);
    assert_int_equal(guest_register(machine, R1), 0xFF);
    assert_false(escape_is_pending(machine));
    check_inkey(machine, 0, NO_KEY);
    guest_call(machine, OS_Byte, 126);
    assert_int_equal(guest_register(machine, R1), 0);
}

static void a_program_can_set_clear_and_disable_escape(void **state)
{
    ArcMachine *machine = *state;
    guest_call(machine, OS_Byte, 125);
    assert_true(escape_is_pending(machine));
    guest_call(machine, OS_Byte, 124);
    assert_false(escape_is_pending(machine));

    guest_call(machine, OS_Byte, 229, 1, 0);
    type(machine, ESCAPE);
    assert_false(escape_is_pending(machine));
    guest_do(machine, SWI(OS_ReadC));
    assert_int_equal(guest_register(machine, R0), ESCAPE);
    assert_false(guest_flag(machine, ARC_PSR_C));
}

/* ---- Key scans ---- */

static void press(ArcMachine *machine, uint8_t row_and_column, bool down)
{
    guest_input(machine, (ArcInput){.kind = down ? ARC_INPUT_KEY_DOWN : ARC_INPUT_KEY_UP,
                                    .code = row_and_column});
}

static bool is_down(ArcMachine *machine, int inkey)
{
    guest_call(machine, OS_Byte, 129, (uint8_t)inkey, 0xFF);
    uint32_t answer = guest_register(machine, R1);
    assert_true(answer == 0 || answer == 0xFF);
    assert_int_equal(guest_register(machine, R2), answer);
    return answer;
}

static void negative_inkey_sees_just_the_key_that_is_down(void **state)
{
    static const struct {
        uint8_t row_and_column;
        int inkey, either; /* the second number is for either Shift, Ctrl or Alt */
    } keys[] = {
        {0x00, -113, 0} /* Escape */,     {0x01, -114, 0} /* F1 */,
        {0x11, -49, 0} /* 1 */,           {0x27, -17, 0} /* Q */,
        {0x3C, -66, 0} /* A */,           {0x47, -74, 0} /* Return */,
        {0x4E, -98, 0} /* Z */,           {0x4F, -67, 0} /* X */,
        {0x5F, -99, 0} /* Space */,       {0x59, -58, 0} /* Up */,
        {0x62, -26, 0} /* Left */,        {0x63, -42, 0} /* Down */,
        {0x64, -122, 0} /* Right */,      {0x4C, -4, -1} /* left Shift */,
        {0x58, -7, -1} /* right Shift */, {0x3B, -5, -2} /* left Ctrl */,
        {0x60, -9, -3} /* right Alt */,
    };
    for (size_t index = 0; index < COUNT_OF(keys); index++) {
        press(*state, keys[index].row_and_column, true);
        for (int inkey = -128; inkey < 0; inkey++) {
            assert_int_equal(is_down(*state, inkey),
                             inkey == keys[index].inkey || inkey == keys[index].either);
        }
        press(*state, keys[index].row_and_column, false);
    }
    check_inkey(*state, 0, NO_KEY);
}

static uint32_t scan_from(ArcMachine *machine, uint32_t key)
{
    guest_call(machine, OS_Byte, 129, key ^ 0x7F, 0xFF);
    return guest_register(machine, R1);
}

static void a_scan_of_a_range_gives_the_first_key_that_is_down(void **state)
{
    enum { INTERNAL_A = 65, INTERNAL_Z = 97 };
    assert_int_equal(scan_from(*state, 0), NO_KEY);
    press(*state, 0x3C, true);
    press(*state, 0x4E, true);
    assert_int_equal(scan_from(*state, INTERNAL_A), INTERNAL_A);
    assert_int_equal(scan_from(*state, INTERNAL_A + 1), INTERNAL_Z);
    assert_int_equal(scan_from(*state, INTERNAL_Z + 1), NO_KEY);
}

/* ---- The mouse ---- */

static void check_mouse(ArcMachine *machine, int32_t x, int32_t y, uint32_t buttons)
{
    guest_do(machine, SWI(OS_Mouse));
    assert_int_equal(guest_register(machine, R0), (uint32_t)x);
    assert_int_equal(guest_register(machine, R1), (uint32_t)y);
    assert_int_equal(guest_register(machine, R2), buttons);
}

static void move(ArcMachine *machine, int32_t x, int32_t y)
{
    guest_input(machine, (ArcInput){.kind = ARC_INPUT_MOVE, .x = x, .y = y});
}

static void hold(ArcMachine *machine, uint8_t buttons)
{
    guest_input(machine, (ArcInput){.kind = ARC_INPUT_BUTTONS, .buttons = buttons});
}

static void a_step_moves_the_pointer_3_units_within_the_screen(void **state)
{
    guest_input(*state, (ArcInput){.kind = ARC_INPUT_POINTER, .x = 500, .y = 600, .buttons = 5});
    check_mouse(*state, 500, 600, 5);
    move(*state, 10, -20);
    check_mouse(*state, 530, 540, 5);
    move(*state, INT32_MAX, INT32_MAX);
    check_mouse(*state, 1279, 1023, 5);
    move(*state, -1, INT32_MIN);
    check_mouse(*state, 1276, 0, 5);
}

static void the_briefest_click_is_seen_once(void **state)
{
    guest_input(*state, (ArcInput){.kind = ARC_INPUT_POINTER, .x = 0, .y = 0});
    hold(*state, ARC_BUTTON_MIDDLE);
    assert_true(!is_down(*state, -10) && is_down(*state, -11) && !is_down(*state, -12));
    hold(*state, ARC_BUTTON_LEFT);
    assert_true(is_down(*state, -10));
    check_mouse(*state, 0, 0, 6);
    check_mouse(*state, 0, 0, 4);
}

static void word_21(ArcMachine *machine, const uint8_t *block, size_t size)
{
    assert_true(arc_machine_poke(machine, GUEST_DATA + 3, block, size));
    guest_call(machine, OS_Word, 21, GUEST_DATA + 3);
}

static void os_word_21_moves_confines_and_reads_the_pointer(void **state)
{
    ArcMachine *machine = *state;
    word_21(machine, (const uint8_t[]){3, 0xFF, 1, 0xFF, 1}, 5);
    check_mouse(machine, 511, 511, 0);
    word_21(machine, (const uint8_t[]){1, 0xF6, 0xFF, 20, 0, 0, 1, 0, 3}, 9);
    check_mouse(machine, 256, 511, 0);
    move(machine, -1000, -1000);
    check_mouse(machine, -10, 20, 0);
    word_21(machine, (const uint8_t[]){4}, 1);
    assert_int_equal(guest_word(machine, GUEST_DATA + 4), 0x0014FFF6);

    guest_vdu(machine, 22, 13);
    move(machine, 1000, 1000);
    check_mouse(machine, 1279, 1023, 0);
}

int run_input_tests(void)
{
    const struct CMUnitTest tests[] = {
        GUEST_TEST(characters_come_in_the_order_that_they_were_typed),
        GUEST_TEST(a_full_buffer_keeps_its_oldest_characters),
        GUEST_TEST(inkey_waits_for_a_character_or_its_time),
        GUEST_TEST(readc_waits_without_running_instructions),
        GUEST_TEST(the_buffer_can_be_flushed),
        GUEST_TEST(escape_stands_until_it_is_acknowledged),
        GUEST_TEST(a_program_can_set_clear_and_disable_escape),
        GUEST_TEST(negative_inkey_sees_just_the_key_that_is_down),
        GUEST_TEST(a_scan_of_a_range_gives_the_first_key_that_is_down),
        GUEST_TEST(a_step_moves_the_pointer_3_units_within_the_screen),
        GUEST_TEST(the_briefest_click_is_seen_once),
        GUEST_TEST(os_word_21_moves_confines_and_reads_the_pointer),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
