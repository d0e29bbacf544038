/* Loads and stores that succeed, and what the pipeline sees of them. */
#include "rig.h"

enum { BASE = RAM + 0x100 };

/* Each word near BASE holds 0xD0000000 plus its own address. */
static void fill(Rig *rig)
{
    for (uint32_t address = BASE - 0x80; address < BASE + 0x80; address += 4) {
        rig_store(rig, address, 0xD0000000 + address);
    }
}

static void each_addressing_form_finds_its_word_and_updates_its_base(void **state)
{
    Rig *rig = *state;
    const struct {
        uint32_t address;
        int reached, moved;
    } forms[] = {
        {at(R1, 8), 8, 0},
        {at(R1, -8), -8, 0},
        {at(R1, 12) | UPDATE, 12, 12},
        {post(R1, 0xFFC), 0, 0xFFC},
        {post(R1, -4), 0, -4},
        {at_plus(R1, R2), 16, 0},
        {at_minus(R1, lsl(R2, 2)), -64, 0},
        {at_minus(R1, lsr(R2, 1)) | UPDATE, -8, -8},
        {at_plus(R1, shifted(R3, SHIFT_ASR, 2)), -4, 0},
        {at_plus(R1, lsr(R3, 0)), 0, 0},
        {post_plus(R1, R2), 0, 16},
        {post_plus(R1, shifted(R2, SHIFT_ROR, 0)), 0, INT32_MIN + 8}, /* RRX takes in C */
    };
    set(rig, R2, 16);
    set(rig, R3, (uint32_t)-16);
    for (size_t index = 0; index < COUNT_OF(forms); index++) {
        uint32_t reached = (uint32_t)(BASE + forms[index].reached);
        fill(rig);
        set(rig, R1, BASE);
        run(rig, C, LDR(R0, forms[index].address));
        assert_int_equal(get(rig, R0), 0xD0000000 + reached);
        assert_int_equal(get(rig, R1), (uint32_t)(BASE + forms[index].moved));

        set(rig, R1, BASE);
        run(rig, C, STR(R2, forms[index].address));
        assert_int_equal(word_at(rig, reached), 16);
        assert_int_equal(get(rig, R1), (uint32_t)(BASE + forms[index].moved));
        assert_int_equal(psr(rig), C);
    }
}

static void an_unaligned_ldr_rotates_and_ldrb_does_not_extend(void **state)
{
    Rig *rig = *state;
    static const uint32_t rotations[] = {0x8899AABB, 0xBB8899AA, 0xAABB8899, 0x99AABB88};
    rig_store(rig, RAM, 0x8899AABB);
    set(rig, R1, RAM);
    for (int offset = 0; offset < 4; offset++) {
        run(rig, 0, LDR(R0, at(R1, offset)), LDRB(R2, at(R1, offset)));
        assert_int_equal(get(rig, R0), rotations[offset]);
        assert_int_equal(get(rig, R2), rotations[offset] & 0xFF);
    }
}

static void other_word_transfers_ignore_the_low_address_bits(void **state)
{
    Rig *rig = *state;
    set(rig, R0, 0x11223344);
    set(rig, R1, RAM + 3);
    set(rig, R2, RAM + 9);
    run(rig, 0, STR(R0, at(R1, 0)), STM(IA, R2, LIST(R0)) | UPDATE, LDM(IA, R1, LIST(R3, R4)));
    assert_int_equal(word_at(rig, RAM + 8), 0x11223344);
    assert_int_equal(get(rig, R2), RAM + 13);
    assert_int_equal(get(rig, R3), 0x11223344);
    assert_int_equal(get(rig, R4), 0);
}

static void strb_changes_one_byte_but_drives_all_four_lanes(void **state)
{
    Rig *rig = *state;
    rig_store(rig, RAM, 0x8899AABB);
    set(rig, R0, 0x11223344);
    set(rig, R1, RAM);
    set(rig, R2, DEVICE);
    run(rig, 0, STRB(R0, at(R1, 2)), STRB(R0, at(R2, 0x20)));
    assert_int_equal(word_at(rig, RAM), 0x8844AABB);
    assert_int_equal(rig->device_address, DEVICE + 0x20);
    assert_int_equal(rig->device_value, 0x44444444);
}

static void with_rd_as_base_ldr_keeps_the_load_and_str_stores_the_old_base(void **state)
{
    Rig *rig = *state;
    fill(rig);
    for (unsigned number = R0; number <= R3; number++) {
        set(rig, number, BASE);
    }
    run(rig, 0, LDR(R0, at(R0, 4) | UPDATE), LDR(R1, post(R1, 4)), STR(R2, at(R2, 8) | UPDATE),
        STR(R3, post(R3, 4)));
    assert_int_equal(get(rig, R0), 0xD0000000 + BASE + 4);
    assert_int_equal(get(rig, R1), 0xD0000000 + BASE);
    assert_int_equal(word_at(rig, BASE + 8), BASE);
    assert_int_equal(get(rig, R2), BASE + 8);
    assert_int_equal(word_at(rig, BASE), BASE);
    assert_int_equal(get(rig, R3), BASE + 4);
}

static void r15_in_a_single_transfer(void **state)
{
    Rig *rig = *state;
    rig_store(rig, X + 0x48, 0xCAFE);
    run(rig, N | I | SVC, LDR(R0, at(PC, 0x40)));
    assert_int_equal(get(rig, R0), 0xCAFE);

    set(rig, R1, 0);
    run(rig, N | I | SVC, LDR(R0, post_plus(R1, PC)));
    assert_int_equal(get(rig, R1), (X + 12) | N | I | SVC); /* as the ARM1's transistors have it */

    set(rig, R1, RAM);
    run(rig, N | I | SVC, STR(PC, at(R1, 0)));
    assert_int_equal(word_at(rig, RAM), (X + 12) | N | I | SVC);

    rig_store(rig, RAM, 0x2000 | Z | F | FIQ);
    run(rig, N | I | SVC, LDR(PC, at(R1, 0)));
    assert_int_equal(get(rig, PC), 0x2000 | N | I | SVC);
}

/* ---- Blocks ---- */

static void the_lowest_register_has_the_lowest_address(void **state)
{
    Rig *rig = *state;
    static const struct {
        int lowest, moved;
    } orders[] = {[IA] = {0, 12}, [IB] = {4, 12}, [DA] = {-8, -12}, [DB] = {-12, -12}};
    static const unsigned listed[] = {R0, R5, LR};
    for (unsigned form = 0; form < 8; form++) {
        unsigned order = form / 2;
        uint32_t update = form % 2 ? UPDATE : 0;
        uint32_t lowest = (uint32_t)(BASE + orders[order].lowest);
        fill(rig);
        set(rig, R1, BASE);
        set(rig, R2, BASE + 0x400);
        run(rig, 0, LDM(order, R1, LIST(R0, R5, LR)) | update,
            STM(order, R2, LIST(R0, R5, LR)) | update);
        for (uint32_t index = 0; index < COUNT_OF(listed); index++) {
            assert_int_equal(get(rig, listed[index]), 0xD0000000 + lowest + 4 * index);
            assert_int_equal(word_at(rig, lowest + 0x400 + 4 * index), get(rig, listed[index]));
        }
        assert_int_equal(get(rig, R1), BASE + (update ? orders[order].moved : 0));
        assert_int_equal(get(rig, R2), get(rig, R1) + 0x400);
    }
}

static void a_block_crosses_pages_and_wraps_at_the_top(void **state)
{
    Rig *rig = *state;
    static const uint32_t starts[] = {RAM - 4, 0x3FFFFFC};
    for (size_t index = 0; index < COUNT_OF(starts); index++) {
        set(rig, R0, starts[index]);
        set(rig, R1, 0x77 + (uint32_t)index);
        run(rig, 0, STM(IA, R0, LIST(R0, R1)), LDM(IA, R0, LIST(R2, R3)));
        assert_int_equal(word_at(rig, (starts[index] + 4) & ARC_PC_MASK), 0x77 + index);
        assert_int_equal(get(rig, R2), starts[index]);
        assert_int_equal(get(rig, R3), 0x77 + index);
    }
}

static void stm_stores_the_old_base_only_if_it_is_first(void **state)
{
    Rig *rig = *state;
    set(rig, R1, BASE);
    run(rig, 0, STM(IA, R1, LIST(R1, R2)) | UPDATE, STM(IA, R1, LIST(R0, R1)) | UPDATE,
        STM(IA, R1, LIST(R0, R1)));
    assert_int_equal(word_at(rig, BASE), BASE);
    assert_int_equal(word_at(rig, BASE + 12), BASE + 16);
    assert_int_equal(word_at(rig, BASE + 20), BASE + 16);
}

static void ldm_prefers_the_loaded_base(void **state)
{
    Rig *rig = *state;
    fill(rig);
    set(rig, R1, BASE);
    set(rig, R4, BASE);
    run(rig, 0, LDM(IA, R1, LIST(R1, R2)) | UPDATE, LDM(IA, R4, LIST(R3, R4)) | UPDATE);
    assert_int_equal(get(rig, R1), 0xD0000000 + BASE);
    assert_int_equal(get(rig, R4), 0xD0000000 + BASE + 4);
}

static void r15_in_a_block(void **state)
{
    Rig *rig = *state;
    set(rig, R1, RAM);
    run(rig, V | F | IRQ, STM(IA, R1, LIST(R0, PC)));
    assert_int_equal(word_at(rig, RAM + 4), (X + 12) | V | F | IRQ);

    rig_store(rig, X + 8, 0xCAFE);
    run(rig, USR, LDM(IA, PC, LIST(R0)) | UPDATE);
    assert_int_equal(get(rig, R0), 0xCAFE);
    assert_int_equal(get(rig, PC), X + 4);

    rig_store(rig, RAM, 0x2000 | Z | I | FIQ);
    run(rig, N | SVC, LDM(IA, R1, LIST(PC)));
    assert_int_equal(get(rig, PC), 0x2000 | N | SVC);
    run(rig, N | SVC, LDM(IA, R1, LIST(PC)) | HAT);
    assert_int_equal(get(rig, PC), 0x2000 | Z | I | FIQ);
    run(rig, N | USR, LDM(IA, R1, LIST(PC)) | HAT);
    assert_int_equal(get(rig, PC), 0x2000 | Z | USR);
}

static void stm_with_a_hat_stores_and_writes_back_to_the_user_bank(void **state)
{
    Rig *rig = *state;
    set_banked(rig, USR, R8, 8);
    set_banked(rig, USR, LR, 14);
    set_banked(rig, FIQ, R8, 88);
    set_banked(rig, FIQ, SP, RAM);
    run(rig, FIQ, STM(IA, SP, LIST(R8, LR)) | HAT | UPDATE);
    assert_int_equal(word_at(rig, RAM), 8);
    assert_int_equal(word_at(rig, RAM + 4), 14);
    assert_int_equal(banked(rig, FIQ, SP), RAM);
    assert_int_equal(banked(rig, USR, SP), RAM + 8);
}

static void ldm_with_a_hat_loads_the_user_bank_but_writes_back_to_its_own(void **state)
{
    Rig *rig = *state;
    place(rig, RAM, CODE(13, 14));
    set_banked(rig, SVC, SP, RAM);
    set_banked(rig, SVC, LR, 99);
    run(rig, SVC, LDM(IA, SP, LIST(SP, LR)) | HAT | UPDATE);
    assert_int_equal(banked(rig, USR, SP), 13);
    assert_int_equal(banked(rig, USR, LR), 14);
    assert_int_equal(banked(rig, SVC, SP), RAM + 8);
    assert_int_equal(banked(rig, SVC, LR), 99);
}

static void ldm_with_a_hat_and_r15_changes_mode_last(void **state)
{
    Rig *rig = *state;
    place(rig, RAM, CODE(14, 0x2000 | C | USR));
    set_banked(rig, IRQ, SP, RAM);
    set_banked(rig, USR, LR, 99);
    run(rig, I | IRQ, LDM(IA, SP, LIST(LR, PC)) | HAT | UPDATE);
    assert_int_equal(get(rig, PC), 0x2000 | C | USR);
    assert_int_equal(get(rig, LR), 99);
    assert_int_equal(banked(rig, IRQ, LR), 14);
    assert_int_equal(banked(rig, IRQ, SP), RAM + 8);
}

/* ---- The pipeline ---- */

/* Returns which of the three instructions after `store` ran in its new form, 0 for none. */
static uint32_t run_after_store(Rig *rig, uint32_t store, uint32_t address)
{
    set(rig, R0, 0);
    set(rig, R1, address);
    set(rig, R2, MOV(R0, imm((address - X) % ARC_PAGE_SIZE / 4)));
    run(rig, 0, store, MOV(R3, imm(0)), MOV(R3, imm(0)), MOV(R3, imm(0)));
    assert_int_equal(word_at(rig, address), get(rig, R2));
    return get(rig, R0);
}

static void a_store_is_seen_three_words_on_and_no_sooner(void **state)
{
    const uint32_t stores[] = {STR(R2, at(R1, 0)), STM(IA, R1, LIST(R2))};
    for (size_t index = 0; index < 2 * COUNT_OF(stores); index++) {
        uint32_t page = index % 2 ? ALIAS : X;
        assert_int_equal(run_after_store(*state, stores[index / 2], page + 4), 0);
        assert_int_equal(run_after_store(*state, stores[index / 2], page + 8), 0);
        assert_int_equal(run_after_store(*state, stores[index / 2], page + 12), 3);
    }
}

static void a_jump_fetches_afresh(void **state)
{
    Rig *rig = *state;
    set(rig, R2, MOV(R0, imm(2)));
    run(rig, 0, STR(R2, at(PC, 0)), B(1), MOV(R0, imm(1)));
    assert_int_equal(get(rig, R0), 2);
}

static void teqp_does_not_fetch_afresh(void **state)
{
    Rig *rig = *state;
    set(rig, R2, MOV(R0, imm(2)));
    run(rig, SVC, STR(R2, at(PC, 0)), P(TEQ(PC, imm(IRQ))), MOV(R0, imm(1)));
    assert_int_equal(get(rig, R0), 1);
}

static void the_pipeline_reaches_into_the_next_page(void **state)
{
    Rig *rig = *state;
    const uint32_t last = X + ARC_PAGE_SIZE - 4;
    set(rig, R2, MOV(R0, imm(2)));
    run(rig, 0, LDR(R3, at(PC, 0xFFC)));
    place(rig, last, CODE(STR(R2, at(PC, 0)), NOP, MOV(R0, imm(1))));
    set(rig, PC, last);
    step(rig, 3);
    assert_int_equal(get(rig, R0), 1);
}

static void code_that_has_run_can_be_changed_by_the_byte(void **state)
{
    Rig *rig = *state;
    set(rig, R0, 0);
    set(rig, R2, 40);
    run(rig, 0, ADD(R0, R0, imm(2)), STRB(R2, at(PC, -12)), B(-2));
    step(rig, 1);
    assert_int_equal(get(rig, R0), 42);
}

int run_transfer_tests(void)
{
    const struct CMUnitTest tests[] = {
        CPU_TEST(each_addressing_form_finds_its_word_and_updates_its_base),
        CPU_TEST(an_unaligned_ldr_rotates_and_ldrb_does_not_extend),
        CPU_TEST(other_word_transfers_ignore_the_low_address_bits),
        CPU_TEST(strb_changes_one_byte_but_drives_all_four_lanes),
        CPU_TEST(with_rd_as_base_ldr_keeps_the_load_and_str_stores_the_old_base),
        CPU_TEST(r15_in_a_single_transfer),
        CPU_TEST(the_lowest_register_has_the_lowest_address),
        CPU_TEST(a_block_crosses_pages_and_wraps_at_the_top),
        CPU_TEST(stm_stores_the_old_base_only_if_it_is_first),
        CPU_TEST(ldm_prefers_the_loaded_base),
        CPU_TEST(r15_in_a_block),
        CPU_TEST(stm_with_a_hat_stores_and_writes_back_to_the_user_bank),
        CPU_TEST(ldm_with_a_hat_loads_the_user_bank_but_writes_back_to_its_own),
        CPU_TEST(ldm_with_a_hat_and_r15_changes_mode_last),
        CPU_TEST(a_store_is_seen_three_words_on_and_no_sooner),
        CPU_TEST(a_jump_fetches_afresh),
        CPU_TEST(teqp_does_not_fetch_afresh),
        CPU_TEST(the_pipeline_reaches_into_the_next_page),
        CPU_TEST(code_that_has_run_can_be_changed_by_the_byte),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
