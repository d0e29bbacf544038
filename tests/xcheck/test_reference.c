/* The reference alone, against results worked out from the ARM2's rules. Our core takes no part. */
#include <string.h>

#include "base/bits.h"
#include "support/test.h"
#include "xcheck/compare/step_text.h"
#include "xcheck/reference/adapter.h"
#include "xcheck/reference/reference.h"

static const Regions regions = {{{0, 0x10000}, {0x3FFF000, 0x1000}}, 2};

/* The state and the effects are written as in a trace. R15 is 0x8000 unless it says otherwise. */
typedef struct {
    uint32_t word;
    Help help;
    const char *state, *effects;
} Example;

/* clang-format off */
static const Example examples[] = {
    /* ADDS R0, R1, R1; MOVEQ R0, #1; MOVNV R0, #1 */
    {0xE0910001, HELP_NONE, "r0=5 r1=80000000", " r0=0 r15=70008004"},
    {0x03A00001, HELP_NONE, "", ""},
    {0xF3A00001, HELP_NEVER, "", ""},
    /* BL &8010; MOV PC, R14; MOVS PC, R14; TEQP R0, #0 */
    {0xEB000002, HELP_LINK, "r15=A8008000", " r14=A8008004 r15=A8008010"},
    {0xE1A0F00E, HELP_JUMP, "r14=FC009003", " r15=9000"},
    {0xE1B0F00E, HELP_WRITE_PSR, "r14=FC009003", " r15=F0009000"},
    {0xE330F000, HELP_WRITE_PSR, "r0=5C000003", " r15=50008004"},
    /* MOV R0, PC; ADD R0, PC, #0; ADD R0, PC, R1, LSL R2; STR PC, [R1] */
    {0xE1A0000F, HELP_READ_R15, "r15=60008000", " r0=60008008"},
    {0xE28F0000, HELP_NONE, "r15=60008000", " r0=8008"},
    {0xE08F0211, HELP_READ_R15, "r15=60008000", " r0=800C"},
    {0xE581F000, HELP_READ_R15, "r1=9000 r15=60008000", " [9000]=6000800C"},
    /* LDR R0, [R1]; STR R0, [R1], #4; LDMIA R1!, {R0} */
    {0xE5910000, HELP_UNALIGNED, "r1=9001 [9000]=44332211", " r0=11443322"},
    {0xE4810004, HELP_UNALIGNED, "r0=7 r1=9003", " r1=9007 [9000]=7"},
    {0xE8B10001, HELP_UNALIGNED, "r1=9002 [9000]=44332211", " r0=44332211 r1=9006"},
    /* STMIA R1!, {R0, R1}; STMIA R1!, {R1, R2}; LDMIA R1, {PC}^; LDMIA R1, {R2, R3} */
    {0xE8A10003, HELP_BASE_IN_LIST, "r1=9000", " r1=9008 [9000]=0,9008"},
    {0xE8A10006, HELP_NONE, "r1=9000", " r1=9008 [9000]=9000,0"},
    {0xE8D18000, HELP_WRITE_PSR, "r1=9000 [9000]=9C00A003", " r15=9000A000"},
    {0xE891000C, HELP_WRAP, "r1=3FFFFFC [3FFFFFC]=1 [0]=2", " r2=1 r3=2"},
    /* B to 16 bytes before address 0; MUL R0, R0, R1 */
    {0xEAFFDFFA, HELP_WRAP, "", " r15=3FFFFF0"},
    {0xE0000190, HELP_ODD_MULTIPLY, "r0=3 r1=5", " r0=0"},
    /* MLA R0, R0, R1, R2. Booth takes 0x1C as 0, -4 and +32: 5, then 5 - 20, then -15 - 480. */
    {0xE0202190, HELP_ODD_MULTIPLY, "r0=9 r1=1C r2=5", " r0=FFFFFE11"},
    /* SWI 0; SWP R0, R0, [R1]; LDR and STR R0, [R1] with no memory, and beyond 26 bits */
    {0xEF000000, HELP_CALL, "", " call"},
    {0xE1010090, HELP_UNDEFINED, "r1=9000", " undefined"},
    {0xE5910000, HELP_NONE, "r1=20000", " abort"},
    {0xE5810000, HELP_ABORT, "r1=F0000000", " abort"},
    {0xE5910000, HELP_ABORT, "r1=F0000000", " abort"},
};
/* clang-format on */

static int create(void **state)
{
    *state = reference_create(&regions, NULL);
    return *state == NULL;
}

static int destroy(void **state)
{
    reference_destroy(*state);
    return 0;
}

static Registers set_state(Reference *reference, const char *text)
{
    Buffer copy = {0};
    Step state = {.after = {{[PC] = 0x8000}}};
    buffer_printf(&copy, " %s", text);
    assert_null(step_text_parse((char *)copy.bytes, false, &state));
    for (unsigned i = 0; i < state.store_count; i++) {
        reference_poke(reference, state.stores[i]);
    }
    reference_set_registers(reference, &state.after);
    buffer_free(&copy);
    return state.after;
}

static void single_instructions_do_as_an_arm2_does(void **state)
{
    for (const Example *example = examples; example < examples + COUNT_OF(examples); example++) {
        Step step;
        Buffer effects = {0};
        reference_poke(*state, (Store){0x8000, example->word, 4});
        Registers before = set_state(*state, example->state);
        assert_int_equal(reference_run(*state, &step, 1, NO_EXITS), 1);
        step_text_append(&effects, &before, &step);
        if (strcmp(buffer_text(&effects), example->effects) != 0 || step.help != example->help) {
            fail_msg("%08X gave '%s', helped with %s", example->word, buffer_text(&effects),
                     adapter_help_name(step.help));
        }
        buffer_free(&effects);
    }
}

static void only_the_third_word_ahead_can_be_overwritten_in_time(void **state)
{
    /* STMIA R0, {R1-R3} puts MOV R4, #2 and so on over MOV R4, #1 and so on. */
    Step steps[5];
    set_state(
        *state,
        "r0=8004 r1=E3A04002 r2=E3A05002 r3=E3A06002 [8000]=E880000E,E3A04001,E3A05001,E3A06001");
    assert_int_equal(reference_run(*state, steps, COUNT_OF(steps), (Exits){{0x8010, NOWHERE}}), 4);
    assert_int_equal(steps[3].after.r[4], 1);
    assert_int_equal(steps[3].after.r[5], 1);
    assert_int_equal(steps[3].after.r[6], 2);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test_setup_teardown(single_instructions_do_as_an_arm2_does, create, destroy),
        cmocka_unit_test_setup_teardown(only_the_third_word_ahead_can_be_overwritten_in_time,
                                        create, destroy),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
