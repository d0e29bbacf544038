#include "app/player/player.h"

#include <stdlib.h>
#include <string.h>

#include "app/cli/report.h"
#include "app/player/front_door.h"
#include "app/player/inspector.h"
#include "app/player/opening.h"
#include "app/player/panels_help.h"
#include "app/player/piloting.h"
#include "app/player/preferences.h"
#include "app/player/reloading.h"
#include "app/player/settings.h"
#include "app/player/viewing.h"
#include "host/clock.h"
#include "host/signals.h"

#define QUESTION_TURN 0.02

/* ---- Events ---- */

static void handle_gamepads(Player *player, const SDL_Event *event)
{
    PlayerWindow *window = &player->window;
    GamepadNews news = gamepads_handle(&player->gamepads, event, &window->controls);
    if (news.arrived) {
        notice_add(&window->notice, "%s is ready", safe_text(news.arrived).text);
    }
    if (news.action != ACTION_NONE && window->mode != MODE_ASKING) {
        commands_perform(&player->commands, news.action, news.down);
    }
}

static void free_fonts(Player *player)
{
    glyphs_free(&player->window.overlay.glyphs);
    sheet_close(&player->window.question_sheet);
    sheet_close(&player->menu.sheet);
    sheet_close(&player->panels.help);
}

static void recover_textures(Player *player)
{
    PlayerWindow *window = &player->window;
    canvas_recover(&window->canvas);
    free_fonts(player);
    if (window_destroy_view(window)) {
        window_make_view(window);
    }
    window->needs_drawing = true;
}

static void answer_question(PlayerWindow *window, int answer)
{
    window->needs_drawing = true;
    if (answer != MENU_UNANSWERED) {
        window_answer(window, answer);
    }
}

static void note_device(PlayerWindow *window, const UiEvent *event)
{
    Device old = window->last_device;
    if (event->source != UI_KEYBOARD_OR_MOUSE) {
        window->last_device = event->source == UI_FINGER ? DEVICE_FINGER : DEVICE_CONTROLLER;
    } else if (ui_event_navigates(event) && event->key != SDLK_ESCAPE) {
        window->last_device = DEVICE_KEYS;
    } else if (event->kind == UI_PRESS ||
               (event->kind == UI_MOVE && (window->mode != MODE_PLAYING || window->is_captured) &&
                (event->movement.x || event->movement.y))) {
        window->last_device = DEVICE_MOUSE;
    }
    window->needs_drawing |= window->last_device != old;
}

static void dispatch(Player *player, const UiEvent *event)
{
    PlayerWindow *window = &player->window;
    if (event->kind == UI_NONE || window->mode == MODE_QUITTING) {
        return;
    }
    note_device(window, event);
    if (window->mode == MODE_HELP && help_handle(window, &player->panels.help, event)) {
        return;
    }
    if (window->mode == MODE_ASKING) {
        answer_question(window, menu_handle(&window->question.menu, &window->question_sheet,
                                            &window->canvas, event));
    } else if (!pause_menu_handle(&player->menu, event)) {
        keys_handle(&player->keys, event);
    }
}

static void handle_from_host(Player *player, const SDL_Event *event)
{
    PlayerWindow *window = &player->window;
    bool is_drop = event->type == SDL_DROPFILE;
    if (is_drop ||
        (event->type == SDL_WINDOWEVENT && event->window.event == SDL_WINDOWEVENT_FOCUS_LOST)) {
        keys_let_go(&player->keys);
    }
    if (is_drop) {
        opening_dropped(window, &(Task){opening_dropped, .path = event->drop.file});
    } else if (event->type == SDL_QUIT) {
        commands_perform(&player->commands, ACTION_QUIT, true);
    }
}

void player_handle_event(Player *player, const SDL_Event *event)
{
    PlayerWindow *window = &player->window;
    UiEvent translated =
        ui_input_translate(&window->input, &window->canvas, event, window->is_captured);
    handle_gamepads(player, event);
    dispatch(player, &translated);
    if (window->mode != MODE_ASKING) {
        handle_from_host(player, event);
    } else if (event->type == SDL_QUIT) {
        answer_question(window, MENU_QUIT);
    }
    window->needs_drawing |= event->type == SDL_WINDOWEVENT;
    if (event->type == SDL_RENDER_DEVICE_RESET) {
        recover_textures(player);
    } else if (event->type == SDL_DROPFILE || event->type == SDL_DROPTEXT) {
        SDL_free(event->drop.file);
    }
}

/* ---- The loop ---- */

static void run_and_draw(Player *player)
{
    PlayerWindow *window = &player->window;
    if (window->session && !reloading_turn(window)) {
        window_follow_progress(window);
        playback_run_if_due(&player->playback);
        inspector_turn(window);
        piloting_update(window);
        front_door_turn(window);
        viewing_stop_if_over(window);
        pause_menu_update(&player->menu);
    }
    fflush(stdout); /* --digest and --ticks keep up with the picture */
    if (panels_draw(&player->panels)) {
        pause_menu_draw(&player->menu);
        SDL_RenderPresent(window->canvas.renderer);
    }
    window->needs_drawing = false;
}

void player_take_events(Player *player)
{
    const PlayerWindow *window = &player->window;
    for (SDL_Event event; window->mode != MODE_QUITTING;) {
        if (window->mode == MODE_ASKING && window->session) {
            keys_let_go(&player->keys);
        }
        if (!SDL_PollEvent(&event)) {
            return;
        }
        player_handle_event(player, &event);
    }
}

void player_turn(Player *player)
{
    PlayerWindow *window = &player->window;
    if (signals_pending() != SIGNAL_NONE) {
        window_set_mode(window, MODE_QUITTING);
    }
    UiEvent repeat = ui_input_repeat(&window->input);
    dispatch(player, &repeat);
    player_take_events(player);
    if (window->mode != MODE_QUITTING) {
        run_and_draw(player);
    }
}

static bool load_settings(PlayerWindow *window, ArcError *error)
{
    LOCAL_BUFFER warnings = {0};
    bindings_init(&window->bindings);
    bool ok = settings_load(&window->settings, &window->bindings, &warnings, error);
    for (const char *line = buffer_text(&warnings); *line;) {
        int length = (int)strcspn(line, "\n");
        notice_announce(&window->notice, "%.*s", length, line);
        line += length + 1;
    }
    window->controls = (Controls){.send = piloting_send_input, .context = window};
    preferences_apply(window);
    return ok;
}

bool player_start(Player *player, const Options *options)
{
    PlayerWindow *window = &player->window;
    *player = (Player){.window = {.settings = options->settings, .outputs = options->outputs},
                       .playback.window = window,
                       .panels = {window, .playback = &player->playback},
                       .commands = {window, .playback = &player->playback},
                       .menu = {window, .commands = &player->commands},
                       .keys = {window, .commands = &player->commands}};
    ArcError error;
    if (load_settings(window, &error)) {
        opening_launch(window, &options->launch);
        if (window->session && front_door_is_wanted(options)) {
            front_door_open(window);
        }
        front_door_ask_for_game(window);
    } else {
        window->has_failed = report_failure(&error);
    }
    return !window->has_failed;
}

int player_finish(Player *player)
{
    PlayerWindow *window = &player->window;
    ArcError fault;
    viewing_stop(window);
    window->has_failed |= window->session && arc_machine_fault(window->session->machine, &fault);
    if (window->question.answered) {
        window_answer(window, MENU_CANCELLED);
    }
    window_destroy_view(window);
    sound_card_close(&player->playback.card);
    array_free(&player->playback.sound);
    gamepads_close(&player->gamepads);
    free_fonts(player);
    pause_menu_close(&player->menu);
    canvas_close(&window->canvas);
    window_close_session(window);
    buffer_free(&window->view_log);
    buffer_free(&window->notice.text);
    launch_free(&window->launch);
    launch_free(&window->awaited.launch);
    return window->has_failed ? STATUS_FAILURE : STATUS_SUCCESS;
}

static Player player_of_main;

/* When the display is lost, Xlib calls exit from inside SDL, which must then be left alone. */
static void save_what_is_left(void)
{
    window_close_session(&player_of_main.window);
}

int player_main(const Options *options)
{
    Player *player = &player_of_main;
    signals_catch(false); /* before SDL, which would make them a question */
    atexit(save_what_is_left);
    if (player_start(player, options)) {
        player_turn(player);
        /* Looking for controllers is slow, so it waits until there is something to see. */
        SDL_InitSubSystem(SDL_INIT_GAMECONTROLLER);
        while (player->window.mode != MODE_QUITTING) {
            if (player->window.session) {
                playback_wait(&player->playback);
            } else {
                sleep_until(wall_clock() + QUESTION_TURN);
            }
            player_turn(player);
        }
    }
    return player_finish(player);
}
