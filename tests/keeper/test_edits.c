/* Lines, constants and patches outlast the run, and no save drops anyone's. */
#include "app/player/opening.h"
#include "app/session/workbench/file_watch.h"
#include "app/session/workbench/workbench.h"
#include "keeper/mishaps.h"

static Workbench *bench(void)
{
    return player.window.session->tools.workbench;
}

static uint32_t points_a_frame(void)
{
    obey("step-frame");
    uint32_t before = peek("score");
    obey("step-frame");
    return peek("score") - before;
}

static ArcError refusal_of(const char *command)
{
    ArcError error = {""};
    assert_false(debugger_execute(window_debugger(&player.window), command, &error));
    return error;
}

static void assert_file_has(const char *path, const char *phrase)
{
    Buffer text = read_whole(path);
    assert_has(buffer_text(&text), phrase);
    buffer_free(&text);
}

static int with_source(void **state)
{
    int result = enter_fresh(state);
    write_source(" STEP = 1");
    return result;
}

/* A frame is then worth 20 + 300 + 4096. */
static void make_all_three(void)
{
    rig_start(source_options());
    take_turns(3);
    obey("change-line 1 STEP = 20");
    obey("define BONUS = 300");
    obey("add-line 9 NOP");
    obey("asm Extra+4 ADD R8, R8, #4096");
}

static void all_three_outlive_a_kill(void **state)
{
    (void)state;
    do_elsewhere(make_all_three);
    rig_start(source_options());
    take_turns(3);
    assert_notice("Your changes from last time are kept");
    assert_int_equal(points_a_frame(), 1);
    restart(source_options()); /* a visit that does not take them up loses nothing */
    perform(ACTION_PAUSE);
    click("Bring back your changes");
    obey("info place");
    window_pause(&player.window, false);
    assert_int_equal(points_a_frame(), 4416);
    assert_int_equal(count_files("arclander/edits"), 1);
    assert_file_has("game.arm", " STEP = 1\n");
}

static void opening_another_program_loses_none(void **state)
{
    (void)state;
    make_all_three();
    perform(ACTION_PAUSE);
    opening_demo(&player.window, &(Task){.run = opening_demo});
    assert_null(workbench_undo_label(bench()));
    assert_has(refusal_of("restore-edits").message, "no changes");
    drop(newest_in("arclander/edits"));
    obey("info place");
    assert_int_equal(points_a_frame(), 4416);
}

static void patch_the_demo(void)
{
    rig_start(demo_options());
    play_for(0.1);
    obey("asm readControls+8 MOV R0, R0");
}

static uint32_t patched_word(void)
{
    uint32_t word = 0;
    assert_true(
        debugger_evaluate(window_debugger(&player.window), "[readControls+8]", &word, NULL));
    return word;
}

static void a_patch_to_a_binary_outlives_a_kill(void **state)
{
    (void)state;
    do_elsewhere(patch_the_demo);
    rig_start(demo_options());
    play_for(0.1);
    assert_int_not_equal(patched_word(), 0xE1A00000);
    perform(ACTION_UNDO);
    play_for(0.1);
    assert_int_equal(patched_word(), 0xE1A00000);
    obey("unpatch all");
    assert_int_equal(count_files("arclander/edits"), 0);
}

static void saved_or_forgotten_changes_are_not_offered(void **state)
{
    (void)state;
    rig_start(source_options());
    obey("change-line 1 STEP = 2");
    obey("save-source");
    restart(source_options());
    assert_null(workbench_undo_label(bench()));
    obey("define STEP = 3");
    restart(source_options());
    obey("forget-edits");
    restart(source_options());
    assert_null(workbench_undo_label(bench()));
    assert_int_equal(points_a_frame(), 2);
}

static void two_windows_each_keep_their_own(void **state)
{
    (void)state;
    rig_start(source_options());
    obey("change-line 2 BONUS = 7");
    do_elsewhere(make_all_three);
    assert_int_equal(count_files("arclander/edits"), 2);
}

static void changes_that_no_longer_fit_stay_kept(void **state)
{
    (void)state;
    do_elsewhere(make_all_three);
    write_source(" STEP = 5");
    rig_start(source_options());
    obey("restore-edits");
    assert_int_equal(points_a_frame(), 5 + 300 + 4096);
    assert_int_equal(count_files("arclander/edits"), 2);
}

static void a_damaged_file_is_refused(void **state)
{
    (void)state;
    do_elsewhere(make_all_three);
    Buffer whole = read_whole(newest_in("arclander/edits"));
    assert_true(file_write(newest_in("arclander/edits"), whole.bytes, whole.size - 9, NULL));
    buffer_free(&whole);
    rig_start(source_options());
    assert_has(refusal_of("restore-edits").message, "is damaged");
    assert_int_equal(points_a_frame(), 1);
}

static void source_with_an_error_opens_there_and_runs_once_mended(void **state)
{
    (void)state;
    write_source(" STEP = ?");
    rig_start(source_options());
    take_turns(2);
    assert_int_equal(player.window.view->model.focus, PANE_SOURCE);
    assert_has(workbench_source(bench())->problems[0].report, "game.arm:1:9: error");
    obey("change-line 1 STEP = 6");
    assert_false(is_paused());
    assert_int_equal(points_a_frame(), 6);
}

static void a_clash_drops_nothing_and_the_build_is_the_files(void **state)
{
    (void)state;
    rig_start(source_options());
    obey("change-line 1 STEP = 20");
    write_source(" STEP = 5");
    assert_has(refusal_of("save-source").message, "nothing was saved");
    obey("info place");
    assert_int_equal(points_a_frame(), 5);
    assert_file_has("game.arm", " STEP = 5\n");
    assert_file_has(newest_in("arclander/sources"), "+ STEP = 20\n");
    assert_has(refusal_of("undo-edit").message, "no edit to undo");

    obey("change-line 8 ADD R8, R8, #64");
    write_source(" STEP = 6");
    obey("save-source");
    assert_int_equal(points_a_frame(), 70);
    assert_file_has("game.arm", " STEP = 6\n");
    assert_file_has("game.arm", "#64\n");
}

static void a_diff_replaces_only_its_own(void **state)
{
    (void)state;
    static const char theirs[] = "--- a/game.arm\n+++ b/game.arm\n";
    write_text("my.diff", theirs);
    rig_start(source_options());
    obey("define STEP = 2");
    assert_has(refusal_of("diff my.diff").message, "is there already");
    assert_int_equal(file_info("my.diff").size, strlen(theirs));
    obey("diff new.diff");
    obey("define STEP = 3");
    obey("diff new.diff");
    assert_file_has("new.diff", "+ STEP = 3\n");
}

static void a_change_to_any_of_many_files_is_seen_once(void **state)
{
    (void)state;
    enum { FILES = 500 };
    FileWatch watch = {0};
    Buffer path = {0};
    for (unsigned i = 0; i < FILES; i++) {
        file_watch_add(&watch, buffer_set(&path, "%u", i));
    }
    double now = 0;
    for (unsigned changed = 0; changed < FILES; changed += 83) {
        write_text(buffer_set(&path, "%u", changed), "new");
        write_text(buffer_set(&path, "%u", FILES - 1 - changed), "new");
        unsigned reports = 0;
        for (int look = 0; look < 30; look++) {
            reports += file_watch_poll(&watch, now++);
        }
        assert_int_equal(reports, 1);
    }
    file_watch_free(&watch);
    buffer_free(&path);
}

#define WITH_SOURCE(test) cmocka_unit_test_setup_teardown(test, with_source, leave_fresh)

int main(void)
{
    const struct CMUnitTest tests[] = {
        WITH_SOURCE(all_three_outlive_a_kill),
        WITH_SOURCE(opening_another_program_loses_none),
        FRESH(a_patch_to_a_binary_outlives_a_kill),
        WITH_SOURCE(saved_or_forgotten_changes_are_not_offered),
        WITH_SOURCE(two_windows_each_keep_their_own),
        WITH_SOURCE(changes_that_no_longer_fit_stay_kept),
        WITH_SOURCE(a_damaged_file_is_refused),
        FRESH(source_with_an_error_opens_there_and_runs_once_mended),
        WITH_SOURCE(a_clash_drops_nothing_and_the_build_is_the_files),
        WITH_SOURCE(a_diff_replaces_only_its_own),
        FRESH(a_change_to_any_of_many_files_is_seen_once),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
