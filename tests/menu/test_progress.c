/* High scores and unfinished games, in the demo. */
#include <string.h>

#include "app/console/headless.h"
#include "app/session/progress/unfinished.h"
#include "menu/hands.h"

static void hold(uint8_t buttons, double seconds)
{
    controls_set_buttons(&player.window.controls, SOURCE_MOUSE, buttons);
    play_for(seconds);
    controls_set_buttons(&player.window.controls, SOURCE_MOUSE, 0);
}

/* The score is arranged before the flight starts, which is at most two seconds before the game. */
static void begin_with(uint32_t score)
{
    play_for(0.2);
    arrange("score", score);
    play_for(2.1);
    hold(ARC_BUTTON_MIDDLE, 0.2);
}

/* From the launchpad. */
static void shoot_a_target(void)
{
    uint32_t before = peek("score");
    for (int tries = 0; tries < 50 && peek("score") == before; tries++) {
        hold(ARC_BUTTON_RIGHT, 0.1);
    }
    assert_true(peek("score") > before);
}

static void wreck(void)
{
    arrange("hull", 0);
    play_for(0.2);
    arrange("phaseTimer", 1);
    play_for(0.2);
}

static void a_high_score_is_there_at_the_next_start(void **state)
{
    (void)state;
    begin_with(700);
    wreck();
    assert_notice("new high score");
    begin_with(300);
    wreck();
    assert_notice("number 2");

    Options options = demo_options();
    options.outputs.record = "recorded";
    restart(options);
    play_for(0.3);
    assert_int_equal(peek("bestScore"), 700);
    assert_int_equal(player.window.progress.left, 0);
    restart(demo_options());
    Buffer flight = read_whole("recorded");
    assert_has(buffer_text(&flight), " poke ");
    buffer_free(&flight);
    assert_int_equal(player.window.progress.left, 0);
}

static void a_replay_and_a_headless_run_neither_take_nor_give(void **state)
{
    (void)state;
    begin_with(700);
    Options options = demo_options();
    const char text[] = "5 buttons 4\n";
    assert_true(file_write("typed", text, strlen(text), NULL));
    options.launch.input = "typed";
    restart(options);
    while (machine_status().frames < 4) {
        take_turns(1);
    }
    assert_int_equal(peek("bestScore"), 0);
    assert_false(window_offers_left_game(&player.window));
    play_for(0.5);
    arrange("score", 900);
    wreck();

    options.headless = true;
    options.launch.frames = 30;
    assert_int_equal(headless_main(&options), 0);
    restart(demo_options());
    assert_int_equal(high_scores().count, 1);
    assert_int_equal(high_scores().rows[0].score, 700);
}

/* Leaves the window, and checks that the top score's flight leads to just where it was left. */
static void assert_flight_arrives(void)
{
    uint32_t checksum = memory_checksum(player.window.session->machine);
    restart(demo_options());
    ArcMachine *replay = replay_score(0);
    assert_int_equal(memory_checksum(replay), checksum);
    arc_machine_destroy(replay);
}

static void rewind_by_menu(void)
{
    press(SDLK_p);
    click("Rewind");
    press(SDLK_p);
}

static void a_flight_leaves_out_what_was_rewound_over(void **state)
{
    (void)state;
    begin_with(100);
    play_for(4);
    hold(ARC_BUTTON_LEFT, 0.5);
    wreck();
    play_for(0.3);
    assert_int_equal(high_scores().rows[0].score, 100);
    rewind_by_menu(); /* from the next game into that one */
    assert_int_equal(peek("score"), 100);
    shoot_a_target();
    play_for(4);
    assert_flight_arrives();
    assert_int_equal(high_scores().count, 1);
}

static void a_game_that_the_debugger_changed_does_not_count(void **state)
{
    (void)state;
    begin_with(100);
    assert_true(debugger_execute(window_debugger(&player.window), "set [score] 800", NULL));
    debugger_resume(window_debugger(&player.window));
    hold(ARC_BUTTON_LEFT, 0.3);
    wreck();
    begin_with(100);
    poke("score", 900);
    wreck();
    assert_int_equal(high_scores().count, 0);
    begin_with(100);
    wreck();
    assert_int_equal(high_scores().count, 1);
}

static void nor_does_it_by_way_of_a_slot(void **state)
{
    (void)state;
    begin_with(100);
    poke("score", 900);
    play_for(0.1);
    press(SDLK_F2);
    restart(demo_options());
    forget_progress();
    press(SDLK_F4);
    assert_int_equal(peek("score"), 900);
    wreck();
    assert_int_equal(high_scores().count, 0);
}

static void escape_leaves_a_game_that_enter_continues(void **state)
{
    (void)state;
    begin_with(100);
    ArcTime left_at = machine_status().time;
    uint32_t checksum = memory_checksum(player.window.session->machine);
    press(SDLK_ESCAPE);
    play_for(1);
    assert_true(player.window.mode == MODE_QUITTING);

    restart(demo_options()); /* a visit without a flight does not lose it */
    play_for(0.3);
    restart(demo_options());
    play_for(0.3);
    press(SDLK_RETURN);
    assert_int_equal(machine_status().time, left_at);
    assert_int_equal(memory_checksum(player.window.session->machine), checksum);

    shoot_a_target();
    assert_flight_arrives();
    assert_int_equal(high_scores().count, 1);
    press(SDLK_p);
    click("High scores");
    press(SDLK_RETURN);
    assert_true(machine_status().time < left_at - ARC_SECOND / 5);
}

static void a_finished_game_is_not_offered(void **state)
{
    (void)state;
    begin_with(100);
    restart(demo_options());
    play_for(0.3);
    press(SDLK_p);
    click("Continue your last game");
    assert_int_equal(peek("score"), 100);
    wreck();
    restart(demo_options());
    assert_int_equal(player.window.progress.left, 0);
}

static void a_crash_does_not_lose_the_score(void **state)
{
    (void)state;
    begin_with(700);
    arrange("readControls", 0xE6000010); /* an undefined instruction */
    play_for(0.2);
    assert_int_equal(player_finish(&player), 1);
    rig_start(demo_options());
    assert_int_equal(high_scores().rows[0].score, 700);
    play_for(0.3);
    press(SDLK_RETURN); /* it was kept before the crash */
    play_for(0.2);
    assert_true(peek("score") == 700 && !machine_status().has_ended);
}

static void starting_again_can_be_undone(void **state)
{
    (void)state;
    begin_with(100);
    press(SDLK_p);
    click("Start again");
    play_for(0.3);
    assert_int_equal(peek("score"), 0);
    assert_int_equal(peek("bestScore"), 100);
    press(SDLK_p);
    click("Continue your last game");
    assert_int_equal(peek("score"), 100);
}

static void a_reload_keeps_the_score_and_both_games(void **state)
{
    (void)state;
    begin_with(100);
    restart(demo_options());
    uint32_t older = player.window.progress.left, owner = player.window.progress.owner;
    begin_with(700);
    uint32_t newer = player.window.progress.last_played;
    assert_true(debugger_execute(window_debugger(&player.window), "reload", NULL));
    take_turns(1);
    assert_int_equal(unfinished_find(owner, newer), older);
    assert_int_equal(unfinished_find(owner, older), newer);
    restart(demo_options());
    assert_int_equal(high_scores().rows[0].score, 700);
}

static void watching_leaves_the_players_game_as_it_was(void **state)
{
    (void)state;
    begin_with(700);
    wreck();
    begin_with(20);
    press(SDLK_p);
    const Session *own = player.window.session;
    ArcTime time = machine_status().time;
    click("High scores");
    click("700");
    controls_set_buttons(&player.window.controls, SOURCE_KEYS, ARC_BUTTON_RIGHT);
    uint32_t highest = 0;
    for (unsigned turn = 0; turn < 1000 && player.window.session != own; turn++) {
        highest = MAX(highest, peek("score"));
        assert_int_equal(peek("buttons") & ARC_BUTTON_RIGHT, 0);
        take_turns(1);
    }
    assert_int_equal(highest, 700);
    assert_ptr_equal(player.window.session, own);
    assert_int_equal(machine_status().time, time);
    assert_shows("Watch this flight");
    assert_int_equal(high_scores().count, 2); /* with the player's own so far */
    assert_int_equal(high_scores().rows[1].score, 20);
    press(SDLK_RETURN); /* and the window can close in the middle of one */
    assert_ptr_not_equal(player.window.session, own);
}

static void the_table_keeps_ten_and_ignores_other_files(void **state)
{
    (void)state;
    Progress *progress = &player.window.progress;
    Attempt attempt = {.start = arc_snapshot_take(player.window.session->machine, NULL)};
    Buffer folder = {0}, names;
    assert_true(attempt_folder(KEPT_SCORES, progress->owner, true, &folder, NULL));
    Buffer stray = {0};
    assert_true(
        file_write(buffer_set(&stray, "%s/9999-notes.flight", buffer_text(&folder)), "", 0, NULL));
    static const struct {
        int32_t score;
        unsigned place;
    } games[] = {{50, 1}, {70, 1}, {60, 2}, {10, 4}, {20, 4}, {30, 4},
                 {40, 4}, {80, 1}, {90, 1}, {5, 10}, {4, 0},  {65, 4}};
    for (size_t i = 0; i < COUNT_OF(games); i++) {
        unsigned place = 0;
        attempt.id = (uint32_t)i;
        assert_true(scores_add(progress->owner, games[i].score, &attempt,
                               player.window.session->machine, machine_status().time, &place,
                               NULL));
        assert_int_equal(place, games[i].place);
    }
    attempt_set_start(&attempt, NULL);
    assert_true(high_scores().rows[0].score == 90 && high_scores().rows[9].score == 10);
    size_t files = 0;
    assert_true(file_list_folder(buffer_text(&folder), &names, NULL));
    for (const char *name = NULL; (name = buffer_next_text(&names, name));) {
        files++;
    }
    assert_int_equal(files, 2 * MAX_SCORES + 1);
    buffer_free(&folder);
    buffer_free(&stray);
    buffer_free(&names);
}

static void the_aid_knows_the_ground_and_the_pointer(void **state)
{
    (void)state;
    Reading reading;
    assert_true(instruments_read(&player.window.instruments, &reading));
    assert_near(reading.height, 0, 0.01);
    double standing_y = peek("shipY");
    hold(ARC_BUTTON_LEFT, 1);
    assert_true(instruments_read(&player.window.instruments, &reading));
    assert_true(reading.height > 1);
    assert_near(reading.height, (standing_y - peek("shipY")) / 0x1000000, 0.01);
    arc_input_now(player.window.session->machine,
                  &(ArcInput){ARC_INPUT_POINTER, .x = 639, .y = 447});
    play_for(0.1);
    assert_true(instruments_read(&player.window.instruments, &reading));
    assert_true(reading.tilt_x == 0.5 && reading.tilt_y == -0.25);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        IN_DEMO(a_high_score_is_there_at_the_next_start),
        IN_DEMO(a_replay_and_a_headless_run_neither_take_nor_give),
        IN_DEMO(a_flight_leaves_out_what_was_rewound_over),
        IN_DEMO(a_game_that_the_debugger_changed_does_not_count),
        IN_DEMO(nor_does_it_by_way_of_a_slot),
        IN_DEMO(escape_leaves_a_game_that_enter_continues),
        IN_DEMO(a_finished_game_is_not_offered),
        IN_DEMO(a_crash_does_not_lose_the_score),
        IN_DEMO(starting_again_can_be_undone),
        IN_DEMO(a_reload_keeps_the_score_and_both_games),
        IN_DEMO(watching_leaves_the_players_game_as_it_was),
        IN_DEMO(the_table_keeps_ten_and_ignores_other_files),
        IN_DEMO(the_aid_knows_the_ground_and_the_pointer),
    };
    return cmocka_run_group_tests(tests, rig_enter, rig_leave);
}
