/* The keeper by itself, and the small files that go through it. */
#include <unistd.h>

#include "app/console/headless.h"
#include "keeper/mishaps.h"
#include "launch/states.h"

#define TEXT(text) (&(Buffer){(uint8_t[]){text}, .size = sizeof(text) - 1})

static void assert_holds(const char *path, const char *text)
{
    Buffer contents = read_whole(path);
    assert_string_equal(buffer_text(&contents), text);
    buffer_free(&contents);
}

static void what_was_not_read_is_not_replaced(void **state)
{
    (void)state;
    ArcError error;
    write_text("file", "theirs");
    assert_false(keeper_write("file", TEXT("seen"), TEXT("ours"), &error));
    assert_holds("file", "theirs");
    assert_holds(path_after(error.message, "A copy is in "), "ours");

    FileInfo seen = file_info("file");
    assert_true(keeper_put_over("file", &seen, ONE_PIECE("first!", 6), NULL));
    assert_true(keeper_put_over("file", &seen, ONE_PIECE("second", 6), NULL));
    write_text("file", "others");
    assert_false(keeper_put_over("file", &seen, ONE_PIECE("third!", 6), NULL));
    assert_holds("file", "others");
}

static void a_failed_write_leaves_the_old_and_a_copy_of_the_new(void **state)
{
    (void)state;
    ArcError error;
    assert_true(file_make_folder("arclander/states", NULL));
    write_text("arclander/states/slot", "old");
    mishaps.full_folder = "/arclander/";
    assert_false(keeper_replace("arclander/states/slot", TEXT("new"), &error));
    assert_has(error.message, "No space left");
    assert_holds("arclander/states/slot", "old");
    assert_holds(path_after(error.message, "A copy is in "), "new");

    write_text("named", "old");
    assert_true(keeper_save_as("named", TEXT("new"), &error));
    assert_holds("named", "new");

    size_t count = count_files("temporary");
    mishaps.full_folder = "/";
    assert_false(keeper_save_as("named", TEXT("newer"), &error));
    assert_null(strstr(error.message, "copy"));
    assert_holds("named", "new");
    assert_int_equal(count_files("temporary"), count);
}

static void what_is_kept_unasked_is_bounded_and_the_newest_stay(void **state)
{
    (void)state;
    static const struct {
        KeptKind kind;
        const char *folder;
        size_t count;
    } kinds[] = {{KEPT_REPLACED, "arclander/replaced", 20},
                 {KEPT_UNSAVED_DISCS, "arclander/unsaved-discs", 40},
                 {KEPT_EDITS, "arclander/edits", 50},
                 {KEPT_EARLIER_DISCS, "arclander/earlier-discs", 200},
                 {KEPT_DISCS, "arclander/discs", 205}};
    for (size_t i = 0; i < COUNT_OF(kinds); i++) {
        Buffer path = {0};
        for (unsigned number = 0; number < kinds[i].count + (kinds[i].kind == KEPT_DISCS ? 0 : 5);
             number++) {
            buffer_set(&path, "%s/%03u", kinds[i].folder, number);
            assert_true(keeper_put(kinds[i].kind, NULL, ONE_PIECE("x", 1), &path, NULL));
        }
        assert_int_equal(count_files(kinds[i].folder), kinds[i].count);
        assert_int_equal(file_info(buffer_set(&path, "%s/004", kinds[i].folder)).kind,
                         kinds[i].kind == KEPT_DISCS ? FILE_PLAIN : FILE_ABSENT);
        assert_holds(buffer_set(&path, "%s/005", kinds[i].folder), "x");
        buffer_free(&path);
    }
    assert_int_equal(truncate("arclander/replaced/024", 256 * MEGABYTE), 0);
    write_text("file", "old");
    assert_true(keeper_replace("file", TEXT("new"), NULL));
    assert_int_equal(count_files("arclander/replaced"), 1);
    assert_holds(newest_in("arclander/replaced"), "old");
}

static bool add_mark(Buffer *contents, const void *context, ArcError *error)
{
    (void)context, (void)error;
    buffer_append_byte(contents, '.');
    return true;
}

static void add_marks(void)
{
    for (int i = 0; i < 200; i++) {
        assert_true(keeper_update("marks", add_mark, NULL, NULL));
    }
}

static void two_processes_lose_none_of_each_others_updates(void **state)
{
    (void)state;
    pid_t other = begin_elsewhere(add_marks);
    add_marks();
    await_kill(other);
    assert_int_equal(file_info("marks").size, 400);
}

static void a_named_state_sets_aside_what_it_replaces(void **state)
{
    (void)state;
    write_text("notes", "my notes");
    Options options = demo_options();
    options.launch.frames = 2;
    options.outputs.save_state = "notes";
    assert_int_equal(headless_main(&options), 0);
    assert_true(state_is_in_file("notes"));
    assert_holds(newest_in("arclander/replaced"), "my notes");
}

static void another_windows_cmos_is_set_aside(void **state)
{
    (void)state;
    rig_start(under_idle_rom(NULL, NULL));
    assert_true(file_make_folder("arclander/cmos", NULL));
    write_text(buffer_text(&player.window.session->run.cmos.path), "theirs");
    take_turns(1);
    assert_holds(newest_in("arclander/replaced"), "theirs");
    assert_int_equal(file_info(newest_in("arclander/cmos")).size, 8 + ARC_CMOS_SIZE);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        FRESH(what_was_not_read_is_not_replaced),
        FRESH(a_failed_write_leaves_the_old_and_a_copy_of_the_new),
        FRESH(what_is_kept_unasked_is_bounded_and_the_newest_stay),
        FRESH(two_processes_lose_none_of_each_others_updates),
        FRESH(a_named_state_sets_aside_what_it_replaces),
        FRESH(another_windows_cmos_is_set_aside),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
