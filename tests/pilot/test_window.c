/* Handing over and taking back in the window, and whose score it then is. */
#include <stdlib.h>

#include "app/console/headless.h"
#include "app/player/opening.h"
#include "app/player/piloting.h"
#include "menu/hands.h"
#include "support/game.h"

static ArcProgram game;

static Pilot *pilot(void)
{
    return player.window.session->pilot;
}

static void play_frames(uint64_t count)
{
    for (uint64_t end = machine_status().frames + count; machine_status().frames < end;) {
        take_turns(1);
    }
}

static Options game_options(bool assist)
{
    Options options = options_default();
    options.launch.image = "Game";
    options.settings.machine.fps = 50;
    options.settings.assist = assist;
    return options;
}

static int start_game(void **state)
{
    (void)state;
    forget_progress();
    assert_true(file_write("Game", game.image.bytes, game.image.size, NULL));
    rig_start(game_options(false));
    play_frames(3);
    return 0;
}

static void hand_over(uint64_t frames)
{
    press(SDLK_a);
    play_frames(frames);
    assert_int_equal(pilot_task(pilot()), PILOT_PLAYS);
    player.window.piloting.flying_since = 0; /* as if that had taken real time */
}

static SDL_Point pointer(void)
{
    return (SDL_Point){player.window.instruments.pointer_x, player.window.instruments.pointer_y};
}

static void rewind_turns(unsigned count)
{
    commands_perform(&player.commands, ACTION_REWIND, true);
    take_turns(count);
    commands_perform(&player.commands, ACTION_REWIND, false);
}

static void the_mouse_goes_on_from_the_pilots_pointer(void **state)
{
    (void)state;
    hand_over(40);
    controls_move(&player.window.controls, 2, 0);
    play_frames(2);
    assert_true(pilot_is_flying(pilot()));
    Hands hands = pilot_hands(pilot());
    controls_move(&player.window.controls, 20, 0); /* ten steps */
    play_frames(3);
    assert_false(pilot_is_flying(pilot()));
    assert_notice("You have the controls");
    assert_int_equal(pointer().x, hands.x + 10 * ARC_UNITS_PER_MOUSE_STEP);
    assert_int_equal(pointer().y, hands.y);
}

static void a_stick_eases_out_of_the_pilots_tilt(void **state)
{
    (void)state;
    hand_over(20);
    while (abs(pointer().x - STICK_CENTRE) < 70) {
        play_frames(1);
    }
    player.window.controls.pad = (Tilt){0, 0.25};
    for (int frame = 0; frame < 30; frame++) {
        SDL_Point before = pointer();
        play_frames(1);
        assert_true(frame == 0 || abs(pointer().x - before.x) + abs(pointer().y - before.y) < 20);
    }
    assert_false(pilot_is_flying(pilot()));
    assert_int_equal(pointer().x, STICK_CENTRE);
    assert_int_equal(pointer().y, STICK_CENTRE + 48);
}

/* The page reports a mouse that has not moved at every turn. */
static void arrows_ease_in_after_a_key_has_taken_over(void **state)
{
    (void)state;
    hand_over(20);
    while (pointer().x < STICK_CENTRE + 70 && pointer().x > STICK_CENTRE - 70) {
        play_frames(1);
    }
    press(SDLK_z);
    play_frames(3);
    assert_false(pilot_is_flying(pilot()));
    assert_true(abs(pointer().x - STICK_CENTRE) > 50);
    player.window.controls.arrows = (Tilt){0, 1};
    for (int frame = 0; frame < 25; frame++) {
        SDL_Point before = pointer();
        controls_move(&player.window.controls, 0, 0);
        play_frames(1);
        assert_in_range(abs(pointer().x - before.x), 0, 19);
    }
    assert_int_equal(pointer().x, STICK_CENTRE);
}

static void a_rewind_drops_what_the_pilot_did_later(void **state)
{
    (void)state;
    hand_over(70);
    press(SDLK_a);
    rewind_turns(10);
    uint64_t frame = machine_status().frames;
    assert_in_range(frame, 5, 68);
    play_frames(5);
    size_t count = 0;
    const ArcStampedInput *events =
        arc_input_events(player.window.session->machine, ARC_AT_FRAME, &count);
    assert_true(count > 0 && events[count - 1].stamp <= frame);
    assert_int_equal(peek("fuelBurnRate") & 7, 0);
}

static void a_centred_stick_levels_the_ship_after_a_rewind(void **state)
{
    (void)state;
    arrange("yPlayer", (uint32_t)-0x30000000);
    player.window.controls.pad = (Tilt){0.5, 0};
    play_frames(60);
    player.window.controls.pad = (Tilt){0, 0};
    play_frames(2);
    rewind_turns(5);
    assert_int_not_equal(pointer().x, STICK_CENTRE);
    play_frames(4);
    assert_int_equal(pointer().x, STICK_CENTRE);
}

static void a_lost_life_is_explained(void **state)
{
    (void)state;
    controls_move(&player.window.controls, 60, 0);
    play_frames(6);
    assert_notice("Tilted on the pad");
    assert_notice("F5");
}

/* Its last life ends on the pad, too fast. */
static void end_game_with(uint32_t score)
{
    arrange("currentScore", score);
    arrange("remainingLives", 1);
    arrange("xPlayer", 0x04000000);
    arrange("zPlayer", 0x04000000);
    arrange("yVelocity", 0x06000000);
    play_for(1.5);
    assert_int_equal(window_standing(&player.window).phase, GAME_OVER);
}

static Scores assisted_scores(void)
{
    return scores_read(scores_assisted_owner(player.window.progress.owner));
}

static void continue_in_new_window(void)
{
    restart(game_options(false));
    play_frames(3);
    assert_int_not_equal(player.window.progress.left, 0);
    opening_left_game(&player.window, &(Task){.run = opening_left_game});
}

static void the_pilots_score_is_never_entered(void **state)
{
    (void)state;
    hand_over(40);
    assert_true(peek("currentScore") > 500);
    restart(game_options(false));
    play_frames(3);
    assert_int_equal(player.window.progress.left, 0); /* nobody had played it */

    hand_over(40);
    press(SDLK_a);
    play_frames(2);
    continue_in_new_window();
    end_game_with(700);
    assert_int_equal(high_scores().count + assisted_scores().count, 0);

    controls_send_character(&player.window.controls, ' ');
    play_frames(3);
    end_game_with(600);
    assert_int_equal(high_scores().rows[0].score, 600);
}

static void an_assisted_score_is_listed_apart(void **state)
{
    (void)state;
    restart(game_options(true));
    play_frames(3);
    controls_move(&player.window.controls, 300, 0);
    play_frames(10);
    assert_int_equal(window_standing(&player.window).phase, GAME_WAITING);
    press(SDLK_z);
    play_frames(15);
    assert_int_equal(window_standing(&player.window).phase, GAME_UNDER_WAY);
    continue_in_new_window();
    end_game_with(700);
    assert_int_equal(high_scores().count, 0);
    assert_int_equal(assisted_scores().rows[0].score, 700);
    press(SDLK_p);
    click("High scores");
    assert_shows("With assistance");
}

static void load_slot_in_new_window(void)
{
    press(SDLK_F2);
    restart(game_options(false));
    forget_progress();
    play_frames(3);
    press(SDLK_F4);
    play_frames(2);
    assert_int_equal(window_standing(&player.window).phase, GAME_UNDER_WAY);
}

static void a_slot_remembers_who_flew(void **state)
{
    (void)state;
    hand_over(30);
    press(SDLK_a);
    load_slot_in_new_window();
    load_slot_in_new_window(); /* and passes that on */
    end_game_with(700);
    assert_int_equal(high_scores().count + assisted_scores().count, 0);

    /* The next game is the player's own. */
    controls_send_character(&player.window.controls, ' ');
    play_frames(3);
    controls_set_buttons(&player.window.controls, SOURCE_MOUSE, ARC_BUTTON_LEFT);
    play_frames(5);
    load_slot_in_new_window();
    end_game_with(600);
    assert_int_equal(high_scores().rows[0].score, 600);

    restart(game_options(true));
    play_frames(3);
    press(SDLK_z);
    play_frames(15);
    load_slot_in_new_window();
    end_game_with(800);
    assert_int_equal(high_scores().count, 0);
    assert_int_equal(assisted_scores().rows[0].score, 800);
}

static void a_state_from_a_headless_pilot_is_marked_too(void **state)
{
    (void)state;
    Options options = game_options(false);
    options.launch.pilot.is_given = options.headless = true;
    options.launch.frames = 30;
    options.outputs.save_state = "piloted.state";
    assert_int_equal(headless_main(&options), 0);
    options = game_options(false);
    options.launch.load_state = "piloted.state";
    restart(options);
    play_frames(2);
    end_game_with(700);
    assert_int_equal(high_scores().count, 0);
}

static void with_keys_alone_a_continued_game_is_level(void **state)
{
    (void)state;
    arrange("yPlayer", (uint32_t)-0x30000000);
    player.window.controls.pad = (Tilt){0.5, 0};
    play_frames(5);
    restart(game_options(false));
    play_frames(3);
    press(SDLK_RETURN);
    play_frames(3);
    assert_int_equal(window_standing(&player.window).phase, GAME_UNDER_WAY);
    assert_int_equal(pointer().x, STICK_CENTRE);
}

static void h_flies_home(void **state)
{
    (void)state;
    hand_over(60);
    press(SDLK_h);
    for (int frame = 0; frame < 400 && pilot_is_flying(pilot()); frame++) {
        play_frames(1);
    }
    assert_notice("Landed");
    assert_true(window_standing(&player.window).is_on_pad);
    assert_int_equal(peek("remainingLives"), 3);
}

static void next_destroyed_needs_no_skill(void **state)
{
    (void)state;
    Debugger *debugger = window_debugger(&player.window);
    press(SDLK_F9);
    for (uint32_t hits = 0; hits < 3; hits++) {
        press(SDLK_F4);
        for (int turn = 0; turn < 400 && debugger_is_running(debugger); turn++) {
            take_turns(1);
        }
        assert_has(debugger_stop(debugger)->reason, "about to be destroyed");
        assert_in_range(peek("currentScore"), 490 + 20 * hits, 500 + 20 * hits);
        assert_false(player.window.is_captured);
    }
    press(SDLK_F7);
    assert_false(pilot_is_flying(pilot()));
}

#define IN_GAME(test) cmocka_unit_test_setup_teardown(test, start_game, rig_finish)

int main(void)
{
    game = game_require(LANDER_ARTHUR);
    const struct CMUnitTest tests[] = {
        IN_GAME(the_mouse_goes_on_from_the_pilots_pointer),
        IN_GAME(a_stick_eases_out_of_the_pilots_tilt),
        IN_GAME(arrows_ease_in_after_a_key_has_taken_over),
        IN_GAME(a_rewind_drops_what_the_pilot_did_later),
        IN_GAME(a_centred_stick_levels_the_ship_after_a_rewind),
        IN_GAME(a_lost_life_is_explained),
        IN_GAME(the_pilots_score_is_never_entered),
        IN_GAME(an_assisted_score_is_listed_apart),
        IN_GAME(a_slot_remembers_who_flew),
        IN_GAME(a_state_from_a_headless_pilot_is_marked_too),
        IN_GAME(with_keys_alone_a_continued_game_is_level),
        IN_GAME(h_flies_home),
        IN_GAME(next_destroyed_needs_no_skill),
    };
    int failures = cmocka_run_group_tests(tests, rig_enter, rig_leave);
    arc_program_close(&game);
    return failures;
}
