/* The hard disc controller through its registers, and changes of floppy through the queue. */
#include <stdlib.h>
#include <string.h>

#include "arclander/flight.h"
#include "board/rig.h"

enum { COMMAND = 0x32D0000, PARAMETER = 0x32D0004, DATA_IN = 0x32D0008 };
enum { STATUS = 0x32D0020, RESULT = 0x32D0024, DATA_OUT = 0x32D0028, LATCH_B = 0x3350018 };
enum { RECALL = 0x08, POLL = 0x10, READ = 0x40, WRITE = 0x87, SEEK = 0xC0, SPECIFY = 0xE8 };
enum { COMMAND_ENDED = 0x2000, SEEK_ENDED = 0x1000, ATTENTION = 0x08, UNIT_1 = 0x100 };
enum { HEADS = 10, SECTORS = 32, SECTOR = 256, IMAGE_SIZE = 4 * HEADS * SECTORS * SECTOR };

static uint8_t image[IMAGE_SIZE];

static size_t offset_of(unsigned cylinder, unsigned head, unsigned sector)
{
    return (((size_t)cylinder * HEADS + head) * SECTORS + sector) * SECTOR;
}

static unsigned read_half(ArcMachine *machine, uint32_t address)
{
    uint32_t value = 0;
    assert_true(arc_cpu_load(arc_machine_cpu(machine), address, 4, true, &value));
    return value & 0xFFFF;
}

static void give(ArcMachine *machine, unsigned command, Code parameters)
{
    rig_store(machine, COMMAND, RECALL << 16);
    for (size_t i = 0; i < parameters.count; i++) {
        rig_store(machine, PARAMETER, parameters.words[i] << 16);
    }
    rig_store(machine, COMMAND, command << 16);
}

static void await_attention(ArcMachine *machine)
{
    assert_true(rig_await(machine, IOC_IRQ_B_STATUS, ATTENTION, 100 * MILLISECOND));
}

static unsigned outcome(ArcMachine *machine)
{
    await_attention(machine);
    assert_true(read_half(machine, STATUS) & COMMAND_ENDED);
    return read_half(machine, RESULT);
}

static void seek(ArcMachine *machine, unsigned cylinder)
{
    give(machine, SEEK, CODE(UNIT_1, cylinder));
    assert_false(read_half(machine, STATUS) & SEEK_ENDED);
    give(machine, POLL, CODE(0));
    assert_int_equal(outcome(machine), 0);
    assert_true(read_half(machine, STATUS) & SEEK_ENDED);
}

static void write_sector(ArcMachine *machine, unsigned cylinder, uint32_t half)
{
    give(machine, WRITE, CODE(UNIT_1, cylinder, 0, 1));
    await_attention(machine);
    for (int i = 0; i < SECTOR / 2; i++) {
        rig_store(machine, DATA_OUT, half << 16);
    }
    assert_int_equal(outcome(machine), 0);
}

static void expect_sector(ArcMachine *machine, const uint8_t *bytes)
{
    await_attention(machine);
    for (int i = 0; i < SECTOR; i += 2) {
        assert_int_equal(read_half(machine, DATA_IN), bytes[i] | bytes[i + 1] << 8);
    }
}

/* The disc is far larger than its image. */
static int set_up(void **state)
{
    for (size_t i = 0; i < sizeof image; i++) {
        image[i] = (uint8_t)(i * 7 + (i >> 8) + (i >> 13));
    }
    *state = arc_machine_create(&(ArcConfig){0}, NULL);
    rig_boot(*state, (ArcBoot){.has_two_drives = true,
                               .hard_disc = {image, sizeof image, 64U << 20, HEADS, SECTORS}});
    give(*state, SPECIFY, CODE(0x1FC3, 0x1602, 0xFFFF, 0x071F));
    return 0;
}

static void a_read_goes_on_to_the_next_head(void **state)
{
    seek(*state, 2);
    rig_write(*state, LATCH_B, 0x80);
    give(*state, READ, CODE(UNIT_1, 2, 8 << 8 | 31, 2));
    expect_sector(*state, image + offset_of(2, 8, 31));
    expect_sector(*state, image + offset_of(2, 9, 0));
    assert_int_equal(outcome(*state), 0);
}

/* RISC OS lists these as disc errors 08 and 16. */
static void what_is_not_there_is_an_error(void **state)
{
    give(*state, READ, CODE(2 << 8, 0, 0, 1));
    assert_int_equal(outcome(*state), 0x08 << 2);
    give(*state, READ, CODE(UNIT_1, 1, 0, 1));
    assert_int_equal(outcome(*state), 0x16 << 2);
    seek(*state, 820);
    give(*state, READ, CODE(UNIT_1, 820, 0, 1));
    assert_int_equal(outcome(*state), 0x16 << 2);
}

static size_t saved_size(const ArcMachine *machine)
{
    size_t size;
    free(guest_save(machine, &size));
    return size;
}

static unsigned first_changed_byte(const ArcMachine *machine, size_t offset)
{
    size_t cursor = 0;
    ArcDiscChange change;
    assert_true(arc_hard_disc_change(machine, &cursor, &change));
    assert_int_equal(change.offset, offset);
    unsigned byte = change.bytes[0];
    assert_false(arc_hard_disc_change(machine, &cursor, &change));
    return byte;
}

static void writes_are_kept_apart_and_rewind(void **state)
{
    ArcMachine *machine = *state;
    size_t size_before = saved_size(machine), offset = offset_of(700, 0, 0);
    ArcSnapshot *clean = arc_snapshot_take(machine, NULL);
    seek(machine, 700);
    write_sector(machine, 700, 0x2211);
    assert_in_range(saved_size(machine) - size_before, 1, 1000);
    ArcSnapshot *first = arc_snapshot_take(machine, clean), *saved = rig_save(machine);
    write_sector(machine, 700, 0x4433);
    assert_int_equal(first_changed_byte(machine, offset), 0x33);

    assert_true(arc_snapshot_restore(machine, first));
    assert_int_equal(first_changed_byte(machine, offset), 0x11);
    assert_true(arc_snapshot_restore(machine, clean));
    assert_false(arc_hard_disc_change(machine, &(size_t){0}, &(ArcDiscChange){0}));
    assert_true(arc_snapshot_restore(machine, saved));
    give(machine, READ, CODE(UNIT_1, 700, 0, 1));
    await_attention(machine);
    assert_int_equal(read_half(machine, DATA_IN), 0x2211);

    ArcError error;
    image[0]++;
    rig_boot(machine, (ArcBoot){.hard_disc = {image, sizeof image, 64U << 20, HEADS, SECTORS}});
    assert_false(arc_snapshot_suits(machine, saved, &error));
    assert_contains(error.message, "has changed since");
    arc_snapshot_destroy(clean);
    arc_snapshot_destroy(first);
    arc_snapshot_destroy(saved);
}

static void a_change_of_disc_replays_and_is_written_as_version_2(void **state)
{
    ArcMachine *machine = *state;
    static uint8_t floppy[ARC_DISC_SIZE] = {7};
    ArcSnapshot *before = arc_snapshot_take(machine, NULL);
    assert_true(arc_disc_offer(machine, 5, floppy));
    arc_input_queue(
        machine,
        &(ArcStampedInput){ARC_AT_TIME, MILLISECOND, {ARC_INPUT_DISC, .code = 1, .value = 5}});
    arc_input_queue(machine,
                    &(ArcStampedInput){ARC_AT_TIME, 3 * MILLISECOND, {ARC_INPUT_EJECT, .code = 1}});
    for (int pass = 0; pass < 2; pass++) {
        assert_true(arc_snapshot_restore(machine, before));
        guest_wait(machine, 2 * MILLISECOND);
        assert_null(arc_drive_disc(machine, 0).image);
        assert_int_equal(arc_drive_disc(machine, 1).image[0], 7);
        ArcSnapshot *saved = rig_save(machine);
        guest_wait(machine, 2 * MILLISECOND);
        assert_null(arc_drive_disc(machine, 1).image);
        assert_true(arc_snapshot_restore(machine, saved));
        assert_int_equal(arc_drive_disc(machine, 1).image[0], 7);
        arc_snapshot_destroy(saved);
    }
    arc_snapshot_destroy(before);

    ArcFlight flight;
    ArcError error;
    assert_true(arc_flight_capture(&flight, machine, NULL, NULL));
    char *text = arc_flight_format(&flight);
    arc_flight_free(&flight);
    assert_contains(text, "version 2\nstart 2\n0.001s disc 1 disc-");
    assert_contains(text, ".adf\n0.003s eject 1\n");
    assert_true(arc_flight_parse(&flight, "f", text, strlen(text), NULL));
    assert_int_equal(flight.start, ARC_START_DESKTOP);
    assert_false(arc_flight_queue(&flight, machine, &error));
    assert_contains(error.message, "did not come with it");
    arc_flight_free(&flight);
    free(text);
}

#define DRIVE_TEST(test) cmocka_unit_test_setup_teardown(test, set_up, guest_tear_down)

int main(void)
{
    const struct CMUnitTest tests[] = {
        DRIVE_TEST(a_read_goes_on_to_the_next_head),
        DRIVE_TEST(what_is_not_there_is_an_error),
        DRIVE_TEST(writes_are_kept_apart_and_rewind),
        DRIVE_TEST(a_change_of_disc_replays_and_is_written_as_version_2),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
