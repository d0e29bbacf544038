/* N, S and I cycles, and the clocks that they take. Whole loops are in tests/timing. */
#include "rig.h"

static ArcCounts cost_of(Rig *rig, Code code)
{
    ArcCounts before = arc_cpu_counts(rig->cpu);
    run_code(rig, 0, code);
    ArcCounts after = arc_cpu_counts(rig->cpu);
    return (ArcCounts){after.instructions - before.instructions, after.n - before.n,
                       after.s - before.s, after.i - before.i, after.clocks - before.clocks};
}

static void check_cycles(Rig *rig, uint32_t instruction, unsigned s, unsigned n, unsigned i)
{
    ArcCounts cost = cost_of(rig, CODE(instruction));
    if (cost.s != s || cost.n != n || cost.i != i) {
        fail_msg("%08X takes %uS + %uN + %uI, not %uS + %uN + %uI", instruction, (unsigned)cost.s,
                 (unsigned)cost.n, (unsigned)cost.i, s, n, i);
    }
}

static void each_class_signals_its_cycles(void **state)
{
    Rig *rig = *state;
    const struct {
        uint32_t instruction;
        unsigned s, n, i;
    } classes[] = {
        {IF(EQ, LDM(IA, R1, 0xFFFF)), 1, 0, 0},
        {IF(NV, B(5)), 1, 0, 0},
        {ADD(R0, R1, lsl(R2, 3)), 1, 0, 0},
        {P(TEQ(PC, imm(0))), 1, 0, 0},
        {ADD(R0, R1, shifted_by(R2, SHIFT_LSL, R3)), 1, 0, 1},
        {MOV(PC, R1), 2, 1, 0},
        {S(MOV(PC, R1)), 2, 1, 0},
        {ADD(PC, PC, lsl(R2, 2)), 2, 1, 0},
        {MOV(PC, shifted_by(R1, SHIFT_LSL, R3)), 2, 1, 1},
        {LDR(R0, at(R1, 0)), 1, 1, 1},
        {LDRB(R0, at_plus(R1, R2)), 1, 1, 1},
        {LDR(PC, at(R1, 0)), 2, 2, 1},
        {STR(R0, at(R1, 0)), 0, 2, 0},
        {LDM(IA, R1, LIST(R0)), 1, 1, 1},
        {LDM(IA, R1, 0x1FF0), 9, 1, 1},
        {LDM(IA, R1, LIST(R0, R4, PC)), 4, 2, 1},
        {STM(IA, R1, LIST(R0)), 0, 2, 0},
        {STM(DB, R1, 0xFFFF), 15, 2, 0},
        {B(5), 2, 1, 0},
        {BL(0x500), 2, 1, 0},
        {SWI(0), 2, 1, 0},
        {UNDEFINED, 2, 1, 1},
    };
    set(rig, R1, RAM + 0x100);
    for (size_t index = 0; index < COUNT_OF(classes); index++) {
        check_cycles(rig, classes[index].instruction, classes[index].s, classes[index].n,
                     classes[index].i);
    }
}

static void entering_an_exception_adds_2s_and_1n(void **state)
{
    Rig *rig = *state;
    set(rig, R1, ABSENT);
    check_cycles(rig, LDR(R0, at(R1, 0)), 1 + 2, 1 + 1, 1);
    check_cycles(rig, LDM(IA, R1, LIST(R2, R3, R4)), 3 + 2, 1 + 1, 1);
    check_cycles(rig, STM(IA, R1, LIST(R2, R3, R4)), 2 + 2, 2 + 1, 0);
    arc_cpu_set_interrupts(rig->cpu, true, false);
    check_cycles(rig, NOP, 2, 1, 0);
}

static void a_multiply_takes_a_step_for_each_two_bits_of_rs(void **state)
{
    Rig *rig = *state;
    for (unsigned steps = 1; steps < 16; steps++) {
        uint32_t limit = 1U << (2 * steps - 1);
        set(rig, R2, limit - 1);
        check_cycles(rig, MUL(R0, R1, R2), 1, 0, steps);
        set(rig, R2, limit);
        check_cycles(rig, MLA(R0, R1, R2, R3), 1, 0, steps + 1);
    }
    set(rig, R2, 0);
    check_cycles(rig, MUL(R0, R1, R2), 1, 0, 1);
    set(rig, R2, 0xFFFFFFFF);
    check_cycles(rig, MUL(R0, R1, R2), 1, 0, 16);
}

static void instructions_count_whether_or_not_their_condition_passes(void **state)
{
    assert_int_equal(cost_of(*state, CODE(NOP, IF(NV, NOP), IF(EQ, B(9)), SWI(0))).instructions, 4);
}

static void straight_code_takes_5_clocks_for_4_instructions(void **state)
{
    assert_int_equal(cost_of(*state, CODE(NOP, NOP, NOP, NOP)).clocks, 5);
    assert_int_equal(cost_of(*state, CODE(NOP, IF(NV, NOP), NOP, NOP, NOP, NOP, NOP, NOP)).clocks,
                     10);
}

static void a_block_pays_for_each_quad_word_boundary_that_it_crosses(void **state)
{
    Rig *rig = *state;
    const uint32_t blocks[] = {LDM(IA, R1, 0xF0), STM(IA, R1, 0xF0)};
    for (size_t index = 0; index < COUNT_OF(blocks); index++) {
        set(rig, R1, RAM);
        assert_int_equal(cost_of(rig, CODE(blocks[index])).clocks, 4 + 3);
        set(rig, R1, RAM + 4);
        assert_int_equal(cost_of(rig, CODE(blocks[index])).clocks, 4 + 3 + 1);
    }
}

static void a_transfer_takes_as_long_as_its_page_says(void **state)
{
    Rig *rig = *state;
    static const struct {
        uint32_t page, clocks;
    } pages[] = {{RAM, 2 + 2}, {DEVICE, 2 + 3}, {SLOW, 2 + 4}};
    for (size_t index = 0; index < COUNT_OF(pages); index++) {
        set(rig, R1, pages[index].page);
        assert_int_equal(cost_of(rig, CODE(LDR(R0, at(R1, 0)))).clocks, pages[index].clocks);
        assert_int_equal(cost_of(rig, CODE(STR(R0, at(R1, 0)))).clocks, pages[index].clocks);
    }
}

int run_cycle_tests(void)
{
    const struct CMUnitTest tests[] = {
        CPU_TEST(each_class_signals_its_cycles),
        CPU_TEST(entering_an_exception_adds_2s_and_1n),
        CPU_TEST(a_multiply_takes_a_step_for_each_two_bits_of_rs),
        CPU_TEST(instructions_count_whether_or_not_their_condition_passes),
        CPU_TEST(straight_code_takes_5_clocks_for_4_instructions),
        CPU_TEST(a_block_pays_for_each_quad_word_boundary_that_it_crosses),
        CPU_TEST(a_transfer_takes_as_long_as_its_page_says),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
