/* The demo, played on the machine. Expected values are those of docs/demo.md, and of the
 * comments in its source. */
#include <string.h>

#include "support/test.h"

#include "arclander/flight.h"
#include "demo/demo.h"
#include "lander/program_info.h"

enum { WAITING, FLYING, WRECKED, CLEARED };
enum { BALLOON, TANK, MAST, TURRET, RUIN = 12, EMPTY = 0xFF };
enum { FIRE = ARC_BUTTON_RIGHT, HOVER = ARC_BUTTON_MIDDLE, THRUST = ARC_BUTTON_LEFT };

#define PIXEL 0x100000
#define TILE 0x1000000
#define MAP_ROWS 14
#define FULL 3200
#define IS_ROCK (1U << 17)
#define CENTRE 512
#define BANNER_FRAMES 90
#define FLIGHT_FRAMES 330

typedef struct {
    ArcMachine *machine;
    ProgramInfo info;
} Demo;

static uint32_t address_of(const Demo *demo, const char *name)
{
    uint32_t address = info_value(&demo->info, name);
    assert_int_not_equal(address, 0);
    return address;
}

static int32_t get(const Demo *demo, const char *name)
{
    uint32_t value = 0;
    assert_true(arc_machine_peek_word(demo->machine, address_of(demo, name), &value));
    return (int32_t)value;
}

static void set(Demo *demo, const char *name, int32_t value)
{
    assert_true(arc_machine_poke_word(demo->machine, address_of(demo, name), (uint32_t)value));
}

static uint8_t get_byte(const Demo *demo, const char *table, uint32_t index)
{
    uint8_t byte = 0;
    assert_true(arc_machine_peek(demo->machine, address_of(demo, table) + index, &byte, 1));
    return byte;
}

static ArcStop run_to_frame_end(Demo *demo)
{
    ArcLimits limits = {.frame = true, .pass_breakpoint = true};
    limits.time = arc_machine_status(demo->machine).time + 2 * ARC_SECOND;
    return arc_machine_run(demo->machine, &limits);
}

static void play(Demo *demo, unsigned frames, int x, int y, uint8_t buttons)
{
    ArcInput pointer = {.kind = ARC_INPUT_POINTER, .x = x, .y = y, .buttons = buttons};
    assert_true(arc_input_now(demo->machine, &pointer));
    while (frames-- > 0) {
        assert_int_equal(run_to_frame_end(demo), ARC_STOP_FRAME);
    }
}

static void hold(Demo *demo, unsigned frames, uint8_t buttons)
{
    play(demo, frames, CENTRE, CENTRE, buttons);
}

static void queue_flight(Demo *demo)
{
    ArcFlight flight;
    assert_true(arc_flight_read(&flight, SOURCE_DIR "/tests/flights/demo.flight", NULL));
    assert_true(arc_flight_queue(&flight, demo->machine, NULL));
    arc_flight_free(&flight);
}

/* Leaves the demo at the end of its first frame. */
static int start(void **state)
{
    Demo *demo = *state = test_calloc(1, sizeof *demo);
    ArcError warning;
    assert_true(info_open(&demo->info, demo_image(), NULL, &warning, NULL));
    demo->machine = arc_machine_create(&(ArcConfig){0}, NULL);
    assert_non_null(demo->machine);
    assert_true(arc_machine_load(demo->machine, demo_image(), NULL));
    assert_int_equal(run_to_frame_end(demo), ARC_STOP_FRAME);
    return 0;
}

static int finish(void **state)
{
    Demo *demo = *state;
    arc_machine_destroy(demo->machine);
    info_close(&demo->info);
    test_free(demo);
    return 0;
}

static void waits_for_a_button(void **state)
{
    Demo *demo = *state;
    int32_t y = get(demo, "shipY");
    play(demo, 20, 1000, 100, 0);
    assert_int_equal(get(demo, "phase"), WAITING);
    assert_int_equal(get(demo, "shipY"), y);
    hold(demo, 10, THRUST);
    assert_int_equal(get(demo, "phase"), FLYING);
    assert_true(get(demo, "shipY") < y);
}

static void firing_from_the_launchpad_destroys_a_tank(void **state)
{
    Demo *demo = *state;
    int32_t targets = get(demo, "targetsLeft");
    hold(demo, 20, FIRE);
    assert_int_equal(get(demo, "score"), 20);
    assert_int_equal(get(demo, "bestScore"), 20);
    assert_int_equal(get(demo, "targetsLeft"), targets - 1);
}

static void tilting_steers_and_hovering_holds_the_height(void **state)
{
    Demo *demo = *state;
    hold(demo, 15, THRUST);
    play(demo, 40, 1000, CENTRE, HOVER);
    assert_true(get(demo, "shipVX") > PIXEL);
    int32_t y = get(demo, "shipY");
    play(demo, 50, 0, CENTRE, HOVER);
    assert_true(get(demo, "shipVX") < -PIXEL);
    assert_in_range(y - get(demo, "shipY"), 0, PIXEL);
}

static void a_long_fall_bounces_and_hurts_and_the_ground_refuels(void **state)
{
    Demo *demo = *state;
    int32_t ground = get(demo, "shipY");
    hold(demo, 1, THRUST);
    set(demo, "wave", 0); /* no rocks */
    set(demo, "shipY", 2 * TILE);
    set(demo, "fuel", 0);
    for (unsigned frame = 0; frame < 100 && get(demo, "shipY") != ground; frame++) {
        hold(demo, 1, THRUST);
        assert_int_equal(get(demo, "burnRate"), 0);
    }
    assert_true(get(demo, "shipVY") < -PIXEL);
    assert_in_range(get(demo, "hull"), 1, FULL - 1);
    hold(demo, 150, 0);
    assert_int_equal(get(demo, "shipY"), ground);
    assert_int_equal(get(demo, "fuel"), FULL);
}

static void turrets_shoot_the_ship_down_and_the_game_restarts(void **state)
{
    Demo *demo = *state;
    hold(demo, 20, FIRE);
    set(demo, "wave", 0);
    set(demo, "shipX", 52 * TILE); /* the first turret is in column 56 */
    set(demo, "shipY", 6 * TILE);
    for (unsigned frame = 0; frame < 400 && get(demo, "phase") == FLYING; frame++) {
        hold(demo, 1, HOVER);
    }
    assert_int_equal(get(demo, "phase"), WRECKED);
    hold(demo, BANNER_FRAMES, 0);
    assert_int_equal(get(demo, "phase"), WAITING);
    assert_int_equal(get(demo, "hull"), FULL);
    assert_int_equal(get(demo, "score"), 0);
    assert_int_equal(get(demo, "bestScore"), 20);
}

static void clearing_the_map_starts_another_wave(void **state)
{
    Demo *demo = *state;
    int32_t targets = get(demo, "targetsLeft");
    hold(demo, 20, FIRE);
    uint8_t map[MAP_ROWS * 256];
    memset(map, EMPTY, sizeof map);
    assert_true(arc_machine_poke(demo->machine, address_of(demo, "targetMap"), map, sizeof map));
    hold(demo, 2, 0);
    assert_int_equal(get(demo, "phase"), CLEARED);
    hold(demo, BANNER_FRAMES, 0);
    assert_int_equal(get(demo, "phase"), FLYING);
    assert_int_equal(get(demo, "wave"), 2);
    assert_int_equal(get(demo, "targetsLeft"), targets);
    assert_int_equal(get(demo, "score"), 20);
}

static void balloons_float_and_the_rest_stand_on_level_ground(void **state)
{
    Demo *demo = *state;
    int32_t targets = 0;
    for (uint32_t tile = 0; tile < MAP_ROWS * 256; tile++) {
        uint8_t kind = get_byte(demo, "targetMap", tile);
        uint32_t underside = 16 * (MAP_ROWS - 1 - tile / 256);
        for (uint32_t x = 0; x < 16 && kind != EMPTY; x++) {
            uint32_t ground = get_byte(demo, "groundHeights", 16 * (tile % 256) + x);
            assert_true(kind == BALLOON ? ground < underside : ground == underside);
        }
        targets += kind != EMPTY;
    }
    assert_int_equal(targets, get(demo, "targetsLeft"));
}

/* The outcome, from 1 to 5, of the call of hitTarget that is about to run. Adds what it is worth.
 */
static unsigned predict_outcome(const Demo *demo, int32_t *score)
{
    const ArcCpu *cpu = arc_machine_cpu(demo->machine);
    uint32_t column = arc_cpu_register(cpu, 0) / TILE;
    uint32_t row = arc_cpu_register(cpu, 1) / TILE;
    if (row >= MAP_ROWS) {
        return 1;
    }
    uint8_t kind = get_byte(demo, "targetMap", 256 * row + column);
    if (kind >= RUIN) {
        return kind == EMPTY ? 2 : 3;
    }
    if (arc_cpu_register(cpu, 7) & IS_ROCK) {
        return 5;
    }
    *score += 10 * (kind + 1);
    return 4;
}

static void the_flight_reaches_every_outcome_and_burn_rate(void **state)
{
    Demo *demo = *state;
    unsigned outcomes = 0;
    unsigned burn_rates = 0;
    int32_t score = 0;
    queue_flight(demo);
    arc_cpu_set_breakpoint(arc_machine_cpu(demo->machine), address_of(demo, "hitTarget"), true);
    while (arc_machine_status(demo->machine).frames < FLIGHT_FRAMES) {
        ArcStop stop = run_to_frame_end(demo);
        if (stop == ARC_STOP_BREAKPOINT) {
            outcomes |= 1U << predict_outcome(demo, &score);
        } else {
            assert_int_equal(stop, ARC_STOP_FRAME);
            assert_int_equal(get(demo, "score"), score);
            burn_rates |= 1U << get(demo, "burnRate");
        }
    }
    assert_int_equal(outcomes, 0x3E);
    assert_int_equal(burn_rates, 1U << 0 | 1U << HOVER | 1U << THRUST);
    assert_true(get(demo, "hull") < FULL);
}

static void every_frame_of_the_flight_takes_two_fields(void **state)
{
    Demo *demo = *state;
    queue_flight(demo);
    assert_int_equal(run_to_frame_end(demo), ARC_STOP_FRAME);
    uint64_t fields = arc_machine_status(demo->machine).fields;
    for (unsigned frame = 3; frame <= FLIGHT_FRAMES; frame++) {
        assert_int_equal(run_to_frame_end(demo), ARC_STOP_FRAME);
        fields += 2;
        assert_int_equal(arc_machine_status(demo->machine).fields, fields);
    }
}

static bool refuse_store(void *context, const ArcAccess *access)
{
    (void)context;
    return access->is_store;
}

/* The observer would stop the run, and so fail `play`, at a store to the code or past the
 * workspace. */
static void wild_play_stays_in_bounds(void **state)
{
    Demo *demo = *state;
    ArcCpu *cpu = arc_machine_cpu(demo->machine);
    arc_cpu_observe(cpu, &(ArcObserver){.access = refuse_store});
    arc_cpu_watch(cpu, demo_image()->load, (uint32_t)demo_image()->size, ARC_WATCH_STORES);
    arc_cpu_watch(cpu, address_of(demo, "varsEnd"), 0x10000, ARC_WATCH_STORES);
    uint64_t seed = 1;
    int32_t most_particles = 0;
    for (int32_t turn = 0; turn < 60; turn++) {
        set(demo, "wave", turn);
        int x = (int)(random_word(&seed) % 1280);
        int y = (int)(random_word(&seed) % 1024);
        play(demo, 15, x, y, (uint8_t)(random_word(&seed) % 8));
        assert_in_range(get(demo, "shipY"), 0, MAP_ROWS * TILE);
        int32_t particles = get(demo, "particleCount");
        most_particles = particles > most_particles ? particles : most_particles;
    }
    assert_in_range(most_particles, 450, 484);
}

static void escape_quits(void **state)
{
    Demo *demo = *state;
    assert_true(arc_input_now(demo->machine, &(ArcInput){.kind = ARC_INPUT_CHARACTER, .code = 27}));
    assert_int_equal(run_to_frame_end(demo), ARC_STOP_EXIT);
}

#define DEMO_TEST(name) cmocka_unit_test_setup_teardown(name, start, finish)

int main(void)
{
    const struct CMUnitTest tests[] = {
        DEMO_TEST(waits_for_a_button),
        DEMO_TEST(firing_from_the_launchpad_destroys_a_tank),
        DEMO_TEST(tilting_steers_and_hovering_holds_the_height),
        DEMO_TEST(a_long_fall_bounces_and_hurts_and_the_ground_refuels),
        DEMO_TEST(turrets_shoot_the_ship_down_and_the_game_restarts),
        DEMO_TEST(clearing_the_map_starts_another_wave),
        DEMO_TEST(balloons_float_and_the_rest_stand_on_level_ground),
        DEMO_TEST(the_flight_reaches_every_outcome_and_burn_rate),
        DEMO_TEST(every_frame_of_the_flight_takes_two_fields),
        DEMO_TEST(wild_play_stays_in_bounds),
        DEMO_TEST(escape_quits),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
