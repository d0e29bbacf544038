/* Using the view on the demo, by mouse and by finger. The figures are those of docs/demo.md. */
#include <string.h>

#include "view/rig.h"

static uint64_t here(const Rig *rig)
{
    return instant_next_instruction(instant_of(debugger_machine(rig->tools.debugger)));
}

static void assert_copied(const char *expected)
{
    char *text = SDL_GetClipboardText();
    assert_string_equal(text, expected);
    SDL_free(text);
}

static void it_opens_simple_and_readable_at_any_size(void **state)
{
    (void)state;
    static const SDL_Point sizes[] = {{1366, 625}, {1024, 690}, {768, 940}, {768, 840}};
    for (size_t i = 0; i < COUNT_OF(sizes); i++) {
        Rig rig;
        open_rig(&rig, sizes[i].x, sizes[i].y, 1);
        expect(&rig, "Registers", "PSR");
        expect(&rig, "Game", "score 0");
        assert_int_equal(rig.view->model.panes_in_sight, FIRST_PANES);
        assert_false(shows(&rig, "titles", "Memory"));
        assert_true(rig.view->model.ui.glyphs.size >= 14);
        click(&rig, "toolbar", "Panes");
        click(&rig, "menu", "Memory");
        expect(&rig, "Memory", "holds");
        click(&rig, "titles", rig.view->model.ui.glyphs.is_system_font ? "\u00D7" : "x");
        expect(&rig, "Particles", "No particle");
        assert_false(shows(&rig, "titles", "Memory"));
        close_rig(&rig);
    }
}

static void an_answer_is_seen_without_the_console(void **state)
{
    (void)state;
    Rig rig;
    open_rig(&rig, VIEW_WIDTH, VIEW_HEIGHT, 1);
    expect(&rig, "toolbar", "Share");
    press(&rig, DO_BREAKPOINT);
    expect(&rig, "hint", "Breakpoint 1");
    assert_int_equal(area_of(&rig, "Console").w, 0);
    command(&rig, "help");
    expect(&rig, "command", "a command");
    close_rig(&rig);
}

static void back_and_forward_retrace_leaps_and_steps(void **state)
{
    (void)state;
    Rig rig;
    open_demo_flight(&rig, VIEW_WIDTH, VIEW_HEIGHT);
    command(&rig, "goto-frame 3");
    Instant frame_end = instant_of(debugger_machine(rig.tools.debugger));
    click(&rig, "toolbar", "Next destroyed");
    uint64_t hit = here(&rig);
    for (int i = 0; i < 5; i++) {
        press(&rig, DO_STEP);
    }
    click(&rig, "Code", "addExplosion");
    expect(&rig, "Code", ".addExplosion");
    click(&rig, "toolbar", "Back");
    expect(&rig, "Code", ".destroyTarget");
    assert_int_equal(here(&rig), hit + 5);
    press(&rig, DO_BACK);
    assert_int_equal(here(&rig), hit);
    click_at(&rig, (SDL_Point){5, 300}, SDL_BUTTON_X1);
    assert_int_equal(instant_compare(instant_of(debugger_machine(rig.tools.debugger)), frame_end),
                     0);
    press(&rig, DO_FORWARD);
    assert_int_equal(here(&rig), hit);

    command(&rig, "set r0 = 1");
    press(&rig, DO_FORWARD);
    expect(&rig, "hint", "you have not gone back");
    close_rig(&rig);
}

static void text_is_selected_and_copied(void **state)
{
    (void)state;
    Rig rig;
    open_rig(&rig, VIEW_WIDTH, VIEW_HEIGHT, 1);
    command(&rig, "set r1 = 0x12345678");
    command(&rig, "set r2 = 7");
    SDL_Point from = place_of(&rig, "Registers", "12345678"),
              to = place_of(&rig, "Registers", "7 7");
    from.x -= 2;
    to.x += 2;
    for (int way = 0; way < 2; way++) {
        SDL_SetClipboardText("");
        drag(&rig, way ? to : from, way ? from : to);
        assert_false(rig.view->model.prompt.is_open);
        press(&rig, DO_COPY);
        assert_copied("12345678 305419896\nR2  00000007");
    }
    close_rig(&rig);
}

static void a_finger_taps_scrolls_holds_and_selects(void **state)
{
    (void)state;
    Rig rig;
    open_demo_flight(&rig, 768, 940);
    rig.mouse = SDL_TOUCH_MOUSEID;
    press(&rig, DO_NEXT_DESTRUCTION);
    click(&rig, "toolbar", "More");
    click(&rig, "menu", "Frame");
    expect(&rig, "status", "frame 17 ");

    /* A swipe stays with the pane in which it began. */
    SDL_Point row = place_of(&rig, "Particles", "rock destroys");
    drag(&rig, row, (SDL_Point){row.x, row.y - 400});
    assert_false(shows(&rig, "Particles", "rock destroys"));
    assert_false(shows(&rig, "Particles", "Following"));

    SDL_Point score = place_of(&rig, "Registers", "00010000");
    score.x -= 2;
    drag(&rig, score, (SDL_Point){score.x + 22 * rig.view->model.ui.column - 2, score.y});
    hold_finger(&rig, score);
    expect(&rig, "menu", "R11 = &00010000");
    click(&rig, "menu", "Copy");
    assert_copied("00010000 the workspace");

    SDL_Point start = place_of(&rig, "timeline", "time");
    start.x += 5 * rig.view->model.ui.column;
    click_at(&rig, start, SDL_BUTTON_LEFT);
    expect(&rig, "status", "frame 0 ");
    close_rig(&rig);
}

static void a_finger_drags_a_level_divider(void **state)
{
    (void)state;
    Rig rig;
    open_rig(&rig, 768, 940, 1);
    rig.mouse = SDL_TOUCH_MOUSEID;
    SDL_Rect before = area_of(&rig, "Code");
    SDL_Point grip = {200, before.y + 3};
    drag(&rig, grip, (SDL_Point){grip.x, grip.y - 90});
    assert_int_equal(area_of(&rig, "Code").y, before.y - 90);

    /* The next swipe is not the divider's, though it starts in the same place. */
    drag(&rig, grip, (SDL_Point){grip.x, grip.y + 50});
    assert_int_equal(area_of(&rig, "Code").y, before.y - 90);
    close_rig(&rig);
}

static void a_tablet_flies_by_the_whole_picture_and_can_pause(void **state)
{
    (void)state;
    Rig rig;
    open_rig(&rig, 768, 740, 1);
    SDL_Point pause = place_of(&rig, "toolbar", "Continue");
    debugger_resume(rig.tools.debugger);
    view_draw(rig.view, NULL, "F10", true);
    assert_int_equal(rig.view->model.panes_in_sight, 1 << PANE_GAME);

    SDL_Event touch = {
        .tfinger = {SDL_FINGERDOWN, .x = (float)pause.x / 768, .y = (float)pause.y / 740}};
    UiEvent tap = ui_input_translate(
        &rig.input, &(Canvas){.window = rig.window, .renderer = rig.renderer}, &touch, true);
    view_handle_event(rig.view, &tap, ACTION_NONE);
    assert_false(debugger_is_running(rig.tools.debugger));
    expect(&rig, "Registers", "R0");
    close_rig(&rig);
}

static void a_phone_reaches_every_item(void **state)
{
    (void)state;
    Rig rig;
    open_rig(&rig, 360, 600, 1);
    rig.mouse = SDL_TOUCH_MOUSEID;
    click(&rig, "toolbar", "More");
    expect(&rig, "menu", "The exhaust plume");
    assert_true(area_of(&rig, "menu").w <= 360);
    click(&rig, "menu", "Help");
    click(&rig, "Help", "Back to the panes");
    expect(&rig, "Code", "Next:");
    close_rig(&rig);
}

static void a_stray_click_neither_runs_nor_drops_the_future(void **state)
{
    (void)state;
    Rig rig;
    open_demo_flight(&rig, VIEW_WIDTH, VIEW_HEIGHT);
    command(&rig, "goto-frame 3");
    press(&rig, DO_FRAME_BACK);
    uint64_t before = here(&rig);
    click_at(&rig, centre_of(area_of(&rig, "Code")), SDL_BUTTON_RIGHT);
    expect(&rig, "menu", "Run to");
    click(&rig, "status", "Stopped");
    assert_false(shows(&rig, "menu", "Run to"));
    SDL_Point flag = place_of(&rig, "Registers", "f  user");
    click_at(&rig, flag, SDL_BUTTON_LEFT);
    assert_int_equal(here(&rig), before);
    assert_true(model_is_in_past(&rig.view->model));
    click_at(&rig, flag, SDL_BUTTON_RIGHT);
    expect(&rig, "menu", "drop the future");
    close_rig(&rig);
}

static SDL_Point place_of_pixel(Rig *rig, int x, int y)
{
    SDL_Rect picture = area_of(rig, "picture");
    return (SDL_Point){picture.x + (2 * x + 1) * picture.w / 640,
                       picture.y + (2 * y + 1) * picture.h / 512};
}

static void the_pixel_under_the_pointer_is_the_one_picked(void **state)
{
    (void)state;
    Rig rig;
    open_demo_flight(&rig, 1500, 760);
    command(&rig, "goto-frame 3");
    assert_in_range(area_of(&rig, "picture").h, 257, 511);
    for (int y = 100; y < 112; y++) {
        char wanted[32];
        SDL_snprintf(wanted, sizeof wanted, "Pixel %d, %d ", y, y);
        point_at(&rig, place_of_pixel(&rig, y, y));
        view_draw(rig.view, NULL, NULL, true);
        assert_memory_equal(rig.view->model.ui.hint, wanted, strlen(wanted));
    }
    close_rig(&rig);
}

static void a_pixel_travels_once_and_leaves_nothing_behind(void **state)
{
    (void)state;
    Rig rig;
    open_rig(&rig, VIEW_WIDTH, VIEW_HEIGHT, 1);
    command(&rig, "goto-frame 6");
    SDL_Point pixel = place_of_pixel(&rig, 160, 236);
    click_at(&rig, pixel, SDL_BUTTON_LEFT);
    uint64_t store = here(&rig);
    assert_true(rig.view->model.shows_drawn_bank);
    SDL_Event second = {.button = {SDL_MOUSEBUTTONDOWN, .button = SDL_BUTTON_LEFT, .clicks = 2,
                                   .x = pixel.x, .y = pixel.y}};
    send_event(&rig, &second);
    second.type = SDL_MOUSEBUTTONUP;
    send_event(&rig, &second);
    run_to_a_stop(rig.tools.debugger, 100);
    assert_int_equal(here(&rig), store);

    /* The history plays itself out, and then somebody must fly. */
    send_event(&rig, &(SDL_Event){.key = {SDL_KEYDOWN, .keysym.sym = SDLK_F2}});
    assert_false(view_wants_pilot(rig.view));
    run_to_a_stop(rig.tools.debugger, 20);
    assert_true(view_wants_pilot(rig.view));
    command(&rig, "interrupt");
    assert_false(rig.view->model.shows_drawn_bank);
    close_rig(&rig);
}

static uint32_t colour_at(const Rig *rig, int x, int y)
{
    return ((const uint32_t *)rig->surface->pixels)[y * (rig->surface->pitch / 4) + x] & 0xFFFFFF;
}

static int count_marks(Rig *rig)
{
    SDL_Rect picture = area_of(rig, "picture");
    int count = 0;
    for (int i = 0; i < picture.w * picture.h; i++) {
        count += colour_at(rig, picture.x + i % picture.w, picture.y + i / picture.w) ==
                 particle_colour(PARTICLE_DEBRIS);
    }
    return count;
}

static void markers_leave_an_explosion_in_sight(void **state)
{
    (void)state;
    Rig rig;
    open_demo_flight(&rig, VIEW_WIDTH, VIEW_HEIGHT);
    command(&rig, "goto-frame 19");
    assert_int_equal(count_marks(&rig), 0);
    click(&rig, "Particles", "16 debris");
    assert_true(count_marks(&rig) > 0);
    close_rig(&rig);
}

static void a_meaning_follows_the_data_and_not_the_number(void **state)
{
    (void)state;
    Rig rig;
    open_demo_flight(&rig, VIEW_WIDTH, VIEW_HEIGHT);
    press(&rig, DO_NEXT_DESTRUCTION);
    expect(&rig, "Registers", "R0  0C000000 12.000 tiles");
    expect(&rig, "Registers", "R4  00000000 0.000 tiles");
    expect(&rig, "Registers", "bullet flags");
    expect(&rig, "Registers", "particle slot 0");
    expect(&rig, "Code", "; a balloon leaves");
    command(&rig, "set r8 = 0x0C000000");
    expect(&rig, "Registers", "R8  0C000000 201326592");
    command(&rig, "set r9 = particles + 64");
    expect(&rig, "Registers", "R9  00014040 81984");
    close_rig(&rig);
}

/* emitExhaust adds an eighth of the nozzle's direction to the ship's velocity. */
static void a_click_asks_why_and_a_step_leads_there(void **state)
{
    (void)state;
    Rig rig;
    open_demo_flight(&rig, 768, 940);
    rig.mouse = SDL_TOUCH_MOUSEID;
    press(&rig, DO_NEXT_PLUME);
    command(&rig, "until scatterParticles");
    uint64_t asked_at = here(&rig);
    click(&rig, "Registers", "R3");
    expect(&rig, "Why", "R3 = shipVX + nozzleX / 8");
    click(&rig, "Why", "R3, R3, R6");
    expect(&rig, "status", "emitExhaust+0x20");
    click(&rig, "toolbar", "Back");
    assert_int_equal(here(&rig), asked_at);

    SDL_Point arrow = place_of(&rig, "Why", "R3, R3, R6");
    arrow.x = area_of(&rig, "Why").x + 2 * rig.view->model.ui.column;
    click_at(&rig, arrow, SDL_BUTTON_LEFT);
    assert_false(shows(&rig, "Why", "nozzleX = "));
    click_at(&rig, arrow, SDL_BUTTON_LEFT);
    expect(&rig, "Why", "nozzleX = ");
    assert_int_equal(here(&rig), asked_at);
    close_rig(&rig);
}

static void any_value_can_be_asked_about(void **state)
{
    (void)state;
    Rig rig;
    open_demo_flight(&rig, VIEW_WIDTH, VIEW_HEIGHT);
    command(&rig, "goto-frame 16");
    click(&rig, "Particles", "0.500");
    expect(&rig, "Why", "particle's x velocity = 0.500 tiles");
    click(&rig, "Registers", "v i f");
    expect(&rig, "Why", "V = 0");
    command(&rig, "goto-frame 17");
    click(&rig, "Game", "score 20");
    expect(&rig, "Why", "score = 20");
    click(&rig, "toolbar", "Panes");
    click(&rig, "menu", "Memory");
    SDL_Point word = place_of(&rig, "Memory", "0010000");
    word.x += 10 * rig.view->model.ui.column;
    click_at(&rig, word, SDL_BUTTON_LEFT);
    expect(&rig, "Why", "shipX = ");

    /* The tree was of a past that this changes. */
    command(&rig, "goto-frame 2");
    command(&rig, "set r0 = 1");
    expect(&rig, "Why", "Click a register");
    close_rig(&rig);
}

static void fill_lanes(Rig *rig)
{
    do {
        view_draw(rig->view, NULL, NULL, false);
    } while (rig->view->timeline.charts.is_working);
}

/* The flight's first hit is in frame 17, and earns 20. */
static void the_lanes_plot_the_flight_and_lead_into_it(void **state)
{
    (void)state;
    Rig rig;
    open_demo_flight(&rig, VIEW_WIDTH, VIEW_HEIGHT);
    click(&rig, "timeline", "Over time");
    expect(&rig, "lanes", "Run the program first");
    command(&rig, "goto-frame 21");
    fill_lanes(&rig);
    expect(&rig, "lanes", "% draw");

    /* The track has frames 1 to 21 between the lanes' names and their values. */
    int column = rig.view->model.ui.column;
    int left = 17 * column, right = place_of(&rig, "lanes", "hit crash").x - column;
    SDL_Point point = {left + (right - left) * 9 / 20, place_of(&rig, "lanes", "[score]").y};
    click_at(&rig, point, SDL_BUTTON_LEFT);
    expect(&rig, "status", "frame 10 ");
    point.x = left + (right - left) * 17 / 20;
    point_at(&rig, point);
    view_draw(rig.view, NULL, NULL, true);
    assert_non_null(strstr(rig.view->model.ui.hint, "Frame 18: 20. The plot runs from 0 to 20"));

    point = (SDL_Point){left + (right - left) * 16 / 20, place_of(&rig, "lanes", "events").y};
    click_at(&rig, point, SDL_BUTTON_LEFT);
    assert_int_equal(evaluate(&rig, "pc"), evaluate(&rig, "destroyTarget"));
    press(&rig, DO_BACK);
    expect(&rig, "status", "frame 10 ");

    command(&rig, "break moveParticles if [frameCount] == 4");
    click_at(&rig, place_of(&rig, "Game", "fuel"), SDL_BUTTON_RIGHT);
    click(&rig, "menu", "Plot it over time");
    fill_lanes(&rig);
    assert_false(shows(&rig, "lanes", "[score]"));
    expect(&rig, "lanes", "3200");
    point.y = place_of(&rig, "lanes", "events").y + 4;
    for (int frame = 0; frame < 8 && !shows(&rig, "status", "at moveParticles"); frame++) {
        point.x = left + (right - left) * frame / 20;
        click_at(&rig, point, SDL_BUTTON_LEFT);
    }
    expect(&rig, "status", "at moveParticles");
    assert_int_equal(evaluate(&rig, "[frameCount]"), 4);

    command(&rig, "watch score");
    fill_lanes(&rig);
    point.x = left + (right - left) * 16 / 20;
    point_at(&rig, point);
    view_draw(rig.view, NULL, NULL, true);
    assert_non_null(strstr(rig.view->model.ui.hint, "Watchpoint 2 in frame 17"));
    click_at(&rig, point, SDL_BUTTON_LEFT);
    assert_int_equal(evaluate(&rig, "[score]"), 0);
    press(&rig, DO_STEP);
    assert_int_equal(evaluate(&rig, "[score]"), 20);
    close_rig(&rig);
}

static void the_lanes_can_be_stopped(void **state)
{
    (void)state;
    Rig rig;
    open_demo_flight(&rig, VIEW_WIDTH, VIEW_HEIGHT);
    command(&rig, "goto-frame 40");
    press(&rig, DO_LANES);
    Charts *charts = &rig.view->timeline.charts;
    charts->is_stopped = true; /* as Stop does, which a fast host would give no time for */
    command(&rig, "display fuel");
    assert_null(lanes_frame(charts->lanes, 40));
    click(&rig, "lanes", "Go on");
    fill_lanes(&rig);
    assert_non_null(lanes_frame(charts->lanes, 40));
    assert_false(shows(&rig, "lanes", "Replayed"));
    close_rig(&rig);
}

static bool read_program(void *context, const char *path, Buffer *contents, ArcError *error)
{
    (void)context;
    (void)path;
    (void)error;
    buffer_append_text(contents,
                       ".start\n  \\ A remark\n\n STRLO R0, [R1] \\ Its own\n\n STRCC R0, [R1]\n");
    return true;
}

static void conditions_and_comments_read_as_in_the_source(void **state)
{
    (void)state;
    Rig rig;
    Assembly *source = assemble(&(AssemblerInput){.path = "store.arm", .read = read_program});
    ArcImage image = {
        .bytes = source->bytes, .size = source->size, .load = source->load, .exec = source->exec};
    open_rig_on(&rig, &(DebugSources){&image, .assembly = source}, NULL,
                (SDL_Point){VIEW_WIDTH, VIEW_HEIGHT}, 1);
    expect(&rig, "Code", "as LO holds");
    assert_int_equal(place_of(&rig, "Code", "Its own").y - place_of(&rig, "Code", "; A remark").y,
                     2 * rig.view->model.ui.row);
    command(&rig, "set pc = start + 4");
    expect(&rig, "Code", "as CC holds");
    close_rig(&rig);
    assembly_free(source);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(it_opens_simple_and_readable_at_any_size),
        cmocka_unit_test(an_answer_is_seen_without_the_console),
        cmocka_unit_test(back_and_forward_retrace_leaps_and_steps),
        cmocka_unit_test(text_is_selected_and_copied),
        cmocka_unit_test(a_finger_taps_scrolls_holds_and_selects),
        cmocka_unit_test(a_finger_drags_a_level_divider),
        cmocka_unit_test(a_tablet_flies_by_the_whole_picture_and_can_pause),
        cmocka_unit_test(a_phone_reaches_every_item),
        cmocka_unit_test(a_stray_click_neither_runs_nor_drops_the_future),
        cmocka_unit_test(the_pixel_under_the_pointer_is_the_one_picked),
        cmocka_unit_test(a_pixel_travels_once_and_leaves_nothing_behind),
        cmocka_unit_test(markers_leave_an_explosion_in_sight),
        cmocka_unit_test(a_meaning_follows_the_data_and_not_the_number),
        cmocka_unit_test(a_click_asks_why_and_a_step_leads_there),
        cmocka_unit_test(any_value_can_be_asked_about),
        cmocka_unit_test(the_lanes_plot_the_flight_and_lead_into_it),
        cmocka_unit_test(the_lanes_can_be_stopped),
        cmocka_unit_test(conditions_and_comments_read_as_in_the_source),
    };
    return cmocka_run_group_tests(tests, start_sdl, stop_sdl);
}
