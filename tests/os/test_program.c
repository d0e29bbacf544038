/* The built-in OS and a program's life: loading, calls in general, time, errors and faults. */
#include <string.h>

#include "suites.h"
#include "support/guest.h"

enum { NO_MEMORY = 0x1000000, OS_Plot = 0x45, Wimp_Poll = 0x400C7 };

/* ---- Starting and ending ---- */

static void a_program_starts_at_its_entry_in_user_mode_and_ends_by_returning(void **state)
{
    ArcMachine *machine = *state;
    uint8_t bytes[12] = {0};
    write_le32(bytes + 8, MOV(PC, LR));
    assert_true(arc_machine_load(machine, &(ArcImage){bytes, 12, 0x9000, 0x9008}, NULL));
    assert_int_equal(guest_register(machine, PC) & ~ARC_PSR_FLAGS, 0x9008);
    assert_false(arc_machine_status(machine).has_ended);
    assert_int_equal(arc_machine_run(machine, &(ArcLimits){.time = ARC_SECOND}), ARC_STOP_EXIT);
    assert_true(arc_machine_status(machine).has_ended);
    assert_false(arc_machine_fault(machine, NULL));
}

static void after_os_exit_time_stands_still(void **state)
{
    assert_int_equal(guest_try(*state, CODE(SWI(OS_Exit))), ARC_STOP_EXIT);
    ArcTime end = guest_time(*state);
    assert_int_equal(arc_machine_run(*state, &(ArcLimits){0}), ARC_STOP_EXIT);
    assert_int_equal(guest_time(*state), end);
}

static void a_program_has_all_the_memory_that_is_not_screen(void **state)
{
    (void)state;
    for (uint32_t megabytes = 1; megabytes <= 4; megabytes *= 2) {
        ArcMachine *machine = guest_create((ArcConfig){.megabytes = megabytes}, CODE(B(0)));
        ArcCpu *cpu = arc_machine_cpu(machine);
        uint32_t limit = (megabytes * 1024 - 160) * 1024;
        guest_do(machine, SWI(OS_GetEnv));
        assert_int_equal(guest_register(machine, R1), limit);
        assert_int_equal(guest_register(machine, SP), limit);
        assert_false(arc_cpu_store(cpu, limit, 4, false, 0));
        assert_false(arc_cpu_store(cpu, GUEST_SCREEN - 4, 4, false, 0));

        /* Lander writes to address 0 too. The screen's addresses wrap round to below it. */
        for (uint32_t page = 0; page < megabytes * 256; page++) {
            assert_true(
                arc_cpu_store(cpu, (GUEST_SCREEN + page * 4096) % 0x2000000, 4, false, page));
        }
        for (uint32_t page = 0; page < megabytes * 256; page++) {
            assert_int_equal(guest_word(machine, (GUEST_SCREEN + page * 4096) % 0x2000000), page);
        }
        arc_machine_destroy(machine);
    }
}

static void a_program_that_cannot_start_is_refused_and_changes_nothing(void **state)
{
    ArcMachine *machine = *state;
    static const uint8_t bytes[16];
    static const struct {
        ArcImage image;
        const char *reason;
    } refusals[] = {
        {{bytes, 0, 0x8000, 0x8000}, "empty"},
        {{bytes, 16, 0x1900, 0x1900}, "its load address"},
        {{bytes, 16, 0xFFFFFFF8, 0xFFFFFFF8}, "does not fit"},
        {{bytes, 16, 0xD7FF4, 0xD7FF4}, "more memory"},
        {{bytes, 16, 0x8000, 0x8010}, "entry address 0x8010"},
        {{bytes, 16, 0x9000, 0x8000}, "entry address 0x8000"},
        {{bytes, 16, 0x8000, 0x8002}, "entry address 0x8002"},
    };
    guest_wait(machine, CENTISECOND);
    ArcTime time = guest_time(machine);
    for (size_t index = 0; index < COUNT_OF(refusals); index++) {
        ArcError error;
        assert_false(arc_machine_load(machine, &refusals[index].image, &error));
        assert_contains(error.message, refusals[index].reason);
        assert_int_equal(guest_time(machine), time);
        assert_int_equal(guest_word(machine, GUEST_START), B(0));
    }
    assert_true(arc_machine_load(machine, &(ArcImage){bytes, 16, 0xD7FF0, 0xD7FFC}, NULL));
}

/* ---- Calls ---- */

static void a_call_clears_v_and_keeps_the_other_flags_and_registers(void **state)
{
    ArcMachine *machine = *state;
    static const uint32_t calls[] = {OS_WriteC, OS_NewLine, OS_WriteI + 'A', X_FORM | OS_WriteC,
                                     X_FORM | OS_SynchroniseCodeAreas};
    for (size_t index = 0; index < COUNT_OF(calls); index++) {
        guest_do(machine, P(TEQ(PC, imm(ARC_PSR_FLAGS))));
        guest_call(machine, calls[index], 64, 65, 66, 67, 68, 69, 70, 71, 72, 73, 74, 75, 76, 77,
                   78);
        for (unsigned number = R0; number <= LR; number++) {
            assert_int_equal(guest_register(machine, number), 64 + number);
        }
        assert_int_equal(guest_register(machine, PC) & ARC_PSR_MASK, ARC_PSR_FLAGS & ~ARC_PSR_V);
    }
}

static void calls_give_privilege_and_mask_interrupts(void **state)
{
    guest_do(*state, SWI(OS_IntOff), MOV(R0, PC), SWI(OS_IntOn), MOV(R1, PC), SWI(OS_EnterOS),
             MOV(R2, PC), STM(DB, SP, LIST(R0, R1)) | UPDATE);
    assert_int_equal(guest_register(*state, R0) & ARC_PSR_MASK, ARC_PSR_I);
    assert_int_equal(guest_register(*state, R1) & ARC_PSR_MASK, 0);
    assert_int_equal(guest_register(*state, R2) & ARC_PSR_MASK, ARC_MODE_SVC);
}

static void binary_to_decimal_is_signed_and_adds_no_terminator(void **state)
{
    static const struct {
        uint32_t value;
        const char *text;
    } numbers[] = {{0, "0"}, {500, "500"}, {0xFFFFFFFF, "-1"}, {0x80000000, "-2147483648"}};
    for (size_t index = 0; index < COUNT_OF(numbers); index++) {
        uint32_t length = (uint32_t)strlen(numbers[index].text);
        char text[16];
        guest_put(*state, GUEST_DATA, CODE(0x2A2A2A2A, 0x2A2A2A2A, 0x2A2A2A2A));
        guest_call(*state, OS_BinaryToDecimal, numbers[index].value, GUEST_DATA, length);
        assert_true(arc_machine_peek(*state, GUEST_DATA, text, sizeof text));
        assert_int_equal(guest_register(*state, R2), length);
        assert_memory_equal(text, numbers[index].text, length);
        assert_int_equal(text[length], '*');
    }
}

/* ---- Time ---- */

static void monotonic_time_counts_centiseconds(void **state)
{
    guest_wait(*state, 1234 * CENTISECOND + CENTISECOND / 2);
    guest_do(*state, SWI(OS_Mouse), SWI(OS_ReadMonotonicTime));
    assert_int_equal(guest_register(*state, R0), 1234);
    assert_int_equal(guest_register(*state, R3), 1234);
}

static void os_byte_19_ends_a_frame_and_returns_as_flyback_starts(void **state)
{
    ArcMachine *machine = *state;
    ArcTime last = 0;
    for (unsigned frame = 1; frame <= 4; frame++) {
        guest_call(machine, frame % 2 ? OS_Byte : X_FORM | OS_Byte, 19);
        assert_int_equal(arc_machine_status(machine).frames, frame);
        assert_in_range(arc_video_beam(machine).line, 294, 298);
        assert_in_range(guest_time(machine) - last, frame == 1 ? 0 : FIELD_TIME - 4 * LINE_TIME,
                        FIELD_TIME + 4 * LINE_TIME);
        last = guest_time(machine);
    }
}

/* The figures are Arculator's for RISC OS 3.10 in MODE 13. */
static void calls_take_as_long_as_under_risc_os(void **state)
{
    ArcMachine *machine = *state;
    enum { TURNS = 4000, LOOP_MICROSECONDS = 2 };
    static const struct {
        uint32_t swi, r0, r1, r2, microseconds;
    } calls[] = {
        {OS_WriteC, 30, 0, 0, 100}, {OS_Mouse, 0, 0, 0, 64},
        {OS_Byte, 129, 0, 0, 110},  {OS_Byte, 112, 1, 0, 83},
        {OS_Byte, 113, 1, 0, 66},   {OS_BinaryToDecimal, 100, GUEST_DATA, 3, 80},
    };
    guest_vdu(machine, 22, 13);
    for (size_t index = 0; index < COUNT_OF(calls); index++) {
        ArcTime start = guest_time(machine);
        guest_do(machine, MOV(R4, imm(TURNS)), MOV(R0, imm(calls[index].r0)),
                 MOV(R1, imm(calls[index].r1)), MOV(R2, imm(calls[index].r2)),
                 SWI(calls[index].swi), S(SUB(R4, R4, imm(1))), IF(NE, B(-5)));
        ArcTime each = (guest_time(machine) - start) / TURNS / ARC_MICROSECOND - LOOP_MICROSECONDS;
        assert_in_range(each, calls[index].microseconds - 2, calls[index].microseconds + 4);
    }
}

static void interrupts_take_17_8_ms_of_each_second(void **state)
{
    ArcMachine *machine = *state;
    uint64_t turns[2];
    guest_vdu(machine, 22, 13);
    for (int masked = 0; masked <= 1; masked++) {
        guest_do(machine, SWI(masked ? OS_IntOff : OS_IntOn));
        uint64_t before = arc_machine_status(machine).instructions;
        guest_wait(machine, ARC_SECOND);
        turns[masked] = arc_machine_status(machine).instructions - before;
    }
    assert_in_range((turns[1] - turns[0]) * 10000 / turns[1], 170, 186);
}

/* ---- Errors and faults ---- */

static void check_error(ArcMachine *machine, uint32_t number, const char *words)
{
    char message[200] = "";
    uint32_t block = guest_register(machine, R0);
    assert_true(guest_flag(machine, ARC_PSR_V));
    assert_int_equal(guest_word(machine, block), number);
    assert_true(arc_machine_peek(machine, block + 4, message, sizeof message - 1));
    assert_contains(message, words);
}

static void an_x_form_call_returns_its_error(void **state)
{
    ArcMachine *machine = *state;
    guest_do(machine, SWI(X_FORM | Wimp_Poll));
    check_error(machine, 0x1E6, "400C7");
    guest_call(machine, X_FORM | OS_Byte, 200);
    check_error(machine, 0xFE, "OS_Byte 200");
    guest_call(machine, X_FORM | OS_Word, 7, GUEST_DATA);
    check_error(machine, 0xFE, "OS_Word 7");
    guest_call(machine, X_FORM | OS_BinaryToDecimal, 1000, GUEST_DATA, 3);
    check_error(machine, 0x1E4, "overflow");
    assert_int_equal(guest_word(machine, GUEST_DATA), 0);

    guest_put(machine, GUEST_DATA, CODE(77, 'N' | 'o' << 8));
    guest_call(machine, X_FORM | OS_GenerateError, GUEST_DATA);
    check_error(machine, 77, "No");
}

static void check_fault(ArcMachine *machine, Code program, const char *cause, const char *place)
{
    ArcError fault;
    guest_load(machine, program);
    assert_int_equal(arc_machine_run(machine, &(ArcLimits){.time = ARC_SECOND}), ARC_STOP_FAULT);
    assert_true(arc_machine_fault(machine, &fault));
    assert_contains(fault.message, cause);
    assert_contains(fault.message, place);
    assert_int_equal(arc_machine_run(machine, &(ArcLimits){0}), ARC_STOP_FAULT);
}

static void an_unknown_call_stops_the_program_by_name(void **state)
{
    check_fault(*state, CODE(NOP, SWI(OS_Plot)), "SWI OS_Plot is not known", "at 0x00008004");
    check_fault(*state, CODE(SWI(Wimp_Poll)), "SWI &400C7 is not known", "at 0x00008000");
    check_fault(*state, CODE(MOV(R0, imm(200)), SWI(OS_Byte)), "OS_Byte 200", "at 0x00008004");
    check_fault(*state, CODE(SWI(OS_WriteI + 22), SWI(OS_WriteI + 28)), "MODE 28", "at 0x00008004");
}

static void an_exception_stops_the_program_by_name(void **state)
{
    check_fault(*state, CODE(NOP, UNDEFINED), "undefined instruction 0xE6000010", "at 0x00008004");
    check_fault(*state, CODE(MOV(R1, imm(NO_MEMORY)), STR(R0, at(R1, 4))),
                "data abort on an access to 0x01000004", "at 0x00008004");
    check_fault(*state, CODE(MOV(R1, imm(0x3200000)), LDRB(R0, at(R1, 0))),
                "data abort on an access to 0x03200000", "in USR mode");
    check_fault(*state, CODE(MVN(R1, imm(3)), LDR(R0, at(R1, 0))),
                "address exception on an access to 0xFFFFFFFC", "at 0x00008004");
    check_fault(*state, CODE(MOV(PC, imm(NO_MEMORY))), "prefetch abort", "at 0x01000000");
    check_fault(*state, CODE(MOV(PC, imm(0))), "branch through zero", "at 0x00000000");
    check_fault(*state,
                CODE(SWI(OS_EnterOS), MOV(R1, imm(0x3200000)), MOV(R0, imm(0x80)),
                     STRB(R0, at(R1, 0x38)), B(0)),
                "FIQ", "at 0x00008010 in SVC mode");
}

static void a_fault_lists_every_register(void **state)
{
    Code program = CODE(MOV(R0, imm(0xA0)), MOV(R9, imm(0xA9)), MOV(LR, imm(0xAE)), UNDEFINED);
    check_fault(*state, program, "R0  0x000000A0", "R9  0x000000A9");
    check_fault(*state, program, "R14 0x000000AE", "R15 0x0000800C");
}

static void a_bad_pointer_in_a_call_is_the_programs_fault(void **state)
{
    static const struct {
        uint32_t swi;
        const char *name;
    } calls[] = {
        {OS_Write0, "by SWI OS_Write0"},
        {OS_WriteN, "by SWI OS_WriteN"},
        {OS_BinaryToDecimal, "by SWI OS_BinaryToDecimal"},
        {X_FORM | OS_ReadVduVariables, "by SWI OS_ReadVduVariables"},
    };
    for (size_t index = 0; index < COUNT_OF(calls); index++) {
        check_fault(*state,
                    CODE(MOV(R0, imm(NO_MEMORY)), MOV(R1, R0), MOV(R2, R0), SWI(calls[index].swi)),
                    "data abort on an access to 0x01000000", calls[index].name);
    }
}

static void a_programs_own_error_is_shown_without_control_codes(void **state)
{
    check_fault(
        *state,
        CODE(MOV(R0, PC), SWI(OS_GenerateError), 1, 'O' | 27 << 8 | 0x9B << 16 | 'h' << 24, 0),
        "\"O??h\"", "at 0x00008004");
}

static void a_program_can_take_over_a_vector(void **state)
{
    ArcMachine *machine = *state;
    guest_put(machine, GUEST_DATA, CODE(ADD(R7, R7, imm(1)), S(MOV(PC, LR))));
    guest_put(machine, 4, CODE(B((GUEST_DATA - 4) / 4), B((GUEST_DATA - 8) / 4)));
    guest_do(machine, MOV(R7, imm(0)), UNDEFINED, SWI(OS_Exit), SWI(OS_Plot));
    assert_int_equal(guest_register(machine, R7), 3);
}

static void an_interrupt_that_nobody_answers_is_silenced(void **state)
{
    ArcMachine *machine = *state;
    guest_do(machine, SWI(OS_EnterOS), MOV(R1, imm(0x3200000)), MOV(R0, imm(0xFF)),
             STRB(R0, at(R1, 0x18)), STRB(R0, at(R1, 0x28)), END_FRAME, END_FRAME);
    assert_false(guest_chip_register(machine, "IOC", "IRQ A mask") & 0x80);
}

int run_program_tests(void)
{
    const struct CMUnitTest tests[] = {
        GUEST_TEST(a_program_starts_at_its_entry_in_user_mode_and_ends_by_returning),
        GUEST_TEST(after_os_exit_time_stands_still),
        cmocka_unit_test(a_program_has_all_the_memory_that_is_not_screen),
        GUEST_TEST(a_program_that_cannot_start_is_refused_and_changes_nothing),
        GUEST_TEST(a_call_clears_v_and_keeps_the_other_flags_and_registers),
        GUEST_TEST(calls_give_privilege_and_mask_interrupts),
        GUEST_TEST(binary_to_decimal_is_signed_and_adds_no_terminator),
        GUEST_TEST(monotonic_time_counts_centiseconds),
        GUEST_TEST(os_byte_19_ends_a_frame_and_returns_as_flyback_starts),
        GUEST_TEST(calls_take_as_long_as_under_risc_os),
        GUEST_TEST(interrupts_take_17_8_ms_of_each_second),
        GUEST_TEST(an_x_form_call_returns_its_error),
        GUEST_TEST(an_unknown_call_stops_the_program_by_name),
        GUEST_TEST(an_exception_stops_the_program_by_name),
        GUEST_TEST(a_fault_lists_every_register),
        GUEST_TEST(a_bad_pointer_in_a_call_is_the_programs_fault),
        GUEST_TEST(a_programs_own_error_is_shown_without_control_codes),
        GUEST_TEST(a_program_can_take_over_a_vector),
        GUEST_TEST(an_interrupt_that_nobody_answers_is_silenced),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
