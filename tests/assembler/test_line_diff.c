/* editing.sh gives real diffs to `patch`. */
#include <string.h>

#include "base/bits.h"
#include "base/line_diff.h"
#include "support/test.h"

enum { MAX_LINES = 12 };

/* A line for each letter. */
static Buffer text_of(const char *letters)
{
    Buffer text = {0};
    for (; *letters; letters++) {
        buffer_printf(&text, "%c\n", *letters);
    }
    return text;
}

static size_t longest_common(const char *a, const char *b)
{
    size_t table[MAX_LINES + 1][MAX_LINES + 1] = {{0}};
    for (size_t i = 0; a[i]; i++) {
        for (size_t j = 0; b[j]; j++) {
            table[i + 1][j + 1] =
                a[i] == b[j] ? table[i][j] + 1 : MAX(table[i][j + 1], table[i + 1][j]);
        }
    }
    return table[strlen(a)][strlen(b)];
}

static void as_many_lines_as_can_be_are_followed(void **state)
{
    (void)state;
    uint64_t seed = 3;
    for (int round = 0; round < 5000; round++) {
        char letters[2][MAX_LINES + 1] = {""};
        DiffLineArray lines[2] = {{0}};
        DiffHunkArray hunks = {0};
        Buffer texts[2];
        for (int side = 0; side < 2; side++) {
            for (uint32_t i = random_below(&seed, MAX_LINES + 1); i-- > 0;) {
                letters[side][i] = (char)('a' + random_below(&seed, 4));
            }
            texts[side] = text_of(letters[side]);
            diff_split(&texts[side], &lines[side]);
        }
        diff_lines(&lines[0], &lines[1], &hunks);
        size_t kept = 0, least = 0, new;
        for (size_t old = 0; letters[0][old]; old++) {
            if (diff_follow(&hunks, old, &new)) {
                assert_in_range(new, least, MAX_LINES);
                assert_int_equal(letters[1][new], letters[0][old]);
                least = new + 1;
                kept++;
            }
        }
        assert_int_equal(kept, longest_common(letters[0], letters[1]));
        for (size_t i = 0; i < 2; i++) {
            buffer_free(&texts[i]);
            array_free(&lines[i]);
        }
        array_free(&hunks);
    }
}

static void a_merge_keeps_both_sides_or_says_what_gave_way(void **state)
{
    (void)state;
    /* The base, ours, theirs, the merge and what is lost. */
    static const char *const cases[][5] = {{"abcde", "aXcde", "abcdYZ", "aXcdYZ", ""},
                                           {"abcde", "abcdeX", "cde", "cdeX", ""},
                                           {"abcde", "abde", "Yabcde", "Yabde", ""},
                                           {"abcde", "WbXde", "abYde", "WbYde", "X"},
                                           {"abcde", "abXcde", "ae", "ae", "X"}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        Buffer texts[7] = {{0}};
        for (size_t j = 0; j < 5; j++) {
            texts[j] = text_of(cases[i][j]);
        }
        diff_merge(&texts[0], &texts[1], &texts[2], &texts[5], &texts[6]);
        assert_string_equal(buffer_text(&texts[5]), buffer_text(&texts[3]));
        assert_string_equal(buffer_text(&texts[6]), buffer_text(&texts[4]));
        for (size_t j = 0; j < COUNT_OF(texts); j++) {
            buffer_free(&texts[j]);
        }
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(as_many_lines_as_can_be_are_followed),
        cmocka_unit_test(a_merge_keeps_both_sides_or_says_what_gave_way),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
