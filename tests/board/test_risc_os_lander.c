/* Lander as it shipped: from a disc, under Acorn's ROM. */
#include "board/risc_os.h"

#include "support/game.h"

#include <stdio.h>

enum { X_PLAYER = 0x12294, Y_PLAYER = 0x12298 };

static ArcProgram lander;

static int set_up(void **state)
{
    *state = risc_os_boot((ArcConfig){0}, &lander);
    assert_int_equal(arc_machine_run(*state, &(ArcLimits){30 * ARC_SECOND, .frame = true}),
                     ARC_STOP_FRAME);
    return 0;
}

static void idling_matches_the_reference_at_four_fields_a_frame(void **state)
{
    FILE *reference = fopen(SOURCE_DIR "/tests/flights/idle.digest", "r");
    assert_non_null(reference);
    char expected[64];
    ArcStatus status = {0};
    for (; fgets(expected, sizeof expected, reference); guest_next_frame(*state)) {
        uint64_t fields_before = status.fields;
        status = arc_machine_status(*state);
        char line[64];
        snprintf(line, sizeof line, "%u %08x %08x %08x %08x\n", (unsigned)status.frames,
                 guest_crc(*state, 0x1FD9400, 0x12C00), guest_crc(*state, 0x1FED400, 0x12C00),
                 guest_crc(*state, 0x12200, 0x14400), guest_crc(*state, 0x9A38, 8));
        assert_string_equal(line, expected);
        assert_true(status.frames <= 3 || status.fields - fields_before == 4);
    }
    assert_int_equal(status.frames, 300);
    fclose(reference);
}

static void fly(ArcMachine *machine, ArcInput input, int frames)
{
    assert_true(arc_input_now(machine, &input));
    while (frames-- > 0) {
        guest_next_frame(machine);
    }
}

static void the_mouse_flies_the_ship(void **state)
{
    fly(*state, (ArcInput){ARC_INPUT_BUTTONS, .buttons = 0}, 3);
    int32_t x = (int32_t)guest_word(*state, X_PLAYER);
    int32_t y = (int32_t)guest_word(*state, Y_PLAYER);
    fly(*state, (ArcInput){ARC_INPUT_POINTER, 511, 511, .buttons = ARC_BUTTON_LEFT}, 12);
    assert_true((int32_t)guest_word(*state, Y_PLAYER) < y);
    assert_int_equal(guest_word(*state, X_PLAYER), x);
    fly(*state, (ArcInput){ARC_INPUT_MOVE, .x = 40}, 12);
    assert_true((int32_t)guest_word(*state, X_PLAYER) > x + 0x400000);
}

int main(void)
{
    risc_os_require();
    lander = game_require(LANDER_ARTHUR);
    const struct CMUnitTest tests[] = {
        cmocka_unit_test_setup_teardown(idling_matches_the_reference_at_four_fields_a_frame, set_up,
                                        guest_tear_down),
        cmocka_unit_test_setup_teardown(the_mouse_flies_the_ship, set_up, guest_tear_down),
    };
    int failures = cmocka_run_group_tests(tests, NULL, NULL);
    arc_program_close(&lander);
    return failures;
}
