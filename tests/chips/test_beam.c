/* Colours that change while a line is being drawn, and the shape of pixels. In MODE 13 a pixel
 * lasts a tick, the display starts at pixel 131 of line 38, and the border at pixel 83. */
#include "chips.h"

enum { RED = 0x007, GREEN = 0x030, BLUE = 0x700, LEFT = 131, TOP = 38 };

/* Changes the border once the beam has reached a place, and returns the pixel that it is at. */
static int change_border_at(ArcMachine *machine, int line, int pixel, uint32_t colour)
{
    ArcBeam beam = arc_video_beam(machine);
    for (; beam.line != line || beam.pixel < pixel; beam = arc_video_beam(machine)) {
        guest_wait(machine, ARC_TICK);
    }
    set_vidc(machine, BORDER, colour);
    return beam.pixel;
}

static void the_border_changes_at_the_beam(void **state)
{
    ArcMachine *machine = *state;
    store(machine, CONTROL | PAGES_8K, 0); /* nothing holds the CPU up */
    guest_picture(machine);
    int first = change_border_at(machine, 30, 100, RED); /* before the line's event */
    int second = change_border_at(machine, 30, 200, GREEN);
    set_timing(machine, HCSR, 77); /* which leaves the line open to more changes */
    int third = change_border_at(machine, 30, 470, BLUE);
    guest_next_field(machine);
    ArcField field;
    assert_true(arc_video_field(machine, &field));
    for (int x = 83; x < 499; x++) {
        uint32_t expected = x >= third ? BLUE : x >= second ? GREEN : x >= first ? RED : 0;
        assert_int_equal(field_colour(&field, x - LEFT, 29 - TOP), 0);
        assert_int_equal(field_colour(&field, x - LEFT, 30 - TOP), expected);
        assert_int_equal(field_colour(&field, x - LEFT, 31 - TOP), BLUE);
    }
    field = guest_picture(machine);
    assert_int_equal(field_colour(&field, 90 - LEFT, 30 - TOP), BLUE);
}

/* Each turn is two STRs of 4 ticks, a branch of 4 and 20 NOPs of 1, and a tick for each of five
 * quad-words: 37 ticks. DMA takes 100 ticks in every 320 pixels, so a turn spans 54 of those. */
static void a_loop_paints_even_stripes_across_the_display(void **state)
{
    ArcMachine *machine = *state;
#define TEN_NOPS NOP, NOP, NOP, NOP, NOP, NOP, NOP, NOP, NOP, NOP
    guest_put(machine, GUEST_START,
              CODE(MOV(R0, imm(RED)), MOV(R1, imm(BLUE)), MOV(R2, imm(VIDC)), NOP,
                   STR(R0, at(R2, 0)), TEN_NOPS, STR(R1, at(R2, 0)), TEN_NOPS, B(-22)));
    guest_picture(machine);
    ArcField field = guest_picture(machine);
    for (int y = 0; y < 256; y++) {
        int stripes = 0;
        for (int x = 1, last = 0; x < 320; x++) {
            if (field_colour(&field, x, y) == RED && field_colour(&field, x - 1, y) == BLUE) {
                assert_true(stripes++ == 0 || (x - last >= 52 && x - last <= 56));
                last = x;
            }
        }
        assert_in_range(stripes, 5, 6);
    }
}

static void assert_aspect(ArcMachine *machine, uint32_t pixels, uint32_t lines, double aspect)
{
    set_timing(machine, HCR, pixels / 2 - 1);
    set_timing(machine, VCR, lines - 1);
    assert_true(guest_picture(machine).pixel_aspect == aspect);
}

static void vga_modes_have_square_pixels(void **state)
{
    assert_aspect(*state, 512, 312, 1);    /* MODE 13 */
    assert_aspect(*state, 1024, 312, 0.5); /* MODE 15 */
    assert_aspect(*state, 800, 525, 1);    /* MODE 27 */
    assert_aspect(*state, 896, 534, 1);    /* MODE 20 */
}

int run_beam_tests(void)
{
    const struct CMUnitTest tests[] = {
        CHIP_TEST(the_border_changes_at_the_beam),
        CHIP_TEST(a_loop_paints_even_stripes_across_the_display),
        CHIP_TEST(vga_modes_have_square_pixels),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
