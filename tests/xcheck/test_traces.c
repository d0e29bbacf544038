/* Verifying traces, without Unicorn: the demo's, and small ones written from the format's manual.
 */
#include <string.h>
#include <zlib.h>

#include "base/bits.h"
#include "demo/demo.h"
#include "support/test.h"
#include "trace_file.h"

static const uint8_t program[] = {
    0x01, 0x00, 0x50, 0xE2, /* SUBS R0, R0, #1 */
    0x05, 0x00, 0xA1, 0xE8, /* STMIA R1!, {R0, R2} */
    0x00, 0x30, 0xD1, 0xE5, /* LDRB R3, [R1] */
    0x01, 0x30, 0xC1, 0xE5, /* STRB R3, [R1, #1] */
    0x11, 0x00, 0x00, 0xEF, /* SWI OS_Exit */
};
static const ArcImage image = {program, sizeof program, 0x8000, 0x8000};

#define SETTING_UP                                                                                 \
    "case small\nmemory 8000:2000\npoke [9008].b=5A\nset r0=1 r1=9000 r2=ABC r15=8000\n"
#define STEPS                                                                                      \
    "8000 r0=0 r15=60008004\n8004 r1=9008 [9000]=0,ABC\n8008 r3=5A\n800C [9009].b=5A\n8010 call\n"

static Verdict verdict;
static ArcError error;

/* Gives `body` a heading and a checksum. */
static Buffer sealed(const char *body)
{
    Buffer trace = {0};
    buffer_printf(&trace, "arclander-trace 1\nimage 8000 14 %08lX\n%s",
                  crc32(0, program, sizeof program), body);
    buffer_printf(&trace, "end %08lX\n", crc32_z(0, trace.bytes, trace.size));
    return trace;
}

/* Frees the trace. */
static bool verifies(Buffer trace)
{
    bool ok = verify_trace("test.trace", &trace, &image, &(Symbols){0}, &verdict, &error);
    buffer_free(&trace);
    return ok;
}

static void assert_fails(Buffer trace, bool is_difference, const char *message)
{
    assert_false(verifies(trace));
    assert_int_equal(verdict.has_difference, is_difference);
    if (!strstr(error.message, message)) {
        fail_msg("'%s' lacks '%s'", error.message, message);
    }
}

static void the_demos_routines_verify(void **state)
{
    static const char *const outcomes[] = {"out of reach",
                                           "nothing there",
                                           "strikes a ruin",
                                           "a bullet destroys",
                                           "a rock destroys",
                                           "no plume",
                                           "hover",
                                           "full thrust",
                                           NULL};
    (void)state;
    trace_file_verify("demo-routines.trace", demo_image(), outcomes);
}

static void the_demos_flight_verifies(void **state)
{
    static const char *const titles[] = {"a run from the start", NULL};
    (void)state;
    assert_true(trace_file_verify("demo-flight.trace", demo_image(), titles).instructions >
                1000000);
}

static void each_case_starts_afresh(void **state)
{
    (void)state;
    assert_true(verifies(sealed(
        SETTING_UP STEPS "case again\nmemory 8000:2000\nset r1=9008 r3=1 r15=8008\n8008 r3=0\n"
                         "set r1=A000\n800C abort\n")));
    assert_int_equal(verdict.cases, 2);
    assert_int_equal(verdict.instructions, 7);
}

static Buffer with_second_step_folded(uint32_t last_value)
{
    const uint32_t words[] = {[1] = 0x9008, 0xABC, [15] = 0x60008008, 0x9000, 4, 0,
                              0x9004,       4,     last_value};
    Buffer bytes = {0}, body = {0};
    for (size_t i = 0; i < COUNT_OF(words); i++) {
        buffer_append_le32(&bytes, words[i]);
    }
    buffer_printf(&body, SETTING_UP "8000 r0=0 r15=60008004\nfold 1 %08lX\n8008 r3=5A\n",
                  crc32_z(0, bytes.bytes, bytes.size));
    Buffer trace = sealed(buffer_text(&body));
    buffer_free(&bytes);
    buffer_free(&body);
    return trace;
}

static void a_fold_covers_registers_and_stores(void **state)
{
    (void)state;
    assert_true(verifies(with_second_step_folded(0xABC)));
    assert_fails(with_second_step_folded(0xABD), true, "between instructions 2 and 2");
}

static void every_kind_of_difference_is_found(void **state)
{
    static const char *const bodies[] = {
        SETTING_UP "8000 r0=1 r15=60008004\n",
        SETTING_UP "8000 r0=0 r15=40008004\n",
        SETTING_UP "8000 r0=0 r15=60008004 [9000]=0\n",
        SETTING_UP "set r15=800C\n800C\n",
        SETTING_UP "set r15=800C\n800C [9001].b=1\n",
        SETTING_UP "set r15=800C\n800C [9002].b=0\n",
        SETTING_UP "set r1=8FFF r15=800C\n800C [9000]=0\n",
        SETTING_UP "set r15=8010\n8010 undefined\n",
    };
    (void)state;
    for (size_t i = 0; i < COUNT_OF(bodies); i++) {
        assert_fails(sealed(bodies[i]), true, "in case 'small', at instruction 1");
    }
}

static void bad_lines_are_named(void **state)
{
    static const char *const cases[][2] = {
        {"", "has no instructions"},
        {"8000\n", "test.trace:3: the trace is damaged: a case begins"},
        {"case a\nmemory 8000:123\n", "whole pages"},
        {"case a\nmemory 9000:1000 8000:1000\n", "in order"},
        {"case a\nmemory 3FFF000:2000\n", "whole pages"},
        {"case a\nmemory 0:4000000\n", "more than the core's"},
        {SETTING_UP "8004\n", "not the address"},
        {SETTING_UP "8000 r16=0\n", "'r16=0' is not"},
        {SETTING_UP "8000 r0=100000000\n", "is not a register"},
        {SETTING_UP "poke [9001]=0\n", "is not a register"},
        {SETTING_UP "poke [3FFFFFC]=0,0\n", "is not a register"},
        {SETTING_UP "poke [9000]=0,1,2,3,4,5,6,7,8,9,A,B,C,D,E,F,10\n", "is not a register"},
        {SETTING_UP "poke r1=0\n", "only stores"},
        {SETTING_UP "fold 99999 0\n", "'fold' takes"},
        {SETTING_UP "jump 8000\n", "no kind of line"},
    };
    (void)state;
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        assert_fails(sealed(cases[i][0]), false, cases[i][1]);
    }
}

static void other_versions_and_images_are_refused(void **state)
{
    (void)state;
    Buffer trace = sealed(SETTING_UP STEPS);
    trace.bytes[strlen("arclander-trace ")] = '2';
    assert_fails(trace, false, "version 2");
    assert_fails(trace_file_read("lander-exhaust.trace"), false, "another image: of 39440 bytes");
    assert_fails((Buffer){0}, false, "not a trace");
}

static void line_endings_do_not_matter(void **state)
{
    (void)state;
    Buffer trace = sealed(SETTING_UP STEPS), converted = {0};
    for (size_t i = 0; i < trace.size - 1; i++) {
        buffer_printf(&converted, trace.bytes[i] == '\n' ? "\r%c" : "%c", trace.bytes[i]);
    }
    assert_true(verifies(converted));
    buffer_free(&trace);
}

static void damage_is_never_blamed_on_the_core(void **state)
{
    (void)state;
    Buffer whole = sealed(SETTING_UP STEPS);
    for (size_t place = 0; place < whole.size - 1; place++) {
        Buffer cut = {0}, changed = {0};
        buffer_append(&cut, whole.bytes, place);
        assert_fails(cut, false, "test.trace");
        buffer_append(&changed, whole.bytes, whole.size);
        changed.bytes[place] ^= 1;
        assert_fails(changed, false, "test.trace");
    }
    buffer_free(&whole);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_demos_routines_verify),
        cmocka_unit_test(the_demos_flight_verifies),
        cmocka_unit_test(each_case_starts_afresh),
        cmocka_unit_test(a_fold_covers_registers_and_stores),
        cmocka_unit_test(every_kind_of_difference_is_found),
        cmocka_unit_test(bad_lines_are_named),
        cmocka_unit_test(other_versions_and_images_are_refused),
        cmocka_unit_test(line_endings_do_not_matter),
        cmocka_unit_test(damage_is_never_blamed_on_the_core),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
