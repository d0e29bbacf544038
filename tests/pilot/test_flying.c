/* The pilot, assistance and the causes of lost lives, judged by the game's own variables. */
#include <math.h>
#include <string.h>

#include "arclander/watch.h"
#include "base/bits.h"
#include "board/risc_os.h"
#include "lander/routines.h"
#include "pilot/trial.h"
#include "support/game.h"

static ArcProgram game;
static Trial trial;

static int open_trial(void **state)
{
    (void)state;
    trial_open(&trial, &game.image);
    trial_run(&trial, 2);
    return 0;
}

static int close_trial(void **state)
{
    (void)state;
    trial_close(&trial);
    return 0;
}

static void start_again(void)
{
    close_trial(NULL);
    open_trial(NULL);
}

/* The game's y grows downwards. Over the pad, the ship stands at 2.92. */
static void place_ship(double x, double y, double z, double descent)
{
    trial_set_tiles(&trial, "xPlayer", x);
    trial_set_tiles(&trial, "yPlayer", y);
    trial_set_tiles(&trial, "zPlayer", z);
    trial_set_tiles(&trial, "yVelocity", descent);
}

/* From the height at which the game drops them, straight down. */
static void drop_rock_on_ship(void)
{
    enum { ROCK_FLAGS = 0x00FE0007, ROCK_LIFE = 170, ROCK_Y = -32 * (1 << TILE_SHIFT) };
    uint32_t rock[2 * PARTICLE_WORDS] = {
        (uint32_t)trial_word(&trial, "xPlayer"), (uint32_t)ROCK_Y,
        (uint32_t)trial_word(&trial, "zPlayer"), [PARTICLE_LIFE] = ROCK_LIFE, ROCK_FLAGS};
    int32_t end = trial_word(&trial, "particleEnd");
    for (unsigned i = 0; i < COUNT_OF(rock); i++) {
        assert_true(arc_machine_poke_word(trial.machine, (uint32_t)end + 4 * i, rock[i]));
    }
    trial_set(&trial, "particleEnd", end + PARTICLE_SIZE);
    trial_set(&trial, "particleCount", trial_word(&trial, "particleCount") + 1);
}

static void run_until_off(void)
{
    for (int frame = 0; frame < 600 && pilot_is_flying(trial.pilot); frame++) {
        trial_run(&trial, 1);
    }
    assert_false(pilot_is_flying(trial.pilot));
}

/* ---- The pilot ---- */

static void it_hunts_from_the_pad(void **state)
{
    (void)state;
    pilot_start(trial.pilot, 1);
    trial_run(&trial, 200);
    assert_in_range(trial.first_hit, 3, 60);
    assert_true(trial.hits >= 5);
    assert_int_equal(trial.losses, 0);
}

static void it_gets_home_from_any_attitude(void **state)
{
    (void)state;
    uint64_t seed = 1;
    for (int i = 0; i < 4; i++) {
        start_again();
        place_ship(random_below(&seed, 40) - 20.0, -8.0 - random_below(&seed, 50),
                   random_below(&seed, 40) - 20.0, random_below(&seed, 30) / 100.0);
        trial_set_tiles(&trial, "xVelocity", random_below(&seed, 100) / 100.0 - 0.5);
        trial_set(&trial, "shipPitch", i == 0 ? INT32_MAX : (int32_t)(random_word(&seed) / 2));
        trial_set(&trial, "shipDirection", (int32_t)random_word(&seed));
        pilot_go_home(trial.pilot);
        run_until_off();
        trial_run(&trial, 10);
        assert_int_equal(trial.losses, 0);
        assert_true(trial.is_on_pad);
    }
}

static void it_refuels_and_goes_out_again(void **state)
{
    (void)state;
    place_ship(20, -3, -10, 0);
    trial_set(&trial, "fuelLevel", 700);
    pilot_start(trial.pilot, 2);
    trial_run(&trial, 620);
    assert_int_equal(trial.losses, 0);
    assert_true(trial.landings >= 1 && !trial.is_on_pad);
    assert_true(trial_word(&trial, "fuelLevel") > 4000);
}

static void it_flies_among_rocks_in_the_strongest_gravity(void **state)
{
    (void)state;
    trial_set(&trial, "currentScore", 6000);
    pilot_start(trial.pilot, 3);
    trial_run(&trial, 300);
    assert_int_equal(trial_word(&trial, "gravity"), 0x70000);
    assert_int_equal(trial.losses, 0);
    assert_true(trial.hits >= 5);
}

static void it_starts_a_new_game(void **state)
{
    (void)state;
    for (int is_late = 0; is_late <= 1; is_late++) {
        start_again();
        trial_set(&trial, "remainingLives", 1);
        place_ship(4, 2.9, 4, 1);
        trial_run(&trial, 2);
        assert_int_equal(trial.losses, 1);
        if (is_late) {
            arc_machine_run(trial.machine, &(ArcLimits){.time = 20 * ARC_SECOND});
            assert_true(arc_machine_status(trial.machine).starved);
        }
        pilot_start(trial.pilot, 1);
        trial_run(&trial, 45);
        assert_int_equal(trial_word(&trial, "remainingLives"), 3);
        assert_true(trial.is_alive && !trial.is_on_pad);
    }
}

static void it_holds_the_height_as_it_hands_back(void **state)
{
    (void)state;
    place_ship(4, 0.4, 4, 0);
    pilot_start(trial.pilot, 1);
    pilot_hand_back(trial.pilot);
    trial_run(&trial, 28); /* a free fall would have hit the pad */
    assert_true(fabs(trial_tiles(&trial, "yPlayer") - 0.4) < 0.5);
    trial_run(&trial, 4);
    assert_int_equal(trial_word(&trial, "fuelBurnRate") & 7, 0);
}

/* ---- Assistance ---- */

static void hold(int x, int y, uint8_t buttons, uint64_t frames)
{
    ArcInput input = {ARC_INPUT_POINTER, LANDER_LEVEL_POINTER + x, LANDER_LEVEL_POINTER + y,
                      .buttons = buttons};
    if (!pilot_take_input(trial.pilot, &input)) {
        arc_input_now(trial.machine, &input);
    }
    trial_run(&trial, frames);
}

static void assert_level_and_still(void)
{
    assert_true(hypot(trial_tiles(&trial, "xVelocity"), trial_tiles(&trial, "zVelocity")) < 0.02);
    assert_true(trial_word(&trial, "shipPitch") < INT32_MAX / 12);
}

static void a_stick_says_where_to_go(void **state)
{
    (void)state;
    pilot_set_assistance(trial.pilot, true);
    hold(400, 0, 0, 15);
    assert_true(trial.is_on_pad && trial_tiles(&trial, "xPlayer") == 4);
    assert_int_equal(pilot_advice(trial.pilot), ADVICE_TAKE_OFF);

    hold(0, 0, BUTTON_THRUST, 1);
    hold(0, 0, 0, 20);
    hold(0, 190, 0, 8);
    assert_true(trial_tiles(&trial, "zVelocity") > 0.08);
    hold(0, 190, 0, 32);
    double let_go_at = trial_tiles(&trial, "zPlayer");
    hold(0, 0, 0, 40);
    assert_level_and_still();
    assert_true(let_go_at > 12 && trial_tiles(&trial, "zPlayer") < let_go_at + 3.5);

    while (trial_tiles(&trial, "zPlayer") > 7 && trial.losses == 0) {
        hold(0, -190, 0, 1);
    }
    hold(0, 0, 0, 100);
    assert_true(trial.is_on_pad);
    assert_int_equal(trial.losses, 0);
}

static void the_mouse_drags_the_ship(void **state)
{
    (void)state;
    pilot_set_assistance(trial.pilot, true);
    place_ship(20, -3, 20, 0);
    assert_true(pilot_take_input(trial.pilot, &(ArcInput){ARC_INPUT_MOVE, .x = -60, .y = 80}));
    trial_run(&trial, 70);
    assert_level_and_still();
    assert_true(hypot(trial_tiles(&trial, "xPlayer") - 17, trial_tiles(&trial, "zPlayer") - 24) <
                1);
}

static void fire_is_aimed_at_what_lies_ahead(void **state)
{
    (void)state;
    pilot_set_assistance(trial.pilot, true);
    hold(0, 0, BUTTON_HOVER, 20);
    hold(20, 0, 0, 6); /* towards the rockets */
    assert_int_equal(trial.score, 500);
    hold(0, 0, BUTTON_FIRE, 20);
    assert_true(trial.hits >= 1);
}

static void a_rock_is_dodged_on_the_pad_and_in_the_air(void **state)
{
    (void)state;
    for (int is_in_air = 0; is_in_air <= 1; is_in_air++) {
        start_again();
        pilot_set_assistance(trial.pilot, true);
        hold(0, 0, is_in_air ? BUTTON_HOVER : 0, 5);
        drop_rock_on_ship();
        trial_run(&trial, 260); /* it bounces */
        assert_int_equal(trial.losses, 0);
        assert_int_equal(trial.is_on_pad, !is_in_air);
    }
}

static void low_fuel_overrules_the_stick(void **state)
{
    (void)state;
    pilot_set_assistance(trial.pilot, true);
    place_ship(20, -3, 20, 0);
    trial_set(&trial, "fuelLevel", 1200);
    hold(190, 0, BUTTON_THRUST, 60);
    assert_int_equal(pilot_advice(trial.pilot), ADVICE_LOW_FUEL);
    hold(190, 0, BUTTON_THRUST, 380);
    assert_true(trial.landings == 1 && trial.losses == 0);
    assert_true(trial_word(&trial, "fuelLevel") > 2000 && trial_tiles(&trial, "xPlayer") > 10);
}

static void a_clumsy_flight_lasts_ten_times_as_long(void **state)
{
    (void)state;
    uint64_t alone = clumsy_flight_lasts(&game.image, 1, false, 1000);
    assert_in_range(alone, 1, 150);
    assert_int_equal(clumsy_flight_lasts(&game.image, 1, true, 10 * alone), 10 * alone);
}

/* ---- Why a life was lost ---- */

/* The game's four ways to lose a life. */
enum { BY_OBJECT = 0x8504, BY_CORNER = 0x853C, BY_GROUND = 0x8664, BY_ROCK = 0x88EC };

static void note_branch(void *context, uint32_t address)
{
    *(uint32_t *)context =
        trial.instruments.loss.cause == LOSS_NONE ? address : *(uint32_t *)context;
}

static void expect_loss(uint32_t branch, const char *words)
{
    static const uint32_t branches[] = {BY_OBJECT, BY_CORNER, BY_GROUND, BY_ROCK};
    uint32_t last = 0;
    ArcWatch *watch = arc_watch_begin(arc_machine_cpu(trial.machine),
                                      &(ArcWatcher){"test", &last, .reached = note_branch});
    for (size_t i = 0; i < COUNT_OF(branches); i++) {
        arc_watch_address(watch, branches[i], true);
    }
    for (int frame = 0; frame < 100 && trial.losses == 0; frame++) {
        assert_int_equal(trial.instruments.loss.cause, LOSS_NONE);
        trial_run(&trial, 1);
    }
    arc_watch_end(watch);
    Buffer text = {0};
    loss_describe(&trial.instruments.loss, &text);
    if (!strstr(buffer_text(&text), words)) {
        fail_msg("'%s' lacks '%s'", buffer_text(&text), words);
    }
    assert_int_equal(last, branch);
    buffer_free(&text);
    start_again();
}

static void each_loss_has_its_cause(void **state)
{
    (void)state;
    hold(90, 0, 0, 0);
    expect_loss(BY_CORNER, "Tilted on the pad");
    place_ship(4, -1, 4, 0);
    expect_loss(BY_CORNER, "Landed too fast");
    place_ship(7.5, 0, 3.5, 0);
    expect_loss(BY_OBJECT, "Hit a rocket");
    place_ship(12.5, -4, 4.5, 2);
    expect_loss(BY_GROUND, "Hit the ground");
    place_ship(-12.5, 4, 17.5, 2);
    expect_loss(BY_GROUND, "into the sea");
    drop_rock_on_ship();
    expect_loss(BY_ROCK, "falling rock");
    place_ship(4, -1, 4, 0);
    trial_set(&trial, "fuelLevel", 0);
    expect_loss(BY_CORNER, "out of fuel");
}

static void the_aid_has_the_speed_of_a_safe_landing(void **state)
{
    (void)state;
    for (int is_safe = 0; is_safe <= 1; is_safe++) {
        start_again();
        place_ship(4, 2.7, 4, is_safe ? 0.09 : 0.2);
        trial_run(&trial, 1);
        Reading reading;
        assert_true(instruments_read(&trial.instruments, &reading) && reading.has_speeds);
        assert_true(reading.descent == trial_tiles(&trial, "yVelocity"));
        assert_true(reading.safe_speed == 0.125);
        trial_run(&trial, 5);
        assert_int_equal(trial.losses, !is_safe);
    }
}

/* ---- Other releases, and a ROM ---- */

static void it_flies_this_release(void **state)
{
    (void)state;
    trial_open(&trial, &game.image);
    pilot_start(trial.pilot, 1);
    trial_run(&trial, 60);
    assert_true(trial.hits >= 1 && trial.losses == 0);
}

static void it_hunts_and_lands_under_risc_os(void **state)
{
    (void)state;
    trial_open_on(&trial, risc_os_boot((ArcConfig){.megabytes = 4}, &game), &game.image);
    pilot_start(trial.pilot, 1);
    trial_run(&trial, 150);
    assert_in_range(trial.first_hit, 3, 60);
    pilot_go_home(trial.pilot);
    run_until_off();
    trial_run(&trial, 10);
    assert_true(trial.is_on_pad && trial.losses == 0);
}

#define FLYING(test) cmocka_unit_test_setup_teardown(test, open_trial, close_trial)

int main(int argc, char **argv)
{
    static const char *const releases[LANDER_RELEASE_COUNT] = {"arthur", "risc-os", "packed", "big",
                                                               "big-risc-os"};
    const struct CMUnitTest usual[] = {
        FLYING(it_hunts_from_the_pad),
        FLYING(it_gets_home_from_any_attitude),
        FLYING(it_refuels_and_goes_out_again),
        FLYING(it_flies_among_rocks_in_the_strongest_gravity),
        FLYING(it_starts_a_new_game),
        FLYING(it_holds_the_height_as_it_hands_back),
        FLYING(a_stick_says_where_to_go),
        FLYING(the_mouse_drags_the_ship),
        FLYING(fire_is_aimed_at_what_lies_ahead),
        FLYING(a_rock_is_dodged_on_the_pad_and_in_the_air),
        FLYING(low_fuel_overrules_the_stick),
        FLYING(a_clumsy_flight_lasts_ten_times_as_long),
        FLYING(each_loss_has_its_cause),
        FLYING(the_aid_has_the_speed_of_a_safe_landing),
    };
    const struct CMUnitTest other[] = {
        cmocka_unit_test_teardown(it_flies_this_release, close_trial)};
    const struct CMUnitTest rom[] = {
        cmocka_unit_test_teardown(it_hunts_and_lands_under_risc_os, close_trial)};
    LanderReleaseId release = LANDER_ARTHUR;
    for (LanderReleaseId id = 0; argc > 1 && id < LANDER_RELEASE_COUNT; id++) {
        release = strcmp(argv[1], releases[id]) == 0 ? id : release;
    }
    bool has_rom = argc > 1 && strcmp(argv[1], "rom") == 0 && risc_os_require();
    game = game_require(release);
    int failures = has_rom                    ? cmocka_run_group_tests(rom, NULL, NULL)
                   : release != LANDER_ARTHUR ? cmocka_run_group_tests(other, NULL, NULL)
                                              : cmocka_run_group_tests(usual, NULL, NULL);
    arc_program_close(&game);
    return failures;
}
