/* The built-in OS's modes, banks, colours and text. */
#include "base/font.h"
#include "suites.h"
#include "support/guest.h"

enum { BANK_1 = GUEST_SCREEN, BANK_2 = 0x1FEC000, WHITE = 0xFFF };

/* Character 200 becomes a block, whatever the font. */
enum { BLOCK = 200 };
#define DEFINE_BLOCK 23, BLOCK, 255, 255, 255, 255, 255, 255, 255, 255

typedef struct {
    uint32_t number;
    int width, depth;
    uint32_t horizontal[7], control;
} Mode;

static const Mode modes[] = {
    {0, 640, 1, {511, 37, 82, 121, 441, 498, 256}, 0x32},
    {9, 320, 4, {255, 18, 41, 62, 222, 249, 128}, 0x38},
    {12, 640, 4, {511, 37, 82, 127, 447, 498, 256}, 0x2A},
    {13, 320, 8, {255, 18, 41, 63, 223, 249, 128}, 0x2C},
    {15, 640, 8, {511, 37, 82, 128, 448, 498, 256}, 0x1E},
};

static uint32_t vdu_variable(ArcMachine *machine, uint32_t number)
{
    guest_put(machine, GUEST_DATA, CODE(number, 0xFFFFFFFF));
    guest_call(machine, X_FORM | OS_ReadVduVariables, GUEST_DATA, GUEST_DATA + 8);
    return guest_word(machine, GUEST_DATA + 8);
}

static void check_position(ArcMachine *machine, uint32_t column, uint32_t row)
{
    guest_call(machine, OS_Byte, 134);
    assert_int_equal(guest_register(machine, R1), column);
    assert_int_equal(guest_register(machine, R2), row);
}

static uint32_t colour_at(ArcMachine *machine, int x, int y)
{
    ArcField field = guest_picture(machine);
    return field_colour(&field, x, y);
}

/* ---- Modes and banks ---- */

static void each_mode_programs_vidc_as_risc_os_does(void **state)
{
    static const char *const across[] = {"HCR", "HSWR", "HBSR", "HDSR", "HDER", "HBER", "HIR"};
    static const char *const down[] = {"VCR", "VSWR", "VBSR", "VDSR", "VDER", "VBER"};
    static const uint32_t vertical[] = {311, 2, 21, 37, 293, 309};
    for (const Mode *mode = modes; mode < modes + COUNT_OF(modes); mode++) {
        guest_vdu(*state, 22, mode->number);
        for (size_t index = 0; index < COUNT_OF(across); index++) {
            assert_int_equal(guest_chip_register(*state, "VIDC", across[index]),
                             mode->horizontal[index]);
        }
        for (size_t index = 0; index < COUNT_OF(down); index++) {
            assert_int_equal(guest_chip_register(*state, "VIDC", down[index]), vertical[index]);
        }
        assert_int_equal(guest_chip_register(*state, "VIDC", "Control"), mode->control | 0x80);

        ArcField field = guest_picture(*state);
        assert_int_equal(field.display.width, mode->width);
        assert_int_equal(field.display.height, 256);
        assert_true(field.pixel_aspect == 320.0 / mode->width);
    }
}

static void memc_is_set_up_as_under_risc_os(void **state)
{
    assert_int_equal(guest_chip_register(*state, "MEMC", "Control"), 0x0D84);
    assert_int_equal(guest_chip_register(*state, "MEMC", "Vstart"), 0);
    assert_int_equal(guest_chip_register(*state, "MEMC", "Vend"), 0x27FF0);
    ArcMachine *large = guest_create((ArcConfig){.megabytes = 4}, CODE(B(0)));
    assert_int_equal(guest_chip_register(large, "MEMC", "Control"), 0x0D8C);
    arc_machine_destroy(large);
}

static void the_vdu_variables_describe_the_mode(void **state)
{
    for (const Mode *mode = modes; mode < modes + COUNT_OF(modes); mode++) {
        guest_vdu(*state, 22, mode->number);
        assert_int_equal(vdu_variable(*state, 1), mode->width / 8 - 1);
        assert_int_equal(vdu_variable(*state, 6), mode->width * mode->depth / 8);
        assert_int_equal(vdu_variable(*state, 7), mode->width * mode->depth * 32);
        assert_int_equal(1 << vdu_variable(*state, 9), mode->depth);
        assert_int_equal(mode->width << vdu_variable(*state, 4), 1280);
        assert_int_equal(vdu_variable(*state, 150), 160 * 1024);
    }
    guest_vdu(*state, 22, 13);
    guest_call(*state, OS_Byte, 112, 2);
    guest_put(*state, GUEST_DATA, CODE(148, 149, 6, 0xFFFFFFFF));
    guest_call(*state, X_FORM | OS_ReadVduVariables, GUEST_DATA, GUEST_DATA);
    assert_int_equal(guest_word(*state, GUEST_DATA), BANK_2);
    assert_int_equal(guest_word(*state, GUEST_DATA + 4), BANK_1);
    assert_int_equal(guest_word(*state, GUEST_DATA + 8), 320);
    assert_int_equal(guest_word(*state, GUEST_DATA + 12), 0xFFFFFFFF);
}

static void mode_141_clears_and_shows_bank_2_alone(void **state)
{
    ArcMachine *machine = *state;
    guest_put(machine, BANK_2 - 4, CODE(0x11, 0x22));
    guest_put(machine, 0x1FFFFFC, CODE(0x33));
    guest_vdu(machine, 22, 141);
    assert_int_equal(guest_word(machine, BANK_2 - 4), 0x11);
    assert_int_equal(guest_word(machine, BANK_2) | guest_word(machine, 0x1FFFFFC), 0);
    assert_int_equal(arc_video_screen(machine).shown, BANK_2);
    assert_int_equal(arc_video_screen(machine).drawn, BANK_2);
}

static uint32_t choose_bank(ArcMachine *machine, uint32_t call, uint32_t bank)
{
    guest_call(machine, OS_Byte, call, bank);
    return guest_register(machine, R1);
}

static void choosing_a_bank_returns_the_last_where_0_is_the_default(void **state)
{
    ArcMachine *machine = *state;
    guest_vdu(machine, 22, 141, DEFINE_BLOCK);
    assert_int_equal(choose_bank(machine, 113, 1), 0);
    assert_int_equal(choose_bank(machine, 112, 0), 0);
    guest_vdu(machine, BLOCK);
    assert_int_equal(guest_word(machine, BANK_2), 0xFFFFFFFF);
    assert_int_equal(colour_at(machine, 0, 0), 0);

    assert_int_equal(choose_bank(machine, 113, 2), 1);
    assert_int_equal(guest_chip_register(machine, "MEMC", "Vinit"), 0x14000);
    assert_int_equal(colour_at(machine, 0, 0), WHITE);

    choose_bank(machine, 112, 1);
    assert_int_equal(choose_bank(machine, 112, 3), 1); /* there is no room for a third */
    assert_int_equal(choose_bank(machine, 113, 3), 2);
    assert_int_equal(arc_video_screen(machine).drawn, BANK_1);
    assert_int_equal(arc_video_screen(machine).shown, BANK_2);
}

/* ---- Colours ---- */

static void text_is_white_on_black_in_every_mode(void **state)
{
    const uint8_t *glyph = font_glyph('R');
    for (const Mode *mode = modes; mode < modes + COUNT_OF(modes); mode++) {
        guest_vdu(*state, 22, mode->number, 31, 3, 2, 'R');
        ArcField field = guest_picture(*state);
        for (int y = -1; y <= 8; y++) {
            for (int x = -1; x <= 8; x++) {
                bool inked = x >= 0 && x < 8 && y >= 0 && y < 8 && (glyph[y] & 0x80 >> x);
                assert_int_equal(field_colour(&field, 24 + x, 16 + y), inked ? WHITE : 0);
            }
        }
    }
}

static void the_16_colour_modes_have_8_steady_colours_and_8_that_flash(void **state)
{
    static const uint32_t steady[] = {0x000, 0x00F, 0x0F0, 0x0FF, 0xF00, 0xF0F, 0xFF0, 0xFFF};
    guest_vdu(*state, 22, 9, DEFINE_BLOCK);
    for (uint32_t colour = 0; colour < 16; colour++) {
        guest_vdu(*state, 17, colour, BLOCK);
    }
    for (uint32_t half_seconds = 0; half_seconds < 3; half_seconds++) {
        ArcField field = guest_picture(*state);
        for (int colour = 0; colour < 8; colour++) {
            assert_int_equal(field_colour(&field, 8 * colour, 0), steady[colour]);
            assert_int_equal(field_colour(&field, 64 + 8 * colour, 0),
                             half_seconds % 2 ? steady[colour] ^ WHITE : steady[colour]);
        }
        guest_wait(*state, 23 * FIELD_TIME);
    }
}

static void at_8_bpp_a_colour_is_two_bits_of_each_gun_and_a_tint(void **state)
{
    guest_vdu(*state, 22, 13, DEFINE_BLOCK);
    for (uint32_t colour = 0; colour < 64; colour++) {
        guest_vdu(*state, 17, colour, 23, 17, 0, colour % 3 * 64, 0, 0, 0, 0, 0, 0, BLOCK);
    }
    ArcField field = guest_picture(*state);
    for (uint32_t colour = 0; colour < 64; colour++) {
        uint32_t guns = bits(colour, 5, 4) << 8 | bits(colour, 3, 2) << 4 | bits(colour, 1, 0);
        assert_int_equal(field_colour(&field, (int)(colour % 40 * 8), (int)(colour / 40 * 8)),
                         4 * guns + 0x111 * (colour % 3));
    }
}

static void the_background_colour_fills_characters_and_clears_the_screen(void **state)
{
    guest_vdu(*state, 22, 12, 17, 128 + 4, 12, 17, 128 + 1, ' ');
    assert_int_equal(colour_at(*state, 7, 7), 0x00F);
    assert_int_equal(colour_at(*state, 8, 0), 0xF00);
    assert_int_equal(colour_at(*state, 639, 255), 0xF00);
    guest_vdu(*state, 22, 0, 17, 129, 12);
    assert_int_equal(colour_at(*state, 639, 255), WHITE);
}

static void vdu_19_sets_the_palette_and_vdu_20_restores_it(void **state)
{
    ArcMachine *machine = *state;
    guest_vdu(machine, 22, 9, 19, 0, 3, 0, 0, 0);
    assert_int_equal(colour_at(machine, 0, 0), 0x0FF);
    guest_vdu(machine, 19, 0, 16, 0x10, 0x8F, 0xC0, 19, 0, 24, 0x20, 0x30, 0x40);
    assert_int_equal(colour_at(machine, 0, 0), 0xC81);
    assert_int_equal(colour_at(machine, -1, 0), 0x432);
    guest_vdu(machine, 20);
    assert_int_equal(colour_at(machine, 0, 0), 0);
    guest_vdu(machine, DEFINE_BLOCK, 17, 6, BLOCK, 19, 6, 1, 0, 0, 0);
    assert_int_equal(colour_at(machine, 0, 0), 0x00F);
    guest_vdu(machine, 22, 0, BLOCK, 19, 7, 2, 0, 0, 0); /* of two colours, 7 means 1 */
    assert_int_equal(colour_at(machine, 0, 0), 0x0F0);
}

/* ---- Text ---- */

typedef struct {
    char text[64];
    size_t length;
} Echo;

static void note_character(void *context, uint8_t character)
{
    Echo *echo = context;
    assert_true(echo->length + 1 < sizeof echo->text);
    echo->text[echo->length++] = (char)character;
}

static void every_call_that_writes_reaches_the_screen_and_the_echo(void **state)
{
    ArcMachine *machine = *state;
    Echo echo = {0};
    arc_machine_echo_text(machine, note_character, &echo);
    assert_true(arc_machine_poke(machine, GUEST_DATA, "cd\0ef", 6));
    guest_call(machine, OS_WriteC, 0x100 + 'a');
    guest_do(machine, SWI(OS_WriteI + 'b'));
    guest_call(machine, OS_Write0, GUEST_DATA);
    assert_int_equal(guest_register(machine, R0), GUEST_DATA + 3);
    guest_call(machine, OS_WriteN, GUEST_DATA + 1, 3);
    guest_call(machine, OS_WriteN, GUEST_DATA, 0);
    check_position(machine, 6, 0);
    guest_do(machine, SWI(OS_NewLine));
    check_position(machine, 0, 1);

    /* The program goes on at the word after the terminator's. */
    guest_do(machine, MOV(R4, imm(0)), SWI(OS_WriteS), 0x00333231, ADD(R4, R4, imm(1)),
             SWI(OS_WriteS), 0x37363534, 0xFFFFFF00, ADD(R4, R4, imm(1)));
    assert_int_equal(guest_register(machine, R4), 2);
    guest_vdu(machine, 17, 'X', 7, 0xA3);
    assert_string_equal(echo.text, "abcdde\n1234567\xA3");
}

static void codes_that_have_no_effect_still_take_their_parameters(void **state)
{
    /* The last is how Lander hides the cursor. */
    static const uint32_t codes[][3] = {{1, 1, 'x'},  {18, 2, 'x'}, {24, 8, 'x'}, {25, 5, 'x'},
                                        {28, 4, 'x'}, {29, 4, 'x'}, {23, 9, 1}};
    for (uint32_t index = 0; index < COUNT_OF(codes); index++) {
        guest_vdu(*state, codes[index][0], codes[index][2]);
        for (uint32_t parameter = 1; parameter < codes[index][1]; parameter++) {
            guest_vdu(*state, 'x');
        }
        guest_vdu(*state, 'y');
        check_position(*state, index + 1, 0);
    }
}

static void control_codes_move_the_cursor(void **state)
{
    const struct {
        Code bytes;
        uint32_t column, row;
    } moves[] = {
        {CODE(22, 13, 31, 10, 5), 10, 5},
        {CODE(8, 11), 9, 4},
        {CODE(9, 9, 10), 11, 5},
        {CODE(13), 0, 5},
        {CODE(8), 39, 4},
        {CODE('x'), 0, 5},
        {CODE(31, 40, 0, 31, 0, 32), 0, 5},
        {CODE(30), 0, 0},
        {CODE('x', 'y', 127), 1, 0},
        {CODE(10, 12), 0, 0},
    };
    for (size_t index = 0; index < COUNT_OF(moves); index++) {
        guest_print(*state, moves[index].bytes);
        check_position(*state, moves[index].column, moves[index].row);
    }
}

static void delete_rubs_a_character_out(void **state)
{
    guest_vdu(*state, DEFINE_BLOCK, BLOCK, BLOCK, 127);
    assert_int_equal(colour_at(*state, 7, 0), WHITE);
    assert_int_equal(colour_at(*state, 8, 0), 0);
}

static void text_scrolls_at_the_bottom_and_at_the_top(void **state)
{
    for (const Mode *mode = modes; mode < modes + COUNT_OF(modes); mode++) {
        guest_vdu(*state, 22, mode->number, DEFINE_BLOCK, 31, 0, 31, BLOCK, 10);
        check_position(*state, 1, 31);
        assert_int_equal(colour_at(*state, 0, 247), WHITE);
        assert_int_equal(colour_at(*state, 0, 248), 0);
        guest_vdu(*state, 30, BLOCK, 11);
        assert_int_equal(colour_at(*state, 0, 7), 0);
        assert_int_equal(colour_at(*state, 0, 8), WHITE);
        assert_int_equal(colour_at(*state, 0, 255), WHITE);
    }
}

static void each_ascii_character_has_a_shape_of_its_own(void **state)
{
    (void)state;
    for (uint8_t one = ' '; one < 127; one++) {
        for (uint8_t other = ' '; other < one; other++) {
            assert_memory_not_equal(font_glyph(one), font_glyph(other), FONT_SIZE);
        }
    }
}

int run_screen_tests(void)
{
    const struct CMUnitTest tests[] = {
        GUEST_TEST(each_mode_programs_vidc_as_risc_os_does),
        GUEST_TEST(memc_is_set_up_as_under_risc_os),
        GUEST_TEST(the_vdu_variables_describe_the_mode),
        GUEST_TEST(mode_141_clears_and_shows_bank_2_alone),
        GUEST_TEST(choosing_a_bank_returns_the_last_where_0_is_the_default),
        GUEST_TEST(text_is_white_on_black_in_every_mode),
        GUEST_TEST(the_16_colour_modes_have_8_steady_colours_and_8_that_flash),
        GUEST_TEST(at_8_bpp_a_colour_is_two_bits_of_each_gun_and_a_tint),
        GUEST_TEST(the_background_colour_fills_characters_and_clears_the_screen),
        GUEST_TEST(vdu_19_sets_the_palette_and_vdu_20_restores_it),
        GUEST_TEST(every_call_that_writes_reaches_the_screen_and_the_echo),
        GUEST_TEST(codes_that_have_no_effect_still_take_their_parameters),
        GUEST_TEST(control_codes_move_the_cursor),
        GUEST_TEST(delete_rubs_a_character_out),
        GUEST_TEST(text_scrolls_at_the_bottom_and_at_the_top),
        cmocka_unit_test(each_ascii_character_has_a_shape_of_its_own),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
