#include "app/web/web.h"

#include <string.h>

#include "app/player/inspector.h"
#include "app/session/workbench/workbench.h"
#include "app/view/driving.h"
#include "app/web/address.h"
#include "app/web/web_player.h"
#include "host/clock.h"
#include "host/desktop.h"
#include "host/page.h"
#include "host/web/browser.h"

/* A screen that refreshes less often than the guest's is owed several turns, for up to this long.
 */
#define CATCHING_UP 0.012

/* Where the stick moves a desktop's pointer: pixels a turn, at full tilt. */
#define POINTER_SPEED 12

Player web_player;

static struct {
    Address address;
    Tilt pointer_push;
} web;

static PlayerWindow *const window = &web_player.window;

/* ---- Starting ---- */

void web_add_option(const char *name, const char *value)
{
    address_add(&web.address, name, value);
}

bool web_start(void)
{
    Options options;
    ArcError error;
    bool is_valid = address_parse(&web.address, &options, &error);
    if (!is_valid) {
        options = options_default();
    }
    SDL_SetHint(SDL_HINT_EMSCRIPTEN_KEYBOARD_ELEMENT, "#canvas"); /* dialogues keep their keys */
    if (!desktop_has_graphics_device()) {
        SDL_SetHint(SDL_HINT_RENDER_DRIVER, "software");
        SDL_SetHint(SDL_HINT_FRAMEBUFFER_ACCELERATION, "0");
    }
    if (!player_start(&web_player, &options) || !window->session) {
        return false;
    }
    if (!is_valid) {
        notice_announce(&window->notice, "The page's address is wrong: %s", error.message);
    }
    web_player.playback.refresh.is_turned_by_display = true;
    SDL_InitSubSystem(SDL_INIT_GAMECONTROLLER);
    return true;
}

/* ---- The loop ---- */

static unsigned describe(void)
{
    bool is_flying = window_is_running(window) && window->mode == MODE_PLAYING;
    return (is_flying || window->mode == MODE_REWINDING ? WEB_FLYING : 0) |
           (window->is_captured ? WEB_CAPTURED : 0) | (window->view ? WEB_DEBUGGING : 0) |
           (pilot_can_fly(&window->session->tools.info) ? WEB_HAS_PILOT : 0);
}

static void hand_over_clipboard(void)
{
    if (SDL_HasClipboardText()) {
        char *text = SDL_GetClipboardText();
        browser_copy(text);
        SDL_free(text);
        SDL_SetClipboardText("");
    }
}

static bool is_behind(void)
{
    return window_is_running(window) && wall_clock() >= web_player.playback.pacer.due;
}

unsigned web_turn(void)
{
    double deadline = wall_clock() + CATCHING_UP;
    controls_move(&window->controls, (int)(web.pointer_push.x * POINTER_SPEED),
                  (int)(web.pointer_push.y * -POINTER_SPEED));
    /* So that after a rewind or a load, the ship is as level as an untouched stick. */
    window->controls.steers_by_stick |= page_has_touch();

    /* A second smooth picture in one refresh would never be seen. */
    const Refresh *refresh = &web_player.playback.refresh;
    double drawn_at = refresh->drawn_at;
    do {
        player_turn(&web_player);
    } while (is_behind() && wall_clock() < deadline &&
             !(refresh->is_on && refresh->drawn_at != drawn_at));

    hand_over_clipboard();
    return describe();
}

void web_redraw(void)
{
    window->needs_drawing = true;
}

/* ---- Commands ---- */

void web_perform(const char *action, bool down)
{
    for (Action each = ACTION_FIRST; each < ACTION_FIRST_OF_VIEW; each++) {
        if (window->mode != MODE_ASKING && strcmp(action_name(each), action) == 0) {
            commands_perform(&web_player.commands, each, down);
        }
    }
}

/* The guest does not run between the view's closing and the pause. */
void web_menu(void)
{
    if (window->mode == MODE_ASKING || !window->view) {
        web_perform(action_name(ACTION_PAUSE), true);
        return;
    }
    window_set_mode(window, MODE_DEBUGGING);
    inspector_toggle(window);
    window_pause(window, true);
}

void web_show_source(void)
{
    const Workbench *bench = window->session->tools.workbench;
    if (window->mode == MODE_ASKING || !workbench_source(bench)) {
        return;
    }
    inspector_open(window);
    if (window->view && !workbench_awaits_build(bench)) {
        view_execute(window->view, "step-frame 2", &window->view->model.complaint);
        model_focus(&window->view->model, PANE_SOURCE);
        notice_show(&window->notice, "Double-click a line to change it, or choose Constants.");
    }
}

void web_pause(void)
{
    player_take_events(&web_player); /* a key that was pressed just before, such as Save */
    window_pause(window, true);
    keys_let_go(&web_player.keys);
    window_keep_progress(window);
    window->needs_drawing = true;
}

void web_touch(double x, double y, unsigned buttons)
{
    Controls *controls = &window->controls;
    *(window->has_flying_keys ? &controls->pad : &web.pointer_push) = (Tilt){x, y};
    controls_set_buttons(controls, SOURCE_PAD, (uint8_t)buttons);
}

/* ---- Typing ---- */

static void press(SDL_Keycode key, uint16_t modifiers)
{
    SDL_Event event = {
        .key = {.type = SDL_KEYDOWN, .keysym = {SDL_GetScancodeFromKey(key), key, modifiers, 0}}};
    player_handle_event(&web_player, &event);
    event.type = SDL_KEYUP;
    player_handle_event(&web_player, &event);
}

void web_paste(const char *text)
{
    if (window->mode == MODE_DEBUGGING) {
        /* It is typing that finds the console. */
        press(SDLK_SPACE, KMOD_NONE);
        player_handle_event(&web_player,
                            &(SDL_Event){.text = {.type = SDL_TEXTINPUT, .text = " "}});
        press(SDLK_BACKSPACE, KMOD_NONE);
        SDL_SetClipboardText(text);
        press(SDLK_v, KMOD_LCTRL);
        SDL_SetClipboardText("");
    }
}

void web_enter(const char *line)
{
    web_paste(line);
    press(SDLK_RETURN, KMOD_NONE);
}
