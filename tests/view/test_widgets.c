/* The view without a display: its text, its table of actions, and random use at random sizes. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "host/file.h"
#include "view/rig.h"

static void assert_wraps(const char *text, int columns, const char *expected)
{
    Buffer lines = {0};
    while (*text) {
        size_t length = 0;
        const char *rest = wrap_line(text, columns, &length);
        buffer_printf(&lines, "%.*s|", (int)length, text);
        text = rest;
    }
    assert_string_equal(buffer_text(&lines), expected);
    buffer_free(&lines);
}

static void text_wraps_at_spaces(void **state)
{
    (void)state;
    assert_wraps("one two three", 7, "one two|three|");
    assert_wraps("one  two", 5, "one|two|");
    assert_wraps("one\n\n  two", 9, "one||  two|");
    assert_wraps("unbroken", 3, "unb|rok|en|");
    assert_wraps("d\xC3\xA9j\xC3\xA0 vu", 4, "d\xC3\xA9j\xC3\xA0|vu|");
    assert_wraps("ab", 0, "a|b|");
}

static void a_full_field_keeps_its_end(void **state)
{
    (void)state;
    Field field = {0};
    char flood[2 * sizeof field.text];
    memset(flood, 'x', sizeof flood);
    field_set(&field, "<\x1B>");
    assert_string_equal(field.text, "<>");
    field_replace(&field, 1, 1, flood, sizeof flood);
    assert_int_equal(strlen(field.text), sizeof field.text - 1);
    assert_string_equal(field.text + field.caret - 1, "x>");
}

static void a_field_holds_only_whole_characters(void **state)
{
    (void)state;
    Field field = {0};
    field_set(&field, "é\xC2\x9B的\xE7\x9A");
    assert_string_equal(field.text, "é的");
    for (size_t count = 0; count < sizeof field.text; count++) {
        field_replace(&field, 0, 0, "🚀", 4);
    }
    assert_int_equal(strlen(field.text), 5 + (sizeof field.text - 1 - 5) / 4 * 4);
}

static size_t count_of(const char *text, const char *part)
{
    size_t count = 0;
    for (; (text = strstr(text, part)); text++) {
        count++;
    }
    return count;
}

static void every_action_has_its_own_key_and_the_manual_gives_no_other(void **state)
{
    (void)state;
    size_t true_rows = 0;
    Buffer manual;
    assert_true(file_read(SOURCE_DIR "/docs/debugger-view.md", MEGABYTE, &manual, NULL));
    Bindings bindings;
    bindings_init(&bindings);
    for (Action id = ACTION_FIRST_OF_VIEW; id < ACTION_COUNT; id++) {
        Chord chord = bindings.chords[id][0];
        SDL_Keysym key = {.sym = chord.key, .mod = (uint16_t)chord.modifiers};
        assert_int_equal(bindings_find(&bindings, &key, (KeyScope){.view_keys = true}), id);
        char row[256];
        snprintf(row, sizeof row, "| %s | %s |", bindings_format(&bindings, id).text,
                 view_action(id)->label);
        true_rows += count_of(buffer_text(&manual), row);
    }
    const char *text = buffer_text(&manual);
    assert_true(true_rows > 0);
    assert_int_equal(true_rows, count_of(text, "\n| F") + count_of(text, "\n| Shift+") +
                                    count_of(text, "\n| Ctrl+") + count_of(text, "\n| Alt+"));
    buffer_free(&manual);
}

/* ---- A view on the demo ---- */

static ViewRequest use_button(Rig *rig, uint32_t type, uint8_t button, int x, int y)
{
    SDL_Event event = {.button = {.type = type, .button = button, .clicks = 1, .x = x, .y = y}};
    event.button.state = type == SDL_MOUSEBUTTONDOWN ? SDL_PRESSED : SDL_RELEASED;
    return send_event(rig, &event);
}

static void a_dense_screen_doubles_the_text_and_the_mouse(void **state)
{
    (void)state;
    int sizes[2];
    for (int density = 1; density <= 2; density++) {
        Rig rig;
        open_rig(&rig, VIEW_WIDTH, VIEW_HEIGHT, density);
        assert_true(view_draw(rig.view, NULL, NULL, false));
        view_draw(rig.view, NULL, NULL, false); /* a new size is drawn twice */
        assert_false(view_draw(rig.view, NULL, NULL, false));
        sizes[density - 1] = rig.view->model.ui.glyphs.size;
        /* The particles are at the bottom, and the registers at the top right. */
        use_button(&rig, SDL_MOUSEBUTTONDOWN, SDL_BUTTON_LEFT, 5, 650);
        assert_int_equal(rig.view->model.focus, PANE_PARTICLES);
        use_button(&rig, SDL_MOUSEBUTTONDOWN, SDL_BUTTON_LEFT, 1200, 200);
        assert_int_equal(rig.view->model.focus, PANE_REGISTERS);
        close_rig(&rig);
    }
    assert_int_equal(sizes[1], 2 * sizes[0]);
}

static void quick_presses_all_count(void **state)
{
    (void)state;
    Rig rig;
    open_rig(&rig, 320, 256, 1);
    Debugger *debugger = rig.tools.debugger;
    assert_true(debugger_execute(debugger, "step-frame 3", NULL));
    for (int press = 0; press < 2; press++) {
        send_event(&rig, &(SDL_Event){.key = {SDL_KEYDOWN, .keysym.sym = SDLK_F6}});
    }
    while (debugger_is_running(debugger)) {
        run_to_a_stop(debugger, 1);
        view_draw(rig.view, NULL, NULL, false);
    }
    assert_int_equal(arc_machine_status(debugger_machine(debugger)).frames, 5);
    close_rig(&rig);
}

/* Clicks on the particles, and returns whether that took the keys from the code. */
static bool click_counts(Rig *rig, uint32_t time)
{
    rig->view->model.focus = PANE_CODE;
    send_event(rig, &(SDL_Event){.button = {SDL_MOUSEBUTTONDOWN, time, .button = SDL_BUTTON_LEFT,
                                            .state = SDL_PRESSED, .x = 5, .y = 650}});
    return rig->view->model.focus == PANE_PARTICLES;
}

static void shots_after_a_stop_are_not_clicks(void **state)
{
    (void)state;
    Rig rig;
    open_rig(&rig, VIEW_WIDTH, VIEW_HEIGHT, 1);
    assert_true(click_counts(&rig, SDL_GetTicks()));
    assert_true(debugger_execute(rig.tools.debugger, "until mainLoop", NULL));
    view_draw(rig.view, NULL, "F10", true);
    run_to_a_stop(rig.tools.debugger, 1000);
    view_draw(rig.view, NULL, NULL, true);
    uint32_t time = rig.view->input.fired_at;
    for (int shot = 0; shot < 5; shot++) {
        assert_false(click_counts(&rig, time += 300));
    }
    assert_true(click_counts(&rig, time + 1000));
    assert_true(click_counts(&rig, time + 1100));
    close_rig(&rig);
}

static void do_something(Rig *rig, uint64_t *seed)
{
    static const SDL_Keycode keys[] = {SDLK_UP,     SDLK_DOWN,   SDLK_LEFT,   SDLK_PAGEUP, SDLK_END,
                                       SDLK_RETURN, SDLK_ESCAPE, SDLK_DELETE, SDLK_TAB};
    int x = (int)(random_word(seed) % (unsigned)rig->surface->w);
    int y = (int)(random_word(seed) % (unsigned)rig->surface->h);
    uint32_t choice = random_word(seed);
    Chord chord =
        rig->bindings
            .chords[ACTION_FIRST_OF_VIEW + choice % (ACTION_COUNT - ACTION_FIRST_OF_VIEW)][0];
    SDL_Event event = {.key = {.type = SDL_KEYDOWN, .keysym.sym = keys[choice % COUNT_OF(keys)]}};
    switch (random_word(seed) % 8) {
    case 0: use_button(rig, SDL_MOUSEBUTTONDOWN, SDL_BUTTON_LEFT, x, y); return;
    case 1: use_button(rig, SDL_MOUSEBUTTONDOWN, SDL_BUTTON_RIGHT, x, y); return;
    case 2: use_button(rig, SDL_MOUSEBUTTONUP, SDL_BUTTON_LEFT, x, y); return;
    case 5:
        use_button(rig, SDL_MOUSEBUTTONDOWN, SDL_BUTTON_LEFT, x, y);
        use_button(rig, SDL_MOUSEBUTTONUP, SDL_BUTTON_LEFT, x, y);
        return;
    case 3: event = (SDL_Event){.wheel = {.type = SDL_MOUSEWHEEL, .y = x % 21 - 10}}; break;
    case 4:
        event.key.keysym.sym = chord.key;
        event.key.keysym.mod = (uint16_t)chord.modifiers;
        break;
    default: break;
    }
    send_event(rig, &event);
}

/* It is the sanitisers that judge most of this. */
static void random_use_at_any_size_leaves_a_working_view(void **state)
{
    (void)state;
    static const SDL_Point sizes[] = {{1, 1},     {90, 400},  {700, 90},
                                      {320, 256}, {700, 900}, {900, 600}};
    const char *rounds = getenv("VIEW_ROUNDS");
    uint64_t seed = 4;
    for (size_t i = 0; i < COUNT_OF(sizes); i++) {
        Rig rig;
        open_rig(&rig, sizes[i].x, sizes[i].y, 1);
        Debugger *debugger = rig.tools.debugger;
        assert_true(debugger_execute(debugger, "step-frame 2", NULL));
        run_to_a_stop(debugger, 100);
        assert_true(debugger_execute(debugger, "stepi", NULL));
        run_to_a_stop(debugger, 100);
        assert_true(debugger_execute(debugger, "set pc = addExplosion", NULL));
        for (long step = rounds ? strtol(rounds, NULL, 10) : 60; step > 0; step--) {
            do_something(&rig, &seed);
            run_to_a_stop(debugger, 1);
            view_draw(rig.view, NULL, NULL, step % 4 == 0);
        }
        send_event(&rig, &(SDL_Event){.key = {SDL_KEYDOWN, .keysym.sym = SDLK_F5}});
        bool was_running = debugger_is_running(debugger);
        send_event(&rig, &(SDL_Event){.key = {SDL_KEYDOWN, .keysym.sym = SDLK_F5}});
        assert_true(was_running != debugger_is_running(debugger) ||
                    arc_machine_status(debugger_machine(debugger)).has_ended);
        close_rig(&rig);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(text_wraps_at_spaces),
        cmocka_unit_test(a_full_field_keeps_its_end),
        cmocka_unit_test(a_field_holds_only_whole_characters),
        cmocka_unit_test(every_action_has_its_own_key_and_the_manual_gives_no_other),
        cmocka_unit_test(a_dense_screen_doubles_the_text_and_the_mouse),
        cmocka_unit_test(quick_presses_all_count),
        cmocka_unit_test(shots_after_a_stop_are_not_clicks),
        cmocka_unit_test(random_use_at_any_size_leaves_a_working_view),
    };
    return cmocka_run_group_tests(tests, start_sdl, stop_sdl);
}
