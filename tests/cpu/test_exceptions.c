/* Exceptions: how each is entered, which comes first, and what an aborted transfer leaves. */
#include "rig.h"

enum {
    UNDEFINED_VECTOR = 0x04,
    SWI_VECTOR = 0x08,
    PREFETCH_VECTOR = 0x0C,
    DATA_VECTOR = 0x10,
    ADDRESS_VECTOR = 0x14,
    IRQ_VECTOR = 0x18,
    FIQ_VECTOR = 0x1C,
};

enum { TOO_HIGH = 0x4000000, OLD = 0x01D };

#define assert_entered(rig, r15, link)                                                             \
    do {                                                                                           \
        assert_int_equal(get(rig, PC), r15);                                                       \
        assert_int_equal(get(rig, LR), link);                                                      \
    } while (0)

static void reset_enters_svc_mode_with_both_masks(void **state)
{
    Rig *rig = *state;
    arc_cpu_reset(rig->cpu);
    assert_int_equal(get(rig, PC) & ~ARC_PSR_FLAGS, I | F | SVC);
}

static void swi_keeps_the_flags_and_returns_by_movs(void **state)
{
    Rig *rig = *state;
    place(rig, SWI_VECTOR, CODE(S(MOV(PC, LR))));
    static const uint32_t callers[] = {N | C | USR, Z | F | FIQ, V | I | IRQ, SVC};
    for (size_t index = 0; index < COUNT_OF(callers); index++) {
        uint32_t caller = callers[index];
        run(rig, caller, SWI(0x123456));
        assert_entered(rig, SWI_VECTOR | caller | I | SVC, (X + 4) | caller);
        step(rig, 1);
        assert_int_equal(get(rig, PC), (X + 4) | caller);
    }
    assert_int_equal(banked(rig, USR, LR), 0);
}

static void undefined_and_coprocessor_instructions_trap_if_their_condition_passes(void **state)
{
    Rig *rig = *state;
    /* The last is SWP, which came with the ARM3. */
    static const uint32_t words[] = {0xE6000010, 0xE7FFFFFF, 0xEC900100, 0xED800100,
                                     0xEE000100, 0xEE100F10, 0xE1010092};
    for (size_t index = 0; index < COUNT_OF(words); index++) {
        run(rig, C, words[index]);
        assert_entered(rig, UNDEFINED_VECTOR | C | I | SVC, (X + 4) | C);
        run(rig, C, IF(CC, words[index]), IF(NV, words[index]), IF(CC, SWI(0)));
        assert_int_equal(get(rig, PC), (X + 12) | C);
    }
}

/* ---- Interrupts ---- */

static void irq_is_taken_between_instructions_and_returns_to_the_next(void **state)
{
    Rig *rig = *state;
    place(rig, IRQ_VECTOR, CODE(S(SUB(PC, LR, imm(4)))));
    run(rig, N | V, NOP);
    arc_cpu_set_interrupts(rig->cpu, true, false);
    step(rig, 1);
    assert_entered(rig, IRQ_VECTOR | N | V | I | IRQ, (X + 8) | N | V);
    step(rig, 1);
    assert_int_equal(get(rig, PC), (X + 4) | N | V);
    assert_true(arc_cpu_interrupt_pending(rig->cpu));
}

static void fiq_outranks_irq_and_masks_both(void **state)
{
    Rig *rig = *state;
    arc_cpu_set_interrupts(rig->cpu, true, true);
    run(rig, Z, NOP);
    assert_entered(rig, FIQ_VECTOR | Z | I | F | FIQ, (X + 4) | Z);
    assert_false(arc_cpu_interrupt_pending(rig->cpu));
}

static void each_mask_holds_off_its_own_interrupt(void **state)
{
    Rig *rig = *state;
    arc_cpu_set_interrupts(rig->cpu, true, true);
    run(rig, I | F, NOP);
    assert_int_equal(get(rig, PC), (X + 4) | I | F);
    run(rig, F, NOP);
    assert_entered(rig, IRQ_VECTOR | I | F | IRQ, (X + 4) | F);
    run(rig, I | IRQ, NOP);
    assert_entered(rig, FIQ_VECTOR | I | F | FIQ, (X + 4) | I | IRQ);
}

static void a_waiting_irq_is_taken_as_soon_as_it_is_unmasked(void **state)
{
    Rig *rig = *state;
    place(rig, IRQ_VECTOR, CODE(B(0)));
    place(rig, X, CODE(NOP, P(TEQ(PC, imm(SVC))), MOV(R0, imm(1)), B(0)));
    set(rig, PC, X | I | SVC);
    arc_cpu_set_interrupts(rig->cpu, true, false);
    arc_cpu_run(rig->cpu, 100);
    assert_entered(rig, IRQ_VECTOR | I | IRQ, (X + 12) | SVC);
    assert_int_equal(get(rig, R0), 0);
}

static bool raise_both_interrupts(void *context, const ArcAccess *access)
{
    (void)access;
    arc_cpu_set_interrupts(context, true, true);
    return false;
}

static void a_data_abort_is_entered_before_a_fiq_that_came_with_it(void **state)
{
    Rig *rig = *state;
    arc_cpu_observe(rig->cpu, &(ArcObserver){.context = rig->cpu, .access = raise_both_interrupts});
    arc_cpu_watch(rig->cpu, RAM, 4, ARC_WATCH_STORES);
    set(rig, R1, ABSENT - 4);
    run(rig, 0, STM(IA, R1, LIST(R2, R3)));
    step(rig, 1);
    assert_entered(rig, FIQ_VECTOR | I | F | FIQ, (DATA_VECTOR + 4) | I | SVC);
    assert_int_equal(banked(rig, SVC, LR), X + 8);
}

static void an_interrupt_outranks_a_prefetch_abort(void **state)
{
    Rig *rig = *state;
    run(rig, 0, MOV(PC, imm(ABSENT)));
    arc_cpu_set_interrupts(rig->cpu, true, false);
    step(rig, 1);
    assert_entered(rig, IRQ_VECTOR | I | IRQ, ABSENT + 4);
}

/* ---- Aborts ---- */

static void a_prefetch_abort_fires_only_if_its_word_is_reached(void **state)
{
    Rig *rig = *state;
    place(rig, ABSENT - 8, CODE(NOP, IF(EQ, B(-1))));
    set(rig, PC, (ABSENT - 8) | Z);
    step(rig, 4);
    assert_int_equal(get(rig, PC), (ABSENT - 8) | Z);

    set(rig, PC, (ABSENT - 8) | C);
    step(rig, 3);
    assert_entered(rig, PREFETCH_VECTOR | C | I | SVC, (ABSENT + 4) | C);
}

static void code_that_svc_mode_has_run_is_still_closed_to_user_mode(void **state)
{
    Rig *rig = *state;
    place(rig, PRIVILEGED, CODE(MOV(R0, imm(1))));
    run(rig, SVC, MOV(PC, imm(PRIVILEGED)), NOP);
    assert_int_equal(get(rig, R0), 1);
    run(rig, USR, MOV(PC, imm(PRIVILEGED)), NOP);
    assert_entered(rig, PREFETCH_VECTOR | I | SVC, PRIVILEGED + 4);
}

static void two_words_fetched_with_privilege_run_after_it_is_dropped(void **state)
{
    Rig *rig = *state;
    place(rig, PRIVILEGED, CODE(P(TEQ(PC, imm(USR))), MOV(R0, imm(1)), MOV(R0, imm(2)), NOP));
    set(rig, PC, PRIVILEGED | SVC);
    step(rig, 4);
    assert_int_equal(get(rig, R0), 2);
    assert_entered(rig, PREFETCH_VECTOR | I | SVC, PRIVILEGED + 16);
}

static void a_failed_single_transfer_changes_no_register(void **state)
{
    Rig *rig = *state;
    const uint32_t transfers[] = {LDR(R0, post(R1, 4)), LDRB(R0, at(R1, 4) | UPDATE),
                                  STR(R0, at(R1, 4) | UPDATE), STRB(R0, post(R1, 4)),
                                  LDR(PC, at(R1, 0))};
    static const struct {
        uint32_t base, vector;
    } failures[] = {
        {ABSENT, DATA_VECTOR},
        {PRIVILEGED, DATA_VECTOR},
        {TOO_HIGH + RAM, ADDRESS_VECTOR},
        {0x80000000 + ABSENT, ADDRESS_VECTOR},
    };
    for (size_t index = 0; index < COUNT_OF(transfers) * COUNT_OF(failures); index++) {
        uint32_t base = failures[index % COUNT_OF(failures)].base;
        set(rig, R0, OLD);
        set(rig, R1, base);
        run(rig, V, transfers[index / COUNT_OF(failures)]);
        assert_entered(rig, failures[index % COUNT_OF(failures)].vector | V | I | SVC, (X + 8) | V);
        assert_int_equal(get(rig, R0), OLD);
        assert_int_equal(get(rig, R1), base);
        assert_int_equal(word_at(rig, RAM) | word_at(rig, RAM + 4) | word_at(rig, PRIVILEGED), 0);
    }
}

static void a_read_only_page_aborts_stores_alone(void **state)
{
    Rig *rig = *state;
    rig_store(rig, READ_ONLY, OLD);
    set(rig, R1, READ_ONLY);
    run(rig, 0, LDR(R0, at(R1, 0)), STR(R1, at(R1, 0)));
    assert_entered(rig, DATA_VECTOR | I | SVC, X + 12);
    assert_int_equal(get(rig, R0), OLD);
    assert_int_equal(word_at(rig, READ_ONLY), OLD);
}

static void a_t_transfer_has_only_user_rights(void **state)
{
    Rig *rig = *state;
    set(rig, R1, PRIVILEGED);
    set(rig, R2, RAM);
    run(rig, SVC, LDR(R0, post(R2, 4) | AS_USER), LDR(R0, post(R1, 4)),
        LDR(R0, post(R1, 4) | AS_USER));
    assert_entered(rig, DATA_VECTOR | I | SVC, (X + 16) | SVC);
    assert_int_equal(get(rig, R1), PRIVILEGED + 4);
    assert_int_equal(get(rig, R2), RAM + 4);
    run(rig, SVC, STRB(R1, post(R1, 4) | AS_USER));
    assert_entered(rig, DATA_VECTOR | I | SVC, (X + 8) | SVC);
}

static void a_set_flag_spoils_r15_as_the_base_of_a_block(void **state)
{
    Rig *rig = *state;
    run(rig, C, LDM(IA, PC, LIST(R0)));
    assert_entered(rig, ADDRESS_VECTOR | C | I | SVC, (X + 8) | C);
}

static void an_aborted_ldm_drops_words_from_the_one_before_the_failure(void **state)
{
    Rig *rig = *state;
    place(rig, ABSENT - 12, CODE(1, 2, 3));
    for (unsigned number = R1; number <= R4; number++) {
        set(rig, number, OLD);
    }
    set(rig, R0, ABSENT - 12);
    run(rig, 0, LDM(IA, R0, LIST(R1, R2, R3, R4, PC)) | UPDATE | HAT);
    assert_entered(rig, DATA_VECTOR | I | SVC, X + 8);
    assert_int_equal(get(rig, R0), ABSENT + 8);
    assert_int_equal(get(rig, R1), 1);
    assert_int_equal(get(rig, R2), 2);
    assert_int_equal(get(rig, R3), OLD);
    assert_int_equal(get(rig, R4), OLD);

    /* Words that come after the failure are dropped, though their page is there. */
    set(rig, R0, ABSENT + ARC_PAGE_SIZE - 4);
    run(rig, 0, LDM(IA, R0, LIST(R2, R3, R4)));
    assert_int_equal(get(rig, R3), OLD);
    assert_int_equal(get(rig, R4), OLD);
}

static void an_aborted_ldm_mends_a_base_that_it_loaded(void **state)
{
    Rig *rig = *state;
    place(rig, ABSENT - 8, CODE(1, 2));
    set(rig, R0, ABSENT - 8);
    run(rig, 0, LDM(IA, R0, LIST(R0, R1, R2)));
    assert_int_equal(get(rig, R0), ABSENT - 8);
    run(rig, 0, LDM(IA, R0, LIST(R0, R1, R2)) | UPDATE);
    assert_int_equal(get(rig, R0), ABSENT + 4);
}

static void an_aborted_stm_runs_to_its_end(void **state)
{
    Rig *rig = *state;
    set(rig, R1, 1);
    set(rig, R2, 2);
    set(rig, R0, ABSENT - 4);
    run(rig, 0, STM(IA, R0, LIST(R1, R2)) | UPDATE);
    assert_entered(rig, DATA_VECTOR | I | SVC, X + 8);
    assert_int_equal(word_at(rig, ABSENT - 4), 1);
    assert_int_equal(get(rig, R0), ABSENT + 4);

    set(rig, R0, ABSENT + ARC_PAGE_SIZE - 4);
    run(rig, 0, STM(IA, R0, LIST(R1, R2)));
    assert_entered(rig, DATA_VECTOR | I | SVC, X + 8);
    assert_int_equal(word_at(rig, ABSENT + ARC_PAGE_SIZE), 2);
}

static void after_an_address_exception_a_block_moves_nothing(void **state)
{
    Rig *rig = *state;
    set(rig, R1, OLD);
    set(rig, R2, OLD);
    set(rig, R0, TOO_HIGH + RAM);
    run(rig, 0, STM(IA, R0, LIST(R1, R2)) | UPDATE);
    assert_entered(rig, ADDRESS_VECTOR | I | SVC, X + 8);
    assert_int_equal(word_at(rig, RAM) | word_at(rig, RAM + 4), 0);
    assert_int_equal(get(rig, R0), TOO_HIGH + RAM + 8);

    /* It is the lowest address that is tested, and not the base. */
    set(rig, R0, 4);
    run(rig, 0, LDM(DB, R0, LIST(R1, R2, R3)));
    assert_entered(rig, ADDRESS_VECTOR | I | SVC, X + 8);
    assert_int_equal(get(rig, R1), OLD);
    assert_int_equal(get(rig, R2), OLD);
}

int run_exception_tests(void)
{
    const struct CMUnitTest tests[] = {
        CPU_TEST(reset_enters_svc_mode_with_both_masks),
        CPU_TEST(swi_keeps_the_flags_and_returns_by_movs),
        CPU_TEST(undefined_and_coprocessor_instructions_trap_if_their_condition_passes),
        CPU_TEST(irq_is_taken_between_instructions_and_returns_to_the_next),
        CPU_TEST(fiq_outranks_irq_and_masks_both),
        CPU_TEST(each_mask_holds_off_its_own_interrupt),
        CPU_TEST(a_waiting_irq_is_taken_as_soon_as_it_is_unmasked),
        CPU_TEST(a_data_abort_is_entered_before_a_fiq_that_came_with_it),
        CPU_TEST(an_interrupt_outranks_a_prefetch_abort),
        CPU_TEST(a_prefetch_abort_fires_only_if_its_word_is_reached),
        CPU_TEST(code_that_svc_mode_has_run_is_still_closed_to_user_mode),
        CPU_TEST(two_words_fetched_with_privilege_run_after_it_is_dropped),
        CPU_TEST(a_failed_single_transfer_changes_no_register),
        CPU_TEST(a_read_only_page_aborts_stores_alone),
        CPU_TEST(a_t_transfer_has_only_user_rights),
        CPU_TEST(a_set_flag_spoils_r15_as_the_base_of_a_block),
        CPU_TEST(an_aborted_ldm_drops_words_from_the_one_before_the_failure),
        CPU_TEST(an_aborted_ldm_mends_a_base_that_it_loaded),
        CPU_TEST(an_aborted_stm_runs_to_its_end),
        CPU_TEST(after_an_address_exception_a_block_moves_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
