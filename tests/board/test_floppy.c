/* The WD1772, its latches and the drive, polled as a driver might. */
#include "board/rig.h"

#include <stdlib.h>
#include <string.h>

enum { COMMAND = 0x3310000, STATUS = COMMAND, TRACK = 0x3310004, SECTOR = 0x3310008 };
enum { DATA = 0x331000C, LATCH_A = 0x3350040, LATCH_B = 0x3350018 };
enum { SIDE_0 = 0xDE, SIDE_1 = 0xCE, DRIVE_1 = 0xDD, DOUBLE = 0x08, SINGLE = 0x0A };
enum { WANTS_BYTE = 1, DONE = 2, READY_PIN = 4, DISC_CHANGED = 0x10 };
enum { BUSY = 1, LOST = 4, AT_TRACK_0 = 4, NOT_FOUND = 0x10, ERRORS = 0x1D };

/* Without spin-up; those that step take 3 ms. */
enum { RESTORE = 0x0B, SEEK = 0x1B, VERIFY = 4, STEP_IN = 0x5B, READ = 0x88, WRITE = 0xA8 };
enum { MULTIPLE = 0x10, READ_ADDRESS = 0xC8, ABORT = 0xD0, READ_TRACK = 0xE8, FORMAT = 0xF8 };
enum { K = 1024, TRACK_BYTES = 6250 };

static uint8_t image[ARC_DISC_SIZE];
static uint8_t buffer[TRACK_BYTES];

static size_t place(size_t cylinder, size_t side, size_t sector)
{
    return (cylinder * 10 + side * 5 + sector) * K;
}

static int set_up(void **state)
{
    uint64_t seed = 1772;
    for (size_t index = 0; index < sizeof image; index++) {
        image[index] = (uint8_t)random_word(&seed);
    }
    rig_set_up(state);
    arc_disc_insert(*state, image);
    rig_write(*state, LATCH_A, SIDE_0);
    rig_write(*state, LATCH_B, DOUBLE);
    return 0;
}

/* Moves bytes to or from the buffer until the command ends, and returns how many. */
static size_t serve(ArcMachine *machine, bool writes)
{
    for (size_t count = 0;; count++) {
        assert_true(rig_await(machine, IOC_FIQ_STATUS, WANTS_BYTE | DONE, 2 * ARC_SECOND));
        if (!(rig_read(machine, IOC_FIQ_STATUS) & WANTS_BYTE)) {
            return count;
        }
        assert_true(count < sizeof buffer);
        if (writes) {
            rig_write(machine, DATA, buffer[count]);
        } else {
            buffer[count] = rig_read(machine, DATA);
        }
    }
}

static void perform(ArcMachine *machine, unsigned command, size_t bytes, unsigned errors)
{
    rig_write(machine, COMMAND, command);
    assert_true(rig_read(machine, STATUS) & BUSY);
    assert_int_equal(serve(machine, command == WRITE || command == FORMAT), bytes);
    assert_int_equal(rig_read(machine, STATUS) & ERRORS, errors);
    assert_false(rig_read(machine, IOC_FIQ_STATUS) & DONE);
}

static void go_to(ArcMachine *machine, unsigned cylinder, unsigned sector)
{
    rig_write(machine, DATA, cylinder);
    perform(machine, SEEK, 0, cylinder == 0 ? AT_TRACK_0 : 0);
    rig_write(machine, SECTOR, sector);
}

static void the_head_steps_at_its_rate(void **state)
{
    go_to(*state, 20, 0);
    assert_in_range(guest_time(*state) / MILLISECOND, 60, 61);
    perform(*state, STEP_IN | VERIFY, 0, 0);
    assert_int_equal(rig_read(*state, TRACK), 21);
    rig_write(*state, TRACK, 5);
    perform(*state, STEP_IN | VERIFY, 0, NOT_FOUND);
    perform(*state, RESTORE, 0, AT_TRACK_0);
    assert_int_equal(rig_read(*state, TRACK), 0);
}

static void sectors_are_read_from_either_side(void **state)
{
    go_to(*state, 79, 4);
    rig_write(*state, LATCH_A, SIDE_1);
    perform(*state, READ, K, 0);
    assert_memory_equal(buffer, image + ARC_DISC_SIZE - K, K);

    ArcTime first = guest_time(*state);
    perform(*state, READ, K, 0);
    assert_in_range((guest_time(*state) - first) / ARC_MICROSECOND, 199980, 200020);

    go_to(*state, 3, 2);
    rig_write(*state, LATCH_A, SIDE_0);
    perform(*state, READ | MULTIPLE, 3 * K, NOT_FOUND);
    assert_memory_equal(buffer, image + place(3, 0, 2), 3 * K);
}

static void a_write_changes_its_sector_alone(void **state)
{
    go_to(*state, 7, 1);
    rig_write(*state, LATCH_A, SIDE_1);
    memcpy(buffer, image, K);
    perform(*state, WRITE, K, 0);
    memcpy(image + place(7, 1, 1), image, K);
    assert_memory_equal(arc_disc_image(*state), image, ARC_DISC_SIZE);
    assert_int_equal(arc_board_status(*state).disc_writes, 1);
}

static void neglect_loses_data_but_spares_the_disc(void **state)
{
    for (unsigned command = READ; command <= WRITE; command += WRITE - READ) {
        rig_write(*state, COMMAND, command);
        assert_true(rig_await(*state, IOC_FIQ_STATUS, DONE, ARC_SECOND));
        assert_int_equal(rig_read(*state, STATUS) & ERRORS, LOST);
    }
    assert_memory_equal(arc_disc_image(*state), image, ARC_DISC_SIZE);
}

/* The CRC of the ID 0 0 1 2 is well known to be CA6F. A last byte of 3 adds the polynomial, 1021.
 */
static void ids_and_tracks_can_be_read(void **state)
{
    perform(*state, READ_ADDRESS, 6, 0);
    perform(*state, READ_ADDRESS, 6, 0);
    assert_memory_equal(buffer, "\0\0\1\3\xDA\x4E", 6);
    assert_int_equal(rig_read(*state, SECTOR), 0);

    perform(*state, READ_TRACK, TRACK_BYTES, 0);
    size_t found = 0;
    for (size_t index = 0; index + 4 + K < TRACK_BYTES; index++) {
        if (memcmp(buffer + index, "\xA1\xA1\xA1\xFB", 4) == 0) {
            assert_memory_equal(buffer + index + 4, image + place(0, 0, found++), K);
        }
    }
    assert_int_equal(found, 5);
}

static void formatting_fills_the_sectors_that_it_names(void **state)
{
    static const uint8_t id[] = {0xF5, 0xF5, 0xF5, 0xFE, 2, 0, 3, 3, 0xF7};
    static const uint8_t data[] = {0xF5, 0xF5, 0xF5, 0xFB};
    memset(buffer, 0x4E, sizeof buffer);
    memcpy(buffer + 100, id, sizeof id);
    memcpy(buffer + 146, data, sizeof data);
    memset(buffer + 150, 0xE5, K);
    buffer[150 + K] = 0xF7;
    go_to(*state, 2, 0);
    perform(*state, FORMAT, TRACK_BYTES - 2, 0);
    memset(image + place(2, 0, 3), 0xE5, K);
    assert_memory_equal(arc_disc_image(*state), image, ARC_DISC_SIZE);
}

static void what_is_not_there_is_not_found(void **state)
{
    rig_write(*state, SECTOR, 5);
    perform(*state, READ, 0, NOT_FOUND);
    rig_write(*state, LATCH_B, SINGLE);
    perform(*state, READ_ADDRESS, 0, NOT_FOUND);
    rig_write(*state, LATCH_A, DRIVE_1);
    perform(*state, RESTORE, 0, NOT_FOUND);
}

static void an_empty_drive_waits_until_it_is_interrupted(void **state)
{
    assert_true(rig_read(*state, IOC_PINS) & READY_PIN);
    arc_disc_insert(*state, NULL);
    assert_null(arc_disc_image(*state));
    assert_false(rig_read(*state, IOC_PINS) & READY_PIN);
    rig_write(*state, COMMAND, READ);
    guest_wait(*state, 2 * ARC_SECOND);
    assert_true(rig_read(*state, STATUS) & BUSY);
    rig_write(*state, COMMAND, ABORT);
    assert_false(rig_read(*state, IOC_FIQ_STATUS) & DONE);
    assert_false(rig_read(*state, STATUS) & BUSY);
    rig_write(*state, COMMAND, ABORT | 8);
    assert_true(rig_read(*state, IOC_FIQ_STATUS) & DONE);
}

static void a_change_of_disc_shows_until_the_head_steps(void **state)
{
    go_to(*state, 1, 0);
    assert_false(rig_read(*state, IOC_IRQ_B_STATUS) & DISC_CHANGED);
    arc_disc_insert(*state, image);
    assert_true(rig_read(*state, IOC_IRQ_B_STATUS) & DISC_CHANGED);
}

static void the_disc_rewinds_and_a_write_resumes_from_a_state(void **state)
{
    ArcSnapshot *before = arc_snapshot_take(*state, NULL);
    rig_write(*state, COMMAND, WRITE);
    assert_true(rig_await(*state, IOC_FIQ_STATUS, WANTS_BYTE, ARC_SECOND));
    ArcSnapshot *during = rig_save(*state);
    memset(buffer, 0x5A, K);
    assert_int_equal(serve(*state, true), K);
    ArcTime end = guest_time(*state);

    ArcSnapshot *after = arc_snapshot_take(*state, before);
    assert_in_range(arc_snapshot_footprint(after), 4 * K, 32 * K);
    assert_true(arc_snapshot_restore(*state, before));
    assert_memory_equal(arc_disc_image(*state), image, ARC_DISC_SIZE);
    assert_int_equal(arc_board_status(*state).disc_writes, 0);

    arc_disc_insert(*state, NULL);
    assert_true(arc_snapshot_restore(*state, during));
    assert_int_equal(serve(*state, true), K);
    assert_int_equal(guest_time(*state), end);
    memset(image + place(0, 0, 1), 0x5A, K);
    assert_memory_equal(arc_disc_image(*state), image, ARC_DISC_SIZE);
    arc_snapshot_destroy(before);
    arc_snapshot_destroy(during);
    arc_snapshot_destroy(after);
}

/* The sanitisers judge this one too. */
static void random_driving_leaves_a_state_that_loads(void **state)
{
    static const uint32_t ports[] = {COMMAND, TRACK,   SECTOR,   DATA,        DATA,
                                     DATA,    LATCH_A, IOC_PINS, IOC_KEYBOARD};
    uint64_t seed = 8583;
    for (int round = 0; round < 8; round++) {
        for (int access = 0; access < 2000; access++) {
            uint32_t port = ports[random_word(&seed) % COUNT_OF(ports)];
            rig_write(*state, port, random_word(&seed) & (port == LATCH_A ? 0xD0 : 0xFF));
            guest_wait(*state, (1 + random_word(&seed) % 200) * ARC_MICROSECOND);
        }
        arc_snapshot_destroy(rig_save(*state));
    }
}

int run_floppy_tests(void)
{
#define TEST(test) cmocka_unit_test_setup_teardown(test, set_up, guest_tear_down)
    const struct CMUnitTest floppy[] = {
        TEST(the_head_steps_at_its_rate),
        TEST(sectors_are_read_from_either_side),
        TEST(a_write_changes_its_sector_alone),
        TEST(neglect_loses_data_but_spares_the_disc),
        TEST(ids_and_tracks_can_be_read),
        TEST(formatting_fills_the_sectors_that_it_names),
        TEST(what_is_not_there_is_not_found),
        TEST(an_empty_drive_waits_until_it_is_interrupted),
        TEST(a_change_of_disc_shows_until_the_head_steps),
        TEST(the_disc_rewinds_and_a_write_resumes_from_a_state),
        TEST(random_driving_leaves_a_state_that_loads),
    };
    return cmocka_run_group_tests(floppy, NULL, NULL);
}
