/* Usage: test-pictures [wide | risc-os | packed | big | rom]
 *
 * The sharp and smooth pictures against the game's own pixels. With no argument it takes the Arthur
 * release. */
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <zlib.h>

#include "arclander/input.h"
#include "arclander/snapshot.h"
#include "base/bits.h"
#include "board/risc_os.h"
#include "host/file.h"
#include "lander/scene/forecaster.h"
#include "lander/scene/lettering.h"
#include "lander/scene/renderer.h"
#include "machine/internal.h"
#include "picture_rig.h"

/* ---- Sharp ---- */

static void assert_same_run(ArcMachine *watched, ArcMachine *plain)
{
    ArcStatus ours = arc_machine_status(watched), theirs = arc_machine_status(plain);
    assert_int_equal(ours.frames, theirs.frames);
    assert_int_equal(ours.time, theirs.time);
    assert_int_equal(ours.instructions, theirs.instructions);
    /* The screens; and the program with its workspace. */
    static const uint32_t ranges[][2] = {{0x1FD8000, 0x28000}, {0x8000, 0x20000}};
    static uint8_t bytes[2][0x28000];
    for (size_t i = 0; i < COUNT_OF(ranges); i++) {
        assert_true(arc_machine_peek(watched, ranges[i][0], bytes[0], ranges[i][1]));
        assert_true(arc_machine_peek(plain, ranges[i][0], bytes[1], ranges[i][1]));
        assert_true(memcmp(bytes[0], bytes[1], ranges[i][1]) == 0);
    }
}

/* Runs beside a machine that nothing watches, drawing both pictures on the way. */
static void check_run(Set set, ArcMachine *plain, uint64_t frames, unsigned every)
{
    double worst = 1;
    Tally all = {0};
    unsigned compared = 0;
    for (uint64_t frame = 1; frame <= frames; frame++) {
        guest_next_frame(set.machine);
        guest_next_frame(plain);
        assert_same_run(set.machine, plain);
        if (frame > 3 && frame % 3 == 0) {
            draw(&set, &(Shot){PICTURE_SMOOTH, 40, 32, .ahead = 1, .has_map = frame % 9 == 0,
                               .distance = frame % 2 ? 24 : 0});
        }
        if (frame > 3 && frame % every == 0) {
            Tally tally = agreement(&set);
            worst = MIN(worst, tally.found / tally.lit);
            all = (Tally){all.lit + tally.lit, all.found + tally.found};
            compared++;
        }
    }
    printf("%u frames: %.2f%% of lit pixels agree, and %.2f%% in the worst\n", compared,
           100 * all.found / all.lit, 100 * worst);
    assert_true(all.found >= 0.99 * all.lit);
    /* The game gives a whole pixel to a tile that is seen edge on, and at times smears a face. */
    assert_true(worst >= 0.97);
    strike(&set);
    arc_machine_destroy(plain);
}

static void check_flight(ArcConfig config, const char *flight, uint64_t frames, unsigned every)
{
    check_run(fly(config, flight, 0), guest_fly(config, &game.image, flight), frames, every);
}

static void every_flight_is_unchanged_and_is_drawn_as_the_game_draws_it(void **state)
{
    (void)state;
    check_flight((ArcConfig){0}, "idle", 300, 100);
    check_flight((ArcConfig){0}, "sortie", 1500, 20);
    check_flight((ArcConfig){0}, "rockfall", 700, 20);
}

static void a_wide_picture_shows_what_the_game_clipped(void **state)
{
    (void)state;
    enum { MARGIN = 100 };
    Set set = fly((ArcConfig){0}, "idle", 5);
    const Surface *surface =
        draw(&set, &(Shot){PICTURE_SHARP, SCREEN_WIDTH + 2 * MARGIN, SCREEN_HEIGHT, .ahead = 0});
    /* The nearest corner is 6.5 tiles to the right and 10 away, so 166 pixels from the middle. */
    int rightmost = 0;
    for (int i = 0; i < surface->width * surface->height; i++) {
        rightmost = surface->pixels[i] & 0xFFFFFF ? MAX(rightmost, i % surface->width) : rightmost;
    }
    assert_in_range(rightmost, MARGIN + 160 + 165, MARGIN + 160 + 167);
    strike(&set);
}

/* A bit for each character of the message's row of text that has white in it. */
static uint64_t lettered_cells(const uint32_t *pixels, int stride, int scale)
{
    enum { ROW = 16, COLUMNS = 40 };
    uint64_t cells = 0;
    for (int y = 8 * scale * ROW; y < 8 * scale * (ROW + 1); y++) {
        for (int x = 0; x < 8 * scale * COLUMNS; x++) {
            cells |= (uint64_t)((pixels[y * stride + x] & 0xFFFFFF) == 0xFFFFFF) << x / (8 * scale);
        }
    }
    return cells;
}

static void game_over_is_laid_over_the_picture(void **state)
{
    (void)state;
    Set set = fly((ArcConfig){0}, "sortie", 400);
    guest_wait(set.machine, ARC_SECOND / 8);
    guest_next_field(set.machine);
    ArcField field;
    assert_true(arc_video_field(set.machine, &field));
    uint64_t original = lettered_cells(
        field.pixels + field.display.y * field.width + field.display.x, field.width, 1);
    assert_true(__builtin_popcountll(original) > 20);
    for (int i = 0; i < 2; i++) {
        const Surface *surface = draw(&set, i ? &smooth : &sharp);
        assert_int_equal(
            lettered_cells(surface->pixels, surface->width, surface->height / SCREEN_HEIGHT),
            original);
    }
    strike(&set);
}

/* ---- Smooth ---- */

static void every_field_of_a_flight_differs_from_the_last(void **state)
{
    (void)state;
    Set set = fly((ArcConfig){0}, "sortie", 90);
    /* Here frames take from three fields to seven. */
    for (uint32_t last = 0; arc_machine_status(set.machine).frames < 140;) {
        guest_next_field(set.machine);
        for (int thirds = 0; thirds < 3; thirds++) {
            Shot shot = {PICTURE_SMOOTH, SCREEN_WIDTH, SCREEN_HEIGHT, .ahead = thirds / 3.0};
            uint32_t crc = crc_of(draw(&set, &shot));
            assert_int_not_equal(crc, last);
            last = crc;
        }
    }
    strike(&set);
}

/* The middle of the rockets on the launchpad, in the original's pixels from the left. */
static double find_rockets(Set *set, Picture picture)
{
    Shot shot = sharp;
    shot.picture = picture;
    const Surface *surface = draw(set, &shot);
    double sum = 0, count = 0;
    for (int y = 0; y < surface->height; y++) {
        for (int x = surface->width / 2; x < surface->width; x++) {
            bool is_red = rgb_at(surface, x, y) == ROCKET_RED;
            sum += is_red * x;
            count += is_red;
        }
    }
    assert_true(count > 1000);
    return sum / count / (double)SCALE;
}

/* The ship is lifted, and set coasting to the left across a tile's edge. */
static void follow_rockets(ArcConfig config, double most_change)
{
    Set set = fly(config, NULL, 5);
    uint32_t x = info_value(&info, "xPlayer"), speed = info_value(&info, "xVelocity");
    assert_true(arc_machine_poke_word(set.machine, x, 0x05C00000));
    assert_true(arc_machine_poke_word(set.machine, x + 4, 0x00100000));
    assert_true(arc_machine_poke_word(set.machine, speed, (uint32_t)-0x00400000));
    assert_true(arc_machine_poke_word(set.machine, info_value(&info, "gravity"), 0));
    for (int i = 0; i < 3; i++) {
        guest_next_frame(set.machine);
    }
    double place = 0, step = 0;
    for (int field = 0; field < 30; field++) {
        guest_next_field(set.machine);
        double now = find_rockets(&set, PICTURE_SMOOTH);
        if (field > 1 && !(now > place && fabs((now - place) / step - 1) < most_change)) {
            fail_msg("field %d: a step of %.3f follows one of %.3f", field, now - place, step);
        }
        step = now - place;
        place = now;
        /* It is never behind the frame that the original shows, nor two frames ahead. */
        double lead = now - find_rockets(&set, PICTURE_SHARP);
        assert_true(lead > -0.05 && (field == 0 || lead < 8 * step));
    }
    strike(&set);
}

static void a_followed_point_moves_evenly_and_is_never_late(void **state)
{
    (void)state;
    follow_rockets((ArcConfig){0}, 0.1);
    follow_rockets((ArcConfig){.fps = LANDER_FPS}, 0.1);
}

/* In this stretch the frames go to and fro between three fields and four. */
static void frames_of_unequal_length_are_evened_out(void **state)
{
    (void)state;
    ArcMachine *machine = guest_fly((ArcConfig){0}, &game.image, "sortie");
    SceneMap map;
    assert_true(scene_map_find(&map, &info));
    Recorder *recorder = recorder_begin(machine, &map);
    double original_judder = 0, smooth_judder = 0;
    for (uint64_t frame = 1; frame <= 330; frame++) {
        guest_next_frame(machine);
        if (frame > 270) {
            const Scene *a = recorder_scene(recorder, frame - 2),
                        *b = recorder_scene(recorder, frame - 1),
                        *c = recorder_scene(recorder, frame);
            original_judder += pow((double)(a->shown + c->shown) - 2 * (double)b->shown, 2);
            smooth_judder += pow(a->arrival + c->arrival - 2 * b->arrival, 2);
            assert_true(c->arrival > b->arrival && c->arrival <= (double)c->shown);
        }
    }
    printf("Squared changes of length: %g fields, and %g when smooth\n", original_judder,
           smooth_judder);
    assert_true(original_judder >= 10 && smooth_judder < original_judder * 0.6);
    recorder_end(recorder);
    arc_machine_destroy(machine);
}

#define ASSERT_SAME_ITEMS(a, b)                                                                    \
    (assert_int_equal((a)->count, (b)->count),                                                     \
     assert_memory_equal((a)->items, (b)->items, (a)->count * array_item_size(a)))

/* A player moves the mouse in every field, which no prediction can foresee. */
static void a_frame_is_known_from_when_the_mouse_is_read(void **state)
{
    (void)state;
    ArcMachine *machine = guest_fly((ArcConfig){0}, &game.image, "idle");
    SceneMap map;
    assert_true(scene_map_find(&map, &info));
    Recorder *recorder = recorder_begin(machine, &map);
    Forecaster *forecaster = forecaster_create(machine, &map);
    Scene foreseen = {0};
    unsigned compared = 0;
    for (int field = 0; field < 120; field++) {
        arc_input_now(machine, &(ArcInput){ARC_INPUT_POINTER, 511 + field, 511, .buttons = 4});
        guest_next_field(machine);
        const Scene *real = recorder_scene(recorder, foreseen.frame);
        if (real) {
            ASSERT_SAME_ITEMS(&real->points, &foreseen.points);
            ASSERT_SAME_ITEMS(&real->finished, &foreseen.finished);
            assert_true(real->shown == foreseen.shown && real->arrival == foreseen.arrival);
            assert_true(real->arrival <= (double)real->shown);
            compared++;
            foreseen.frame = 0;
        }
        const Scene *next =
            forecaster_scene(forecaster, recorder, arc_machine_status(machine).frames + 1);
        if (next && recorder_is_in_frame(recorder) && foreseen.frame == 0) {
            scene_copy(&foreseen, next);
        }
    }
    assert_true(compared > 20);
    scene_free(&foreseen);
    forecaster_destroy(forecaster);
    recorder_end(recorder);
    arc_machine_destroy(machine);
}

/* The pace of a smooth picture rests on this. A paced BigLander switches banks in a field's last
 * line. */
static void a_scene_says_in_which_field_it_is_first_shown(void **state)
{
    (void)state;
    ArcMachine *machine = guest_fly((ArcConfig){.fps = LANDER_FPS}, &game.image, "sortie");
    SceneMap map;
    assert_true(scene_map_find(&map, &info) && arc_video_enable(machine, true));
    Recorder *recorder = recorder_begin(machine, &map);
    for (uint64_t frame = 3; frame < 12; frame++) {
        for (bool is_shown = false; !is_shown;) {
            guest_next_field(machine);
            const Scene *scene = recorder_scene(recorder, frame);
            ArcField field;
            uint32_t colours[256];
            arc_video_colours(machine, colours);
            if (scene && arc_video_field(machine, &field)) {
                is_shown = lettering_differences(lettering_screen(&field), scene, colours) == 0;
                assert_int_equal(is_shown, arc_machine_status(machine).fields >= scene->shown);
            }
        }
    }
    recorder_end(recorder);
    arc_machine_destroy(machine);
}

/* ---- The wide view ---- */

static void set_variable(Set *set, const char *name, double tiles)
{
    uint32_t word = (uint32_t)(int64_t)(tiles * SCENE_TILE);
    assert_true(arc_machine_poke_word(set->machine, info_value(&info, name), word));
}

static void hang_ship_at(Set *set, double x, double y, double z)
{
    set_variable(set, "gravity", 0);
    set_variable(set, "xPlayer", x);
    set_variable(set, "yPlayer", y);
    set_variable(set, "zPlayer", z);
    set_variable(set, "yVelocity", 0);
    for (int i = 0; i < 4; i++) {
        guest_next_frame(set->machine);
    }
}

static Shot wide(double distance)
{
    Shot shot = sharp;
    shot.distance = distance;
    return shot;
}

/* The opening scene has a tree at the back and another at the right, on the very edges. */
static void a_smooth_picture_has_all_that_the_original_has(void **state)
{
    (void)state;
    Shot shot = sharp;
    shot.picture = PICTURE_SMOOTH;
    Set set = fly((ArcConfig){0}, "idle", 5);
    for (int place = 0; place < 4; place++) {
        Tally tally = agreement_of(&set, &shot);
        double tinted = place == 2 ? 0.04 : 0.001; /* there, a tree is fading in at the front */
        assert_true(tally.found >= agreement(&set).found - tinted * tally.lit);
        hang_ship_at(&set, 4.97 + 41.34 * place, -0.5, 4.02 - 17.32 * place);
    }
    strike(&set);
}

/* Only a hill in front of the game's view hides any of it. */
static void a_wide_view_has_the_games_own_within_it(void **state)
{
    (void)state;
    Set set = fly((ArcConfig){0}, "rockfall", 0);
    Shot shot = wide(32);
    Tally all = {0};
    for (int frame = 1; frame <= 300; frame++) {
        guest_next_frame(set.machine);
        Tally tally = frame % 30 ? (Tally){0} : agreement_of(&set, &shot);
        all = (Tally){all.lit + tally.lit, all.found + tally.found};
    }
    printf("%.2f%% of the original's lit pixels are in the wide view\n", 100 * all.found / all.lit);
    assert_true(all.found >= 0.98 * all.lit);
    strike(&set);
}

static int first_lit_row(const Surface *surface, int x, int y)
{
    while (y < surface->height && rgb_at(surface, x, y) == BLACK) {
        y++;
    }
    return y;
}

/* From 13 tiles up the game shows next to no ground. Far ground is 13 to 19 tiles below the eye. */
static void the_ground_reaches_as_far_as_is_asked_in_a_window_of_any_shape(void **state)
{
    (void)state;
    Set set = fly((ArcConfig){0}, "idle", 5);
    hang_ship_at(&set, 100, -13, 60);
    for (int distance = 32; distance <= 96; distance += 32) {
        Shot tall = {PICTURE_SHARP, SCREEN_WIDTH, 3 * SCREEN_HEIGHT, .distance = distance};
        const Surface *surface = draw(&set, &tall);
        int horizon = SCREEN_HEIGHT + 80, depth = 15 + distance;
        assert_in_range(first_lit_row(surface, 160, horizon + 20), horizon + 256 * 11 / depth,
                        horizon + 256 * 19 / (depth - 4));
        assert_int_not_equal(rgb_at(surface, 10, surface->height - 1), BLACK);
    }
    Shot broad = {PICTURE_SHARP, 2 * SCREEN_WIDTH, SCREEN_HEIGHT, .distance = 64};
    const Surface *surface = draw(&set, &broad);
    for (int x = 0; x < surface->width; x++) { /* but for shadows */
        assert_true(first_lit_row(surface, x, SCREEN_HEIGHT - 12) < SCREEN_HEIGHT);
    }
    strike(&set);
}

/* The engine stops at 52 tiles, and the ship coasts on beyond that. */
static void a_high_climb_keeps_the_ground_and_the_ship_in_the_picture(void **state)
{
    (void)state;
    Set set = fly((ArcConfig){0}, "idle", 5);
    Shot shot = {PICTURE_SHARP, SCREEN_WIDTH, SCREEN_HEIGHT, .distance = 32};
    for (int height = 12; height <= 76; height += 8) {
        hang_ship_at(&set, 4, -height, 4);
        const Surface *surface = draw(&set, &shot);
        int lit = 0;
        for (int i = SCREEN_WIDTH * SCREEN_HEIGHT / 2; i < SCREEN_WIDTH * SCREEN_HEIGHT; i++) {
            lit += (surface->pixels[i] & 0xFFFFFF) != BLACK;
        }
        assert_true(lit > SCREEN_WIDTH * SCREEN_HEIGHT / 8);
        assert_true(bits(rgb_at(surface, 160, 79), 15, 8) > 0xC0); /* the ship's pale green */
    }
    strike(&set);
}

/* The ship creeps over the corner of the world, where every number wraps, and over the place where
 * they change sign. The game's own edges jump there. */
static void nothing_pops_as_the_ship_crosses_a_tile(void **state)
{
    (void)state;
    enum { WIDTH = 480, HEIGHT = 256, BLOCK = 8 };
    Set set = fly((ArcConfig){0}, "idle", 5);
    for (int round = 0; round < 4; round++) {
        double edge = round < 2 ? 0 : 128;
        hang_ship_at(&set, edge - 0.012, -2, edge - 5.012);
        set_variable(&set, "xVelocity", 0.004);
        set_variable(&set, "zVelocity", 0.004);
        static int sums[2][WIDTH / BLOCK * HEIGHT / BLOCK];
        int greatest = 0;
        for (int field = 0; field < 24; field++) {
            guest_next_field(set.machine);
            Shot shot = {PICTURE_SMOOTH, WIDTH, HEIGHT, .distance = round % 2 * 24};
            const Surface *surface = draw(&set, &shot);
            int *now = memset(sums[field % 2], 0, sizeof *sums);
            for (int i = 0; i < WIDTH * HEIGHT; i++) {
                now[i / WIDTH / BLOCK * (WIDTH / BLOCK) + i % WIDTH / BLOCK] +=
                    (int)bits(surface->pixels[i], 15, 8);
            }
            for (size_t i = 0; field > 0 && i < COUNT_OF(*sums); i++) {
                greatest = MAX(greatest, abs(sums[0][i] - sums[1][i]) / (BLOCK * BLOCK));
            }
        }
        /* A tile's shade changes by up to 68 as it changes rows, over a frame of 3 or 4 fields. */
        assert_in_range(greatest, 1, 30);
        set_variable(&set, "xVelocity", 0);
        set_variable(&set, "zVelocity", 0);
    }
    strike(&set);
}

static void a_particle_beyond_the_games_view_is_shown(void **state)
{
    (void)state;
    Set set = fly((ArcConfig){0}, "idle", 5);
    /* White, at rest, level with the eye, 12 tiles to the right of the ship and 24 from the eye. */
    uint32_t record[] = {16U << 24, 0, 13U << 24, 0, 0, 0, 100, 0xFF};
    for (uint32_t i = 0; i < COUNT_OF(record); i++) {
        arc_machine_poke_word(set.machine, info.particles.table + 4 * i, record[i]);
    }
    arc_machine_poke_word(set.machine, info.particles.count, 1);
    hang_ship_at(&set, 4, 1, 4);
    for (int distance = 0; distance <= 64; distance += 64) {
        Shot shot = wide(distance);
        assert_int_equal(rgb_at(draw(&set, &shot), (160 + 128) * SCALE + 2, 80 * SCALE + 2),
                         distance ? 0xFFFFFF : BLACK);
    }
    strike(&set);
}

static void the_map_has_the_pad_and_loses_what_is_destroyed(void **state)
{
    (void)state;
    Set set = fly((ArcConfig){0}, "idle", 5);
    Shot shot = sharp;
    shot.has_map = true;
    for (int round = 0; round < 2; round++) {
        const Surface *surface = draw(&set, &shot);
        int white = 0, blue = 0;
        for (int y = 22 * SCALE; y < 74 * SCALE; y++) {
            for (int x = 264 * SCALE; x < 316 * SCALE; x++) {
                white += rgb_at(surface, x, y) == 0xFFFFFF;
                blue += rgb_at(surface, x, y) == 0x74B6FF;
            }
        }
        assert_true(blue > 200 && (round ? white == 0 : white > 200));
        for (uint32_t at = info_value(&info, "objectMap"), i = 0; i < 0x10000; i++) {
            uint8_t byte = 0;
            arc_machine_peek(set.machine, at + i, &byte, 1);
            byte = byte < 12 ? byte + 12 : byte;
            arc_machine_poke(set.machine, at + i, &byte, 1);
        }
        hang_ship_at(&set, 4, 1, 4);
    }
    strike(&set);
}

/* ---- Jumps, and damage ---- */

static void a_restored_game_is_found_without_its_names(void **state)
{
    (void)state;
    Set first = fly((ArcConfig){0}, "sortie", 80);
    guest_wait(first.machine, ARC_SECOND / 20); /* in the middle of a frame */
    ArcSnapshot *snapshot = arc_snapshot_take(first.machine, NULL);
    Set second = watch(guest_fly((ArcConfig){0}, &game.image, "sortie"), &(ProgramInfo){0});
    for (int round = 0; round < 2; round++) {
        assert_true(arc_snapshot_restore(second.machine, snapshot));
        assert_true(renderer_has_missed_screen(second.renderer));
        assert_false(renderer_draw(second.renderer, &sharp, &second.print));
        for (int field = 0; field < 16; field++) {
            draw(&second, &smooth);
            guest_next_field(second.machine);
        }
        Tally tally = agreement(&second);
        assert_true(tally.found >= 0.99 * tally.lit);
    }
    for (int field = 0; field < 16; field++) {
        guest_next_field(first.machine);
    }
    assert_int_equal(crc_of(draw(&first, &smooth)), crc_of(draw(&second, &smooth)));
    arc_snapshot_destroy(snapshot);
    strike(&first);
    strike(&second);
}

static void a_damaged_game_is_drawn_or_left_alone(void **state)
{
    (void)state;
    const uint32_t places[][2] = {
        {info_value(&info, "objectRock"), info_value(&info, "sinTable")},
        {info_value(&info, "workspace"), info_value(&info, "stringBuffer")},
        {info.particles.table, info.particles.table + 0x400},
        {info_value(&info, "landscapeOffset"), info_value(&info, "objectRock")}};
    Set set = fly((ArcConfig){0}, "sortie", 20);
    ArcSnapshot *snapshot = arc_snapshot_take(set.machine, NULL);
    uint64_t seed = 3;
    unsigned drawn = 0;
    for (unsigned round = 0; round < 24; round++) {
        assert_true(arc_snapshot_restore(set.machine, snapshot));
        const uint32_t *place = places[round % COUNT_OF(places)];
        for (int field = 0; field < 12; field++) {
            uint32_t address = place[0] + random_below(&seed, place[1] - place[0]) / 4 * 4;
            arc_machine_poke_word(set.machine, address, random_word(&seed) >> (round & 16));
            ArcTime now = arc_machine_status(set.machine).time;
            arc_machine_run(set.machine, &(ArcLimits){now + ARC_SECOND / 25, .field = true});
            drawn += renderer_draw(set.renderer,
                                   &(Shot){PICTURE_SMOOTH, 80, 64, .has_map = true, .distance = 12},
                                   &set.print);
        }
    }
    assert_in_range(drawn, 100, 24 * 12);
    arc_snapshot_destroy(snapshot);
    strike(&set);
}

static void a_search_of_memory_finds_what_the_names_give(void **state)
{
    (void)state;
    Set set = fly((ArcConfig){0}, NULL, 1);
    SceneMap named, found;
    assert_true(scene_map_find(&named, &info));
    assert_true(scene_map_search(&found, set.machine));
    assert_memory_equal(&found, &named, sizeof found);
    assert_true(arc_machine_poke_word(set.machine, named.sites[SITE_VERTEX], 0));
    assert_false(scene_map_search(&found, set.machine));
    strike(&set);
}

/* ---- The other releases ---- */

static void the_sortie_is_unchanged_and_agrees(void **state)
{
    (void)state;
    check_flight((ArcConfig){0}, "sortie", 30, 10);
    check_flight((ArcConfig){.fps = LANDER_FPS}, "sortie", 10, 5);
}

static void the_game_is_unchanged_under_a_rom_and_agrees(void **state)
{
    (void)state;
    ArcMachine *machines[2];
    for (size_t i = 0; i < COUNT_OF(machines); i++) {
        machines[i] = risc_os_boot((ArcConfig){0}, &game);
        arc_input_queue(machines[i],
                        &(ArcStampedInput){ARC_AT_FRAME, 3, {ARC_INPUT_BUTTONS, .buttons = 4}});
    }
    Set set = watch(machines[0], &info);
    while (arc_board_status(set.machine).awaits_program) {
        assert_false(renderer_draw(set.renderer, &smooth, &set.print));
        guest_next_field(set.machine);
        guest_next_field(machines[1]);
    }
    check_run(set, machines[1], 16, 4);
}

static void frames_are_foreseen_with_a_hard_disc_fitted(void **state)
{
    (void)state;
    static const uint8_t image[ARC_PAGE_SIZE];
    ArcMachine *machine = risc_os_boot((ArcConfig){0}, &game);
    hard_disc_fit(machine, &(ArcHardDisc){image, sizeof image, MEGABYTE, 4, 32}, false);
    while (arc_machine_status(machine).frames < 2) {
        guest_next_field(machine);
    }
    SceneMap map;
    assert_true(scene_map_find(&map, &info));
    Recorder *recorder = recorder_begin(machine, &map);
    Forecaster *forecaster = forecaster_create(machine, &map);
    assert_non_null(forecaster_scene(forecaster, recorder, arc_machine_status(machine).frames + 3));
    forecaster_destroy(forecaster);
    recorder_end(recorder);
    arc_machine_destroy(machine);
}

int main(int argc, char **argv)
{
    const struct CMUnitTest arthur[] = {
        cmocka_unit_test(every_flight_is_unchanged_and_is_drawn_as_the_game_draws_it),
        cmocka_unit_test(a_wide_picture_shows_what_the_game_clipped),
        cmocka_unit_test(game_over_is_laid_over_the_picture),
        cmocka_unit_test(every_field_of_a_flight_differs_from_the_last),
        cmocka_unit_test(a_followed_point_moves_evenly_and_is_never_late),
        cmocka_unit_test(frames_of_unequal_length_are_evened_out),
        cmocka_unit_test(a_frame_is_known_from_when_the_mouse_is_read),
        cmocka_unit_test(a_restored_game_is_found_without_its_names),
        cmocka_unit_test(a_scene_says_in_which_field_it_is_first_shown),
        cmocka_unit_test(a_search_of_memory_finds_what_the_names_give),
        cmocka_unit_test(a_damaged_game_is_drawn_or_left_alone),
    };
    const struct CMUnitTest far[] = {
        cmocka_unit_test(a_smooth_picture_has_all_that_the_original_has),
        cmocka_unit_test(a_wide_view_has_the_games_own_within_it),
        cmocka_unit_test(the_ground_reaches_as_far_as_is_asked_in_a_window_of_any_shape),
        cmocka_unit_test(a_high_climb_keeps_the_ground_and_the_ship_in_the_picture),
        cmocka_unit_test(nothing_pops_as_the_ship_crosses_a_tile),
        cmocka_unit_test(a_particle_beyond_the_games_view_is_shown),
        cmocka_unit_test(the_map_has_the_pad_and_loses_what_is_destroyed)};
    const struct CMUnitTest other[] = {
        cmocka_unit_test(the_sortie_is_unchanged_and_agrees),
        cmocka_unit_test(a_scene_says_in_which_field_it_is_first_shown),
        cmocka_unit_test(a_search_of_memory_finds_what_the_names_give)};
    const struct CMUnitTest booted[] = {
        cmocka_unit_test(the_game_is_unchanged_under_a_rom_and_agrees),
        cmocka_unit_test(frames_are_foreseen_with_a_hard_disc_fitted)};
    const char *suite = argc > 1 ? argv[1] : "arthur";
    game = game_require(strcmp(suite, "risc-os") == 0  ? LANDER_RISC_OS
                        : strcmp(suite, "packed") == 0 ? LANDER_PACKED
                        : strcmp(suite, "big") == 0    ? LANDER_BIG
                                                       : LANDER_ARTHUR);
    bool has_rom = strcmp(suite, "rom") == 0;
    if (has_rom) {
        risc_os_require();
    }
    int failures = !info_open(&info, &game.image, NULL, NULL, NULL) ? 1
                   : argc == 1                  ? cmocka_run_group_tests(arthur, NULL, NULL)
                   : strcmp(suite, "wide") == 0 ? cmocka_run_group_tests(far, NULL, NULL)
                   : has_rom                    ? cmocka_run_group_tests(booted, NULL, NULL)
                                                : cmocka_run_group_tests(other, NULL, NULL);
    info_close(&info);
    arc_program_close(&game);
    return failures;
}
