/* What is kept of the game itself. */
#include "keeper/mishaps.h"
#include "launch/states.h"
#include "support/game.h"

static ArcProgram game;

static Options game_options(void)
{
    if (file_info("Game").kind == FILE_ABSENT) {
        assert_true(file_write("Game", game.image.bytes, game.image.size, NULL));
    }
    Options options = options_default();
    options.launch.image = "Game";
    options.settings.machine.fps = 50;
    return options;
}

static void point(int x, uint8_t buttons, double seconds)
{
    arc_input_now(player.window.session->machine,
                  &(ArcInput){ARC_INPUT_POINTER, LANDER_LEVEL_POINTER + x, LANDER_LEVEL_POINTER,
                              .buttons = buttons});
    play_for(seconds);
}

static void a_game_that_never_left_the_pad_replaces_nothing(void **state)
{
    (void)state;
    rig_start(game_options());
    point(0, 0, 0.1);
    point(0, ARC_BUTTON_LEFT, 0.3);
    uint32_t height = peek("yPlayer");
    for (uint32_t lives = 2; lives <= 2; lives -= 2) {
        restart(game_options());
        point(0, 0, 0.1);
        for (int tries = 0; tries < 100 && peek("remainingLives") > lives; tries++) {
            point(250, 0, 0.1);
        }
        assert_int_equal(peek("remainingLives"), lives);
    }
    restart(game_options());
    play_for(0.1);
    press(SDLK_RETURN);
    assert_int_equal(peek("yPlayer"), height);
}

static void assert_runs(const KnownProgram *known)
{
    assert_ptr_equal(known_program(&player.window.session->run.program.image), known);
}

static void its_state_or_flight_opens_the_game_while_the_demo_runs(void **state)
{
    (void)state;
    rig_start(game_options());
    point(0, 0, 0.1);
    uint32_t owner = player.window.progress.owner;
    assert_true(state_save(player.window.session->machine, 0, "a-start.state", NULL));
    write_text("a.flight", "version 2\n9s buttons 0\n");
    restart(demo_options());
    drop("a-start.state");
    assert_int_equal(player.window.progress.owner, owner);
    restart(demo_options());
    drop("a.flight");
    assert_non_null(player.window.viewing.waiting);
    assert_runs(&known_lander);

    assert_true(file_remove("Game"));
    restart(demo_options());
    drop("a.flight");
    assert_notice("is a flight of Lander");
    assert_null(player.window.viewing.waiting);
    assert_runs(&known_demo);
}

int main(void)
{
    game = game_require(LANDER_ARTHUR);
    const struct CMUnitTest tests[] = {
        FRESH(its_state_or_flight_opens_the_game_while_the_demo_runs),
        FRESH(a_game_that_never_left_the_pad_replaces_nothing),
    };
    int failures = cmocka_run_group_tests(tests, NULL, NULL);
    arc_program_close(&game);
    return failures;
}
