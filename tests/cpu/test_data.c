/* Conditions, data operations, the shifter, multiplies and branches. */
#include "rig.h"

enum { UNTOUCHED = 0x5A5A5A5A };

static void each_condition_passes_under_its_own_flags(void **state)
{
    Rig *rig = *state;
    for (uint32_t flags = 0; flags < 16; flags++) {
        bool n = bit(flags, 3), z = bit(flags, 2), c = bit(flags, 1), v = bit(flags, 0);
        const bool passes[16] = {
            [EQ] = z,       [NE] = !z,           [CS] = c,           [CC] = !c,
            [MI] = n,       [PL] = !n,           [VS] = v,           [VC] = !v,
            [HI] = c && !z, [LS] = !c || z,      [GE] = n == v,      [LT] = n != v,
            [AL] = true,    [GT] = !z && n == v, [LE] = z || n != v, [NV] = false,
        };
        for (unsigned condition = EQ; condition <= NV; condition++) {
            set(rig, R0, 0);
            run(rig, flags << 28, IF(condition, MOV(R0, imm(1))), IF(condition, B(4)));
            assert_int_equal(get(rig, R0), passes[condition]);
            assert_int_equal(get(rig, PC), flags << 28 | (passes[condition] ? X + 20 : X + 8));
            assert_int_equal(arc_condition_passes(IF(condition, NOP), flags << 28),
                             passes[condition]);
        }
    }
}

static void each_operation_gives_its_result_and_flags(void **state)
{
    Rig *rig = *state;
    static const struct {
        uint32_t instruction, r1, r2, before, result, after;
    } cases[] = {
        /* Logic leaves V alone, and with no shift C too. */
        {AND(R0, R1, R2), 0xFF00FF00, 0xF0F0F0F0, C | V, 0xF000F000, N | C | V},
        {AND(R0, R1, R2), 0xF0, 0x0F, N, 0, Z},
        {EOR(R0, R1, R2), 0xFF00FF00, 0xF0F0F0F0, Z, 0x0FF00FF0, 0},
        {ORR(R0, R1, R2), 0xFF00FF00, 0xF0F0F0F0, V, 0xFFF0FFF0, N | V},
        {BIC(R0, R1, R2), 0xFF00FF00, 0xF0F0F0F0, C, 0x0F000F00, C},
        {MOV(R0, R2), 1, 0, N | V, 0, Z | V},
        {MVN(R0, R2), 1, 0x0000FFFF, Z, 0xFFFF0000, N},
        {ADD(R0, R1, R2), 2, 3, N | Z | C | V, 5, 0},
        {ADD(R0, R1, R2), 0xFFFFFFFF, 1, 0, 0, Z | C},
        {ADD(R0, R1, R2), 0x7FFFFFFF, 1, 0, 0x80000000, N | V},
        {ADD(R0, R1, R2), 0x80000000, 0x80000000, 0, 0, Z | C | V},
        {ADC(R0, R1, R2), 2, 3, 0, 5, 0},
        {ADC(R0, R1, R2), 7, 0xFFFFFFFF, C, 7, C},
        {ADC(R0, R1, R2), 0x7FFFFFFF, 0, C, 0x80000000, N | V},
        /* After a subtraction, C means that nothing was borrowed. */
        {SUB(R0, R1, R2), 5, 3, 0, 2, C},
        {SUB(R0, R1, R2), 3, 5, C, 0xFFFFFFFE, N},
        {SUB(R0, R1, R2), 0, 0, 0, 0, Z | C},
        {SUB(R0, R1, R2), 0x80000000, 1, 0, 0x7FFFFFFF, C | V},
        {SUB(R0, R1, R2), 0, 0x80000000, 0, 0x80000000, N | V},
        {SBC(R0, R1, R2), 5, 3, C, 2, C},
        {SBC(R0, R1, R2), 5, 5, 0, 0xFFFFFFFF, N},
        {SBC(R0, R1, R2), 0, 0xFFFFFFFF, 0, 0, Z},
        {SBC(R0, R1, R2), 0x80000000, 0, 0, 0x7FFFFFFF, C | V},
        {RSB(R0, R1, R2), 3, 5, 0, 2, C},
        {RSB(R0, R1, R2), 0x80000000, 0, C, 0x80000000, N | V},
        {RSC(R0, R1, R2), 3, 5, 0, 1, C},
        {RSC(R0, R1, R2), 5, 3, C, 0xFFFFFFFE, N},
        {TST(R1, R2), 0xF0, 0x0F, C | V, UNTOUCHED, Z | C | V},
        {TEQ(R1, R2), 0x80000001, 1, Z, UNTOUCHED, N},
        {CMP(R1, R2), 4, 4, N | V, UNTOUCHED, Z | C},
        {CMP(R1, R2), 0x7FFFFFFF, 0xFFFFFFFF, C, UNTOUCHED, N | V},
        {CMN(R1, R2), 4, 0xFFFFFFFC, 0, UNTOUCHED, Z | C},
    };
    for (size_t index = 0; index < COUNT_OF(cases); index++) {
        set(rig, R1, cases[index].r1);
        set(rig, R2, cases[index].r2);
        /* With S clear, the flags stay and a comparison does nothing. */
        for (int sets_flags = 0; sets_flags <= 1; sets_flags++) {
            uint32_t instruction = cases[index].instruction;
            set(rig, R0, UNTOUCHED);
            run(rig, cases[index].before, sets_flags ? S(instruction) : instruction & ~S(0));
            assert_int_equal(get(rig, R0), cases[index].result);
            assert_int_equal(psr(rig), sets_flags ? cases[index].after : cases[index].before);
        }
    }
}

enum { KEPT = 2 };

static void check_shift(Rig *rig, uint32_t operand, uint32_t result, int carry)
{
    for (uint32_t old = 0; old <= 1; old++) {
        run(rig, old ? C : 0, S(MOV(R0, operand)));
        assert_int_equal(get(rig, R0), result);
        assert_int_equal(bit(psr(rig), 29), carry == KEPT ? old : (uint32_t)carry);
    }
}

static void an_immediate_sets_carry_only_if_it_is_rotated(void **state)
{
    check_shift(*state, rotated(0xFF, 0), 0xFF, KEPT);
    check_shift(*state, rotated(0x02, 2), 0x80000000, 1);
    check_shift(*state, rotated(0xF1, 4), 0x1000000F, 0);
    check_shift(*state, rotated(0xFF, 30), 0x3FC, 0);
    check_shift(*state, rotated(0x00, 8), 0, 0);
}

typedef struct {
    uint32_t value, type, amount, result;
    int carry;
} Shift;

static void constant_and_register_shifts_agree_from_1_to_31(void **state)
{
    static const Shift shifts[] = {
        {0x80000001, SHIFT_LSL, 1, 0x00000002, 1},  {0xE1234567, SHIFT_LSL, 4, 0x12345670, 0},
        {0x00000003, SHIFT_LSL, 31, 0x80000000, 1}, {0x80000001, SHIFT_LSR, 1, 0x40000000, 1},
        {0xF1234567, SHIFT_LSR, 4, 0x0F123456, 0},  {0xC0000000, SHIFT_LSR, 31, 0x00000001, 1},
        {0x80000001, SHIFT_ASR, 1, 0xC0000000, 1},  {0x71234567, SHIFT_ASR, 4, 0x07123456, 0},
        {0x80000000, SHIFT_ASR, 31, 0xFFFFFFFF, 0}, {0x00000001, SHIFT_ROR, 1, 0x80000000, 1},
        {0x12345678, SHIFT_ROR, 8, 0x78123456, 0},  {0xC0000000, SHIFT_ROR, 31, 0x80000001, 1},
    };
    for (const Shift *shift = shifts; shift < shifts + COUNT_OF(shifts); shift++) {
        set(*state, R1, shift->value);
        set(*state, R2, shift->amount);
        check_shift(*state, shifted(R1, shift->type, shift->amount), shift->result, shift->carry);
        check_shift(*state, shifted_by(R1, shift->type, R2), shift->result, shift->carry);
    }
}

static void a_constant_of_0_means_32_or_rrx(void **state)
{
    Rig *rig = *state;
    set(rig, R1, 0x80000002);
    check_shift(rig, shifted(R1, SHIFT_LSL, 0), 0x80000002, KEPT);
    check_shift(rig, shifted(R1, SHIFT_LSR, 0), 0, 1);
    check_shift(rig, shifted(R1, SHIFT_ASR, 0), 0xFFFFFFFF, 1);
    run(rig, C, S(MOV(R0, shifted(R1, SHIFT_ROR, 0))));
    assert_int_equal(get(rig, R0), 0xC0000001);
    assert_int_equal(psr(rig), N);

    set(rig, R1, 0x7FFFFFFF);
    check_shift(rig, shifted(R1, SHIFT_LSR, 0), 0, 0);
    check_shift(rig, shifted(R1, SHIFT_ASR, 0), 0, 0);
    run(rig, 0, S(MOV(R0, shifted(R1, SHIFT_ROR, 0))));
    assert_int_equal(get(rig, R0), 0x3FFFFFFF);
    assert_int_equal(psr(rig), C);
}

static void a_register_shifts_by_its_low_byte_even_beyond_31(void **state)
{
    static const Shift shifts[] = {
        {0x80000001, SHIFT_LSL, 0, 0x80000001, KEPT},
        {0x80000001, SHIFT_LSR, 0, 0x80000001, KEPT},
        {0x80000001, SHIFT_ASR, 0, 0x80000001, KEPT},
        {0x80000001, SHIFT_ROR, 0, 0x80000001, KEPT},
        {0x00000005, SHIFT_LSL, 0x100, 5, KEPT},
        {0x00000005, SHIFT_LSL, 0xFFFFFF01, 10, 0},
        {0x00000001, SHIFT_LSL, 32, 0, 1},
        {0xFFFFFFFE, SHIFT_LSL, 32, 0, 0},
        {0xFFFFFFFF, SHIFT_LSL, 33, 0, 0},
        {0x80000000, SHIFT_LSR, 32, 0, 1},
        {0x7FFFFFFF, SHIFT_LSR, 32, 0, 0},
        {0xFFFFFFFF, SHIFT_LSR, 255, 0, 0},
        {0x80000000, SHIFT_ASR, 32, 0xFFFFFFFF, 1},
        {0x80000000, SHIFT_ASR, 200, 0xFFFFFFFF, 1},
        {0x7FFFFFFF, SHIFT_ASR, 33, 0, 0},
        {0x80000000, SHIFT_ROR, 32, 0x80000000, 1},
        {0x80000000, SHIFT_ROR, 64, 0x80000000, 1},
        {0x7FFFFFFF, SHIFT_ROR, 128, 0x7FFFFFFF, 0},
        {0x0000001F, SHIFT_ROR, 36, 0xF0000001, 1},
    };
    for (const Shift *shift = shifts; shift < shifts + COUNT_OF(shifts); shift++) {
        set(*state, R1, shift->value);
        set(*state, R2, shift->amount);
        check_shift(*state, shifted_by(R1, shift->type, R2), shift->result, shift->carry);
    }
}

static void arithmetic_ignores_the_shifters_carry(void **state)
{
    Rig *rig = *state;
    set(rig, R1, 3);
    run(rig, 0, S(ADC(R0, R1, lsr(R1, 1))));
    assert_int_equal(get(rig, R0), 4);
    assert_int_equal(psr(rig), 0);
}

/* ---- R15 ---- */

static void r15_has_the_psr_as_the_second_operand_alone(void **state)
{
    Rig *rig = *state;
    run(rig, N | C | I | SVC, ADD(R0, PC, imm(0)), MOV(R1, PC), MOV(R2, lsr(PC, 26)));
    assert_int_equal(get(rig, R0), X + 8);
    assert_int_equal(get(rig, R1), (X + 12) | N | C | I | SVC);
    assert_int_equal(get(rig, R2), 0x2A);
}

static void r15_is_a_word_further_on_with_a_shift_by_register(void **state)
{
    Rig *rig = *state;
    set(rig, R3, 0);
    set(rig, R4, 1);
    run(rig, Z | IRQ, ADD(R0, PC, shifted_by(R3, SHIFT_LSL, R3)),
        MOV(R1, shifted_by(PC, SHIFT_LSL, R3)), MOV(R2, shifted_by(R4, SHIFT_LSL, PC)));
    assert_int_equal(get(rig, R0), X + 12);
    assert_int_equal(get(rig, R1), (X + 16) | Z | IRQ);
    assert_int_equal(get(rig, R2), 1 << 16); /* as the amount it is 8 ahead, without the mode */
}

static void writing_r15_sets_the_psr_only_with_s(void **state)
{
    Rig *rig = *state;
    set(rig, R0, 0x2340 | Z | V | I | F | FIQ);
    run(rig, N | SVC, MOV(PC, R0));
    assert_int_equal(get(rig, PC), 0x2340 | N | SVC);
    run(rig, N | SVC, S(MOV(PC, R0)));
    assert_int_equal(get(rig, PC), 0x2340 | Z | V | I | F | FIQ);
    run(rig, N | USR, S(MOV(PC, R0)));
    assert_int_equal(get(rig, PC), 0x2340 | Z | V | USR);
    run(rig, I | F | USR, S(MOV(PC, imm(0x2000))));
    assert_int_equal(get(rig, PC), 0x2000 | I | F | USR);

    set(rig, R1, 5);
    run(rig, C, ADD(PC, PC, lsl(R1, 2)));
    assert_int_equal(get(rig, PC), (X + 28) | C);
}

static void the_p_comparisons_copy_their_result_to_the_psr_without_a_jump(void **state)
{
    Rig *rig = *state;
    set(rig, R0, 0x12340000 | Z | I | IRQ);
    run(rig, N | SVC, P(TEQ(R0, imm(0))));
    assert_int_equal(get(rig, PC), (X + 4) | Z | V | I | IRQ);
    run(rig, N | SVC, P(TST(R0, imm(0xFC000000))));
    assert_int_equal(get(rig, PC), (X + 4) | Z | V | I | USR);
    run(rig, N | SVC, P(CMP(R0, R0))); /* the result is 0, where a CMP would set Z and C */
    assert_int_equal(get(rig, PC), X + 4);
    run(rig, N | SVC, P(CMN(R0, imm(1))));
    assert_int_equal(get(rig, PC), (X + 4) | Z | V | I | SVC);
    run(rig, N | USR, P(TEQ(R0, imm(0))));
    assert_int_equal(get(rig, PC), (X + 4) | Z | V | USR);
    run(rig, N | SVC, P(TEQ(PC, imm(F | FIQ))));
    assert_int_equal(get(rig, PC), (X + 4) | F | FIQ);
}

static void the_modes_share_27_registers(void **state)
{
    Rig *rig = *state;
    for (uint32_t mode = USR; mode <= SVC; mode++) {
        for (uint32_t number = R0; number <= LR; number++) {
            run(rig, SVC, P(TEQ(PC, imm(mode))), MOV(number, imm(mode << 4 | number)));
        }
    }
    for (uint32_t mode = USR; mode <= SVC; mode++) {
        set(rig, PC, X | mode);
        for (uint32_t number = R0; number <= LR; number++) {
            bool is_own = number >= SP || (mode == FIQ && number >= R8);
            uint32_t last_writer = is_own ? mode : SVC;
            assert_int_equal(get(rig, number), last_writer << 4 | number);
            assert_int_equal(banked(rig, FIQ, number),
                             (number >= R8 ? 16U * FIQ : 16U * SVC) + number);
        }
    }
}

/* ---- Branches ---- */

static void bl_keeps_the_psr_in_the_link(void **state)
{
    Rig *rig = *state;
    set_banked(rig, IRQ, LR, UNTOUCHED);
    run(rig, N | V | F | IRQ, B(-16));
    assert_int_equal(get(rig, PC), (X - 64) | N | V | F | IRQ);
    assert_int_equal(get(rig, LR), UNTOUCHED);
    run(rig, N | V | F | IRQ, BL(0x400));
    assert_int_equal(get(rig, PC), (X + 0x1000) | N | V | F | IRQ);
    assert_int_equal(get(rig, LR), (X + 4) | N | V | F | IRQ);
}

static void the_pc_wraps_without_touching_the_psr(void **state)
{
    Rig *rig = *state;
    run(rig, Z, B(-X / 4 - 1));
    assert_int_equal(get(rig, PC), 0x3FFFFFC | Z);
    place(rig, 0x3FFFFFC, CODE(MOV(R0, PC)));
    step(rig, 1);
    assert_int_equal(get(rig, R0), 4 | Z);
    assert_int_equal(get(rig, PC), 0 | Z);

    place(rig, 0x3FFFFFC, CODE(BL(9)));
    set(rig, PC, 0x3FFFFFC | Z);
    step(rig, 1);
    assert_int_equal(get(rig, LR), 0 | Z);
    assert_int_equal(get(rig, PC), 32 | Z);
}

/* ---- Multiplies ---- */

static void a_multiply_keeps_the_low_word_and_sets_only_n_and_z(void **state)
{
    Rig *rig = *state;
    static const struct {
        uint32_t instruction, rm, rs, before, result, after;
    } cases[] = {
        {MUL(R0, R1, R2), 7, 6, N | Z, 42, N | Z},
        {S(MUL(R0, R1, R2)), 0xFFFFFFFD, 5, V, 0xFFFFFFF1, N | V},
        {S(MUL(R0, R1, R2)), 0xFFFFFFFD, 0xFFFFFFFB, N | Z | C, 15, C},
        {S(MUL(R0, R1, R2)), 0x10000, 0x10000, 0, 0, Z},
        {MUL(R0, R1, R2), 0x10001, 0x12345, 0, 0x23462345, 0},
        {MLA(R0, R1, R2, R3), 7, 6, 0, 142, 0},
        {S(MLA(R0, R1, R2, R3)), 0xFFFFFFF6, 10, N, 0, Z},
    };
    set(rig, R3, 100);
    for (size_t index = 0; index < COUNT_OF(cases); index++) {
        set(rig, R1, cases[index].rm);
        set(rig, R2, cases[index].rs);
        run(rig, cases[index].before, cases[index].instruction);
        assert_int_equal(get(rig, R0), cases[index].result);
        assert_int_equal(psr(rig), cases[index].after);
    }
}

static void mul_gives_0_if_rd_is_rm(void **state)
{
    Rig *rig = *state;
    set(rig, R1, 7);
    set(rig, R2, 6);
    run(rig, 0, MUL(R2, R1, R2), MUL(R1, R1, R2));
    assert_int_equal(get(rig, R2), 42);
    assert_int_equal(get(rig, R1), 0);
}

static void r15_in_a_multiply(void **state)
{
    Rig *rig = *state;
    set(rig, R4, 1);
    set(rig, R5, 0);
    run(rig, C | SVC, MUL(R0, R4, PC), MLA(R1, R5, R5, PC), MUL(R2, PC, R4), MUL(PC, R4, R4));
    assert_int_equal(get(rig, R0), X + 8);
    assert_int_equal(get(rig, R1), (X + 4 + 8) | C | SVC);
    assert_int_equal(get(rig, R2), (X + 8 + 12) | C | SVC);
    assert_int_equal(get(rig, PC), (X + 16) | C | SVC);
}

int run_data_tests(void)
{
    const struct CMUnitTest tests[] = {
        CPU_TEST(each_condition_passes_under_its_own_flags),
        CPU_TEST(each_operation_gives_its_result_and_flags),
        CPU_TEST(an_immediate_sets_carry_only_if_it_is_rotated),
        CPU_TEST(constant_and_register_shifts_agree_from_1_to_31),
        CPU_TEST(a_constant_of_0_means_32_or_rrx),
        CPU_TEST(a_register_shifts_by_its_low_byte_even_beyond_31),
        CPU_TEST(arithmetic_ignores_the_shifters_carry),
        CPU_TEST(r15_has_the_psr_as_the_second_operand_alone),
        CPU_TEST(r15_is_a_word_further_on_with_a_shift_by_register),
        CPU_TEST(writing_r15_sets_the_psr_only_with_s),
        CPU_TEST(the_p_comparisons_copy_their_result_to_the_psr_without_a_jump),
        CPU_TEST(the_modes_share_27_registers),
        CPU_TEST(bl_keeps_the_psr_in_the_link),
        CPU_TEST(the_pc_wraps_without_touching_the_psr),
        CPU_TEST(a_multiply_keeps_the_low_word_and_sets_only_n_and_z),
        CPU_TEST(mul_gives_0_if_rd_is_rm),
        CPU_TEST(r15_in_a_multiply),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
