/* Snapshots, and the bytes of a save state as docs/save-states.md lays them out. */
#include <stdlib.h>
#include <string.h>
#include <zlib.h>

#include "machine/state/state_fields.h"
#include "runs.h"

enum { VERSION_AT = 8, CRC_AT = 12, LENGTH_AT = 16, RECORDS_AT = 20 };

static void snapshots_share_the_pages_that_are_alike(void **state)
{
    ArcMachine *machine = *state;
    for (uint32_t page = 0; page < 100; page++) {
        guest_put(machine, GUEST_DATA + page * ARC_PAGE_SIZE, CODE(page + 1));
    }
    ArcSnapshot *first = arc_snapshot_take(machine, NULL);
    assert_in_range(arc_snapshot_footprint(first) / ARC_PAGE_SIZE, 100, 115);
    guest_put(machine, GUEST_DATA, CODE(0xCAFE));
    ArcSnapshot *second = arc_snapshot_take(machine, first);
    assert_in_range(arc_snapshot_footprint(second) / ARC_PAGE_SIZE, 1, 5);

    arc_snapshot_destroy(first);
    guest_load(machine, CODE(B(0)));
    assert_true(arc_snapshot_restore(machine, second));
    assert_int_equal(guest_word(machine, GUEST_DATA), 0xCAFE);
    assert_int_equal(guest_word(machine, GUEST_DATA + 99 * ARC_PAGE_SIZE), 100);
    arc_snapshot_destroy(second);
}

static void a_compacted_snapshot_is_smaller_and_the_same(void **state)
{
    (void)state;
    ArcMachine *machine = busy_machine((ArcConfig){0}, 1), *twin = busy_machine((ArcConfig){0}, 1);
    run_until(machine, ARC_SECOND / 4);
    run_until(twin, ARC_SECOND / 4);
    ArcSnapshot *snapshot = arc_snapshot_take(machine, NULL);
    size_t footprint = arc_snapshot_footprint(snapshot), size = 0, size_after = 0;
    uint8_t *bytes = arc_snapshot_encode(snapshot, &size, NULL);
    size_t saved = arc_snapshot_compact(snapshot);
    assert_true(saved > ARC_PAGE_SIZE);
    assert_int_equal(arc_snapshot_footprint(snapshot), footprint - saved);
    uint8_t *bytes_after = arc_snapshot_encode(snapshot, &size_after, NULL);
    assert_int_equal(size_after, size);
    assert_memory_equal(bytes_after, bytes, size);

    run_until(machine, ARC_SECOND / 2);
    assert_true(arc_snapshot_restore(machine, snapshot));
    assert_same_machine(machine, twin);
    free(bytes);
    free(bytes_after);
    arc_snapshot_destroy(snapshot);
    arc_machine_destroy(machine);
    arc_machine_destroy(twin);
}

static void a_snapshot_from_before_a_fault_undoes_it(void **state)
{
    ArcMachine *machine = *state;
    ArcSnapshot *before = arc_snapshot_take(machine, NULL);
    assert_int_equal(guest_try(machine, CODE(UNDEFINED)), ARC_STOP_FAULT);
    ArcSnapshot *after = arc_snapshot_take(machine, before);
    assert_true(arc_snapshot_restore(machine, before));
    guest_wait(machine, CENTISECOND);

    ArcError fault;
    assert_true(arc_snapshot_restore(machine, after));
    assert_true(arc_machine_fault(machine, &fault));
    assert_contains(fault.message, "undefined instruction");
    arc_snapshot_destroy(before);
    arc_snapshot_destroy(after);
}

/* Only GCC can tell padding from members. */
static void the_table_of_fields_covers_the_whole_state(void **state)
{
    (void)state;
#if defined(__GNUC__) && __GNUC__ >= 11 && !defined(__clang__)
    WholeState unsaved;
    memset(&unsaved, 1, sizeof unsaved);
    __builtin_clear_padding(&unsaved);
    /* These are worked out again on restoring, or mean nothing between runs. */
    unsaved.machine.due[EVENT_TIMER] = unsaved.machine.due[EVENT_INPUT] = 0;
    unsaved.cpu.irq = unsaved.cpu.fiq = false;
    unsaved.cpu.trap_detail = unsaved.cpu.trap_exception = 0;

    size_t count = 0;
    const StateField *fields = state_fields(&count);
    uint8_t *bytes = (uint8_t *)&unsaved;
    for (const StateField *field = fields; field < fields + count; field++) {
        assert_null(memchr(bytes + field->offset, 0, field->size));
        assert_int_equal(field->size % field->width, 0);
        memset(bytes + field->offset, 0, field->size);
        for (const StateField *other = fields; other < field; other++) {
            assert_string_not_equal(field->name, other->name);
        }
    }
    const uint8_t *missed = memchr(bytes, 1, sizeof unsaved);
    if (missed) {
        fail_msg("no field saves the member at offset %td of WholeState", missed - bytes);
    }
#else
    skip();
#endif
}

/* ---- Refusals ---- */

static void check_refused(const uint8_t *bytes, size_t size, const char *reason)
{
    /* A copy of the exact size lets a sanitiser see a read past the end. */
    uint8_t *copy = malloc(MAX(size, 1));
    assert_non_null(copy);
    memcpy(copy, bytes, size);
    ArcError error;
    ArcSnapshot *snapshot = arc_snapshot_decode(copy, size, &error);
    free(copy);
    assert_null(snapshot);
    assert_contains(error.message, reason);
}

static void a_state_that_is_cut_or_changed_anywhere_is_refused(void **state)
{
    size_t size = 0;
    uint8_t *bytes = guest_save(*state, &size);
    for (size_t index = 0; index < size; index++) {
        check_refused(bytes, index,
                      index < VERSION_AT ? "not an arclander save state" : "cut short");
        bytes[index] ^= 0x10;
        check_refused(bytes, size,
                      index < VERSION_AT ? "not an arclander save state"
                      : index < CRC_AT   ? "newer version"
                                         : "damaged");
        bytes[index] ^= 0x10;
    }
    write_le32(bytes + VERSION_AT, read_le32(bytes + VERSION_AT) + 1);
    check_refused(bytes, size, "newer version");
    free(bytes);
}

typedef struct {
    uint8_t header[RECORDS_AT];
    uint8_t *records;
    uLongf length;
} Unpacked;

static Unpacked unpack(const ArcMachine *machine)
{
    size_t size = 0;
    uint8_t *bytes = guest_save(machine, &size);
    Unpacked state = {.length = read_le32(bytes + LENGTH_AT)};
    state.records = test_malloc(state.length);
    memcpy(state.header, bytes, RECORDS_AT);
    assert_memory_equal(bytes, "ARCSTATE", VERSION_AT);
    assert_int_equal(
        uncompress(state.records, &state.length, bytes + RECORDS_AT, size - RECORDS_AT), Z_OK);
    free(bytes);
    return state;
}

/* The checksum is right, so only the content can be at fault. A NULL reason expects success. */
static void check_packed(const Unpacked *state, uint32_t stated_length, const char *reason)
{
    uLongf size = compressBound(state->length);
    uint8_t *bytes = test_malloc(RECORDS_AT + size);
    memcpy(bytes, state->header, RECORDS_AT);
    assert_int_equal(compress2(bytes + RECORDS_AT, &size, state->records, state->length, 0), Z_OK);
    size += RECORDS_AT;
    write_le32(bytes + LENGTH_AT, stated_length);
    write_le32(bytes + CRC_AT, (uint32_t)crc32_z(0, bytes + LENGTH_AT, size - LENGTH_AT));
    if (reason) {
        check_refused(bytes, size, reason);
    } else {
        ArcSnapshot *snapshot = arc_snapshot_decode(bytes, size, NULL);
        assert_non_null(snapshot);
        arc_snapshot_destroy(snapshot);
    }
    test_free(bytes);
}

/* Returns the record's width, which its count and values follow. */
static uint8_t *find_record(const Unpacked *state, const char *name)
{
    uint8_t *record = state->records;
    while (strcmp((char *)record, name) != 0) {
        record += strlen((char *)record) + 1;
        record += 5 + record[0] * read_le32(record + 1);
        assert_true(record < state->records + state->length);
    }
    return record + strlen(name) + 1;
}

static void a_state_that_makes_no_sense_is_refused_despite_its_checksum(void **state)
{
    enum { LAST_LETTER = -2, WIDTH = 0, COUNT = 1, VALUE = 5 };
    static const struct {
        const char *name;
        int offset;
        uint8_t byte;
    } changes[] = {
        {"cpu.pc", LAST_LETTER, '?'}, {"cpu.pc", WIDTH, 0},
        {"cpu.pc", COUNT + 3, 0xFF},  {"cpu.pc", VALUE + 3, 0x04},
        {"setup.memc1", VALUE, 2},    {"setup.ram_size", VALUE + 2, 0x20},
        {"ram", LAST_LETTER, '?'},    {"memc.vinit", VALUE + 3, 1},
        {"vdu.mode", VALUE, 200},     {"phase", VALUE, 200},
    };
    Unpacked unpacked = unpack(*state);
    uint32_t length = (uint32_t)unpacked.length;
    check_packed(&unpacked, length, NULL);
    check_packed(&unpacked, length - 1, "damaged");
    check_packed(&unpacked, UINT32_MAX, "larger than any machine");
    for (size_t index = 0; index < COUNT_OF(changes); index++) {
        uint8_t *place = find_record(&unpacked, changes[index].name) + changes[index].offset;
        uint8_t old = *place;
        *place = changes[index].byte;
        check_packed(&unpacked, length, "damaged");
        *place = old;
    }
    unpacked.length--;
    check_packed(&unpacked, length - 1, "damaged");
    unpacked.length = 0;
    check_packed(&unpacked, 0, "damaged");
    test_free(unpacked.records);
}

int run_state_tests(void)
{
    const struct CMUnitTest tests[] = {
        GUEST_TEST(snapshots_share_the_pages_that_are_alike),
        GUEST_TEST(a_compacted_snapshot_is_smaller_and_the_same),
        GUEST_TEST(a_snapshot_from_before_a_fault_undoes_it),
        cmocka_unit_test(the_table_of_fields_covers_the_whole_state),
        GUEST_TEST(a_state_that_is_cut_or_changed_anywhere_is_refused),
        GUEST_TEST(a_state_that_makes_no_sense_is_refused_despite_its_checksum),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
