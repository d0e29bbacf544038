#include "menu/hands.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <zlib.h>

#include "base/safe_text.h"

Options demo_options(void)
{
    Options options = options_default();
    options.launch.demo = true;
    return options;
}

static void empty_folders_in(const char *parent)
{
    Buffer folders = {0}, files = {0}, path = {0};
    file_list_folder(parent, &folders, NULL);
    for (const char *folder = NULL; (folder = buffer_next_text(&folders, folder));) {
        file_list_folder(buffer_set(&path, "%s/%s", parent, folder), &files, NULL);
        for (const char *name = NULL; (name = buffer_next_text(&files, name));) {
            assert_true(file_remove(buffer_set(&path, "%s/%s/%s", parent, folder, name)));
        }
        buffer_free(&files);
    }
    buffer_free(&folders);
    buffer_free(&path);
}

void forget_progress(void)
{
    empty_folders_in("arclander/scores");
    empty_folders_in("arclander/unfinished");
    file_remove("arclander/settings.conf");
}

int start_demo(void **state)
{
    (void)state;
    forget_progress();
    rig_start(demo_options());
    play_for(0.3);
    return 0;
}

void restart(Options options)
{
    assert_int_equal(player_finish(&player), 0);
    rig_start(options);
}

void send_event(SDL_Event event)
{
    player_handle_event(&player, &event);
}

void press_with(SDL_Keycode key, uint16_t modifiers)
{
    SDL_Keysym keysym = {.scancode = SDL_GetScancodeFromKey(key), .sym = key, .mod = modifiers};
    send_event((SDL_Event){.key = {SDL_KEYDOWN, .keysym = keysym}});
    send_event((SDL_Event){.key = {SDL_KEYUP, .keysym = keysym}});
}

void press(SDL_Keycode key)
{
    press_with(key, KMOD_NONE);
}

void type(const char *text)
{
    while (*text) {
        uint32_t character;
        size_t size = utf8_decode((const uint8_t *)text, strlen(text), &character);
        SDL_Event typed = {.type = SDL_TEXTINPUT};
        memcpy(typed.text.text, text, size);
        press((SDL_Keycode)character);
        send_event(typed);
        text += size;
    }
}

void press_pad(SDL_GameControllerButton button)
{
    send_event(
        (SDL_Event){.cbutton = {SDL_CONTROLLERBUTTONDOWN, .button = (Uint8)button, SDL_PRESSED}});
    send_event((SDL_Event){.cbutton = {SDL_CONTROLLERBUTTONUP, .button = (Uint8)button}});
}

const char *menu_text(void)
{
    static Buffer text;
    buffer_truncate(&text, 0);
    notice_take_change(&player.window.notice);
    pause_menu_update(&player.menu);
    player.menu.sheet.ui.transcript = &text;
    pause_menu_draw(&player.menu);
    player.menu.sheet.ui.transcript = NULL;
    if (player.window.mode == MODE_ASKING) {
        Sheet *sheet = &player.window.question_sheet;
        sheet->ui.transcript = &text;
        menu_draw(&player.window.question.menu, sheet, &player.window.canvas);
        sheet->ui.transcript = NULL;
    }
    return buffer_text(&text);
}

const char *panels_text(void)
{
    static Buffer text;
    buffer_truncate(&text, 0);
    player.window.overlay.transcript = player.panels.help.ui.transcript = &text;
    player.window.needs_drawing = true;
    panels_draw(&player.panels);
    player.window.overlay.transcript = player.panels.help.ui.transcript = NULL;
    return buffer_text(&text);
}

void resize(int width, int height)
{
    SDL_SetWindowSize(player.window.canvas.window, width, height);
    take_turns(2);
}

void assert_shows(const char *text)
{
    assert_has(menu_text(), text);
}

SDL_Point place_of(const char *text)
{
    const char *all = menu_text();
    for (const char *line = all; (line = strstr(line, "\nsheet ")); line++) {
        char *words = NULL;
        long x = strtol(line + strlen("\nsheet "), &words, 10), y = strtol(words, &words, 10);
        long column = strtol(words, &words, 10);
        const char *found = strstr(++words, text);
        if (found && found < strchr(words, '\n')) {
            return (SDL_Point){(int)(x + (found - words) * column + column / 2), (int)y};
        }
    }
    fail_msg("'%s' is not in:\n%s", text, all);
    return (SDL_Point){0};
}

void click(const char *text)
{
    SDL_Point at = place_of(text);
    SDL_MouseButtonEvent button = {SDL_MOUSEBUTTONDOWN, .button = SDL_BUTTON_LEFT,
                                   .state = SDL_PRESSED, .x = at.x, .y = at.y};
    send_event((SDL_Event){.button = button});
    button.type = SDL_MOUSEBUTTONUP;
    button.state = SDL_RELEASED;
    send_event((SDL_Event){.button = button});
}

void assert_near(double value, double wanted, double slack)
{
    if (!(fabs(value - wanted) <= slack)) {
        fail_msg("%g is not within %g of %g", value, slack, wanted);
    }
}

bool is_paused(void)
{
    return !debugger_is_running(window_debugger(&player.window));
}

void play_for(double seconds)
{
    ArcTime end = machine_status().time + (ArcTime)(seconds * (double)ARC_SECOND);
    while (machine_status().time < end && !is_paused()) {
        take_turns(1);
    }
}

static uint32_t address_of(const char *name)
{
    uint32_t address = info_value(&player.window.session->tools.info, name);
    assert_int_not_equal(address, 0);
    return address;
}

void poke(const char *name, uint32_t value)
{
    arc_input_now(player.window.session->machine,
                  &(ArcInput){ARC_INPUT_POKE, .address = address_of(name), .value = value});
}

void arrange(const char *name, uint32_t value)
{
    assert_true(arc_machine_poke_word(player.window.session->machine, address_of(name), value));
}

uint32_t peek(const char *name)
{
    uint32_t word = 0;
    assert_true(arc_machine_peek_word(player.window.session->machine, address_of(name), &word));
    return word;
}

Buffer read_whole(const char *path)
{
    Buffer contents;
    assert_true(file_read(path, MEGABYTE, &contents, NULL));
    return contents;
}

Scores high_scores(void)
{
    return scores_read(run_identity(&player.window.session->run));
}

uint32_t memory_checksum(const ArcMachine *machine)
{
    static const Range ranges[] = {{0x8000, 0x20000}, {0x1FD8000, 0x28000}};
    static uint8_t bytes[0x28000];
    uLong crc = 0;
    for (size_t i = 0; i < COUNT_OF(ranges); i++) {
        assert_true(arc_machine_peek(machine, ranges[i].address, bytes, ranges[i].length));
        crc = crc32(crc, bytes, ranges[i].length);
    }
    return (uint32_t)crc;
}

ArcMachine *replay_score(size_t row)
{
    Scores scores = high_scores();
    Buffer path = {0}, start = {0};
    ArcFlight flight;
    ArcError error;
    assert_true(row < scores.count);
    scores_flight(run_identity(&player.window.session->run), &scores.rows[row], &path);
    assert_true(arc_flight_read(&flight, buffer_text(&path), &error));
    assert_true(attempt_find_start(buffer_text(&path), &start));
    ArcSnapshot *snapshot = state_read(0, buffer_text(&start), &error);
    ArcMachine *machine = arc_machine_create(&(ArcConfig){0}, &error);
    assert_true(snapshot && arc_snapshot_restore(machine, snapshot));
    assert_true(arc_flight_queue(&flight, machine, &error));
    arc_machine_run(machine, &(ArcLimits){.time = flight.events[flight.count - 1].stamp});
    arc_flight_free(&flight);
    arc_snapshot_destroy(snapshot);
    buffer_free(&path);
    buffer_free(&start);
    return machine;
}
