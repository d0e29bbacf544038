/* What every reader shares: lines, numbers, safe text, suggestions and whole files. */
#include <unistd.h>

#include "base/number.h"
#include "base/suggest.h"
#include "base/text.h"
#include "host/file.h"
#include "scratch.h"

#define BYTES(literal) literal, sizeof(literal) - 1

static void expect_two_lines(const char *bytes, size_t size)
{
    TextReader reader;
    assert_true(text_open(&reader, "t", bytes, size, NULL));
    assert_string_equal(text_next_line(&reader), "a b");
    assert_string_equal(text_next_line(&reader), "\xC3\xA9");
    assert_int_equal(reader.line, 3);
    assert_null(text_next_line(&reader));
    text_close(&reader);
}

static void every_encoding_and_line_ending_reads_the_same(void **state)
{
    (void)state;
    expect_two_lines(BYTES("a b\n\n\xC3\xA9\n"));
    expect_two_lines(BYTES("\xEF\xBB\xBF a\tb \r\n\t\r\n\xC3\xA9\r\n\x1A"));
    expect_two_lines(BYTES("a\240b\r\r\xE9"));
    expect_two_lines(BYTES("\xFF\376a\0 \0b\0\r\0\n\0\n\0\xE9\0"));
    expect_two_lines(BYTES("\xFE\xFF\0a\0 \0b\0\n\0\n\0\xE9"));
    TextReader reader;
    ArcError error;
    assert_false(text_open(&reader, "t", BYTES("a\0b"), &error));
    assert_contains(error.message, "t: is not text");
}

static void numbers_are_whole_or_refused(void **state)
{
    (void)state;
    uint64_t value;
    assert_true(number_parse("010", &value) && value == 10);
    assert_true(number_parse("&fF", &value) && value == 255);
    assert_true(number_parse("0XfF", &value) && value == 255);
    assert_true(number_parse("18446744073709551615", &value) && value == UINT64_MAX);
    for (const char *const *bad =
             (const char *[]){"", "0x", "&", "1 ", "1a", "-1", "18446744073709551616", NULL};
         *bad; bad++) {
        assert_false(number_parse(*bad, &value));
    }
    double real;
    assert_true(number_parse_real("-1.25e2", &real) && real == -125);
    for (const char *const *bad = (const char *[]){"nan", "inf", "1e999", "1,5", "", NULL}; *bad;
         bad++) {
        assert_false(number_parse_real(*bad, &real));
    }
}

static void control_codes_are_spelt_out(void **state)
{
    (void)state;
    assert_string_equal(safe_text("\x1B]0;\a\x7F\x9B\xC2\x9B").text,
                        "\\x1B]0;\\x07\\x7F\\x9B\\x9B");
    assert_string_equal(safe_text("\xE9 \xC3\xA9").text, "\xC3\xA9 \xC3\xA9");
    const char right_to_left[] = {'\xE2', '\x80', '\xAE', '\0'};
    assert_string_equal(safe_text(right_to_left).text, "\\u202E");
}

static const char *nearest(const char *typed)
{
    Suggestion suggestion = {.typed = typed};
    suggest_consider(&suggestion, "frames");
    suggest_consider(&suggestion, "fullscreen");
    return suggestion.best ? suggestion.best : "";
}

static void near_names_are_suggested(void **state)
{
    (void)state;
    assert_string_equal(nearest("FARMES"), "frames");
    assert_string_equal(nearest("full"), "fullscreen");
    assert_string_equal(nearest("volume"), "");
}

static void a_failed_write_leaves_the_old_file_whole(void **state)
{
    (void)state;
    scratch_write(fixture_text("folder/file", "old", 0));
    system_spoil_writing("folder/file");
    ArcError error;
    bool ok = file_write("folder/file", BYTES("too long for the disk"), &error);
    system_allow_writing();
    assert_false(ok);
    assert_contains(error.message, "folder/file: cannot write it");

    Buffer contents;
    assert_true(file_read("folder/file", 3, &contents, NULL));
    assert_string_equal(buffer_text(&contents), "old");
    buffer_free(&contents);
    assert_int_equal(unlink("folder/file"), 0);
    assert_int_equal(rmdir("folder"), 0); /* so no temporary file was left */
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_encoding_and_line_ending_reads_the_same),
        cmocka_unit_test(numbers_are_whole_or_refused),
        cmocka_unit_test(control_codes_are_spelt_out),
        cmocka_unit_test(near_names_are_suggested),
        SCRATCH_TEST(a_failed_write_leaves_the_old_file_whole),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
