/* Verifying exported cases, without Unicorn, on some that are written from the format's manual. */
#include <string.h>

#include "support/test.h"
#include "xcheck/vectors/verify_cases.h"

#define OTHER_BANKS "\"R_fiq\":[81,91,101,111,121,131,141],\"R_irq\":[132,142]"

/* STMDB R13!, {R0} at 0x8000 in supervisor mode, with its stack at 0x9004. */
static const char push[] =
    "[{\"name\":\"push\",\"opcode\":3912040449,\n"
    "\"initial\":{\"R\":[5,1,2,3,4,5,6,7,8,9,10,11,12,13,14,32771]," OTHER_BANKS ",\n"
    "\"R_svc\":[36868,143],\"ram\":[[32768,3912040449],[36864,77]]},\n"
    "\"final\":{\"R\":[5,1,2,3,4,5,6,7,8,9,10,11,12,13,14,32775]," OTHER_BANKS ",\n"
    "\"R_svc\":[36864,143],\"ram\":[[32768,3912040449],[36864,5]]},\n"
    "\"transactions\":[{\"kind\":2,\"size\":4,\"addr\":36864,\"data\":5}],\n"
    "\"cycles\":{\"N\":2,\"S\":0,\"I\":0},\"witness\":\"unicorn\"}]\n";

static Verdict verdict;
static ArcError error;

/* Verifies `push` with the last occurrence of `from` changed. */
static bool verifies_with(const char *from, const char *to)
{
    const char *place = strstr(push, from);
    assert_non_null(place);
    for (const char *later; (later = strstr(place + 1, from));) {
        place = later;
    }
    Buffer file = {0};
    buffer_printf(&file, "%.*s%s%s", (int)(place - push), push, to, place + strlen(from));
    verdict = (Verdict){0};
    bool ok = verify_cases("test.json", &file, &verdict, &error);
    buffer_free(&file);
    return ok;
}

static void layout_and_order_do_not_matter(void **state)
{
    (void)state;
    assert_true(verifies_with("push", "a \\\"push\\\""));
    assert_int_equal(verdict.cases, 1);
    assert_true(verifies_with("\"N\":2,\"S\":0", "\r\n\t\"S\" : 0 ,\r\n\r\n \"N\":\n2"));
}

static void every_part_is_compared(void **state)
{
    static const char *const changes[][2] = {
        {"[5,1,", "[6,1,"},
        {"13,14,", "13,15,"},
        {"32775", "32774"},
        {"[81,", "[82,"},
        {",142]", ",0]"},
        {"[36864,143]", "[36868,143]"},
        {"[36864,5]", "[36864,6]"},
        {"\"kind\":2", "\"kind\":1"},
        {"\"size\":4", "\"size\":1"},
        {"\"addr\":36864", "\"addr\":36868"},
        {"\"data\":5", "\"data\":4"},
        {"\"N\":2", "\"N\":1"},
        {"\"S\":0", "\"S\":1"},
        {"\"I\":0", "\"I\":1"},
    };
    (void)state;
    for (size_t i = 0; i < COUNT_OF(changes); i++) {
        assert_false(verifies_with(changes[i][0], changes[i][1]));
        assert_true(verdict.has_difference);
    }
}

static void damage_is_named(void **state)
{
    static const char *const cases[][3] = {
        {"32775", "4294967296", "test.json:4: case 1 is damaged: expected a whole number"},
        {"32775", "-1", "expected a whole number"},
        {"32775", "1.5", "expected a whole number"},
        {"32775", "1,2", "wrong count of numbers in R"},
        {"[132,142]", "[]", "wrong count of numbers in R_irq"},
        {"[36864,5]", "[36865,5]", "aligned addresses"},
        {"[36864,5]", "[36860,5]", "the same addresses"},
        {"\"opcode\":3912040449", "\"opcode\":1", "does not have the opcode"},
        {"\"kind\":2", "\"kind\":0", "of kind 1 or 2"},
        {",\"I\":0", "", "it lacks I"},
        {"\"I\"", "\"S\"", "unknown or repeated: S"},
        {"unicorn", "nobody", "not nobody"},
        {"}]\n", "}]]", "more after the end"},
        {push, "[]", "has no cases"},
        {push, "{}", "not an array"},
    };
    (void)state;
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        assert_false(verifies_with(cases[i][0], cases[i][1]));
        assert_false(verdict.has_difference);
        if (!strstr(error.message, cases[i][2])) {
            fail_msg("'%s' lacks '%s'", error.message, cases[i][2]);
        }
    }
}

static void a_file_that_is_cut_off_is_never_blamed_on_the_core(void **state)
{
    (void)state;
    for (const char *rest = push; rest[1] != '\0'; rest++) {
        assert_false(verifies_with(rest, ""));
        assert_false(verdict.has_difference);
    }
}

static void the_core_agrees_with_the_transistors(void **state)
{
    (void)state;
    verdict = (Verdict){0};
    error = (ArcError){""};
    verify_cases_at(SOURCE_DIR "/tests/xcheck/arm1", &verdict, &error);
    assert_string_equal(error.message, "");
    assert_int_equal(verdict.cases, 605);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_core_agrees_with_the_transistors),
        cmocka_unit_test(layout_and_order_do_not_matter),
        cmocka_unit_test(every_part_is_compared),
        cmocka_unit_test(damage_is_named),
        cmocka_unit_test(a_file_that_is_cut_off_is_never_blamed_on_the_core),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
