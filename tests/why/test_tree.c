/* What `why` says of small programs, whose answers can be read from their code. */
#include "debug/rig.h"
#include "debug/why/why.h"

static const char names[] = "00008000 T start\n00010000 D speed\n00010004 D thrust\n";

static Rig *run(Code code, const char *commands)
{
    Rig *rig = rig_program(code, names);
    rig_do(rig, commands);
    return rig;
}

static const WhyNode *ask(Rig *rig, const char *what)
{
    uint32_t digest = machine_digest(rig->machine);
    if (!why_ask(rig->debugger, what, &rig->error)) {
        fail_msg("%s", rig->error.message);
    }
    assert_int_equal(machine_digest(rig->machine), digest);
    return why_node(rig->debugger, 0);
}

static const WhyNode *input_of(Rig *rig, size_t parent, size_t index)
{
    assert_true(why_open(rig->debugger, parent, &rig->error));
    assert_true(index < why_node(rig->debugger, parent)->count);
    return why_node(rig->debugger, why_node(rig->debugger, parent)->first + index);
}

static void arithmetic_is_written_in_the_names_of_variables(void **state)
{
    (void)state;
    Rig *rig = run(CODE(MOV(R10, imm(GUEST_DATA)), SWI(OS_Mouse), STM(IA, R10, LIST(R0, R1)),
                        LDM(IA, R10, LIST(R4, R5)), ADD(R3, R4, shifted(R5, SHIFT_ASR, 7)),
                        MOV(R3, shifted(R3, SHIFT_ASR, 1)), MOV(R6, R3), B(0)),
                   "stepi 7");
    const char *text = rig_do(rig, "why r6");
    assert_contains(text, "R6 = (speed + thrust / 128) / 2\n");
    assert_contains(text, "It was last copied by 0x8018");
    assert_contains(text, "0x8010 ADD R3, R4, R5, ASR #7");
    assert_contains(text, "It comes from OS_Mouse\n");
    rig_do(rig, "why go 1");
    assert_int_equal(rig_value(rig, "pc"), 0x8010);
    assert_contains(rig_do(rig, "why open 2"), "speed = ");
    assert_int_equal(why_origin(rig->debugger), 8);
    rig_close(rig);
}

static void a_call_and_a_loop_are_one_line_until_opened(void **state)
{
    (void)state;
    Rig *rig = run(CODE(SWI(OS_Mouse), BL(3), ADD(R5, R4, imm(1)), B(0), MOV(R4, imm(0)),
                        MOV(R8, imm(5)), ADD(R4, R4, R0), S(SUB(R8, R8, imm(1))), IF(NE, B(-2)),
                        EOR(R4, R4, imm(3)), MOV(PC, LR)),
                   "until 0x800C");
    ask(rig, "r5");
    const WhyNode *call = input_of(rig, 0, 0);
    assert_int_equal(call->kind, WHY_ROUTINE);
    assert_int_equal(call->address, 0x8004);
    assert_string_equal(input_of(rig, 1, 0)->formula, "OS_Mouse");
    assert_int_equal(input_of(rig, 1, 1)->role, WHY_INSIDE);
    assert_int_equal(input_of(rig, 1, 1)->address, 0x8024);
    assert_int_equal(input_of(rig, 3, 0)->kind, WHY_LOOP);
    assert_int_equal(input_of(rig, 4, 0)->kind, WHY_OS);
    assert_int_equal(why_node(rig->debugger, 4)->count, 2);
    rig_close(rig);
}

static void the_last_frames_value_opens_in_turn(void **state)
{
    (void)state;
    Rig *rig = run(CODE(MOV(R10, imm(GUEST_DATA)), LDR(R5, at(R10, 0)), ADD(R5, R5, imm(2)),
                        STR(R5, at(R10, 0)), END_FRAME, B(-6)),
                   "step-frame 3");
    assert_int_equal(ask(rig, "speed")->value, 6);
    assert_string_equal(why_summary(rig->debugger), "speed = speed + 2");
    assert_string_equal(input_of(rig, 0, 0)->formula, "left from frame 2");
    assert_int_equal(input_of(rig, 1, 0)->value, 4);
    assert_int_equal(input_of(rig, 1, 0)->frame, 1);
    assert_string_equal(input_of(rig, 2, 0)->formula, "left from frame 1");
    input_of(rig, 3, 0);
    assert_int_equal(input_of(rig, 4, 0)->kind, WHY_INITIAL);
    rig_close(rig);
}

static void an_old_value_is_found_among_the_snapshots(void **state)
{
    (void)state;
    Rig *rig = run(CODE(MOV(R10, imm(GUEST_DATA)), MOV(R1, imm(1 << 20)), S(SUB(R1, R1, imm(1))),
                        IF(NE, B(-1)), MOV(R0, imm(7)), STR(R0, at(R10, 4)), B(0)),
                   "stepi 30000000");
    const WhyNode *root = ask(rig, "thrust");
    assert_int_equal(root->address, 0x8010);
    assert_int_equal(root->copied_by, 2 + (2 << 20) + 2);
    assert_true(root->is_last_change);
    assert_int_equal(ask(rig, "speed")->kind, WHY_INITIAL);
    assert_int_equal(ask(rig, "[0x8000]")->kind, WHY_CONSTANT);
    rig_close(rig);
}

static void what_the_user_set_is_not_put_down_to_the_program(void **state)
{
    (void)state;
    Rig *rig = run(CODE(MOV(R10, imm(GUEST_DATA)), MOV(R0, imm(1)), STR(R0, at(R10, 0)), NOP,
                        LDR(R1, at(R10, 0)), ADD(R2, R0, R1), B(0)),
                   "stepi 3; set r0 = 5; set [speed] = 9; stepi 3");
    assert_int_equal(ask(rig, "r2")->value, 14);
    assert_int_equal(input_of(rig, 0, 0)->kind, WHY_OUTSIDE);
    assert_int_equal(input_of(rig, 0, 1)->kind, WHY_OUTSIDE);
    rig_do(rig, "set r2 = 3");
    assert_null(why_node(rig->debugger, 0));
    assert_int_equal(ask(rig, "r2")->kind, WHY_OUTSIDE);
    rig_close(rig);
}

static void last_write_takes_a_register(void **state)
{
    (void)state;
    Rig *rig = run(CODE(MOV(R3, imm(GUEST_DATA)), STR(R3, at(R3, 0)), CMP(R3, imm(0)),
                        IF(EQ, MOV(R3, imm(1))), B(0)),
                   "stepi 9");
    assert_contains(rig_refuse(rig, "last-write r7"),
                    "none of the last 9 instructions wrote to R7");
    rig_do(rig, "last-write $z; assert pc == 0x8008; goto-end");
    rig_do(rig, "last-write [r3]; assert pc == 0x8004; goto-end");
    assert_contains(rig_do(rig, "last-write r3; assert pc == 0x8000"), "last wrote to R3");
    rig_close(rig);
}

static void a_search_finds_words_that_a_name_runs_together(void **state)
{
    (void)state;
    Rig *rig = rig_program(CODE(NOP, NOP, B(0)), "00008000 T ProcessObjectDestruction\n"
                                                 "00008004 T object_destruction_ends\n"
                                                 "00008008 T objectMap\n");
    assert_contains(rig_do(rig, "search object destruction"), "object destruction: 2\n");
    assert_contains(rig_do(rig, "routines process object"), "ProcessObjectDestruction");
    rig_close(rig);
}

static void bad_questions_are_refused(void **state)
{
    (void)state;
    Rig *rig = run(CODE(B(0)), "");
    assert_contains(rig_refuse(rig, "why open 1"), "no answer");
    assert_contains(rig_do(rig, "why r0"), "unchanged since the history began");
    assert_contains(rig_refuse(rig, "why"), "usage");
    assert_contains(rig_refuse(rig, "why r0 + 1"), "ask about a register");
    assert_contains(rig_refuse(rig, "why pc"), "backtrace");
    assert_contains(rig_refuse(rig, "why [0x8001]"), "byte[0x8001]");
    assert_contains(rig_refuse(rig, "why [0x1000000]"), "no memory");
    assert_contains(rig_refuse(rig, "why open 99"), "no step 99");
    assert_contains(rig_refuse(rig, "why go 0"), "no instruction");
    rig_close(rig);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(arithmetic_is_written_in_the_names_of_variables),
        cmocka_unit_test(a_call_and_a_loop_are_one_line_until_opened),
        cmocka_unit_test(the_last_frames_value_opens_in_turn),
        cmocka_unit_test(an_old_value_is_found_among_the_snapshots),
        cmocka_unit_test(what_the_user_set_is_not_put_down_to_the_program),
        cmocka_unit_test(last_write_takes_a_register),
        cmocka_unit_test(a_search_finds_words_that_a_name_runs_together),
        cmocka_unit_test(bad_questions_are_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
