/* Games and scores of the demo, through kills, full volumes and second windows. */
#include "app/session/progress/unfinished.h"
#include "keeper/mishaps.h"

static Progress *const progress = &player.window.progress;

/* Skips the wait for the next keeping. */
static void play_on(void)
{
    progress->keep_at = MIN(progress->keep_at, wall_clock());
    take_turns(2);
}

static uint32_t continue_last_game(void)
{
    play_for(0.3);
    assert_true(window_offers_left_game(&player.window));
    press(SDLK_RETURN);
    return peek("score");
}

static const char *games_folder(void)
{
    static Buffer folder;
    attempt_folder(KEPT_UNFINISHED, progress->owner, false, &folder, NULL);
    return buffer_text(&folder);
}

static void leave_a_game(uint32_t score)
{
    rig_start(demo_options());
    fly_with(score);
    rig_finish(NULL);
}

static void fly_on(void)
{
    rig_start(demo_options());
    fly_with(700);
    assert_true(progress->keep_at <= wall_clock() + 20);
    play_on();
    arrange("score", 650);
    play_on();
}

static void a_game_and_its_latest_score_outlive_a_kill(void **state)
{
    (void)state;
    do_elsewhere(fly_on);
    rig_start(demo_options());
    assert_int_equal(high_scores().count, 1);
    assert_int_equal(high_scores().rows[0].score, 650);
    assert_int_equal(continue_last_game(), 650);
}

static void stop_at_wrecked(void)
{
    rig_start(demo_options());
    fly_with(700);
    get_wrecked();
}

static void a_score_outlives_a_kill_at_the_wreck(void **state)
{
    (void)state;
    do_elsewhere(stop_at_wrecked);
    rig_start(demo_options());
    assert_int_equal(high_scores().rows[0].score, 700);
    assert_int_equal(progress->left, 0);
}

static void a_score_so_far_pushes_out_no_other(void **state)
{
    (void)state;
    rig_start(demo_options());
    Attempt other = {.start = arc_snapshot_take(player.window.session->machine, NULL)};
    for (other.id = 1; other.id <= MAX_SCORES; other.id++) {
        assert_true(scores_add(progress->owner, 100 + (int32_t)other.id, &other,
                               player.window.session->machine, 0, &(unsigned){0}, NULL));
    }
    attempt_set_start(&other, NULL);
    fly_with(700);
    play_on();
    assert_int_equal(high_scores().rows[0].score, 700);
    arrange("score", 50);
    restart(demo_options());
    assert_true(high_scores().rows[0].score == 110 && high_scores().rows[9].score == 101);
}

static void finish_a_game(void)
{
    stop_at_wrecked();
    rig_finish(NULL);
}

static void the_old_game_is_not_offered_after_another_is_finished(void **state)
{
    (void)state;
    leave_a_game(100);
    finish_a_game();
    rig_start(demo_options());
    assert_int_equal(progress->left, 0);
}

static void leave_another_game(void)
{
    leave_a_game(200);
}

static void a_second_window_deletes_nothing_of_the_firsts(void **state)
{
    (void)state;
    rig_start(demo_options());
    fly_with(100);
    window_keep_progress(&player.window);
    uint32_t first = progress->attempts[0].file;
    do_elsewhere(leave_another_game);
    do_elsewhere(finish_a_game);
    assert_int_equal(unfinished_info(progress->owner, first).kind, FILE_PLAIN);
    restart(demo_options());
    assert_int_equal(continue_last_game(), 100);
}

static void continue_and_score(void)
{
    rig_start(demo_options());
    continue_last_game();
    arrange("score", 300);
    rig_finish(NULL);
}

static void two_windows_that_continue_one_game_each_keep_theirs(void **state)
{
    (void)state;
    leave_a_game(100);
    rig_start(demo_options());
    uint32_t shared = progress->left;
    continue_last_game();
    do_elsewhere(continue_and_score);
    arrange("score", 200);
    restart(demo_options());
    assert_int_equal(continue_last_game(), 200);
    Buffer path = {0};
    drop(unfinished_state(progress->owner, shared, &path));
    assert_int_equal(peek("score"), 300);
    buffer_free(&path);
}

static void a_full_volume_loses_no_old_game(void **state)
{
    (void)state;
    leave_a_game(100);
    for (int is_continued = 0; is_continued <= 1; is_continued++) {
        rig_start(demo_options());
        size_t count = count_files(games_folder());
        mishaps.full_folder = "/arclander/";
        if (is_continued) {
            continue_last_game();
            arrange("score", 200);
        } else {
            fly_with(200);
            assert_notice("cannot be kept");
        }
        player_finish(&player);
        mishaps.full_folder = NULL;
        rig_start(demo_options());
        assert_int_equal(count_files(games_folder()), count);
        assert_int_equal(high_scores().rows[0].score, 100);
        assert_int_equal(continue_last_game(), 100);
        rig_finish(NULL);
    }
}

static void loading_a_slot_again_and_again_crowds_out_no_game(void **state)
{
    (void)state;
    leave_a_game(100);
    rig_start(demo_options());
    uint32_t old = progress->left;
    fly_with(0);
    perform(ACTION_SAVE_STATE);
    for (int i = 0; i <= MAX_UNFINISHED; i++) {
        perform(ACTION_LOAD_STATE);
    }
    assert_int_equal(unfinished_info(progress->owner, old).kind, FILE_PLAIN);
}

static void unfinished_games_are_bounded(void **state)
{
    (void)state;
    rig_start(demo_options());
    ArcMachine *machine = player.window.session->machine;
    Attempt game = {.id = 1, .start = arc_snapshot_take(machine, NULL)};
    for (uint32_t i = 0; i < MAX_UNFINISHED + 2; i++) {
        game.file = 0;
        assert_true(unfinished_write(progress->owner, false, &game, machine, NULL));
    }
    assert_int_equal(count_files(games_folder()), 3 * MAX_UNFINISHED);
    for (uint32_t build = 0; build < MAX_UNFINISHED_BUILDS + 2; build++) {
        game.file = 0;
        assert_true(unfinished_write(build, true, &game, machine, NULL));
    }
    attempt_set_start(&game, NULL);
    assert_int_equal(count_files("arclander/unfinished"), MAX_UNFINISHED_BUILDS + 1);
    assert_int_equal(count_files(games_folder()), 3 * MAX_UNFINISHED);
}

static void a_score_that_was_set_is_not_entered_after_continuing(void **state)
{
    (void)state;
    rig_start(demo_options());
    fly_with(0);
    obey("set [score] = 7777");
    restart(demo_options());
    assert_int_equal(continue_last_game(), 7777);
    play_on();
    restart(demo_options());
    assert_int_equal(high_scores().count, 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        FRESH(a_game_and_its_latest_score_outlive_a_kill),
        FRESH(a_score_outlives_a_kill_at_the_wreck),
        FRESH(a_score_so_far_pushes_out_no_other),
        FRESH(the_old_game_is_not_offered_after_another_is_finished),
        FRESH(a_second_window_deletes_nothing_of_the_firsts),
        FRESH(two_windows_that_continue_one_game_each_keep_theirs),
        FRESH(a_full_volume_loses_no_old_game),
        FRESH(loading_a_slot_again_and_again_crowds_out_no_game),
        FRESH(unfinished_games_are_bounded),
        FRESH(a_score_that_was_set_is_not_entered_after_continuing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
