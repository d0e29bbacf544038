/* Acorn's ROM as the judge of the chips. */
#include "board/risc_os.h"

#include "arclander/snapshot.h"

#include <string.h>

enum { GREY = 0x777, F12 = 0x0C, RATE = 48000 };

/* The self-test leaves its verdict in FIQ mode's R12: a bit for each fault from bit 8 up, and bit 0
 * to say that it ran from power-on. */
static void expect_self_test_to_pass(ArcMachine *machine)
{
    guest_wait(machine, 4 * ARC_SECOND);
    uint32_t verdict = arc_cpu_banked_register(arc_machine_cpu(machine), ARC_MODE_FIQ, 12);
    assert_int_equal(verdict & 0xFFFFFF01, 1);
}

static void wait_for_desktop(ArcMachine *machine)
{
    guest_wait(machine, 16 * ARC_SECOND - guest_time(machine));
    ArcField field = guest_picture(machine);
    assert_int_equal(field.display.width, 640);
    assert_int_equal(field_colour(&field, 100, 100), GREY);
    assert_int_not_equal(field_colour(&field, 320, 240), GREY); /* the icon bar */
}

static void every_machine_passes_and_reaches_the_desktop(void **state)
{
    (void)state;
    static const ArcConfig configs[] = {
        {.megabytes = 1}, {.megabytes = 2}, {.megabytes = 4}, {.megabytes = 1, .memc1 = true}};
    for (size_t index = 0; index < COUNT_OF(configs); index++) {
        ArcMachine *machine = risc_os_boot(configs[index], NULL);
        expect_self_test_to_pass(machine);
        wait_for_desktop(machine);
        /* The OS has found all the memory if it chose the page size that covers it. */
        uint32_t size_field = bits(guest_chip_register(machine, "MEMC", "Control"), 3, 2);
        assert_int_equal((128U * 4096) << size_field, configs[index].megabytes << 20);
        arc_machine_destroy(machine);
    }
}

static void type(ArcMachine *machine, const char *text, unsigned seconds)
{
    for (; *text; text++) {
        assert_true(
            arc_input_now(machine, &(ArcInput){ARC_INPUT_CHARACTER, .code = (uint8_t)*text}));
    }
    guest_wait(machine, seconds * ARC_SECOND);
}

static void expect_only_file(const uint8_t *disc, const char *name, const char *start)
{
    ArcCatalogue *catalogue = arc_catalogue_parse("disc", disc, ARC_DISC_SIZE, NULL, NULL);
    assert_non_null(catalogue);
    size_t count = 0;
    const ArcFile *files = arc_catalogue_files(catalogue, &count);
    assert_int_equal(count, 1);
    assert_string_equal(files[0].path, name);
    assert_true(files[0].size >= strlen(start));
    assert_memory_equal(files[0].bytes, start, strlen(start));
    arc_catalogue_close(catalogue);
}

/* Over a quarter of a second, with no sound on the right. */
static unsigned pitch_on_the_left(ArcMachine *machine)
{
    static int16_t samples[RATE / 4][2];
    assert_true(arc_sound_enable(machine, RATE));
    guest_wait(machine, ARC_SECOND / 4 + CENTISECOND);
    assert_int_equal(arc_sound_read(machine, samples[0], RATE / 4), RATE / 4);
    unsigned cycles = 0;
    bool high = false;
    for (size_t index = 0; index < RATE / 4; index++) {
        assert_int_equal(samples[index][1], 0);
        cycles += !high && samples[index][0] > 1000;
        high = samples[index][0] > (high ? -1000 : 1000);
    }
    return 4 * cycles;
}

static void basic_draws_beeps_and_saves_and_it_all_rewinds(void **state)
{
    (void)state;
    ArcMachine *machine = risc_os_boot((ArcConfig){0}, NULL);
    wait_for_desktop(machine);
    guest_input(machine, (ArcInput){ARC_INPUT_KEY_DOWN, .code = F12});
    guest_input(machine, (ArcInput){ARC_INPUT_KEY_UP, .code = F12});
    type(machine, "basic\rMODE 12:GCOL 2:CIRCLE FILL 640,512,99\r", 4);
    ArcField field = guest_picture(machine);
    assert_int_equal(field_colour(&field, 320, 128), 0x0F0);

    ArcSnapshot *before = arc_snapshot_take(machine, NULL);
    type(machine, "F=OPENOUT\"Note\":BPUT#F,\"Made on \"+TIME$:CLOSE#F\r", 8);
    expect_only_file(arc_disc_image(machine), "Note", "Made on Fri,01 Jan 1993.12:00:2");
    ArcStatus end = arc_machine_status(machine);

    assert_true(arc_snapshot_restore(machine, before));
    assert_int_equal(arc_board_status(machine).disc_writes, 0);
    while (guest_time(machine) < end.time) {
        arc_machine_run(machine, &(ArcLimits){.time = end.time, .field = true});
    }
    assert_int_equal(arc_machine_status(machine).instructions, end.instructions);
    expect_only_file(arc_disc_image(machine), "Note", "Made on");

    /* Pitch 89 is the A above middle C. */
    type(machine, "STEREO 1,-127:SOUND 1,-15,89,99\r", 2);
    assert_in_range(pitch_on_the_left(machine), 432, 448);
    arc_snapshot_destroy(before);
    arc_machine_destroy(machine);
}

int main(void)
{
    risc_os_require();
    const struct CMUnitTest risc_os[] = {
        cmocka_unit_test(every_machine_passes_and_reaches_the_desktop),
        cmocka_unit_test(basic_draws_beeps_and_saves_and_it_all_rewinds),
    };
    return cmocka_run_group_tests(risc_os, NULL, NULL);
}
