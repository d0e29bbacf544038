/* The rasteriser, and the moves between scenes, on shapes that are made up here. */
#include <math.h>

#include "base/bits.h"
#include "lander/scene/paint.h"
#include "support/test.h"

enum { WIDTH = 67, HEIGHT = 45 };

static double random_real(uint64_t *seed, double low, double high)
{
    return low + (high - low) * random_word(seed) / UINT32_MAX;
}

static void assert_near(double found, double expected, double margin)
{
    if (!(fabs(found - expected) <= margin)) {
        fail_msg("%g is not within %g of %g", found, margin, expected);
    }
}

/* ---- The surface ---- */

static void a_triangle_lights_its_own_area(void **state)
{
    (void)state;
    Surface surface = {0};
    uint64_t seed = 1;
    for (int round = 0; round < 300; round++) {
        ScreenPoint p[3];
        for (int i = 0; i < 3; i++) {
            p[i] = (ScreenPoint){random_real(&seed, 0, WIDTH), random_real(&seed, 0, HEIGHT)};
        }
        assert_true(surface_begin(&surface, WIDTH, HEIGHT));
        surface_fill(&surface, p, 3, 0x80);
        double lit = 0, edge_pixels = 0;
        for (int i = 0; i < WIDTH * HEIGHT; i++) {
            assert_int_equal(surface.pixels[i] >> 8, 0xFF0000);
            lit += (surface.pixels[i] & 0xFF) / 128.0;
            edge_pixels += (surface.pixels[i] & 0x7F) != 0;
        }
        double twice =
            (p[1].x - p[0].x) * (p[2].y - p[0].y) - (p[2].x - p[0].x) * (p[1].y - p[0].y);
        assert_near(lit, fabs(twice) / 2, 1 + edge_pixels / 32);
        assert_true(edge_pixels > 0 || lit == 0);
    }
    surface_free(&surface);
}

static void a_mesh_has_no_cracks_and_hides_what_is_behind(void **state)
{
    (void)state;
    enum { CORNERS = 12, PITCH = 9 };
    Surface surface = {0};
    uint64_t seed = 2;
    for (int round = 0; round < 50; round++) {
        ScreenPoint grid[CORNERS][CORNERS];
        for (int i = 0; i < CORNERS * CORNERS; i++) {
            int row = i / CORNERS, column = i % CORNERS;
            grid[row][column] = (ScreenPoint){(column - 1) * PITCH + random_real(&seed, -4, 4),
                                              (row - 1) * PITCH + random_real(&seed, -4, 4)};
        }
        uint32_t colour = random_word(&seed) | 0xFF000000;
        assert_true(surface_begin(&surface, WIDTH, HEIGHT));
        for (int y = 1; y < CORNERS; y++) {
            for (int x = 1; x < CORNERS; x++) {
                ScreenPoint p[] = {grid[y][x], grid[y - 1][x], grid[y][x - 1], grid[y - 1][x - 1]};
                surface_fill(&surface, p, 3, colour);
                surface_fill(&surface, p + 1, 3, colour);
            }
        }
        surface_fill(&surface, (ScreenPoint[]){{-1e8, -1e8}, {1e8, -1e8}, {0, 1e8}}, 3, ~colour);
        for (int i = 0; i < WIDTH * HEIGHT; i++) {
            assert_int_equal(surface.pixels[i], colour);
        }
    }
    assert_false(surface_begin(&surface, 0, HEIGHT));
    assert_false(surface_begin(&surface, WIDTH, SURFACE_LARGEST + 1));
    surface_free(&surface);
}

static void a_sheer_polygon_lets_its_share_of_what_is_behind_through(void **state)
{
    (void)state;
    Surface surface = {0};
    for (unsigned eighths = 0; eighths <= SURFACE_OPAQUE; eighths++) {
        assert_true(surface_begin(&surface, WIDTH, HEIGHT));
        surface.opacity = eighths;
        surface_fill_box(&surface, (ScreenPoint){0, 0}, (ScreenPoint){WIDTH, HEIGHT}, 0x800000);
        surface.opacity = SURFACE_OPAQUE;
        surface_fill_box(&surface, (ScreenPoint){0, 0}, (ScreenPoint){WIDTH, HEIGHT}, 0x80);
        assert_int_equal(surface.pixels[WIDTH + 9], 0xFF000080 + eighths * (0x100000 - 0x10));
    }
    surface_free(&surface);
}

/* In a fade, anything else shows as dashes along the tiles' edges. */
static void an_edge_between_near_colours_is_near_both(void **state)
{
    (void)state;
    Surface surface = {0};
    for (uint32_t grey = 0; grey < 255; grey++) {
        assert_true(surface_begin(&surface, WIDTH, 1));
        surface_fill(&surface, (ScreenPoint[]){{0, 0}, {WIDTH, 0}, {0, 1}}, 3, grey * 0x010101);
        surface_fill_box(&surface, (ScreenPoint){0, 0}, (ScreenPoint){WIDTH, 1},
                         (grey + 1) * 0x010101);
        for (unsigned i = 0; i < 3 * WIDTH; i++) {
            assert_in_range(surface.pixels[i / 3] >> i % 3 * 8 & 0xFF, grey, grey + 1);
        }
    }
    surface_free(&surface);
}

static void a_box_is_what_its_polygon_would_be(void **state)
{
    (void)state;
    Surface boxes = {0}, polygons = {0};
    uint64_t seed = 3;
    for (int round = 0; round < 200; round++) {
        assert_true(surface_begin(&boxes, WIDTH, HEIGHT) &&
                    surface_begin(&polygons, WIDTH, HEIGHT));
        for (int i = 0; i < 4; i++) {
            ScreenPoint from = {random_real(&seed, -9, WIDTH + 2),
                                random_real(&seed, -9, HEIGHT + 2)};
            ScreenPoint to = {from.x + random_real(&seed, 0, 1 << 2 * i),
                              from.y + random_real(&seed, 0, 1 << 2 * i)};
            uint32_t colour = random_word(&seed);
            boxes.opacity = polygons.opacity = 1 + random_below(&seed, SURFACE_OPAQUE);
            surface_fill_box(&boxes, from, to, colour);
            surface_fill(&polygons, (ScreenPoint[]){from, {to.x, from.y}, to, {from.x, to.y}}, 4,
                         colour);
        }
        assert_memory_equal(boxes.pixels, polygons.pixels, sizeof(uint32_t) * WIDTH * HEIGHT);
    }
    surface_free(&boxes);
    surface_free(&polygons);
}

/* ---- Moves ---- */

typedef struct {
    Scene from, to;
    Pose pose;
} Pair;

static int make_pair(void **state)
{
    Pair *pair = *state = test_calloc(1, sizeof *pair);
    pair->from.frame = 7;
    pair->to.frame = 8;
    return 0;
}

static int free_pair(void **state)
{
    Pair *pair = *state;
    scene_free(&pair->from);
    scene_free(&pair->to);
    pose_free(&pair->pose);
    test_free(pair);
    return 0;
}

static ScenePoint at(double x, double y, double z)
{
    return (ScenePoint){(int32_t)(x * TILE), (int32_t)(y * TILE), (int32_t)(z * TILE)};
}

/* With one shape, and its points over level ground. */
static void add(Scene *scene, Thing thing, const ScenePoint *vertices, uint32_t count)
{
    uint32_t index = (uint32_t)scene_shape_count(scene);
    thing.first_point = (uint32_t)(scene->points.count);
    thing.point_count = 2 * count;
    thing.first_shape = index;
    thing.shape_count = 1;
    for (uint32_t i = 0; i < count; i++) {
        ScenePoint pair[] = {vertices[i], {vertices[i].x, 4 * SCENE_TILE, vertices[i].z}};
        array_append(&scene->points, pair, COUNT_OF(pair));
    }
    SceneShape shape = {.thing = index, .corners = {0, 2, 4}, .size = {1, 1}};
    array_push(&scene->things, thing);
    array_push(&scene->shapes, shape);
    array_push(&scene->order, index);
}

static void add_dot(Scene *scene, uint16_t earlier_slot, uint16_t slot, ScenePoint place,
                    ScenePoint velocity)
{
    add(scene,
        (Thing){THING_PARTICLE, .slot = slot, .earlier_slot = earlier_slot, .place = place,
                .velocity = velocity},
        &place, 1);
}

static const Figure *figures_at(Pair *pair, double part, size_t count)
{
    assert_true(pose_between(&pair->pose, &pair->from, &pair->to, part));
    assert_int_equal(pair->pose.figures.count, count);
    return pair->pose.figures.items;
}

static void assert_at(Vector point, double x, double y, double z)
{
    assert_near(point.x / TILE, x, 1e-4);
    assert_near(point.y / TILE, y, 1e-4);
    assert_near(point.z / TILE, z, 1e-4);
}

static void add_ship(Scene *scene, double angle)
{
    double c = cos(angle), s = sin(angle), one = INT32_MAX;
    Thing ship = {THING_SHIP, .place = at(0, 0, 15), .turns = true,
                  .matrix = {{(int32_t)(c * one), (int32_t)(-s * one), 0},
                             {(int32_t)(s * one), (int32_t)(c * one), 0},
                             {0, 0, INT32_MAX}}};
    add(scene, ship, (ScenePoint[]){at(c, s, 15), at(-s, c, 15), at(0, 0, 16)}, 3);
}

static void the_ship_turns_evenly_and_keeps_its_size(void **state)
{
    Pair *pair = *state;
    add_ship(&pair->from, 0.3);
    add_ship(&pair->to, 1.3);
    for (int eighths = 0; eighths <= 8; eighths++) {
        double angle = 0.3 + eighths / 8.0;
        const Figure *face = figures_at(pair, eighths / 8.0, 1);
        assert_at(face->corners[0], cos(angle), sin(angle), 15);
        assert_at(face->corners[1], -sin(angle), cos(angle), 15);
    }
}

/* The first dies, the last fills its slot, and a new one takes the slot that the last had. */
static void particles_are_followed_through_their_slots(void **state)
{
    Pair *pair = *state;
    add_dot(&pair->from, 0, 0, at(-4, 3.5, 12), at(0, 4, 0));
    add_dot(&pair->from, 1, 1, at(2, 0, 12), at(1, 0, 0));
    add_dot(&pair->to, 1, 0, at(3, 0, 12), at(1, 0, 0));
    add_dot(&pair->to, NO_SLOT, 1, at(0, 1, 18), at(0, 1, 0));
    const Figure *dots = figures_at(pair, 0.25, 3);
    assert_at(dots[0].corners[0], -4, 4, 12); /* it stops at the ground */
    assert_at(dots[1].corners[0], 2.25, 0, 12);
    assert_at(dots[2].corners[0], 0, 0.25, 18);
    assert_near(pow(dots[0].to.x - dots[0].from.x, 2), 0.75, 1e-6);
    assert_near(pow(dots[2].to.x - dots[2].from.x, 2), 0.25, 1e-6);
    assert_at(figures_at(pair, 0, 2)[1].corners[0], 2, 0, 12);
    assert_at(figures_at(pair, 1, 2)[0].corners[0], 3, 0, 12);
}

static void the_world_wraps_but_a_new_life_is_a_cut(void **state)
{
    Pair *pair = *state;
    pair->from.camera = at(127.5, 0, 0);
    pair->to.camera = at(-127.5, 0, 0);
    add_dot(&pair->from, 0, 0, at(2, 0, 12), at(0, 0, 0));
    assert_at(figures_at(pair, 0.5, 1)->corners[0], 1.5, 0, 12);
    pair->to.is_cut = true;
    assert_at(figures_at(pair, 0.5, 1)->corners[0], 2, 0, 12);
    pair->to.is_cut = false;
    pair->to.camera = at(100, 0, 0);
    assert_at(figures_at(pair, 0.5, 1)->corners[0], 2, 0, 12);
}

int main(void)
{
#define MOVE_TEST(name) cmocka_unit_test_setup_teardown(name, make_pair, free_pair)
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_triangle_lights_its_own_area),
        cmocka_unit_test(a_mesh_has_no_cracks_and_hides_what_is_behind),
        cmocka_unit_test(a_sheer_polygon_lets_its_share_of_what_is_behind_through),
        cmocka_unit_test(an_edge_between_near_colours_is_near_both),
        cmocka_unit_test(a_box_is_what_its_polygon_would_be),
        MOVE_TEST(the_ship_turns_evenly_and_keeps_its_size),
        MOVE_TEST(particles_are_followed_through_their_slots),
        MOVE_TEST(the_world_wraps_but_a_new_life_is_a_cut),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
