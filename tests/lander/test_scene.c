/* Usage: test-scene [lander]
 *
 * The Scene pane, on the demo or on the sortie. */
#include <string.h>
#include <zlib.h>

#include "app/session/scene.h"
#include "host/file.h"
#include "lander/scene/reading.h"
#include "support/game.h"
#include "view/rig.h"

static ArcProgram game;
static Rig rig;
static SceneTools *scene;
static Study *study;

static int open_scene(void **state)
{
    (void)state;
    if (game.image.size) {
        open_rig_on(&rig, &(DebugSources){.image = &game.image}, "sortie",
                    (SDL_Point){VIEW_WIDTH, VIEW_HEIGHT}, 1);
    } else {
        open_demo_flight(&rig, VIEW_WIDTH, VIEW_HEIGHT);
    }
    assert_true(scene_tools_attach(&rig.tools, NULL));
    scene = rig.tools.scene;
    scene->has_pane = true;
    study = &scene->study;
    command(&rig, "scene side");
    return 0;
}

static int close_scene(void **state)
{
    (void)state;
    scene_tools_detach(&rig.tools);
    close_rig(&rig);
    return 0;
}

static const Mark *find_mark(MarkKind kind, uint32_t colour)
{
    area_of(&rig, "Scene");
    for (size_t i = 0; i < study->marks.count; i++) {
        if (study->marks.items[i].kind == kind && study->marks.items[i].colour == colour) {
            return &study->marks.items[i];
        }
    }
    return NULL;
}

static size_t count_particles_drawn(void)
{
    area_of(&rig, "Scene");
    size_t count = 0;
    for (size_t i = 0; i < study->view.work.pose.figures.count; i++) {
        const Figure *figure = &study->view.work.pose.figures.items[i];
        count += figure->kind == THING_PARTICLE && !figure->is_shadow;
    }
    return count;
}

/* The picture is at the foot of the pane. */
static SDL_Point where_is(ScenePoint place)
{
    SDL_Rect area = area_of(&rig, "Scene");
    ScreenPoint at = {0};
    assert_true(lens_project(&study->view.lens, vector_from(study->view.origin, place), &at));
    return (SDL_Point){area.x + (int)at.x,
                       area.y + area.h - study->view.surface.height + (int)at.y};
}

static ScenePoint in_registers(void)
{
    return point_in_registers(arc_machine_cpu(debugger_machine(rig.tools.debugger)), 0);
}

static uint32_t picture(void)
{
    area_of(&rig, "Scene");
    const Surface *surface = &study->view.surface;
    return (uint32_t)crc32(0, (const Bytef *)surface->pixels,
                           (uInt)(surface->width * surface->height * 4));
}

static void press_key(SDL_Keycode key, Uint16 modifiers)
{
    send_event(&rig, &(SDL_Event){.key = {SDL_KEYDOWN, .keysym = {.sym = key, .mod = modifiers}}});
}

/* ---- Either game ---- */

static void a_plume_is_drawn_a_particle_at_a_time(void **state)
{
    (void)state;
    expect(&rig, "Scene", "Nothing to show");
    command(&rig, "next-plume");
    command(&rig, "next-plume");
    expect(&rig, "Scene", "ship's velocity");
    const Mark *sum = find_mark(MARK_ARROW, MARK_YELLOW);
    ScenePoint way = point_less(sum->to, sum->from);
    /* Lander's arrows are two frames long, and the demo's sixteen. */
    assert_int_equal(way.y, (int32_t)evaluate(&rig, game.image.size
                                                        ? "2 * [yVelocity] + 2 * ([yExhaust] >> 7)"
                                                        : "16 * [shipVY] + 16 * ([nozzleY] >> 3)"));
    size_t before = count_particles_drawn();
    Buffer line = {0};
    command(&rig, buffer_set(&line, "break %u", (unsigned)rig.tools.info.particles.store.address));
    for (size_t made = 0; made < 2; made++) {
        command(&rig, "continue");
        assert_int_equal(count_particles_drawn(), before + made);
        command(&rig, "stepi");
        assert_int_equal(count_particles_drawn(), before + made + 1);
        expect(&rig, "Scene", "sum");
    }
    buffer_free(&line);
}

/* The trail is found before the debugger has been there. */
static void a_trail_is_where_the_particle_then_goes(void **state)
{
    (void)state;
    command(&rig, "next-collision");
    command(&rig, "follow current");
    assert_non_null(find_mark(MARK_DASH, MARK_WHITE));
    TrailPoints points = {0};
    array_copy(&points, &study->trail.points);
    assert_true(points.count > 3);
    for (size_t i = 1; i + 1 < points.count; i++) {
        command(&rig, "next-update");
        ScenePoint place = in_registers();
        place = game.image.size
                    ? place
                    : peek_point(debugger_machine(rig.tools.debugger), evaluate(&rig, "r10"));
        assert_memory_equal(&place, &points.items[i].place, sizeof place);
    }
    assert_non_null(find_mark(MARK_LINE, MARK_BLUE));
    expect(&rig, "Scene", "bullet, speed");
    array_free(&points);
}

static void a_change_leaves_the_old_trail_as_a_ghost(void **state)
{
    (void)state;
    command(&rig, "next-collision");
    command(&rig, "follow current");
    command(&rig, "next-update");
    assert_null(find_mark(MARK_LINE, MARK_PURPLE));
    ScenePoint old = study->trail.points.items[2].place;
    command(&rig,
            game.image.size ? "set r4 = r4 - 0x100000" : "set [r10 + 16] = [r10 + 16] - 0x100000");
    assert_non_null(find_mark(MARK_LINE, MARK_PURPLE));
    assert_int_equal(study->trail.ghost.items[2].place.y, old.y);
    assert_int_equal(study->trail.points.items[2].place.y, old.y - 0x100000);
    command(&rig, "scene clear");
    assert_null(find_mark(MARK_LINE, MARK_PURPLE));
}

static void a_click_picks_a_particle_or_an_object(void **state)
{
    (void)state;
    command(&rig, "next-destruction");
    const Mark *volume = find_mark(MARK_BOX, MARK_RED);
    assert_non_null(volume);
    ScenePoint foot = point_add(volume->from, (ScenePoint){SCENE_TILE / 2, -SCENE_TILE / 8, 0});
    click_at(&rig, where_is(study->decision.place), SDL_BUTTON_LEFT);
    assert_int_equal(particles_follow_state(rig.tools.particles), FOLLOW_ALIVE);
    expect(&rig, "Scene", "bullet, speed");
    rig.mouse = SDL_TOUCH_MOUSEID;
    command(&rig, "set [particleCount] = 0"); /* so that none is in the way */
    click_at(&rig, where_is(foot), SDL_BUTTON_LEFT);
    assert_true(study->has_picked);
    assert_int_equal(study->picked_x, (uint32_t)foot.x >> 24);
    assert_non_null(find_mark(MARK_BOX, MARK_WHITE));
}

static void the_camera_moves_by_mouse_keys_and_finger_and_goes_back(void **state)
{
    (void)state;
    command(&rig, "next-collision");
    uint64_t time = arc_machine_status(debugger_machine(rig.tools.debugger)).time;
    uint32_t usual = picture();
    SDL_Point middle = centre_of(area_of(&rig, "Scene"));
    for (int way = 0; way < 7; way++) {
        rig.mouse = way == 1 || way == 2 ? SDL_TOUCH_MOUSEID : 0;
        if (way < 3) {
            drag(&rig, middle, (SDL_Point){middle.x + (way < 2) * 60, middle.y + (way == 2) * 60});
        } else if (way == 3) {
            click(&rig, "Scene", "+");
        } else {
            press_key(way == 4 ? SDLK_PAGEDOWN : SDLK_LEFT, way == 6 ? KMOD_LSHIFT : 0);
        }
        assert_int_not_equal(picture(), usual);
        assert_true(way < 6 || vector_length(scene->camera.pan) > 0);
        click(&rig, "Scene", "Side");
        assert_int_equal(picture(), usual);
    }
    assert_int_equal(particles_follow_state(rig.tools.particles), FOLLOW_NONE);
    assert_int_equal(arc_machine_status(debugger_machine(rig.tools.debugger)).time, time);
}

static void a_tour_shows_the_scene_where_a_step_asks_for_it(void **state)
{
    (void)state;
    const ViewModel *model = &rig.view->model;
    static const char text[] =
        "arclander tour 1\nnext-plume\nnote One\nnext-plume\nscene side\nnote Two\n";
    const char *path = game.image.size ? BINARY_DIR "/lander.tour" : BINARY_DIR "/demo.tour";
    assert_true(file_write(path, text, strlen(text), NULL));
    rig.tools.tour = tour_open(rig.tools.debugger, path, rig.tools.info.game, NULL);
    file_remove(path);
    run_to_a_stop(rig.tools.debugger, 10000);
    scene->camera = (Camera){CAMERA_TOP, .zoom = 1};
    command(&rig, "tour next");
    expect(&rig, "Scene", "ship's velocity");
    assert_true(scene->camera.kind == CAMERA_SIDE && !camera_is_moved(&scene->camera));
    click(&rig, "Scene", "+");
    expect(&rig, "Scene", "sum");
    assert_true(camera_is_moved(&scene->camera));
    command(&rig, "tour back");
    expect(&rig, "Game", "burn rate");
    assert_int_equal(model->front[AREA_PICTURE], PANE_GAME);
    tour_close(rig.tools.tour);
    rig.tools.tour = NULL;
}

/* ---- Lander ---- */

/* Without the view, which would look at every stop. */
static void go(const char *line)
{
    assert_true(debugger_execute(rig.tools.debugger, line, NULL));
    run_to_a_stop(rig.tools.debugger, 10000);
}

static void the_hit_volume_agrees_with_what_the_routine_then_does(void **state)
{
    (void)state;
    unsigned hits = 0, misses = 0;
    go("next-destruction");
    go("reverse-frame 6");
    for (int call = 0; call < 120 && hits == 0; call++) {
        go("next-collision");
        ScenePoint place = in_registers();
        int32_t ground = (int32_t)evaluate(&rig, "r9");
        uint32_t count = evaluate(&rig, "[particleCount]");
        go("stepi 2");
        assert_true(study_draw(study, &scene->camera, &(Frame){.width = 8, .height = 8}, NULL));
        const Mark box = study->marks.items[2];
        assert_int_equal(box.kind, MARK_BOX);
        ScenePoint from = {place.x & -SCENE_TILE, ground, place.z & -SCENE_TILE};
        ScenePoint to = point_add(from, (ScenePoint){SCENE_TILE, -3 * SCENE_TILE / 2, SCENE_TILE});
        assert_memory_equal(&box.from, &from, sizeof from);
        assert_memory_equal(&box.to, &to, sizeof to);
        /* A miss returns within 12 more instructions, and a hit goes on to make an explosion. */
        uint32_t caller = evaluate(&rig, "lr") & ARC_PC_MASK;
        bool has_returned = false;
        for (int step = 0; step < 12 && !has_returned; step++) {
            go("stepi");
            has_returned = evaluate(&rig, "pc") == caller;
        }
        assert_int_equal(box.colour, has_returned ? MARK_GREEN : MARK_RED);
        if (!has_returned) {
            go("stepi 600");
            expect(&rig, "Scene", "It hits the");
            assert_true(count_particles_drawn() > count);
        }
        hits += !has_returned;
        misses += has_returned;
    }
    assert_int_equal(hits, 1);
    assert_in_range(misses, 5, 120);
}

int main(int argc, char **argv)
{
#define SCENE_TEST(name) cmocka_unit_test_setup_teardown(name, open_scene, close_scene)
    const struct CMUnitTest tests[] = {
        SCENE_TEST(a_plume_is_drawn_a_particle_at_a_time),
        SCENE_TEST(a_trail_is_where_the_particle_then_goes),
        SCENE_TEST(a_change_leaves_the_old_trail_as_a_ghost),
        SCENE_TEST(a_tour_shows_the_scene_where_a_step_asks_for_it),
        SCENE_TEST(a_click_picks_a_particle_or_an_object),
        SCENE_TEST(the_camera_moves_by_mouse_keys_and_finger_and_goes_back)};
    const struct CMUnitTest landers[] = {
        SCENE_TEST(the_hit_volume_agrees_with_what_the_routine_then_does)};
    int failures = 0;
    if (argc > 1 && strcmp(argv[1], "lander") == 0) {
        game = game_require(LANDER_ARTHUR);
        failures = cmocka_run_group_tests(landers, start_sdl, stop_sdl);
    }
    failures += cmocka_run_group_tests(tests, start_sdl, stop_sdl);
    arc_program_close(&game);
    return failures;
}
