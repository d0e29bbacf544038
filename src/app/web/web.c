#include "app/web/web.h"

#include <string.h>

#include "app/cli/report.h"
#include "app/player/opening.h"
#include "app/player/player.h"
#include "app/session/workbench/workbench.h"
#include "app/web/address.h"
#include "host/clock.h"
#include "host/desktop.h"
#include "host/file.h"
#include "host/page.h"
#include "host/web/browser.h"
#include "keeper/keeper.h"
#include "launch/states.h"

/* A screen that refreshes less often than the guest's is owed several turns, for up to this long.
 */
#define CATCHING_UP 0.012

/* Where the stick moves a desktop's pointer: pixels a turn, at full tilt. */
#define POINTER_SPEED 12

/* A page has one of these, and no main to hold it. */
static struct {
    Player player;
    Address address;
    Tilt pointer_push;
} web;

static PlayerWindow *const window = &web.player.window;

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
    if (!player_start(&web.player, &options) || !window->session) {
        return false;
    }
    if (!is_valid) {
        notice_announce(&window->notice, "The page's address is wrong: %s", error.message);
    }
    web.player.playback.refresh.is_turned_by_display = true;
    SDL_InitSubSystem(SDL_INIT_GAMECONTROLLER);
    return true;
}

/* ---- The loop ---- */

static unsigned describe(void)
{
    const Session *session = window->session;
    bool is_flying = window_is_running(window) && window->mode == MODE_PLAYING;
    bool is_unsaved = drives_unsaved(&session->drives, session->machine) ||
                      workbench_has_edits(session->tools.workbench);
    return (is_flying || window->mode == MODE_REWINDING ? WEB_FLYING : 0) |
           (window->is_captured ? WEB_CAPTURED : 0) | (window->view ? WEB_DEBUGGING : 0) |
           (session->tools.info.known == &known_demo ? 0 : WEB_HAS_GAME) |
           (is_unsaved ? WEB_UNSAVED : 0);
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
    return window_is_running(window) && wall_clock() >= web.player.playback.pacer.due;
}

unsigned web_turn(void)
{
    double deadline = wall_clock() + CATCHING_UP;
    controls_move(&window->controls, (int)(web.pointer_push.x * POINTER_SPEED),
                  (int)(web.pointer_push.y * -POINTER_SPEED));

    do {
        player_turn(&web.player);
    } while (is_behind() && wall_clock() < deadline);

    hand_over_clipboard();
    return describe();
}

/* ---- Commands ---- */

static void withdraw_question(void)
{
    if (window->mode == MODE_ASKING) {
        window_answer(window, MENU_CANCELLED);
    }
}

bool web_open(const char *path)
{
    withdraw_question();
    uintptr_t old = (uintptr_t)window->session; /* the next is made before this is freed */
    player_handle_event(&web.player,
                        &(SDL_Event){.drop = {.type = SDL_DROPFILE, .file = SDL_strdup(path)}});
    return (uintptr_t)window->session != old;
}

void web_open_demo(void)
{
    withdraw_question();
    opening_demo(window, &(Task){.run = opening_demo});
}

void web_perform(const char *action, bool down)
{
    for (Action each = ACTION_FIRST; each < ACTION_FIRST_OF_VIEW; each++) {
        if (window->mode != MODE_ASKING && strcmp(action_name(each), action) == 0) {
            commands_perform(&web.player.commands, each, down);
        }
    }
}

void web_pause(void)
{
    window_pause(window, true);
    keys_let_go(&web.player.keys);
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
    player_handle_event(&web.player, &event);
    event.type = SDL_KEYUP;
    player_handle_event(&web.player, &event);
}

void web_paste(const char *text)
{
    if (window->mode == MODE_DEBUGGING) {
        SDL_SetClipboardText(text);
        press(SDLK_v, KMOD_LCTRL);
        SDL_SetClipboardText("");
    }
}

void web_enter(const char *line)
{
    if (window->mode == MODE_DEBUGGING) {
        /* It is typing that finds the console. */
        press(SDLK_SPACE, KMOD_NONE);
        player_handle_event(&web.player,
                            &(SDL_Event){.text = {.type = SDL_TEXTINPUT, .text = " "}});
        press(SDLK_BACKSPACE, KMOD_NONE);
        web_paste(line);
    }
    press(SDLK_RETURN, KMOD_NONE);
}

/* ---- Downloads ---- */

typedef bool Writer(const Session *session, const char *path, ArcError *error);

static void download(const char *extension, Writer *write)
{
    Buffer path = {0};
    ArcError error;
    if (keeper_new_path(KEPT_CAPTURES, extension, &path, &error) &&
        write(window->session, buffer_text(&path), &error)) {
        page_offer_file(buffer_text(&path));
    } else {
        notice_complain(&window->notice, &error);
    }
    buffer_free(&path);
}

static bool write_state(const Session *session, const char *path, ArcError *error)
{
    return state_save(session->machine, run_identity(&session->run), path, error);
}

static bool write_flight(const Session *session, const char *path, ArcError *error)
{
    if (!debugger_began_at_power_on(session->tools.debugger)) {
        return arc_fail(error, "a flight is replayed from power-on, but this run goes back only "
                               "to a saved state or a change of disc; reset, and fly it again");
    }
    ArcConfig config = arc_machine_config(session->machine);
    ArcFlight flight;
    if (!arc_flight_capture(&flight, session->machine, &config, error)) {
        return false;
    }
    bool ok = arc_flight_write(&flight, path, error);
    arc_flight_free(&flight);
    return ok;
}

void web_download_state(void)
{
    download("state", write_state);
}

void web_download_flight(void)
{
    download("flight", write_flight);
}
