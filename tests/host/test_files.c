/* What host/file.h promises on every host. */
#include "contents.h"

#define FOLDER "Игры и 游戏"
#define NAME "ลงจอด 🚀.state"

static void names_may_be_in_any_script(void **state)
{
    (void)state;
    assert_true(file_make_folder(FOLDER "/inner/", NULL));
    put(FOLDER "/inner/" NAME, "old");
    put(FOLDER "/inner/" NAME, "a\r\nb\n\x1A");
    assert_true(file_append(FOLDER "/inner/" NAME, "c", 1, NULL));
    assert_holds(FOLDER "/inner/" NAME, "a\r\nb\n\x1A"
                                        "c");
    assert_shows_only(".", FOLDER);
    assert_shows_only(FOLDER "/inner", NAME);

    Buffer path = {0};
    assert_true(file_resolve(FOLDER "/inner/../inner/" NAME, &path));
    assert_true(text_ends_with(buffer_text(&path), "/" FOLDER "/inner/" NAME));
    assert_true(file_remove(buffer_text(&path)));
    assert_false(file_remove(buffer_text(&path)));
    assert_shows_only(FOLDER "/inner", NULL);
    buffer_free(&path);
}

/* Windows' old limit is 260. */
static void paths_may_be_long(void **state)
{
    (void)state;
    Buffer path = {0};
    while (path.size < 400) {
        buffer_append_text(&path, "a folder with a name of forty characters/");
    }
    assert_true(file_make_folder(buffer_text(&path), NULL));
    size_t folder = path.size;
    buffer_append_text(&path, "file");
    assert_true(file_check_writable(buffer_text(&path), NULL));
    put(buffer_text(&path), "old");
    put(buffer_text(&path), "new");
    assert_holds(buffer_text(&path), "new");
    buffer_truncate(&path, folder);
    assert_shows_only(buffer_text(&path), "file");
    buffer_free(&path);
}

static void a_file_is_known_by_any_name(void **state)
{
    (void)state;
    time_t before = time(NULL);
    assert_true(file_make_folder("in", NULL));
    put("in/one", "12345");
    put("in/two", "12345");
    FileInfo info = file_info("in/one");
    assert_int_equal(info.kind, FILE_PLAIN);
    assert_int_equal(info.size, 5);
    assert_in_range(info.modified, before - 2, time(NULL) + 2);
    assert_int_equal(file_info("in").kind, FILE_FOLDER);
    assert_int_equal(file_info("").kind, FILE_ABSENT);
    assert_true(file_is_same(info, file_info("in/../in/./one")));
    assert_false(file_is_same(info, file_info("in/two")));
    assert_true(file_paths_meet("in/new", "./in/new"));
    assert_false(file_paths_meet("in/new", "new"));

    FILE *stream = file_create("in/one", NULL);
    assert_true(file_is_same(info, file_info_of_stream(stream)));
    assert_int_equal(fclose(stream), 0);
    assert_holds("in/one", "");
}

static void errors_name_the_file_and_the_cause(void **state)
{
    (void)state;
    ArcError error;
    Buffer contents;
    assert_false(file_read("none", 1, &contents, &error));
    assert_string_equal(error.message, "none: cannot open it: No such file or directory");
    assert_false(file_check_writable("none/file", &error));
    assert_string_equal(error.message, "none/file: cannot be written: No such file or directory");
    assert_false(file_append("none", "", 0, &error));
    assert_contains(error.message, "No such file");

    assert_true(file_make_folder("folder", NULL));
    assert_false(file_write("folder", "x", 1, &error));
    assert_string_equal(error.message, "folder: cannot write it: Is a directory");
    assert_false(file_read("folder", 1, &contents, &error));
    assert_contains(error.message, "Is a directory");

    put("file", "12");
    assert_false(file_list_folder("file", &contents, &error));
    assert_string_equal(error.message, "cannot open it: Not a directory");
    assert_false(file_read("file", 1, &contents, &error));
    assert_string_equal(error.message, "file: is too big: the limit is 1 bytes");
}

static void only_a_dead_writers_scratch_is_swept(void **state)
{
    (void)state;
    const char *dead = ".arclander-2000000000-0.tmp", *other = ".arclander-2000000000-notes";
    Buffer own = {0};
    file_name_scratch("file", &own);
    buffer_append_text(&own, "trial.tmp");
    scratch_write(fixture_text(dead, "", 0));
    scratch_write(fixture_text(other, "", 0));
    scratch_write(fixture_text(buffer_text(&own), "", 0));
    put("file", "");
    assert_int_equal(file_info(dead).kind, FILE_ABSENT);
    assert_int_equal(file_info(buffer_text(&own)).kind, FILE_PLAIN);
    assert_shows_only(".", "file");

    file_sweep_scratch("file", true);
    assert_int_equal(file_info(buffer_text(&own)).kind, FILE_ABSENT);
    assert_int_equal(file_info(other).kind, FILE_PLAIN);
    buffer_free(&own);
}

static void only_a_file_of_the_same_kind_may_be_replaced(void **state)
{
    (void)state;
    put("empty", "");
    put("short", "--- ");
    put("diff", "--- a/file");
    assert_true(file_may_replace("absent", NULL) && file_may_replace("empty", NULL));
    assert_true(file_may_replace("diff", "--- a/"));
    assert_false(file_may_replace("diff", NULL) || file_may_replace("short", "--- a/"));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        SCRATCH_TEST(names_may_be_in_any_script),
        SCRATCH_TEST(paths_may_be_long),
        SCRATCH_TEST(a_file_is_known_by_any_name),
        SCRATCH_TEST(errors_name_the_file_and_the_cause),
        SCRATCH_TEST(only_a_file_of_the_same_kind_may_be_replaced),
        SCRATCH_TEST(only_a_dead_writers_scratch_is_swept),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
