/* Nothing that a guest does, and no state that is accepted, crashes or hangs the host. These tests
 * are at their best under the sanitisers. */
#include <string.h>

#include "machine/state/snapshot.h"
#include "machine/state/state_fields.h"
#include "runs.h"

enum { PROGRAM_WORDS = 512 };

static void look_at_everything(const ArcMachine *machine)
{
    ArcChipRegister registers[ARC_MAX_CHIP_REGISTERS];
    assert_in_range(arc_chip_registers(machine, registers), 1, ARC_MAX_CHIP_REGISTERS);
    assert_true(arc_video_beam(machine).line >= 0);
    assert_true(arc_video_screen(machine).width >= 0);
    ArcField field;
    if (arc_video_field(machine, &field) && field.width > 0 && field.height > 0) {
        assert_in_range(field.display.x + field.display.width, 0, field.width);
        assert_in_range(field.display.y + field.display.height, 0, field.height);
        assert_int_equal(field.pixels[field.width * field.height - 1] >> 24, 0xFF);
    }
}

/* It must stop on time, or else end and say so. Returns whether it lasted. */
static bool survive(ArcMachine *machine, ArcTime duration)
{
    ArcTime end = guest_time(machine) + duration;
    ArcStop stop = arc_machine_run(machine, &(ArcLimits){.time = end});
    ArcError fault;
    assert_int_equal(arc_machine_fault(machine, &fault), stop == ARC_STOP_FAULT);
    assert_int_equal(arc_machine_status(machine).has_ended, stop != ARC_STOP_TIME);
    assert_in_range(guest_time(machine), stop == ARC_STOP_TIME ? end : 0, end + CENTISECOND);
    look_at_everything(machine);
    return stop == ARC_STOP_TIME;
}

/* Whatever a guest can bring about must be saved, and open again. */
static void check_state_is_accepted(const ArcMachine *machine)
{
    ArcSnapshot *snapshot = arc_snapshot_take(machine, NULL);
    assert_true(state_is_possible(&snapshot->state));
    arc_snapshot_destroy(snapshot);
}

static void random_bytes_run_as_a_program(void **state)
{
    ArcMachine *machine = *state;
    uint32_t words[PROGRAM_WORDS];
    unsigned survivors = 0;
    assert_true(arc_video_enable(machine, true));
    for (uint64_t program = 0; program < 300; program++) {
        uint64_t seed = program;
        for (size_t index = 0; index < PROGRAM_WORDS; index++) {
            words[index] = random_word(&seed);
        }
        guest_load(machine, (Code){words, PROGRAM_WORDS});
        for (unsigned number = R0; number < SP; number++) {
            arc_cpu_set_register(arc_machine_cpu(machine), number, random_word(&seed) >> 6);
        }
        /* Most get privilege, and handlers that carry on, or they would not get far. */
        if (program % 4) {
            uint32_t resume = S(MOV(PC, LR)), step_over = S(SUB(PC, LR, imm(4)));
            guest_put(
                machine, 0,
                CODE(B(GUEST_START / 4), resume, resume, B(GUEST_START / 4), step_over, step_over));
            arc_cpu_set_register(arc_machine_cpu(machine), PC, GUEST_START | ARC_MODE_SVC);
        }
        survivors += survive(machine, CENTISECOND / 4);
        check_state_is_accepted(machine);
    }
    assert_in_range(survivors, 50, 290);
}

static uint32_t any_argument(uint64_t *seed)
{
    static const uint32_t bases[] = {0,       0,         0,         GUEST_DATA,
                                     0xD7F80, 0x3200000, 0x3FFFF80, 0xFFFFFF80};
    uint32_t base = bases[random_below(seed, COUNT_OF(bases))];
    return base + random_below(seed, 256);
}

static void any_call_takes_any_arguments(void **state)
{
    ArcMachine *machine = *state;
    uint64_t seed = 1;
    for (uint32_t offset = 0; offset < 0x1000; offset += 4) {
        guest_put(machine, GUEST_DATA + offset, CODE(random_word(&seed)));
    }
    guest_put(machine, GUEST_START + 4, CODE(B(-1)));
    ArcSnapshot *start = arc_snapshot_take(machine, NULL);
    for (uint32_t call = 0; call < 3000; call++) {
        uint32_t number = call % 2 ? OS_Byte : call / 2 % 0x50;
        assert_true(arc_snapshot_restore(machine, start));
        guest_put(machine, GUEST_START, CODE(SWI(X_FORM | number)));
        for (unsigned argument = R0; argument <= R2; argument++) {
            arc_cpu_set_register(arc_machine_cpu(machine), argument, any_argument(&seed));
        }
        survive(machine, CENTISECOND / 10);
    }
    arc_snapshot_destroy(start);
}

static void any_stream_of_vdu_codes_stays_on_the_screen(void **state)
{
    ArcMachine *machine = *state;
    static const uint32_t modes[] = {0, 9, 12, 13, 15};
    uint64_t seed = 1;
    guest_vdu(machine, 0);
    uint32_t untouched = guest_crc(machine, GUEST_DATA, 0xC8000);
    for (uint32_t round = 0; round < 20; round++) {
        guest_vdu(machine, 0, 0, 0, 0, 0, 0, 0, 0, 0, 22, modes[round % 5] + round % 2 * 128);
        guest_call(machine, OS_Byte, 112, random_below(&seed, 10));
        for (int count = 0; count < 300; count++) {
            uint32_t byte = random_below(&seed, count % 2 ? 32 : 256);
            guest_do(machine, SWI(OS_WriteI + (byte == 22 ? 31 : byte)));
        }
        check_state_is_accepted(machine);
    }
    assert_int_equal(guest_crc(machine, GUEST_DATA, 0xC8000), untouched);
}

static void write_any_register(ArcMachine *machine, uint64_t *seed)
{
    uint32_t value = random_word(seed);
    uint32_t noise = random_word(seed);
    uint32_t address = 0x3400000;
    switch (random_below(seed, 6)) {
    case 0: address = 0x3600000 | (noise & 0x1FFFFC); break;
    case 1: address = 0x3200000 | (noise & 0x7C); break;
    case 2: address = 0x3200000 | (noise & 0x1F005C); break;
    case 3: value = (value & 0x3C000000) | 0x80000000 | (noise % 2 ? 0xFFFFFF : 0); break;
    case 4: value = (value & 0x3CFFFFFF) | 0x80000000; break;
    default: break;
    }
    assert_true(arc_cpu_store(arc_machine_cpu(machine), address, 4, true, value));
}

static void the_chips_take_any_values(void **state)
{
    ArcMachine *machine = *state;
    assert_true(arc_video_enable(machine, true));
    for (uint64_t round = 0; round < 40; round++) {
        uint64_t seed = round;
        uint32_t masked = round % 2 ? ARC_PSR_I : 0;
        /* From physical RAM, it goes on whatever becomes of the pages. */
        guest_load(machine, CODE(B(0)));
        guest_put(machine, 0x2000000, CODE(MUL(R0, R1, PC), B(-1)));
        arc_cpu_set_register(arc_machine_cpu(machine), PC,
                             0x2000000 | masked | ARC_PSR_F | ARC_MODE_SVC);
        for (int write = 0; write < 100; write++) {
            write_any_register(machine, &seed);
            bool lasted = survive(machine, 1 + random_below(&seed, 1000) * ARC_MICROSECOND);
            assert_true(lasted || !masked); /* a new page size takes the IRQ vector away */
        }
        check_state_is_accepted(machine);
    }
}

static void a_state_with_any_field_at_an_extreme_is_refused_or_runs(void **state)
{
    (void)state;
    static const uint8_t fillings[] = {0x00, 0x01, 0x7F, 0xFF};
    ArcMachine *machine = busy_machine((ArcConfig){0}, 1);
    assert_true(arc_video_enable(machine, true));
    run_until(machine, 7 * CENTISECOND);
    ArcSnapshot *snapshot = arc_snapshot_take(machine, NULL);
    const WholeState sound = snapshot->state;
    size_t count = 0;
    const StateField *fields = state_fields(&count);
    for (size_t index = 0; index < count * COUNT_OF(fillings); index++) {
        const StateField *field = &fields[index / COUNT_OF(fillings)];
        uint8_t filling = fillings[index % COUNT_OF(fillings)];
        snapshot->state = sound;
        memset((uint8_t *)&snapshot->state + field->offset, field->is_flag ? filling & 1 : filling,
               field->size);
        if (state_is_possible(&snapshot->state) && arc_snapshot_restore(machine, snapshot)) {
            survive(machine, 3 * CENTISECOND);
        }
    }
    snapshot->state = sound;
    arc_snapshot_destroy(snapshot);
    arc_machine_destroy(machine);
}

int run_hostile_tests(void)
{
    const struct CMUnitTest tests[] = {
        GUEST_TEST(random_bytes_run_as_a_program),
        GUEST_TEST(any_call_takes_any_arguments),
        GUEST_TEST(any_stream_of_vdu_codes_stays_on_the_screen),
        GUEST_TEST(the_chips_take_any_values),
        cmocka_unit_test(a_state_with_any_field_at_an_extreme_is_refused_or_runs),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
