#include "app/player/player.h"

#include <stdlib.h>
#include <string.h>

#include "app/cli/report.h"
#include "app/player/opening.h"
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
    Stage *stage = &player->stage;
    GamepadNews news = gamepads_handle(&player->gamepads, event, &stage->controls);
    if (news.arrived) {
        notice_add(&stage->notice, "%s is ready", safe_text(news.arrived).text);
    }
    if (news.action != ACTION_NONE && !stage->question.answered) {
        commands_perform(&player->commands, news.action, news.down);
    }
}

static void free_fonts(Player *player)
{
    glyphs_free(&player->stage.overlay.glyphs);
    sheet_close(&player->stage.question_sheet);
    sheet_close(&player->menu.sheet);
}

static void recover_textures(Player *player)
{
    Stage *stage = &player->stage;
    canvas_recover(&stage->canvas);
    free_fonts(player);
    if (stage_destroy_view(stage)) {
        stage_make_view(stage);
    }
    stage->needs_drawing = true;
}

static void handle_in_play(Player *player, const SDL_Event *event)
{
    Stage *stage = &player->stage;
    bool is_drop = event->type == SDL_DROPFILE;
    if (is_drop ||
        (event->type == SDL_WINDOWEVENT && event->window.event == SDL_WINDOWEVENT_FOCUS_LOST)) {
        keys_let_go(&player->keys);
    }
    if (is_drop) {
        opening_dropped(stage, &(Errand){opening_dropped, .path = event->drop.file});
    } else if (event->type == SDL_QUIT) {
        commands_perform(&player->commands, ACTION_QUIT, true);
    } else if (!pause_menu_handle(&player->menu, event)) {
        keys_handle(&player->keys, event);
    } else if (event->type == SDL_KEYDOWN && !stage_is_at_menu(stage)) {
        player->keys.spent_key = event->key.keysym.scancode;
    }
}

void player_handle_event(Player *player, const SDL_Event *event)
{
    Stage *stage = &player->stage;
    handle_gamepads(player, event);
    if (stage->question.answered) {
        int answer =
            menu_handle(&stage->question.menu, &stage->question_sheet, &stage->canvas, event);
        stage->needs_drawing = true;
        if (answer != MENU_UNANSWERED) {
            stage_answer(stage, answer);
        }
    } else {
        handle_in_play(player, event);
    }
    stage->needs_drawing |= event->type == SDL_WINDOWEVENT;
    if (event->type == SDL_RENDER_DEVICE_RESET) {
        recover_textures(player);
    } else if (event->type == SDL_DROPFILE || event->type == SDL_DROPTEXT) {
        SDL_free(event->drop.file);
    }
}

/* ---- The loop ---- */

static void run_and_draw(Player *player)
{
    Stage *stage = &player->stage;
    if (stage->session && !reloading_turn(stage)) {
        stage_follow_progress(stage);
        playback_run_if_due(&player->playback);
        viewing_stop_if_over(stage);
        pause_menu_update(&player->menu);
    }
    fflush(stdout); /* --digest and --ticks keep up with the picture */
    if (panels_draw(&player->panels)) {
        pause_menu_draw(&player->menu);
        SDL_RenderPresent(stage->canvas.renderer);
    }
    stage->needs_drawing = false;
}

void player_turn(Player *player)
{
    Stage *stage = &player->stage;
    stage->wants_quit |= signals_pending() != SIGNAL_NONE;
    for (SDL_Event event; !stage->wants_quit;) {
        if (stage->question.answered && stage->session) {
            keys_let_go(&player->keys);
        }
        if (!SDL_PollEvent(&event)) {
            run_and_draw(player);
            return;
        }
        player_handle_event(player, &event);
    }
}

static void send_input(void *context, const ArcInput *input)
{
    Stage *stage = context;
    arc_input_now(stage->session->machine, input);
}

static bool load_settings(Stage *stage, ArcError *error)
{
    Buffer warnings = {0};
    bindings_init(&stage->bindings);
    bool ok = settings_load(&stage->options, &stage->bindings, &warnings, error);
    for (const char *line = buffer_text(&warnings); *line;) {
        int length = (int)strcspn(line, "\n");
        notice_announce(&stage->notice, "%.*s", length, line);
        line += length + 1;
    }
    buffer_free(&warnings);
    stage->controls = (Controls){.send = send_input, .context = stage};
    preferences_apply(stage);
    return ok;
}

bool player_start(Player *player, const Options *options)
{
    Stage *stage = &player->stage;
    *player = (Player){.stage.options = *options,
                       .playback.stage = stage,
                       .panels = {stage, .playback = &player->playback},
                       .commands = {stage, .playback = &player->playback},
                       .menu = {stage, .commands = &player->commands},
                       .keys = {stage, .commands = &player->commands}};
    ArcError error;
    if (load_settings(stage, &error)) {
        opening_first(stage, &(Errand){.run = opening_first});
    } else {
        stage->has_failed = report_failure(&error);
    }
    return !stage->has_failed;
}

int player_finish(Player *player)
{
    Stage *stage = &player->stage;
    ArcError fault;
    viewing_stop(stage);
    stage->has_failed |= stage->session && arc_machine_fault(stage->session->machine, &fault);
    if (stage->question.answered) {
        stage_answer(stage, MENU_CANCELLED);
    }
    stage_destroy_view(stage);
    sound_card_close(&player->playback.card);
    array_free(&player->playback.sound);
    gamepads_close(&player->gamepads);
    free_fonts(player);
    pause_menu_close(&player->menu);
    canvas_close(&stage->canvas);
    stage_close_session(stage);
    buffer_free(&stage->notice.text);
    buffer_free(&stage->rom_path);
    return stage->has_failed ? STATUS_FAILURE : STATUS_SUCCESS;
}

static Player player_of_main;

/* When the display is lost, Xlib calls exit from inside SDL, which must then be left alone. */
static void save_what_is_left(void)
{
    stage_close_session(&player_of_main.stage);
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
        while (!player->stage.wants_quit) {
            if (player->stage.session) {
                playback_wait(&player->playback);
            } else {
                sleep_until(wall_clock() + QUESTION_TURN);
            }
            player_turn(player);
        }
    }
    return player_finish(player);
}
