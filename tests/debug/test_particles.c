/* The particle model: on the demo, or with the argument "lander" or "big" on the user's game. */
#include <inttypes.h>
#include <string.h>

#include "debug/rig.h"
#include "demo/demo.h"
#include "support/game.h"

static ArcImage image;
static const char *flight = "demo";

static int set_up(void **state)
{
    *state = rig_open(guest_fly((ArcConfig){0}, &image, flight), &image);
    return 0;
}

static int tear_down(void **state)
{
    rig_close(*state);
    return 0;
}

static bool is_demo(const Rig *rig)
{
    return rig->info.game == &demo_game;
}

static size_t count_of(Rig *rig, ParticleKind kind)
{
    size_t count = 0, found = 0;
    const Particle *particles = particles_list(rig->particles, &count);
    for (size_t i = 0; i < count; i++) {
        found += particles[i].kind == kind;
    }
    return found;
}

static Particle followed(Rig *rig)
{
    size_t count = 0;
    const Particle *particles = particles_list(rig->particles, &count);
    while (count > 0 && !particles[count - 1].is_followed) {
        count--;
    }
    assert_true(count > 0);
    return particles[count - 1];
}

static void the_first_plume_makes_the_first_exhaust(void **state)
{
    Rig *rig = *state;
    rig_do(rig, "next-plume");
    assert_int_equal(count_of(rig, PARTICLE_EXHAUST), 0);
    World world;
    assert_true(world_read(&rig->info, rig->machine, &world));
    rig_do(rig, "step-frame");
    size_t hover = is_demo(rig) ? 3 : 2;
    assert_int_equal(count_of(rig, PARTICLE_EXHAUST), world.burn_rate & 4 ? 8 : hover);
}

static void a_destruction_changes_the_map_and_the_score(void **state)
{
    Rig *rig = *state;
    rig_do(rig, "next-collision; next-destruction; follow current");
    assert_contains(rig_do(rig, "follow"), "Following the bullet");
    Particle bullet = followed(rig);
    assert_int_equal(bullet.kind, PARTICLE_BULLET);
    assert_int_equal(bullet.flags, rig_value(rig, "r7"));
    World before, after;
    assert_true(world_read(&rig->info, rig->machine, &before));
    size_t debris = count_of(rig, PARTICLE_DEBRIS);
    rig_do(rig, "next-death");
    assert_true(world_read(&rig->info, rig->machine, &after));
    assert_int_equal(after.score, before.score + 20);
    assert_int_equal(count_of(rig, PARTICLE_DEBRIS), debris + (is_demo(rig) ? 16 : 21));
    unsigned ruined = 0;
    for (int i = 0; i < WORLD_MAP_SIZE * WORLD_MAP_SIZE; i++) {
        int row = i / WORLD_MAP_SIZE, column = i % WORLD_MAP_SIZE;
        ruined +=
            before.map[row][column].kind == CELL_OBJECT && after.map[row][column].kind == CELL_RUIN;
    }
    assert_int_equal(ruined, 1);
    rig_do(rig, "stepi 20");
    assert_int_equal(particles_follow_state(rig->particles), FOLLOW_DEAD);
    assert_contains(rig_refuse(rig, "next-update"), "has gone");
    assert_contains(rig_do(rig, "follow"), "has gone");
    assert_contains(rig_do(rig, "follow off"), "No particle");
}

/* A particle's life falls by one a frame, whichever slot it is in. */
static void a_particle_is_followed_from_slot_to_slot(void **state)
{
    Rig *rig = *state;
    rig_do(rig, "next-destruction; follow current; next-death; follow [particleCount] - 1");
    Particle first = followed(rig);
    rig_do(rig, "next-update");
    Particle last = followed(rig);
    while (!strstr(rig_do(rig, "next-update"), "deleted")) {
        Particle next = followed(rig);
        assert_true(next.is_current);
        assert_int_equal(next.life, last.life - 1);
        assert_int_equal(next.birth, first.birth);
        last = next;
    }
    assert_int_not_equal(last.slot, first.slot);
    rig_do(rig, "birth");
    assert_int_equal(rig_instruction(rig), first.birth);
    assert_int_equal(particles_follow_state(rig->particles), FOLLOW_UNBORN);
    rig_do(rig, "stepi");
    assert_int_equal(followed(rig).life, rig_value(rig, "r6"));
    assert_int_equal(followed(rig).kind, first.kind);

    /* In another future, it is never made. */
    rig_do(rig, "reverse-frame; set r12 = r12");
    assert_int_equal(particles_follow_state(rig->particles), FOLLOW_NONE);
}

static void the_list_is_whole_at_every_instruction(void **state)
{
    Rig *rig = *state;
    rig_do(rig, "next-destruction; follow current; next-death; reverse-stepi 60");
    size_t count = 0, previous = 0, changes = 0;
    for (int step = 0; step < 90; step++, previous = count) {
        const Particle *particles = particles_list(rig->particles, &count);
        for (size_t i = 0; i < count; i++) {
            assert_int_not_equal(particles[i].birth, 0);
            assert_int_not_equal(particles[i].kind, PARTICLE_OTHER);
        }
        changes += step > 0 && count < previous;
        rig_do(rig, "stepi");
    }
    assert_int_equal(changes, 1);
}

/* Scenery hides some, and explosions overlap. */
static void markers_fall_on_what_the_game_drew(void **state)
{
    Rig *rig = *state;
    rig_do(rig, "next-destruction; step-frame 8");
    size_t count = 0, shown = 0, matched = 0;
    const Particle *particles = particles_list(rig->particles, &count);
    ArcScreen screen = arc_video_screen(rig->machine);
    static uint32_t pixels[320 * 256];
    assert_true(arc_video_draw_bank(rig->machine, screen.shown, pixels));
    for (const Particle *particle = particles; particle < particles + count; particle++) {
        shown += particle->on_screen;
        matched += particle->on_screen &&
                   pixels[320 * particle->screen_y + particle->screen_x] == particle->rgb;
    }
    assert_true(shown >= 20);
    assert_in_range(matched, shown / 2, shown);
}

static void markers_are_where_the_game_puts_particles(void **state)
{
    Rig *rig = *state;
    rig_do(rig, "next-destruction; step-frame 3");
    for (int i = 0; i < 40; i++) {
        rig_do(rig, "until DrawParticleToBuffer; follow current");
        Particle particle = followed(rig);
        assert_true(particle.on_screen);
        assert_int_equal(particle.screen_x, rig_value(rig, "r0"));
        assert_int_equal(particle.screen_y, rig_value(rig, "r1 + 16"));
    }
}

static void a_pixel_leads_to_the_code_that_drew_it(void **state)
{
    Rig *rig = *state;
    rig_do(rig, "next-destruction; reverse-frame");
    size_t count = 0;
    const Particle *particle = particles_list(rig->particles, &count);
    while (count > 1 && (particle->kind != PARTICLE_BULLET || !particle->on_screen)) {
        particle++;
        count--;
    }
    assert_contains(rig_dof(rig, "last-pixel %d %d", particle->screen_x, particle->screen_y),
                    is_demo(rig) ? "<drawParticles" : "ParticleFromBuffer");
}

static void a_disturbed_flight_ends_the_same(void **state)
{
    (void)state;
    check_disturbed_run((ArcConfig){0}, &image, "sortie", 300, 4);
}

/* A crash is drawn by a loop of its own, 31 frames long, which never returns. */
static void the_stack_outlasts_a_crash(void **state)
{
    Rig *rig = *state;
    rig_do(rig, "until LoseLife; step-frame 30");
    assert_contains(rig_do(rig, "backtrace"), "<MainLoop+0x18>");
    rig_do(rig, "until PlacePlayerOnLaunchpad; until MainLoop");
    assert_string_equal(rig_do(rig, "backtrace"), "#0  0xA850 <MainLoop>\n");
}

#define TEST(test) cmocka_unit_test_setup_teardown(test, set_up, tear_down)

int main(int argc, char **argv)
{
    const struct CMUnitTest any[] = {
        TEST(a_destruction_changes_the_map_and_the_score),
        TEST(the_first_plume_makes_the_first_exhaust),
        TEST(a_particle_is_followed_from_slot_to_slot),
        TEST(the_list_is_whole_at_every_instruction),
        TEST(markers_fall_on_what_the_game_drew),
        TEST(a_pixel_leads_to_the_code_that_drew_it),
    };
    const struct CMUnitTest lander[] = {
        TEST(a_disturbed_flight_ends_the_same),
        TEST(the_stack_outlasts_a_crash),
        TEST(markers_are_where_the_game_puts_particles),
    };
    const struct CMUnitTest big[] = {TEST(markers_are_where_the_game_puts_particles)};
    if (argc < 2) {
        image = *demo_image();
        return cmocka_run_group_tests(any, NULL, NULL);
    }
    bool is_big = strcmp(argv[1], "big") == 0;
    ArcProgram game = game_require(is_big ? LANDER_BIG : LANDER_ARTHUR);
    image = game.image;
    flight = "sortie";
    int failures = is_big ? cmocka_run_group_tests(big, NULL, NULL)
                          : cmocka_run_group_tests(any, NULL, NULL) +
                                cmocka_run_group_tests(lander, NULL, NULL);
    arc_program_close(&game);
    return failures;
}
