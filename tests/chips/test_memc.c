/* MEMC: the memory map, the page table, and the time that memory and DMA take. */
#include "chips.h"

enum { NONE, READ, WRITE, BOTH };
enum { SIZE_4K, SIZE_8K, SIZE_16K, SIZE_32K };

static unsigned rights(ArcMachine *machine, uint32_t address, bool privileged)
{
    ArcCpu *cpu = arc_machine_cpu(machine);
    uint32_t value = 0;
    unsigned read = arc_cpu_load(cpu, address, 4, privileged, &value) ? READ : NONE;
    return read | (arc_cpu_store(cpu, address, 4, privileged, value) ? WRITE : NONE);
}

/* The address whose writing maps a physical page. */
static uint32_t table_entry(unsigned size, uint32_t page, uint32_t logical, uint32_t level)
{
    /* The address bit that carries each bit of the page's number, from its highest. */
    static const uint8_t wiring[][7] = {
        [SIZE_4K] = {6, 5, 4, 3, 2, 1, 0},
        [SIZE_8K] = {0, 6, 5, 4, 3, 2, 1},
        [SIZE_16K] = {1, 0, 6, 5, 4, 3, 2},
        [SIZE_32K] = {1, 2, 0, 6, 5, 4, 3},
    };
    uint32_t address = HIGH_ROM | (logical & 0x7FF000) | bits(logical, 24, 23) << 10 | level << 8;
    for (unsigned index = 0; index < 7; index++) {
        address |= (uint32_t)bit(page, 6 - index) << wiring[size][index];
    }
    return address;
}

/* ---- The map ---- */

static void only_privileged_modes_reach_physical_ram_and_the_chips(void **state)
{
    static const struct {
        uint32_t address;
        unsigned user;
    } areas[] = {
        {PHYSICAL, NONE}, {0x2FFFFFC, NONE}, {0x3000000, NONE}, {0x33FFFFC, NONE},
        {VIDC, READ},     {VINIT, READ},     {0x3FFFFFC, READ},
    };
    for (size_t index = 0; index < COUNT_OF(areas); index++) {
        assert_int_equal(rights(*state, areas[index].address, false), areas[index].user);
        assert_int_equal(rights(*state, areas[index].address, true), BOTH);
    }
    assert_int_equal(rights(*state, 0x1000000, true), NONE);
}

static void the_absent_low_rom_reads_as_ones(void **state)
{
    assert_int_equal(load(*state, VIDC), 0xFFFFFFFF);
    assert_int_equal(load(*state, 0x37FFFFC), 0xFFFFFFFF);
}

static void the_screen_is_at_physical_0_and_ends_at_32_mb(void **state)
{
    store(*state, 0x1FD8000, 0x11);
    store(*state, 0x1FFFFFC, 0x22);
    assert_int_equal(load(*state, PHYSICAL), 0x11);
    assert_int_equal(load(*state, PHYSICAL + 160 * 1024 - 4), 0x22);
}

static void at_reset_rom_shows_at_0_until_address_bit_25_is_used(void **state)
{
    (void)state;
    ArcMachine *machine = arc_machine_create(&(ArcConfig){0}, NULL);
    assert_int_equal(guest_chip_register(machine, "MEMC", "Control") & (0xC | SOUND_DMA | OS_MODE),
                     0);
    uint32_t at_zero = load(machine, 0);
    assert_int_equal(rights(machine, 0x1000000, true), READ);
    assert_int_equal(at_zero, load(machine, HIGH_ROM));
    assert_int_equal(rights(machine, 0x1000000, true), NONE);
    arc_machine_destroy(machine);
}

static bool aliases(ArcMachine *machine, unsigned address_bit)
{
    store(machine, PHYSICAL, 0);
    store(machine, PHYSICAL + (1U << address_bit), 1);
    return load(machine, PHYSICAL);
}

/* This is how an OS finds out how much there is. */
static void with_32k_pages_each_size_of_ram_aliases_in_its_own_way(void **state)
{
    (void)state;
    for (unsigned megabytes = 1; megabytes <= 4; megabytes *= 2) {
        ArcMachine *machine = guest_create((ArcConfig){.megabytes = megabytes}, CODE(B(0)));
        store(machine, CONTROL | SIZE_32K << 2, 0);
        assert_false(aliases(machine, 12) || aliases(machine, 18) || aliases(machine, 19));
        assert_true(aliases(machine, 22) && aliases(machine, 23));
        if (megabytes == 1) {
            assert_true(aliases(machine, 13) && aliases(machine, 20));
        } else if (megabytes == 2) {
            assert_true(aliases(machine, 13) ? !aliases(machine, 20) : aliases(machine, 21));
        } else {
            assert_false(aliases(machine, 13) || aliases(machine, 20) || aliases(machine, 21));
        }
        arc_machine_destroy(machine);
    }
}

/* ---- The page table ---- */

static void check_page_size(unsigned size, unsigned megabytes)
{
    ArcMachine *machine = guest_create((ArcConfig){.megabytes = megabytes}, CODE(B(0)));
    uint32_t bytes = 0x1000U << size;
    uint32_t logical[128];
    store(machine, CONTROL | size << 2, 0);
    for (uint32_t page = 0; page < 128; page++) {
        /* An odd multiplier scatters them through all 32 MB, and no two meet. */
        logical[page] = page * 0x2A5 * bytes % PHYSICAL;
        store(machine, table_entry(size, page, logical[page], 0), 0);
        store(machine, PHYSICAL + page * bytes, page);
        store(machine, PHYSICAL + (page + 1) * bytes - 4, ~page);
    }
    for (uint32_t page = 0; page < 128; page++) {
        assert_int_equal(load(machine, logical[page]), page);
        assert_int_equal(load(machine, logical[page] + bytes - 4), ~page);
        assert_int_equal(rights(machine, (logical[page] + bytes) % PHYSICAL, true), NONE);
    }
    arc_machine_destroy(machine);
}

static void every_page_maps_in_every_page_size(void **state)
{
    (void)state;
    check_page_size(SIZE_4K, 1);
    check_page_size(SIZE_8K, 1);
    check_page_size(SIZE_16K, 2);
    check_page_size(SIZE_32K, 4);
}

/* Page 100 has its highest bit in address bit 0, which even a word store must put on the bus. */
static void mapping_a_page_takes_it_from_where_it_was(void **state)
{
    ArcMachine *machine = *state;
    store(machine, PHYSICAL + 100 * 0x2000, 0xCAFE);
    guest_do(machine, SET(R0, table_entry(SIZE_8K, 100, 0x1000000, 0)), STR(R0, at(R0, 0)),
             MOV(R1, imm(0x1000000)), LDR(R2, at(R1, 0)));
    assert_int_equal(guest_register(machine, R2), 0xCAFE);
    guest_do(machine, SET(R0, table_entry(SIZE_8K, 100, 0x1800000, 0)), STRB(R0, at(R0, 0)));
    assert_int_equal(load(machine, 0x1800000), 0xCAFE);
    assert_int_equal(rights(machine, 0x1000000, true), NONE);
}

static void code_follows_the_page_table(void **state)
{
    ArcMachine *machine = *state;
    for (uint32_t page = 40; page <= 41; page++) {
        store(machine, PHYSICAL + page * 0x2000, MOV(R0, imm(page)));
        store(machine, PHYSICAL + page * 0x2000 + 4, MOV(PC, LR));
    }
    for (uint32_t page = 40; page <= 41; page++) {
        store(machine, table_entry(SIZE_8K, page ^ 1, 0x1800000, 0), 0);
        store(machine, table_entry(SIZE_8K, page, 0x1000000, 0), 0);
        guest_do(machine, MOV(LR, PC), MOV(PC, imm(0x1000000)));
        assert_int_equal(guest_register(machine, R0), page);
    }
}

static void each_level_gives_each_accessor_its_rights(void **state)
{
    ArcMachine *machine = *state;
    static const unsigned user[] = {BOTH, READ, NONE, NONE};
    static const unsigned user_in_os_mode[] = {BOTH, BOTH, READ, READ};
    for (uint32_t level = 0; level < 4; level++) {
        store(machine, table_entry(SIZE_8K, 40, 0x1000000, level), 0);
        store(machine, CONTROL | PAGES_8K, 0);
        assert_int_equal(rights(machine, 0x1000000, true), BOTH);
        assert_int_equal(rights(machine, 0x1000000, false), user[level]);
        store(machine, CONTROL | PAGES_8K | OS_MODE, 0);
        assert_int_equal(rights(machine, 0x1000000, false), user_in_os_mode[level]);
    }
}

static void an_abort_handler_can_map_the_page_and_retry(void **state)
{
    ArcMachine *machine = *state;
    store(machine, PHYSICAL + 40 * 0x2000, 0xCAFE);
    guest_put(machine, 0x10, CODE(B((GUEST_DATA - 0x10) / 4)));
    guest_put(machine, GUEST_DATA,
              CODE(SET(R9, table_entry(SIZE_8K, 40, 0x1000000, 1)), STR(R9, at(R9, 0)),
                   S(SUB(PC, LR, imm(8)))));
    guest_do(machine, P(TEQ(PC, imm(ARC_PSR_I))), MOV(R1, imm(0x1000000)), LDR(R0, post(R1, 4)));
    assert_int_equal(guest_register(machine, R0), 0xCAFE);
    assert_int_equal(guest_register(machine, R1), 0x1000004);
}

/* ---- Time ---- */

static uint64_t clocks_so_far(ArcMachine *machine)
{
    return arc_cpu_counts(arc_machine_cpu(machine)).clocks;
}

/* An LDR takes 2 ticks besides its data cycle. */
static uint64_t access_ticks(ArcMachine *machine, uint32_t address)
{
    arc_cpu_set_register(arc_machine_cpu(machine), R1, address);
    uint64_t before = clocks_so_far(machine);
    guest_do(machine, LDR(R0, at(R1, 0)));
    return clocks_so_far(machine) - before - 2;
}

static void rom_and_io_take_the_time_that_is_selected(void **state)
{
    static const unsigned rom[] = {4, 3, 2, 2};
    static const unsigned io[] = {5, 4, 3, 4}; /* 625, 500, 375 and 500 ns */
    assert_int_equal(access_ticks(*state, PHYSICAL), 2);
    for (uint32_t speed = 0; speed < 4; speed++) {
        store(*state, CONTROL | PAGES_8K | speed << 6, 0);
        assert_int_equal(access_ticks(*state, HIGH_ROM), rom[speed]);
        assert_int_equal(access_ticks(*state, IOC + speed * 0x80000), io[speed]);
    }
}

static void check_ticks_lost_in_a_field(ArcMachine *machine, uint32_t control, unsigned expected)
{
    enum { FIELDS = 4, MARGIN = 4 };
    store(machine, CONTROL | PAGES_8K | control, 0);
    guest_wait(machine, FIELD_TIME);
    uint64_t clocks = clocks_so_far(machine);
    ArcTime start = guest_time(machine);
    guest_wait(machine, FIELDS * FIELD_TIME);
    uint64_t lost = (guest_time(machine) - start) / ARC_TICK - (clocks_so_far(machine) - clocks);
    assert_in_range(lost / FIELDS + MARGIN, expected, expected + 2 * MARGIN);
}

static void dma_takes_5_ticks_a_burst_and_refresh_2_in_32(void **state)
{
    ArcMachine *machine = *state;
    check_ticks_lost_in_a_field(machine, 0, 0);
    check_ticks_lost_in_a_field(machine, 2 << 8, 0);
    check_ticks_lost_in_a_field(machine, REFRESH_IN_FLYBACK, 56 * 512 / 16);
    check_ticks_lost_in_a_field(machine, REFRESH_ALWAYS, 312 * 512 / 16);
    check_ticks_lost_in_a_field(machine, VIDEO_DMA, 320 * 256 / 16 * 5);

    set_timing(machine, VCSR, 49);
    set_timing(machine, VCER, 149);
    check_ticks_lost_in_a_field(machine, VIDEO_DMA, (320 * 256 / 16 + 100 / 2) * 5);
    set_vidc(machine, SOUND_RATE, 0x100 | (6 - 2));
    check_ticks_lost_in_a_field(machine, SOUND_DMA, 19968 / 6 / 16 * 5);
}

/* ---- Sound buffers ---- */

static bool wants_sound(ArcMachine *machine)
{
    return bit(load(machine, IOC + 0x20), 1);
}

static void sstart_drops_the_sound_interrupt_and_sptr_raises_it(void **state)
{
    set_dma(*state, SSTART, 0x40000);
    assert_false(wants_sound(*state));
    set_dma(*state, SPTR, 0);
    assert_true(wants_sound(*state));
    assert_int_equal(guest_chip_register(*state, "MEMC", "Sptr"), 0x40000);
}

/* The bounds are those of RISC OS's self-test. */
static void a_sound_buffer_ends_on_time_and_repeats_unless_another_waits(void **state)
{
    ArcMachine *machine = *state;
    store(machine, CONTROL | PAGES_8K, 0);
    set_vidc(machine, SOUND_RATE, 0x100 | (10 - 2));
    set_dma(machine, SSTART, 0x40000);
    set_dma(machine, SENDN, 0x40400);
    set_dma(machine, SPTR, 0);
    set_dma(machine, SSTART, 0x50000);
    set_dma(machine, SENDN, 0x50400);
    store(machine, CONTROL | PAGES_8K | SOUND_DMA, 0);
    guest_wait(machine, 10030 * ARC_MICROSECOND);
    assert_false(wants_sound(machine));
    guest_wait(machine, 260 * ARC_MICROSECOND);
    assert_true(wants_sound(machine));
    guest_wait(machine, 3 * CENTISECOND);
    assert_in_range(guest_chip_register(machine, "MEMC", "Sptr"), 0x50000, 0x50400);
}

int run_memc_tests(void)
{
    const struct CMUnitTest tests[] = {
        CHIP_TEST(only_privileged_modes_reach_physical_ram_and_the_chips),
        CHIP_TEST(the_absent_low_rom_reads_as_ones),
        CHIP_TEST(the_screen_is_at_physical_0_and_ends_at_32_mb),
        cmocka_unit_test(at_reset_rom_shows_at_0_until_address_bit_25_is_used),
        cmocka_unit_test(with_32k_pages_each_size_of_ram_aliases_in_its_own_way),
        cmocka_unit_test(every_page_maps_in_every_page_size),
        CHIP_TEST(mapping_a_page_takes_it_from_where_it_was),
        CHIP_TEST(code_follows_the_page_table),
        CHIP_TEST(each_level_gives_each_accessor_its_rights),
        CHIP_TEST(an_abort_handler_can_map_the_page_and_retry),
        CHIP_TEST(rom_and_io_take_the_time_that_is_selected),
        CHIP_TEST(dma_takes_5_ticks_a_burst_and_refresh_2_in_32),
        CHIP_TEST(sstart_drops_the_sound_interrupt_and_sptr_raises_it),
        CHIP_TEST(a_sound_buffer_ends_on_time_and_repeats_unless_another_waits),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
