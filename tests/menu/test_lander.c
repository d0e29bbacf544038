/* High scores and the flying aid, in each form of the game. */
#include <math.h>

#include "menu/hands.h"
#include "support/game.h"

static const LanderReleaseId releases[] = {LANDER_ARTHUR, LANDER_PACKED, LANDER_BIG};
static ArcProgram programs[COUNT_OF(releases)];

static Options options_for(size_t release)
{
    const ArcImage *image = &programs[release].image;
    assert_true(file_write("Game", image->bytes, image->size, NULL));
    Options options = options_default();
    options.launch.image = "Game";
    options.settings.machine.fps = 50;
    return options;
}

static void play_frames(uint64_t count)
{
    for (uint64_t end = machine_status().frames + count; machine_status().frames < end;) {
        take_turns(1);
    }
}

static void point(int x, int y, uint8_t buttons, uint64_t frames)
{
    arc_input_now(player.window.session->machine,
                  &(ArcInput){ARC_INPUT_POINTER, LANDER_LEVEL_POINTER + x, LANDER_LEVEL_POINTER + y,
                              .buttons = buttons});
    play_frames(frames);
}

static void seven_hundred_is_still_seven_hundred(void **state)
{
    (void)state;
    forget_progress();
    for (size_t release = 0; release < COUNT_OF(releases); release++) {
        rig_start(options_for(release));
        play_frames(3);
        assert_int_equal(peek("highScore"), 500);
        assert_int_equal(window_standing(&player.window).phase, GAME_WAITING);
        arrange("currentScore", 700);
        arrange("remainingLives", 1);
        assert_true(state_save(player.window.session->machine, 0, "last-life", NULL));
        drop("last-life");
        forget_progress();   /* of the game that loading has left, whose score was only arranged */
        point(250, 0, 0, 6); /* over on the launchpad */
        /* A key that is already waiting starts the next game as soon as this one is over. */
        controls_send_character(&player.window.controls, ' ');
        play_frames(34);
        assert_int_equal(peek("remainingLives"), 3);
        assert_int_equal(high_scores().rows[0].score, 700);

        ArcMachine *replay = replay_score(0);
        arc_machine_run(replay, &(ArcLimits){.frame = true});
        uint32_t earned = 0, address = info_value(&player.window.session->tools.info, "highScore");
        assert_true(arc_machine_peek_word(replay, address, &earned));
        assert_int_equal(earned, 700);
        arc_machine_destroy(replay);

        restart(options_for(release));
        play_frames(3);
        assert_int_equal(peek("highScore"), 700);
        assert_int_equal(player.window.progress.left, 0);

        press(SDLK_p);
        click("High scores");
        click("700");
        assert_int_equal(peek("currentScore"), 700);
        press(SDLK_ESCAPE);
        assert_int_equal(peek("currentScore"), 500);
        rig_finish(state);
    }
}

static Reading read_aid(void)
{
    Reading reading;
    assert_true(instruments_read(&player.window.instruments, &reading));
    return reading;
}

static void the_aid_agrees_with_the_ship(void **state)
{
    (void)state;
    forget_progress();
    rig_start(options_for(1));
    play_frames(4);
    double tile = 0x1000000, standing_y = (int32_t)peek("yPlayer");
    assert_near(read_aid().height, 0, 0.02);
    point(0, 0, ARC_BUTTON_LEFT, 20);
    assert_true(read_aid().height > 3);
    assert_near(read_aid().height, (standing_y - (int32_t)peek("yPlayer")) / tile, 0.01);

    /* The way home is back along the way that the tilt has taken it, give or take its turning. */
    point(80, -40, ARC_BUTTON_LEFT, 20);
    Reading reading = read_aid();
    double along = -(reading.tilt_x * reading.home_x + reading.tilt_y * reading.home_y);
    assert_true(along > 0.95 * hypot(reading.tilt_x, reading.tilt_y) *
                            hypot(reading.home_x, reading.home_y));

    /* On the ring, the ship's own pitch is a quarter of a turn. */
    point(0, 256, 0, 10);
    assert_true(read_aid().tilt_y == 1);
    assert_near(peek("shipPitch") / 4294967296.0, 0.25, 0.005);
    rig_finish(state);
}

/* The game's own: a wreck among trees overfills one of its graphics buffers. */
static void its_crash_can_be_rewound_and_flown_past(void **state)
{
    Options options = options_for(0);
    options.settings.machine.fps = 25; /* so that five seconds do not go back to the start */
    ArcFlight flight;
    rig_start(options);
    assert_true(arc_flight_read(&flight, SOURCE_DIR "/tests/flights/overflow.flight", NULL));
    assert_true(arc_flight_queue(&flight, player.window.session->machine, NULL));
    arc_flight_free(&flight);
    play_for(10);
    assert_shows("prefetch abort");
    uint64_t crashed_in = machine_status().frames;
    player.menu.deaf_until = 0;
    click("Rewind");
    arc_input_drop_future(player.window.session->machine, ARC_AT_FRAME); /* the pilot takes over */
    click("Resume");
    play_for(5);
    assert_true(machine_status().frames > crashed_in && !machine_status().has_ended);
    rig_finish(state);
}

int main(void)
{
    for (size_t i = 0; i < COUNT_OF(releases); i++) {
        programs[i] = game_require(releases[i]);
    }
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(seven_hundred_is_still_seven_hundred),
        cmocka_unit_test(the_aid_agrees_with_the_ship),
        cmocka_unit_test(its_crash_can_be_rewound_and_flown_past),
    };
    int failures = cmocka_run_group_tests(tests, rig_enter, rig_leave);
    for (size_t i = 0; i < COUNT_OF(releases); i++) {
        arc_program_close(&programs[i]);
    }
    return failures;
}
