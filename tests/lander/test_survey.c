/* Usage: test-survey [big]
 *
 * What is learnt of the far world, against what the game draws once the ship is there. */
#include <string.h>

#include "base/bits.h"
#include "lander/routines.h"
#include "lander/scene/recorder.h"
#include "lander/world/cast.h"
#include "support/game.h"
#include "support/guest.h"

static ArcProgram game;
static ProgramInfo info;
static SceneMap map;
static bool is_big;

typedef struct {
    ArcMachine *machine;
    Recorder *recorder;
    Survey *survey;
    unsigned tiles, objects, solids; /* that have been compared */
} Trip;

static const Scene *next_scene(Trip *trip)
{
    guest_next_frame(trip->machine);
    return recorder_scene(trip->recorder, arc_machine_status(trip->machine).frames);
}

static Trip set_out(const char *flight)
{
    Trip trip = {.machine = guest_fly((ArcConfig){0}, &game.image, flight)};
    trip.recorder = recorder_begin(trip.machine, &map);
    trip.survey = survey_create(&map);
    assert_true(trip.recorder && trip.survey);
    for (int i = 0; i < 3; i++) {
        next_scene(&trip);
    }
    survey_refresh(trip.survey, trip.machine, NULL);
    return trip;
}

static void come_home(Trip *trip)
{
    survey_destroy(trip->survey);
    recorder_end(trip->recorder);
    arc_machine_destroy(trip->machine);
}

static void assert_same_point(ScenePoint ours, ScenePoint games)
{
    assert_memory_equal(&ours, &games, sizeof ours);
}

/* `shift` takes our points to the game's. */
static void assert_same_thing(const Scene *our_scene, const Thing *ours, const Scene *scene,
                              const Thing *games, ScenePoint shift)
{
    assert_non_null(ours);
    assert_int_equal(ours->kind, games->kind);
    assert_int_equal(ours->blueprint, games->blueprint);
    assert_int_equal(ours->point_count, games->point_count);
    assert_int_equal(ours->shape_count, games->shape_count);
    for (uint32_t i = 0; i < games->point_count; i++) {
        assert_same_point(point_add(scene_points(our_scene, ours)[i], shift),
                          scene_points(scene, games)[i]);
    }
    for (uint32_t i = 0; games->kind != THING_PARTICLE && i < games->shape_count; i++) {
        const SceneShape *a = scene_shape(our_scene, ours->first_shape + i);
        const SceneShape *b = scene_shape(scene, games->first_shape + i);
        assert_memory_equal(a->corners, b->corners, sizeof a->corners);
        assert_int_equal(a->colour, b->colour);
    }
}

static void compare_scenery(Trip *trip, const Scene *scene)
{
    for (size_t i = 0; i < scene_thing_count(scene); i++) {
        const Thing *thing = scene_thing(scene, i);
        int x = thing->tile_x, z = thing->tile_z;
        ScenePoint corner = point_less(survey_corner(trip->survey, x, z), scene->world.eye);
        if (thing->kind == THING_TILE) {
            assert_same_point(corner, thing->place);
            unsigned row = (map.landscape_z - (uint32_t)thing->place.z) >> TILE_SHIFT;
            assert_int_equal(survey_colour(trip->survey, x, z, row),
                             scene_shape(scene, thing->first_shape)->colour);
            trip->tiles++;
        } else if (thing->kind == THING_OBJECT) {
            uint8_t byte = scene->world.objects.items[z * MAP_WIDTH + x];
            assert_same_thing(survey_objects(trip->survey), survey_object(trip->survey, x, z, byte),
                              scene, thing, corner);
            trip->objects++;
        }
    }
    assert_true(survey_is_sound(trip->survey));
}

static const Scene *go_to(Trip *trip, uint32_t x, uint32_t z)
{
    uint32_t ship[] = {x, (uint32_t)-3 * SCENE_TILE, z, 0, 0, 0};
    for (uint32_t i = 0; i < COUNT_OF(ship); i++) {
        arc_machine_poke_word(trip->machine, info_value(&info, "xPlayer") + 4 * i, ship[i]);
    }
    return next_scene(trip);
}

/* The survey sees the machine only on the launchpad. */
static void the_far_world_is_what_the_game_draws_there(void **state)
{
    (void)state;
    Trip trip = set_out(NULL);
    uint64_t seed = 1;
    compare_scenery(&trip, go_to(&trip, 0xFF800000, 0xFD000000));
    compare_scenery(&trip, go_to(&trip, 0x7FF00000, 0x80100000));
    for (int place = 0; place < (is_big ? 4 : 200); place++) {
        uint32_t x = random_word(&seed), z = random_word(&seed);
        uint8_t ruin = (uint8_t)(MAP_FIRST_RUIN + 1 + place % 11);
        arc_machine_poke(trip.machine, map.object_map + (z >> 24) * MAP_WIDTH + (x >> 24), &ruin,
                         1);
        compare_scenery(&trip, go_to(&trip, x, z));
    }
    assert_true(trip.tiles > 20000 && trip.objects > 300);
    come_home(&trip);
}

static void the_game_draws_no_object_in_the_sea_and_nor_does_the_survey(void **state)
{
    (void)state;
    Trip trip = set_out(NULL);
    int32_t sea = (int32_t)info_value(&info, "SEA_LEVEL");
    unsigned drowned = 0;
    for (int x = 0; x < MAP_WIDTH; x++) {
        bool is_sea = survey_corner(trip.survey, x, 20).y == sea;
        assert_int_equal(survey_object(trip.survey, x, 20, 1) == NULL, is_sea);
        drowned += is_sea;
    }
    assert_in_range(drowned, 10, 200);
    come_home(&trip);
}

static void the_cast_has_the_ship_rocks_and_particles_as_the_game_draws_them(void **state)
{
    (void)state;
    Trip trip = set_out("rockfall");
    Scene cast = {0};
    for (int frame = 0; frame < (is_big ? 10 : 400); frame++) {
        const Scene *scene = next_scene(&trip);
        uint32_t is_flying = 0;
        arc_machine_peek_word(trip.machine, info_value(&info, "playingGame"), &is_flying);
        if (scene->world.has_ship && !is_flying) {
            continue; /* a rock that hits the ship starts the particles' loop again */
        }
        assert_true(cast_world(&cast, trip.survey, &scene->world, scene->world.eye, (Vector){0}));
        for (size_t i = 0; i < scene_thing_count(scene); i++) {
            const Thing *thing = scene_thing(scene, i);
            if (thing->kind != THING_TILE && thing->kind != THING_OBJECT) {
                size_t ours =
                    thing->kind == THING_SHIP ? 0U : (size_t)thing->slot + scene->world.has_ship;
                assert_same_thing(&cast, scene_thing(&cast, ours), scene, thing, (ScenePoint){0});
                trip.solids += thing->kind == THING_ROCK;
            }
        }
    }
    assert_true(is_big || trip.solids > 100);
    scene_free(&cast);
    come_home(&trip);
}

static void a_patch_is_noticed_and_the_games_own_variables_are_not(void **state)
{
    (void)state;
    Trip trip = set_out("sortie");
    for (int frame = 0; frame < 12; frame++) {
        survey_refresh(trip.survey, trip.machine, next_scene(&trip));
        assert_true(frame < 8 || scene_thing_count(survey_objects(trip.survey)) > 0);
        survey_object(trip.survey, 3, 3, 1);
    }
    /* Other hills, and a rocket of another shape. */
    int32_t before = survey_corner(trip.survey, 100, 100).y;
    for (uint32_t i = 0; i < 1024; i++) {
        arc_machine_poke_word(trip.machine, info_value(&info, "sinTable") + 4 * i, i << 19);
    }
    arc_machine_poke_word(trip.machine, info_value(&info, "objectRocketVertices"), 0x123456);
    survey_refresh(trip.survey, trip.machine, NULL);
    assert_int_not_equal(survey_corner(trip.survey, 100, 100).y, before);
    compare_scenery(&trip, go_to(&trip, 100U << 24, 100U << 24));
    compare_scenery(&trip, go_to(&trip, 4U << 24, 4U << 24));
    come_home(&trip);
}

static void a_routine_that_hangs_is_given_up_until_it_is_mended(void **state)
{
    (void)state;
    const uint32_t branch_to_itself = 0xEAFFFFFE;
    Trip trip = set_out(NULL);
    uint32_t word = 0;
    arc_machine_peek_word(trip.machine, map.altitude_routine, &word);
    for (int round = 0; round < 2; round++) {
        arc_machine_poke_word(trip.machine, map.altitude_routine, round ? word : branch_to_itself);
        survey_refresh(trip.survey, trip.machine, NULL);
        for (int i = 0; i < MAP_WIDTH * MAP_WIDTH; i++) {
            survey_corner(trip.survey, i, i / MAP_WIDTH);
        }
        assert_int_equal(survey_is_sound(trip.survey), round);
    }
    come_home(&trip);
}

int main(int argc, char **argv)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_far_world_is_what_the_game_draws_there),
        cmocka_unit_test(the_game_draws_no_object_in_the_sea_and_nor_does_the_survey),
        cmocka_unit_test(the_cast_has_the_ship_rocks_and_particles_as_the_game_draws_them),
        cmocka_unit_test(a_patch_is_noticed_and_the_games_own_variables_are_not),
        cmocka_unit_test(a_routine_that_hangs_is_given_up_until_it_is_mended),
    };
    is_big = argc > 1 && strcmp(argv[1], "big") == 0;
    game = game_require(is_big ? LANDER_BIG : LANDER_ARTHUR);
    bool is_ready = info_open(&info, &game.image, NULL, NULL, NULL) && scene_map_find(&map, &info);
    int failures = is_ready ? cmocka_run_group_tests(tests, NULL, NULL) : 1;
    info_close(&info);
    arc_program_close(&game);
    return failures;
}
