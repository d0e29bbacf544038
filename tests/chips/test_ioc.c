/* IOC: its registers, its timers, flyback, and the interrupts that reach the processor. */
#include "chips.h"

enum { PINS = 0x00, IRQ_A = 0x10, IRQ_B = 0x20, FIQS = 0x30, REQUEST = 4, CLEAR = 4, MASK = 8 };
enum { LOW = 0x40, HIGH = 0x44, GO = 0x48, LATCH = 0x4C, NEXT_TIMER = 0x10 };
enum { FLYBACK = 0x08, POWER_ON = 0x10, TIMER_0 = 0x20, TIMER_1 = 0x40, FORCED = 0x80 };

#define COUNT_TIME (ARC_MICROSECOND / 2)

static uint32_t read_byte(ArcMachine *machine, uint32_t offset)
{
    return load(machine, IOC + offset) & 0xFF;
}

static void write_byte(ArcMachine *machine, uint32_t offset, uint32_t value)
{
    store(machine, IOC + offset, value << 16);
}

static void set_reload(ArcMachine *machine, uint32_t timer, uint32_t reload)
{
    write_byte(machine, LOW + NEXT_TIMER * timer, reload & 0xFF);
    write_byte(machine, HIGH + NEXT_TIMER * timer, reload >> 8);
}

static void start_timer(ArcMachine *machine, uint32_t timer, uint32_t reload)
{
    set_reload(machine, timer, reload);
    write_byte(machine, GO + NEXT_TIMER * timer, 0);
}

static uint32_t latched_count(ArcMachine *machine, uint32_t timer)
{
    return read_byte(machine, LOW + NEXT_TIMER * timer) |
           read_byte(machine, HIGH + NEXT_TIMER * timer) << 8;
}

/* Without DMA a wait overshoots by less than one branch, which is one count. */
static void stop_dma(ArcMachine *machine)
{
    store(machine, CONTROL | PAGES_8K, 0);
}

/* ---- Registers ---- */

static void writes_come_from_bits_23_to_16_and_reads_go_to_the_lowest(void **state)
{
    ArcMachine *machine = *state;
    guest_do(machine, MOV(R1, imm(IOC)), SET(R0, 0x11223344), STR(R0, at(R1, IRQ_A + MASK)),
             STRB(R0, at(R1, IRQ_B + MASK)), LDRB(R2, at(R1, IRQ_A + MASK)),
             LDRB(R3, at(R1, IRQ_B + MASK)));
    assert_int_equal(guest_register(machine, R2), 0x22);
    assert_int_equal(guest_register(machine, R3), 0x44);
}

static void ioc_is_bank_0_at_every_speed(void **state)
{
    for (uint32_t speed = 0; speed < 4; speed++) {
        write_byte(*state, speed * 0x80000 + FIQS + MASK, speed + 1);
        write_byte(*state, speed * 0x80000 + 0x40000 + FIQS + MASK, 0x55);
        assert_int_equal(read_byte(*state, FIQS + MASK), speed + 1);
    }
}

static void empty_slots_read_as_ones(void **state)
{
    static const uint32_t addresses[] = {0x3000000, 0x33A0000, 0x33B0000, 0x33C0000, 0x33CC000};
    for (size_t index = 0; index < COUNT_OF(addresses); index++) {
        assert_int_equal(load(*state, addresses[index]) & 0xFF, 0xFF);
    }
    assert_int_not_equal(load(*state, 0x3350050) & 0xF, 5); /* which would mean an IOEB */
}

static void a_request_is_the_status_and_the_mask(void **state)
{
    guest_wait(*state, 2 * FIELD_TIME);
    for (uint32_t group = IRQ_A; group <= FIQS; group += 0x10) {
        uint32_t status = read_byte(*state, group);
        assert_int_not_equal(status, 0);
        for (uint32_t mask = 0; mask < 256; mask++) {
            write_byte(*state, group + MASK, mask);
            assert_int_equal(read_byte(*state, group + MASK), mask);
            assert_int_equal(read_byte(*state, group + REQUEST), status & mask);
        }
    }
}

static void ones_clear_only_the_latched_interrupts(void **state)
{
    ArcMachine *machine = *state;
    start_timer(machine, 1, 1000);
    guest_wait(machine, 2 * FIELD_TIME);
    assert_int_equal(read_byte(machine, IRQ_A) & 0xFC, FORCED | TIMER_1 | TIMER_0 | FLYBACK);
    write_byte(machine, IRQ_A + CLEAR, TIMER_0);
    assert_int_equal(read_byte(machine, IRQ_A) & 0xFC, FORCED | TIMER_1 | FLYBACK);
    write_byte(machine, IRQ_A + CLEAR, 0xFF);
    assert_int_equal(read_byte(machine, IRQ_A) & 0xFC, FORCED);

    uint32_t levels = read_byte(machine, IRQ_B);
    write_byte(machine, IRQ_B + CLEAR, 0xFF);
    write_byte(machine, FIQS + CLEAR, 0xFF);
    assert_int_equal(read_byte(machine, IRQ_B), levels);
    assert_true(read_byte(machine, FIQS) & FORCED);
}

static void the_power_on_bit_is_set_at_first(void **state)
{
    (void)state;
    ArcMachine *machine = arc_machine_create(&(ArcConfig){0}, NULL);
    assert_true(read_byte(machine, IRQ_A) & POWER_ON);
    write_byte(machine, IRQ_A + CLEAR, POWER_ON);
    assert_false(read_byte(machine, IRQ_A) & POWER_ON);
    arc_machine_destroy(machine);
}

static void a_control_pin_is_high_only_while_it_is_released(void **state)
{
    enum { I2C_CLOCK = 0x02, MUTE = 0x20 };
    write_byte(*state, PINS, 0xFF);
    assert_int_equal(read_byte(*state, PINS) & (I2C_CLOCK | MUTE), I2C_CLOCK | MUTE);
    write_byte(*state, PINS, 0xC0);
    assert_int_equal(read_byte(*state, PINS) & 0x3F, 0);
}

/* ---- Timers ---- */

static void each_timer_counts_down_at_2_mhz_and_is_read_by_a_snapshot(void **state)
{
    ArcMachine *machine = *state;
    stop_dma(machine);
    for (uint32_t timer = 0; timer < 4; timer++) {
        start_timer(machine, timer, 50000 + timer * 1000);
    }
    guest_wait(machine, CENTISECOND);
    for (uint32_t timer = 0; timer < 4; timer++) {
        write_byte(machine, LATCH + NEXT_TIMER * timer, 0);
    }
    guest_wait(machine, CENTISECOND);
    for (uint32_t timer = 0; timer < 4; timer++) {
        uint32_t expected = 30000 + timer * 1000;
        assert_in_range(latched_count(machine, timer), expected - 1, expected + 1);
    }
}

static void a_timer_repeats_every_reload_plus_1_counts(void **state)
{
    ArcMachine *machine = *state;
    stop_dma(machine);
    start_timer(machine, 2, 99);
    guest_wait(machine, (250 * 100 + 40) * COUNT_TIME);
    write_byte(machine, LATCH + NEXT_TIMER * 2, 0);
    assert_in_range(latched_count(machine, 2), 99 - 40 - 1, 99 - 40 + 1);
}

static void a_new_reload_value_waits_for_the_count_to_end(void **state)
{
    ArcMachine *machine = *state;
    stop_dma(machine);
    for (uint32_t timer = 0; timer <= 1; timer++) {
        uint32_t source = timer ? TIMER_1 : TIMER_0;
        start_timer(machine, timer, 999);
        set_reload(machine, timer, 4999);
        write_byte(machine, IRQ_A + CLEAR, source);
        guest_wait(machine, 997 * COUNT_TIME);
        assert_false(read_byte(machine, IRQ_A) & source);
        guest_wait(machine, 5 * COUNT_TIME);
        assert_true(read_byte(machine, IRQ_A) & source);
        write_byte(machine, LATCH + NEXT_TIMER * timer, 0);
        assert_in_range(latched_count(machine, timer), 4994, 4999);
    }
}

/* ---- Flyback ---- */

static ArcTime await_flyback_pin(ArcMachine *machine, bool level)
{
    while (bit(read_byte(machine, PINS), 7) != level) {
        guest_wait(machine, 2 * ARC_MICROSECOND);
    }
    return guest_time(machine);
}

static void flyback_lasts_56_lines_and_interrupts_at_its_start(void **state)
{
    ArcMachine *machine = *state;
    stop_dma(machine);
    await_flyback_pin(machine, false);
    ArcTime start = await_flyback_pin(machine, true);
    assert_true(read_byte(machine, IRQ_A) & FLYBACK);
    assert_int_equal(arc_video_beam(machine).line, 294);
    write_byte(machine, IRQ_A + CLEAR, FLYBACK);

    ArcTime end = await_flyback_pin(machine, false);
    assert_int_equal((end - start + LINE_TIME / 2) / LINE_TIME, 56);
    guest_wait(machine, 255 * LINE_TIME);
    assert_false(read_byte(machine, IRQ_A) & FLYBACK);
    assert_in_range((await_flyback_pin(machine, true) - start) / ARC_MICROSECOND, 19965, 19971);
}

/* ---- Interrupts ---- */

static uint32_t count_interrupts_in_a_second(ArcMachine *machine, uint32_t source)
{
    guest_put(machine, 0x18, CODE(B((GUEST_DATA - 0x18) / 4)));
    guest_put(machine, GUEST_DATA,
              CODE(ADD(R7, R7, imm(1)), MOV(R0, imm(source)), STRB(R0, at(R1, IRQ_A + CLEAR)),
                   S(SUB(PC, LR, imm(4)))));
    write_byte(machine, IRQ_A + MASK, source);
    write_byte(machine, IRQ_B + MASK, 0);
    write_byte(machine, IRQ_A + CLEAR, 0xFF);
    guest_do(machine, MOV(R7, imm(0)), MOV(R1, imm(IOC)), P(TEQ(PC, imm(ARC_MODE_USER))));
    guest_wait(machine, ARC_SECOND);
    return guest_register(machine, R7);
}

static void a_timer_interrupts_the_processor(void **state)
{
    start_timer(*state, 1, 2999); /* 666.7 Hz */
    assert_int_equal(count_interrupts_in_a_second(*state, TIMER_1), 666);
}

static void flyback_interrupts_the_processor(void **state)
{
    assert_in_range(count_interrupts_in_a_second(*state, FLYBACK), 50, 51);
}

static void a_fiq_comes_as_soon_as_it_is_unmasked(void **state)
{
    ArcMachine *machine = *state;
    guest_put(machine, 0x1C,
              CODE(MOV(R6, R5), MOV(R7, PC), MOV(R8, imm(0)), STRB(R8, at(R1, FIQS + MASK)),
                   S(SUB(PC, LR, imm(4)))));
    guest_do(machine, P(TEQ(PC, imm(ARC_PSR_I | ARC_MODE_SVC))), MOV(R1, imm(IOC)),
             MOV(R0, imm(FORCED)), MOV(R5, imm(1)), STRB(R0, at(R1, FIQS + MASK)), MOV(R5, imm(2)));
    assert_int_equal(guest_register(machine, R6), 1);
    assert_int_equal(guest_register(machine, R7) & ~ARC_PSR_FLAGS,
                     0x28 | ARC_PSR_I | ARC_PSR_F | ARC_MODE_FIQ);
}

int run_ioc_tests(void)
{
    const struct CMUnitTest tests[] = {
        CHIP_TEST(writes_come_from_bits_23_to_16_and_reads_go_to_the_lowest),
        CHIP_TEST(ioc_is_bank_0_at_every_speed),
        CHIP_TEST(empty_slots_read_as_ones),
        CHIP_TEST(a_request_is_the_status_and_the_mask),
        CHIP_TEST(ones_clear_only_the_latched_interrupts),
        cmocka_unit_test(the_power_on_bit_is_set_at_first),
        CHIP_TEST(a_control_pin_is_high_only_while_it_is_released),
        CHIP_TEST(each_timer_counts_down_at_2_mhz_and_is_read_by_a_snapshot),
        CHIP_TEST(a_timer_repeats_every_reload_plus_1_counts),
        CHIP_TEST(a_new_reload_value_waits_for_the_count_to_end),
        CHIP_TEST(flyback_lasts_56_lines_and_interrupts_at_its_start),
        CHIP_TEST(a_timer_interrupts_the_processor),
        CHIP_TEST(flyback_interrupts_the_processor),
        CHIP_TEST(a_fiq_comes_as_soon_as_it_is_unmasked),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
