/* Usage: test-lander [risc-os | packed | big]
 *
 * The game against the digests in tests/flights, which Unicorn and Arculator made. With no
 * argument it takes the Arthur release. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <zlib.h>

#include "support/game.h"
#include "support/guest.h"

typedef struct {
    uint32_t address, length; /* a length of 0 leaves the column unchecked */
} Range;

typedef struct {
    unsigned count;
    Range ranges[4];
} Columns;

/* The two play areas, the workspace and the random seeds. */
static const Columns all_columns = {
    4, {{0x1FD9400, 0x12C00}, {0x1FED400, 0x12C00}, {0x12200, 0x14400}, {0x9A38, 8}}};
/* The unpacker leaves scraps in the workspace. */
static const Columns packed_columns = {
    4, {{0x1FD9400, 0x12C00}, {0x1FED400, 0x12C00}, {0, 0}, {0x9A38, 8}}};
static const Columns big_columns = {3, {{0x1FD9400, 0x12C00}, {0x1FED400, 0x12C00}, {0x9C5C, 8}}};

static ArcProgram game;

/* A `-` stands for a screen that holds text, whose font is each OS's own. */
static void check_line(const ArcMachine *machine, char *line, const Columns *columns)
{
    char *rest = NULL;
    uint64_t frame = strtoull(strtok_r(line, " \r\n", &rest), NULL, 10);
    assert_int_equal(arc_machine_status(machine).frames, frame);
    for (const Range *range = columns->ranges; range < columns->ranges + columns->count; range++) {
        const char *expected = strtok_r(NULL, " \r\n", &rest);
        assert_non_null(expected);
        char found[9];
        snprintf(found, sizeof found, "%08x", guest_crc(machine, range->address, range->length));
        if (range->length && strcmp(expected, "-") != 0 && strcmp(expected, found) != 0) {
            fail_msg("frame %u: the memory at 0x%X has the CRC %s, not %s", (unsigned)frame,
                     range->address, found, expected);
        }
    }
}

/* Runs on to the end of frame `frames`. */
static void check_digests(ArcMachine *machine, const char *name, const Columns *columns,
                          unsigned frames)
{
    char text[1024];
    snprintf(text, sizeof text, "%s/tests/flights/%s.digest", SOURCE_DIR, name);
    FILE *file = fopen(text, "r");
    assert_non_null(file);
    for (unsigned frame = 1; frame <= frames; frame++) {
        assert_non_null(fgets(text, sizeof text, file));
        if (frame > arc_machine_status(machine).frames) {
            guest_next_frame(machine);
            check_line(machine, text, columns);
        }
    }
    fclose(file);
}

/* Returns the number of instructions that it took. */
static uint64_t check_flight(const char *name, const Columns *columns, unsigned frames)
{
    ArcMachine *machine = guest_fly((ArcConfig){0}, &game.image, name);
    check_digests(machine, name, columns, frames);
    uint64_t instructions = arc_machine_status(machine).instructions;
    arc_machine_destroy(machine);
    return instructions;
}

/* ---- The Arthur release ---- */

static void idle_matches(void **state)
{
    (void)state;
    assert_int_equal(check_flight("idle", &all_columns, 300), 52838265);
}

static void sortie_matches(void **state)
{
    (void)state;
    assert_int_equal(check_flight("sortie", &all_columns, 1500), 348306770);
}

static void rockfall_matches(void **state)
{
    (void)state;
    assert_int_equal(check_flight("rockfall", &all_columns, 700), 209166746);
}

static void the_picture_matches_below_the_text(void **state)
{
    (void)state;
    ArcMachine *machine = guest_fly((ArcConfig){0}, &game.image, "sortie");
    assert_true(arc_video_enable(machine, true));
    check_digests(machine, "sortie", &all_columns, 101);
    ArcField field;
    assert_true(arc_video_field(machine, &field));
    assert_int_equal(field.display.width, 320);
    assert_int_equal(field.display.height, 256);
    uLong crc = 0;
    for (int y = 16; y < 256; y++) {
        const uint32_t *row = field.pixels + (field.display.y + y) * field.width + field.display.x;
        for (int x = 0; x < 320; x++) {
            const uint8_t rgb[] = {(uint8_t)(row[x] >> 16), (uint8_t)(row[x] >> 8),
                                   (uint8_t)row[x]};
            crc = crc32_z(crc, rgb, sizeof rgb);
        }
    }
    assert_int_equal(crc, 0x11D342AC);
    arc_machine_destroy(machine);
}

static void check_fields_a_frame(double clock_mhz, unsigned fields)
{
    ArcMachine *machine = guest_fly((ArcConfig){.clock_mhz = clock_mhz}, &game.image, NULL);
    check_digests(machine, "idle", &all_columns, 3);
    for (int frame = 0; frame < 25; frame++) {
        ArcStatus before = arc_machine_status(machine);
        guest_next_frame(machine);
        ArcStatus after = arc_machine_status(machine);
        assert_int_equal(after.fields - before.fields, fields);
        assert_int_equal((after.time - before.time + FIELD_TIME / 2) / FIELD_TIME, fields);
    }
    arc_machine_destroy(machine);
}

/* The work is 63.2 ms at 8 MHz, and a field is 19.968 ms. That the rate follows the clock shows
 * that cycles set it, and nothing else. */
static void the_launchpad_takes_four_fields_a_frame_at_8_mhz(void **state)
{
    (void)state;
    check_fields_a_frame(8, 4);
    check_fields_a_frame(10, 3);
    check_fields_a_frame(16, 2);
    check_fields_a_frame(32, 1);
}

static void the_digests_are_the_same_on_any_machine(void **state)
{
    (void)state;
    static const ArcConfig configs[] = {
        {.megabytes = 2, .clock_mhz = 3},
        {.megabytes = 4, .clock_mhz = 25},
        {.clock_mhz = ARC_MAX_CLOCK_MHZ},
        {.memc1 = true},
        {.fps = 12.5},
        {.fps = 120},
    };
    for (size_t index = 0; index < COUNT_OF(configs); index++) {
        ArcMachine *machine = guest_fly(configs[index], &game.image, "sortie");
        assert_true(arc_video_enable(machine, index % 2));
        check_digests(machine, "sortie", &all_columns, 100);
        arc_machine_destroy(machine);
    }
}

static void a_state_saved_in_the_middle_of_a_frame_flies_on(void **state)
{
    (void)state;
    ArcMachine *machine = guest_fly((ArcConfig){0}, &game.image, "sortie");
    guest_wait(machine, 5 * ARC_SECOND);
    ArcSnapshot *snapshot = guest_save_and_open(machine);
    arc_machine_destroy(machine);

    machine = guest_fly((ArcConfig){.megabytes = 4}, &game.image, "sortie");
    assert_true(arc_snapshot_restore(machine, snapshot));
    assert_in_range(arc_machine_status(machine).frames, 20, 70);
    check_digests(machine, "sortie", &all_columns, 150);
    arc_snapshot_destroy(snapshot);
    arc_machine_destroy(machine);
}

static void escape_ends_the_game(void **state)
{
    (void)state;
    ArcMachine *machine = guest_fly((ArcConfig){0}, &game.image, NULL);
    ArcStampedInput escape = {ARC_AT_FRAME, 5, {.kind = ARC_INPUT_CHARACTER, .code = 27}};
    assert_true(arc_input_queue(machine, &escape));
    assert_int_equal(arc_machine_run(machine, &(ArcLimits){.time = 5 * ARC_SECOND}), ARC_STOP_EXIT);
    assert_int_equal(arc_machine_status(machine).frames, 5);
    arc_machine_destroy(machine);
}

/* ---- The others ---- */

static void the_risc_os_release_matches(void **state)
{
    (void)state;
    check_flight("sortie", &all_columns, 1500);
}

static void the_packed_release_unpacks_itself_and_matches(void **state)
{
    (void)state;
    check_flight("rockfall", &packed_columns, 700);
}

static void biglander_matches(void **state)
{
    (void)state;
    ArcMachine *machine = guest_fly((ArcConfig){0}, &game.image, "sortie");
    check_digests(machine, "biglander-sortie", &big_columns, 100);
    arc_machine_destroy(machine);
}

static int run_other(const char *name)
{
    static const struct {
        const char *name;
        LanderReleaseId id;
        struct CMUnitTest tests[1];
    } others[] = {
        {"risc-os", LANDER_RISC_OS, {cmocka_unit_test(the_risc_os_release_matches)}},
        {"packed",
         LANDER_PACKED,
         {cmocka_unit_test(the_packed_release_unpacks_itself_and_matches)}},
        {"big", LANDER_BIG, {cmocka_unit_test(biglander_matches)}},
    };
    for (size_t index = 0; index < COUNT_OF(others); index++) {
        if (strcmp(name, others[index].name) == 0) {
            game = game_require(others[index].id);
            return cmocka_run_group_tests_name(name, others[index].tests, NULL, NULL);
        }
    }
    fprintf(stderr, "Usage: test-lander [risc-os | packed | big]\n");
    return 2;
}

static int run_arthur(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(idle_matches),
        cmocka_unit_test(sortie_matches),
        cmocka_unit_test(rockfall_matches),
        cmocka_unit_test(the_picture_matches_below_the_text),
        cmocka_unit_test(the_launchpad_takes_four_fields_a_frame_at_8_mhz),
        cmocka_unit_test(the_digests_are_the_same_on_any_machine),
        cmocka_unit_test(a_state_saved_in_the_middle_of_a_frame_flies_on),
        cmocka_unit_test(escape_ends_the_game),
    };
    game = game_require(LANDER_ARTHUR);
    return cmocka_run_group_tests(tests, NULL, NULL);
}

int main(int argc, char **argv)
{
    int failures = argc > 1 ? run_other(argv[1]) : run_arthur();
    arc_program_close(&game);
    return failures;
}
