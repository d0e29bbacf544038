/* VIDC, and the DMA that feeds it, judged by the pixels that come out.
 *
 * In MODE 13 the border spans pixels 83 to 499 and lines 22 to 310, and the display pixels 131 to
 * 451 and lines 38 to 294. */
#include "chips.h"

enum { RED = 0x00F, GREEN = 0x0F0, BLUE = 0xF00, WHITE = 0xFFF };

static void set_palette(ArcMachine *machine, uint32_t entry, uint32_t colour)
{
    set_vidc(machine, 4 * entry, colour);
}

static void assert_rectangle(ArcRect found, ArcRect expected)
{
    assert_int_equal(found.x, expected.x);
    assert_int_equal(found.y, expected.y);
    assert_int_equal(found.width, expected.width);
    assert_int_equal(found.height, expected.height);
}

/* ---- Geometry and rate ---- */

static void the_timing_registers_place_the_border_and_the_display(void **state)
{
    ArcMachine *machine = *state;
    ArcField field = guest_picture(machine);
    assert_int_equal(field.width, 499 - 83);
    assert_int_equal(field.height, 310 - 22);
    assert_rectangle(field.display, (ArcRect){131 - 83, 38 - 22, 320, 256});

    static const uint32_t fields[][2] = {{HBSR, 50}, {HDSR, 70}, {HDER, 134}, {HBER, 200},
                                         {VBSR, 9},  {VDSR, 99}, {VDER, 149}, {VBER, 199}};
    for (size_t index = 0; index < COUNT_OF(fields); index++) {
        set_timing(machine, fields[index][0], fields[index][1]);
    }
    field = guest_picture(machine);
    assert_int_equal(field.width, 401 - 101);
    assert_int_equal(field.height, 200 - 10);
    assert_rectangle(field.display, (ArcRect){145 - 101, 100 - 10, 128, 50});
}

static void check_field_microseconds(ArcMachine *machine, unsigned expected)
{
    guest_next_field(machine);
    guest_next_field(machine);
    ArcTime start = guest_time(machine);
    guest_next_field(machine);
    assert_in_range((guest_time(machine) - start) / ARC_MICROSECOND, expected - 1, expected + 1);
}

static void a_field_lasts_its_lines_times_its_pixels_at_the_pixel_rate(void **state)
{
    ArcMachine *machine = *state;
    static const unsigned megahertz[] = {8, 12, 16, 24};
    for (uint32_t rate = 0; rate < 4; rate++) {
        set_vidc(machine, VIDC_CONTROL, rate);
        check_field_microseconds(machine, 312 * 512 / megahertz[rate]);
    }
    set_timing(machine, HCR, 299);
    set_timing(machine, VCR, 399);
    check_field_microseconds(machine, 400 * 600 / 24);
}

static void the_beam_moves_at_the_pixel_rate(void **state)
{
    ArcMachine *machine = *state;
    for (int sample = 0; sample < 40; sample++) {
        ArcBeam before = arc_video_beam(machine);
        ArcTime start = guest_time(machine);
        guest_wait(machine, 777 * ARC_MICROSECOND);
        ArcBeam after = arc_video_beam(machine);
        ArcTime pixels = (guest_time(machine) - start) / ARC_TICK;
        assert_int_equal(after.line * 512 + after.pixel,
                         ((ArcTime)(before.line * 512 + before.pixel) + pixels) % (312 * 512));
        assert_int_equal(after.flyback, after.line < 38 || after.line >= 294);
    }
}

/* ---- Colour ---- */

static void the_lowest_bits_are_the_leftmost_pixel_at_1_2_and_4_bpp(void **state)
{
    ArcMachine *machine = *state;
    static const uint32_t delays[] = {19, 11, 7};
    const uint32_t pattern = 0x9D3B71E4;
    for (uint32_t entry = 0; entry < 16; entry++) {
        set_palette(machine, entry, 0x100 * entry + 0x10 * (15 - entry) + 1);
    }
    for (uint32_t log = 0; log < 3; log++) {
        uint32_t depth = 1U << log;
        set_vidc(machine, VIDC_CONTROL, log << 2);
        set_timing(machine, HDSR, (131 - delays[log]) / 2);
        set_timing(machine, HDER, (451 - delays[log]) / 2);
        /* Each line follows straight on from the last. */
        store(machine, PHYSICAL + 3 * 320 * depth / 8, pattern);
        ArcField field = guest_picture(machine);
        assert_rectangle(field.display, (ArcRect){48, 16, 320, 256});
        for (uint32_t x = 0; x < 32 / depth; x++) {
            uint32_t entry = (pattern >> (x * depth)) % (1U << depth);
            assert_int_equal(field_colour(&field, (int)x, 3),
                             0x100 * entry + 0x10 * (15 - entry) + 1);
        }
    }
}

static ArcField show_every_byte(ArcMachine *machine)
{
    for (uint32_t byte = 0; byte < 256; byte += 4) {
        store(machine, PHYSICAL + byte, 0x03020100 + 0x01010101 * byte);
    }
    return guest_picture(machine);
}

static void the_default_palette_gives_256_colours(void **state)
{
    ArcField field = show_every_byte(*state);
    for (uint32_t byte = 0; byte < 256; byte++) {
        uint32_t red = bits(byte, 4, 4) << 3 | bits(byte, 2, 0);
        uint32_t green = bits(byte, 6, 5) << 2 | bits(byte, 1, 0);
        uint32_t blue = bits(byte, 7, 7) << 3 | bits(byte, 3, 3) << 2 | bits(byte, 1, 0);
        assert_int_equal(field_colour(&field, (int)byte, 0), blue << 8 | green << 4 | red);
    }
}

static void at_8_bpp_a_pixels_top_bits_replace_those_of_the_palette(void **state)
{
    set_palette(*state, 5, 0x1000 | WHITE); /* the supremacy bit does not show */
    ArcField field = show_every_byte(*state);
    assert_int_equal(field_colour(&field, 0x05, 0), 0x737);
    assert_int_equal(field_colour(&field, 0x15, 0), 0x73F);
    assert_int_equal(field_colour(&field, 0x25, 0), 0x777);
    assert_int_equal(field_colour(&field, 0x45, 0), 0x7B7);
    assert_int_equal(field_colour(&field, 0x85, 0), 0xF37);
}

static void the_border_surrounds_the_display(void **state)
{
    set_vidc(*state, BORDER, 0x5A3);
    ArcField field = guest_picture(*state);
    for (int y = -16; y < 256 + 16; y++) {
        for (int x = -48; x < 320 + 48; x++) {
            bool inside = x >= 0 && x < 320 && y >= 0 && y < 256;
            assert_int_equal(field_colour(&field, x, y), inside ? 0 : 0x5A3);
        }
    }
}

/* ---- The cursor ---- */

/* Three lines of 32 pixels: colours 1, 2, 3 and 0 then a 3 at the end; nothing; and a single 2. */
static void show_cursor(ArcMachine *machine, int x, int y)
{
    static const uint32_t shape[] = {0x39, 0xC0000000, 0, 0, 0x02, 0, 0xFFFFFFFF, 0xFFFFFFFF};
    static const uint32_t colours[] = {RED, GREEN, BLUE};
    for (uint32_t index = 0; index < COUNT_OF(shape); index++) {
        store(machine, PHYSICAL + 0x40000 + 4 * index, shape[index]);
    }
    for (uint32_t index = 0; index < COUNT_OF(colours); index++) {
        set_vidc(machine, 0x44 + 4 * index, colours[index]);
    }
    set_dma(machine, CINIT, 0x40000);
    set_vidc(machine, HCSR, (uint32_t)(131 + x - 6) << 13);
    set_timing(machine, VCSR, (uint32_t)(38 + y - 1));
    set_timing(machine, VCER, (uint32_t)(38 + y + 3 - 1));
}

static void check_cursor(ArcMachine *machine, int x, int y, uint32_t behind)
{
    show_cursor(machine, x, y);
    ArcField field = guest_picture(machine);
    uint32_t expected[5][34] = {[1] = {0, RED, GREEN, BLUE, [32] = BLUE}, [3] = {0, GREEN}};
    for (int row = 0; row < 5; row++) {
        for (int column = 0; column < 34; column++) {
            uint32_t colour = expected[row][column];
            assert_int_equal(field_colour(&field, x + column - 1, y + row - 1),
                             colour ? colour : behind);
        }
    }
}

static void the_cursor_covers_the_display_and_the_border(void **state)
{
    set_palette(*state, 0, 0x123);
    set_vidc(*state, BORDER, 0x456);
    check_cursor(*state, 101, 50, 0x123);
    check_cursor(*state, 102, 50, 0x123);
    check_cursor(*state, -40, 200, 0x456);
    check_cursor(*state, 10, -10, 0x456);
}

/* No register is written, so only the fetched bytes can tell that a line must be drawn again. */
static void a_still_cursor_changes_shape_and_leaves_nothing_behind(void **state)
{
    ArcMachine *machine = *state;
    set_palette(machine, 0, 0x123);
    set_vidc(machine, BORDER, 0x456);
    show_cursor(machine, -2, 20);
    static const struct {
        uint32_t shape, on_border, on_display;
    } steps[] = {{0x31, RED, BLUE}, {0x12, GREEN, RED}, {0, 0x456, 0x123}, {0x20, 0x456, GREEN}};
    for (size_t step = 0; step < COUNT_OF(steps); step++) {
        store(machine, PHYSICAL + 0x40000, steps[step].shape);
        store(machine, PHYSICAL + 0x40004, 0);
        for (int repeat = 0; repeat < 3; repeat++) {
            ArcField field = guest_picture(machine);
            assert_int_equal(field_colour(&field, -2, 20), steps[step].on_border);
            assert_int_equal(field_colour(&field, 0, 20), steps[step].on_display);
        }
    }
}

static void the_cursor_is_cut_off_where_the_border_ends(void **state)
{
    show_cursor(*state, 320 + 46, 0);
    ArcField field = guest_picture(*state);
    assert_int_equal(field_colour(&field, 320 + 47, 0), GREEN);
    assert_int_equal(field_colour(&field, -48, 1), 0);

    show_cursor(*state, -49, 0);
    field = guest_picture(*state);
    assert_int_equal(field_colour(&field, -48, 0), GREEN);
    assert_int_equal(field_colour(&field, 320 + 47, -1), 0);
}

/* ---- Video DMA ---- */

static void video_starts_at_vinit_and_goes_to_vstart_after_the_block_at_vend(void **state)
{
    ArcMachine *machine = *state;
    set_dma(machine, VINIT, 0x7FE00);
    set_dma(machine, VEND, 0x7FF90);
    set_dma(machine, VSTART, 0x50000);
    store(machine, PHYSICAL + 0x7FE00, 0x10);
    store(machine, PHYSICAL + 0x7FF9C, 0x80000000);
    store(machine, PHYSICAL + 0x7FFA0, 0xFF);
    store(machine, PHYSICAL + 0x50000, 0x60);
    ArcField field = guest_picture(machine);
    assert_int_equal(field_colour(&field, 0, 0), 0x008);
    assert_int_equal(field_colour(&field, 0x19F - 320, 1), 0x800);
    assert_int_equal(field_colour(&field, 0x1A0 - 320, 1), 0x0C0);
}

/* Stops in the sync pulse before a row of the display. */
static void run_to_row(ArcMachine *machine, int row)
{
    while (arc_video_beam(machine).line != 38 + row) {
        guest_wait(machine, ARC_MICROSECOND);
    }
}

static ArcField finish_field(ArcMachine *machine)
{
    ArcField field;
    guest_next_field(machine);
    assert_true(arc_video_field(machine, &field));
    return field;
}

static void a_new_vinit_waits_for_the_next_field(void **state)
{
    ArcMachine *machine = *state;
    store(machine, PHYSICAL + 200 * 320, 0xFF);
    guest_picture(machine);
    run_to_row(machine, 100);
    set_dma(machine, VINIT, 320);
    ArcField field = finish_field(machine);
    assert_int_equal(field_colour(&field, 0, 200), WHITE);
    field = finish_field(machine);
    assert_int_equal(field_colour(&field, 0, 199), WHITE);
    assert_int_equal(field_colour(&field, 0, 200), 0);
}

static void memory_shows_as_it_was_when_the_beam_passed(void **state)
{
    ArcMachine *machine = *state;
    guest_picture(machine);
    run_to_row(machine, 100);
    store(machine, PHYSICAL + 99 * 320, 0xFF);
    store(machine, PHYSICAL + 100 * 320, 0xFF);
    ArcField field = finish_field(machine);
    assert_int_equal(field_colour(&field, 0, 99), 0);
    assert_int_equal(field_colour(&field, 0, 100), WHITE);
    field = finish_field(machine);
    assert_int_equal(field_colour(&field, 0, 99), WHITE);
}

static void colours_change_in_the_middle_of_a_field(void **state)
{
    ArcMachine *machine = *state;
    guest_picture(machine);
    run_to_row(machine, 100);
    set_palette(machine, 0, 0x007);
    run_to_row(machine, 150);
    set_vidc(machine, BORDER, GREEN);
    for (int whole = 0; whole <= 1; whole++) {
        ArcField field = finish_field(machine);
        assert_int_equal(field_colour(&field, 160, 99), whole ? 0x007 : 0);
        assert_int_equal(field_colour(&field, 160, 100), 0x007);
        assert_int_equal(field_colour(&field, -1, 149), whole ? GREEN : 0);
        assert_int_equal(field_colour(&field, -1, 150), GREEN);
    }
}

/* Flyback starts 56 lines before the display, and a line is 128 counts. */
static void a_program_can_split_the_screen_with_a_timer(void **state)
{
    ArcMachine *machine = *state;
    const uint32_t counts = (56 + 100) * 128;
#define AWAIT_IRQ_A(source)                                                                        \
    MOV(R0, imm(source)), STRB(R0, at(R1, 0x14)), LDRB(R0, at(R1, 0x10)), TST(R0, imm(source)),    \
        IF(EQ, B(-2))
    guest_put(machine, GUEST_START,
              CODE(MOV(R1, imm(IOC)), MOV(R2, imm(VIDC)), MOV(R0, imm(counts & 0xFF)),
                   STRB(R0, at(R1, 0x50)), MOV(R0, imm(counts >> 8)), STRB(R0, at(R1, 0x54)),
                   AWAIT_IRQ_A(0x08), STRB(R0, at(R1, 0x58)), MOV(R0, imm(0x007)),
                   STR(R0, at(R2, 0)), AWAIT_IRQ_A(0x40), MOV(R0, imm(0x700)), STR(R0, at(R2, 0)),
                   B(-15)));
    guest_picture(machine);
    ArcField field = guest_picture(machine);
    for (int y = 0; y < 256; y++) {
        assert_int_equal(field_colour(&field, 0, y), y < 100 ? 0x007 : 0x700);
    }
}

int run_vidc_tests(void)
{
    const struct CMUnitTest tests[] = {
        CHIP_TEST(the_timing_registers_place_the_border_and_the_display),
        CHIP_TEST(a_field_lasts_its_lines_times_its_pixels_at_the_pixel_rate),
        CHIP_TEST(the_beam_moves_at_the_pixel_rate),
        CHIP_TEST(the_lowest_bits_are_the_leftmost_pixel_at_1_2_and_4_bpp),
        CHIP_TEST(the_default_palette_gives_256_colours),
        CHIP_TEST(at_8_bpp_a_pixels_top_bits_replace_those_of_the_palette),
        CHIP_TEST(the_border_surrounds_the_display),
        CHIP_TEST(the_cursor_covers_the_display_and_the_border),
        CHIP_TEST(a_still_cursor_changes_shape_and_leaves_nothing_behind),
        CHIP_TEST(the_cursor_is_cut_off_where_the_border_ends),
        CHIP_TEST(video_starts_at_vinit_and_goes_to_vstart_after_the_block_at_vend),
        CHIP_TEST(a_new_vinit_waits_for_the_next_field),
        CHIP_TEST(memory_shows_as_it_was_when_the_beam_passed),
        CHIP_TEST(colours_change_in_the_middle_of_a_field),
        CHIP_TEST(a_program_can_split_the_screen_with_a_timer),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
