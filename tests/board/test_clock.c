/* The PCF8583, through IOC's two I2C pins, and the settings in it. */
#include "board/rig.h"

enum { WRITE = 0xA0, READ = 0xA1 };

static void set_lines(ArcMachine *machine, bool clock, bool data)
{
    rig_write(machine, IOC_PINS, 0xFCU | (unsigned)clock << 1 | data);
}

static bool exchange_bit(ArcMachine *machine, bool data)
{
    set_lines(machine, false, data);
    set_lines(machine, true, data);
    bool heard = rig_read(machine, IOC_PINS) & 1;
    set_lines(machine, false, data);
    return heard;
}

static uint8_t exchange_byte(ArcMachine *machine, unsigned byte)
{
    unsigned heard = 0;
    for (unsigned place = 8; place-- > 0;) {
        heard = heard << 1 | exchange_bit(machine, bit(byte, place));
    }
    return (uint8_t)heard;
}

/* These two return true if the byte is acknowledged. */
static bool send(ArcMachine *machine, unsigned byte)
{
    exchange_byte(machine, byte);
    return !exchange_bit(machine, true);
}

static bool start(ArcMachine *machine, unsigned device)
{
    set_lines(machine, false, true);
    set_lines(machine, true, true);
    set_lines(machine, true, false);
    return send(machine, device);
}

static void stop(ArcMachine *machine)
{
    set_lines(machine, false, false);
    set_lines(machine, true, false);
    set_lines(machine, true, true);
}

static void put(ArcMachine *machine, unsigned address, Code bytes)
{
    assert_true(start(machine, WRITE) && send(machine, address));
    for (size_t index = 0; index < bytes.count; index++) {
        assert_true(send(machine, bytes.words[index]));
    }
    stop(machine);
}

static void expect(ArcMachine *machine, unsigned address, Code bytes)
{
    assert_true(start(machine, WRITE) && send(machine, address) && start(machine, READ));
    for (size_t index = 0; index < bytes.count; index++) {
        assert_int_equal(exchange_byte(machine, 0xFF), bytes.words[index]);
        exchange_bit(machine, index + 1 == bytes.count);
    }
    stop(machine);
}

static void only_its_own_address_is_acknowledged(void **state)
{
    assert_false(start(*state, 0xA2));
    assert_false(send(*state, WRITE));
    assert_true(start(*state, WRITE));
}

static void settings_are_numbered_as_the_os_does(void **state)
{
    put(*state, 0x40, CODE(0x12, 0x34));
    put(*state, 0x10, CODE(0x56));
    put(*state, 0xFF, CODE(0x78));
    expect(*state, 0x40, CODE(0x12, 0x34));
    uint8_t cmos[ARC_CMOS_SIZE];
    arc_cmos_read(*state, cmos);
    assert_memory_equal(cmos, "\x12\x34", 2);
    assert_memory_equal(cmos + 0xBF, "\x78\x56", 2);

    rig_boot(*state, (ArcBoot){.cmos = cmos});
    expect(*state, 0xFF, CODE(0x78));
}

static void the_defaults_sum_right_and_give_160_k_of_screen(void **state)
{
    (void)state;
    for (unsigned megabytes = 1; megabytes <= 4; megabytes *= 2) {
        ArcMachine *machine = arc_machine_create(&(ArcConfig){.megabytes = megabytes}, NULL);
        rig_boot(machine, (ArcBoot){.date = {2031, 5, 6, 0, 0, 0}});
        uint8_t cmos[ARC_CMOS_SIZE];
        arc_cmos_read(machine, cmos);
        unsigned sum = 1;
        for (unsigned index = 0; index < 0xEF; index++) {
            sum += cmos[index];
        }
        assert_int_equal(cmos[0xEF], sum % 256);
        assert_int_equal(cmos[143] * 8 * megabytes, 160);
        assert_int_equal(cmos[0x81] * 100 + cmos[0x80], 2031);
        arc_machine_destroy(machine);
    }
}

static void the_calendar_carries(void **state)
{
    static const struct {
        ArcDate date;
        uint32_t year_and_day, weekday_and_month;
    } eves[] = {
        {{1993, 12, 31, 23, 59, 59}, 0x81, 0x21},
        {{1996, 2, 28, 23, 59, 59}, 0x29, 0x22},
        {{1995, 2, 28, 23, 59, 59}, 0xC1, 0x23},
        {{1996, 9, 30, 23, 59, 59}, 0x01, 0x30},
    };
    for (size_t index = 0; index < COUNT_OF(eves); index++) {
        rig_boot(*state, (ArcBoot){.date = eves[index].date});
        expect(*state, 1, CODE(0x00, 0x59, 0x59, 0x23));
        guest_wait(*state, 1255 * MILLISECOND);
        expect(*state, 1,
               CODE(0x25, 0, 0, 0, eves[index].year_and_day, eves[index].weekday_and_month));
    }
}

static void it_can_be_stopped_and_set(void **state)
{
    put(*state, 0, CODE(0x80, 0x98, 0x30));
    guest_wait(*state, 105 * MILLISECOND);
    put(*state, 0, CODE(0x00));
    guest_wait(*state, 30 * MILLISECOND);
    expect(*state, 1, CODE(0x01, 0x31));
}

int run_clock_tests(void)
{
    const struct CMUnitTest clock_chip[] = {
        BOARD_TEST(only_its_own_address_is_acknowledged),
        BOARD_TEST(settings_are_numbered_as_the_os_does),
        cmocka_unit_test(the_defaults_sum_right_and_give_160_k_of_screen),
        BOARD_TEST(the_calendar_carries),
        BOARD_TEST(it_can_be_stopped_and_set),
    };
    return cmocka_run_group_tests(clock_chip, NULL, NULL);
}
