/* Loops and OS calls against figures from outside: Arculator 2.2's, and Acorn's own. */
#include <math.h>
#include <stdlib.h>

#include "arclander/board.h"
#include "support/guest.h"

enum { LOOP_ADDRESS = 0x20000, LOOP_DATA = 0x28000, MAX_COPIES = 16 };

/* MEMC's control register for 8 KB pages, with no sound DMA. */
enum { QUIET = 0x36E0084, SHOWING = 0x36E0584 };

/* Copies of one word, then a branch back; and the ticks that one turn takes on Arculator. */
typedef struct {
    const char *name;
    unsigned copies;
    uint32_t word, r2;
    double quiet, mode_13, memc1_quiet, memc1_mode_13;
} Loop;

static const Loop loops[] = {
    {"branch to itself", 0, 0, 0, 4, 4.83, 4, 4.83},
    {"16 x MOV", 16, 0xE1A00001, 0, 24, 28.97, 24, 28.97},
    {"16 x LDR", 16, 0xE59C0000, 0, 68, 82.08, 88, 104.25},
    {"16 x STR", 16, 0xE58C0000, 0, 68, 82.08, 68, 82.08},
    {"1 x STM", 1, 0xE88C00FF, 0, 16, 19.31, 16, 19.31},
    {"1 x LDM", 1, 0xE89C00FF, 0, 16, 19.31, 17, 18.70},
    {"16 x STM", 16, 0xE88C00FF, 0, 196, 236.59, 196, 236.59},
    {"16 x LDM", 16, 0xE89C00FF, 0, 196, 236.59, 200, 235.12},
    {"16 x B", 16, 0xEAFFFFFF, 0, 76, 91.74, 76, 91.74},
    {"16 x shift", 16, 0xE1A00211, 3, 36, 43.46, 44, 52.22},
    {"16 x MUL by 1", 16, 0xE0000291, 1, 36, 43.46, 44, 52.22},
    {"16 x MUL by 3", 16, 0xE0000291, 3, 52, 55.31, 76, 88.31},
    {"16 x MUL by 0xFF", 16, 0xE0000291, 0xFF, 100, 100.44, 172, 205.92},
    {"16 x MUL by 0x7FFFFFFF", 16, 0xE0000291, 0x7FFFFFFF, 276, 280.01, 524, 628.60},
};

static bool is_within(const char *name, double found, double expected, double tolerance)
{
    double error = found / expected - 1;
    print_message("%-24s %10.2f against %10.2f: %+.2f%%\n", name, found, expected, 100 * error);
    return fabs(error) <= tolerance;
}

static ArcTime run_turns(ArcMachine *machine, const Loop *loop, uint64_t turns)
{
    ArcStatus before = arc_machine_status(machine);
    ArcLimits limits = {.instruction = before.instructions + 1 + turns * (loop->copies + 1)};
    assert_int_equal(arc_machine_run(machine, &limits), ARC_STOP_INSTRUCTION);
    return guest_time(machine) - before.time;
}

/* Over about 25 fields, in SVC mode with interrupts off. */
static double ticks_per_turn(const Loop *loop, bool memc1, uint32_t control, double roughly)
{
    ArcMachine *machine = guest_create((ArcConfig){.memc1 = memc1}, CODE(B(0)));
    guest_vdu(machine, 22, 13);
    guest_do(machine, SWI(OS_EnterOS), SWI(OS_IntOff), SET(R0, control), STR(R0, at(R0, 0)),
             MOV(R1, imm(3)), SET(R2, loop->r2), MOV(R12, imm(LOOP_DATA)));
    uint32_t words[MAX_COPIES + 1];
    for (unsigned index = 0; index <= loop->copies; index++) {
        words[index] = index < loop->copies ? loop->word : B(-(int)index);
    }
    guest_put(machine, LOOP_ADDRESS, (Code){words, loop->copies + 1});
    arc_cpu_set_register(arc_machine_cpu(machine), PC, LOOP_ADDRESS | ARC_PSR_I | ARC_MODE_SVC);

    uint64_t turns = (uint64_t)(25.0 * FIELD_TIME / ARC_TICK / roughly);
    run_turns(machine, loop, 100);
    double ticks = (double)run_turns(machine, loop, turns) / ARC_TICK / (double)turns;
    arc_machine_destroy(machine);
    return ticks;
}

static void check_loops(bool memc1, bool quiet)
{
    unsigned misses = 0;
    for (const Loop *loop = loops; loop < loops + COUNT_OF(loops); loop++) {
        const double figures[2][2] = {{loop->mode_13, loop->quiet},
                                      {loop->memc1_mode_13, loop->memc1_quiet}};
        double expected = figures[memc1][quiet];
        double found = ticks_per_turn(loop, memc1, quiet ? QUIET : SHOWING, expected);
        misses += !is_within(loop->name, found, expected, quiet ? 0 : 0.009);
    }
    assert_int_equal(misses, 0);
}

static void quiet_loops_are_exact(void **state)
{
    (void)state;
    check_loops(false, true);
}

static void quiet_loops_are_exact_on_memc1(void **state)
{
    (void)state;
    check_loops(true, true);
}

static void loops_in_mode_13_are_within_one_percent(void **state)
{
    (void)state;
    check_loops(false, false);
}

static void loops_in_mode_13_are_within_one_percent_on_memc1(void **state)
{
    (void)state;
    check_loops(true, false);
}

/* ---- What the built-in OS costs ---- */

static void os_calls_take_as_long_as_risc_os_3_10s(void **state)
{
    static const struct {
        const char *name;
        uint32_t swi, r0, r1;
        double microseconds;
    } calls[] = {
        {"a printable character", OS_WriteC, 'A', 0, 88},
        {"VDU 30", OS_WriteC, 30, 0, 100},
        {"OS_Mouse", OS_Mouse, 0, 0, 64},
        {"OS_BinaryToDecimal", OS_BinaryToDecimal, 123, GUEST_DATA, 80},
        {"OS_Byte 129", OS_Byte, 129, 0, 110},
        {"OS_Byte 112", OS_Byte, 112, 1, 83},
        {"OS_Byte 113", OS_Byte, 113, 1, 66},
    };
    enum { TURNS = 1200, LOOP_MICROSECONDS = 2 }; /* too few characters to make the screen scroll */
    const double share_left_by_interrupts = 1 - 0.0178;
    ArcMachine *machine = *state;
    unsigned misses = 0;
    for (size_t index = 0; index < COUNT_OF(calls); index++) {
        guest_vdu(machine, 22, 13);
        uint32_t r2 = calls[index].swi == OS_BinaryToDecimal ? 16 : 0;
        ArcTime start = guest_time(machine);
        guest_do(machine, MOV(R9, imm(TURNS)), MOV(R0, imm(calls[index].r0)),
                 MOV(R1, imm(calls[index].r1)), MOV(R2, imm(r2)), SWI(calls[index].swi),
                 S(SUB(R9, R9, imm(1))), IF(NE, B(-5)));
        double each = (double)(guest_time(machine) - start) / ARC_MICROSECOND / (double)TURNS;
        misses += !is_within(calls[index].name,
                             each * share_left_by_interrupts - (double)LOOP_MICROSECONDS,
                             calls[index].microseconds, 0.02);
    }
    assert_int_equal(misses, 0);
}

static void interrupts_take_17_8_ms_of_every_second(void **state)
{
    ArcMachine *machine = *state;
    const Loop *idle = &loops[0];
    guest_vdu(machine, 22, 13);
    enum { TURNS = 1600000 };
    double ticks = (double)run_turns(machine, idle, TURNS) / ARC_TICK / (double)TURNS;
    /* Sound DMA takes its own 5 ticks in every 768 us. */
    double lost = 1 - idle->mode_13 / ticks - 5.0 / (768 * 8);
    assert_true(is_within("interrupts, ms a second", 1000 * lost, 17.8, 0.05));
}

/* ---- Acorn's calibration loops, in the slowest ROM ---- */

static double microseconds_in_rom(bool memc1, unsigned turns, Code loop)
{
    enum { ROM_SIZE = 0x80000, PROLOGUE = 3 };
    const uint32_t prologue[PROLOGUE] = {B(1), MOV(R0, imm(turns)), MVN(R2, imm(0))};
    uint8_t *rom = test_calloc(1, ROM_SIZE);
    for (size_t index = 0; index < PROLOGUE + loop.count; index++) {
        write_le32(rom + 4 * index,
                   index < PROLOGUE ? prologue[index] : loop.words[index - PROLOGUE]);
    }
    ArcMachine *machine = arc_machine_create(&(ArcConfig){.memc1 = memc1}, NULL);
    assert_true(arc_machine_boot(machine, &(ArcBoot){.rom = rom, .rom_size = ROM_SIZE}, NULL));
    test_free(rom);

    arc_machine_run(machine, &(ArcLimits){.instruction = PROLOGUE + 1});
    ArcTime start = guest_time(machine);
    arc_machine_run(machine, &(ArcLimits){.instruction = PROLOGUE + 1 + turns * loop.count});
    assert_int_equal(guest_register(machine, R0), 0);
    double microseconds = (double)(guest_time(machine) - start) / ARC_MICROSECOND;
    arc_machine_destroy(machine);
    return microseconds;
}

static void acorns_calibration_loops_are_within_one_percent(void **state)
{
    (void)state;
    Code plain = CODE(S(SUB(R0, R0, imm(1))), IF(NE, B(-1)));
    Code multiplying =
        CODE(MUL(R1, R2, R2), MUL(R1, R2, R2), S(SUB(R0, R0, imm(1))), IF(NE, B(-3)));
    assert_true(is_within("plain", microseconds_in_rom(false, 1024, plain), 2048, 0.002));
    assert_true(is_within("MEMC1a", microseconds_in_rom(false, 128, multiplying), 864, 0.002));
    assert_true(is_within("MEMC1", microseconds_in_rom(true, 128, multiplying), 2432, 0.002));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(quiet_loops_are_exact),
        cmocka_unit_test(quiet_loops_are_exact_on_memc1),
        cmocka_unit_test(loops_in_mode_13_are_within_one_percent),
        cmocka_unit_test(loops_in_mode_13_are_within_one_percent_on_memc1),
        cmocka_unit_test(acorns_calibration_loops_are_within_one_percent),
        GUEST_TEST(os_calls_take_as_long_as_risc_os_3_10s),
        GUEST_TEST(interrupts_take_17_8_ms_of_every_second),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
