#include "app/player/keys.h"

#include <string.h>

#include "app/player/inspector.h"
#include "app/player/opening.h"
#include "base/safe_text.h"
#include "host/clock.h"
#include "host/page.h"

/* ---- The mouse ---- */

static uint8_t guest_button(uint8_t button)
{
    switch (button) {
    case SDL_BUTTON_LEFT: return ARC_BUTTON_LEFT;
    case SDL_BUTTON_MIDDLE: return ARC_BUTTON_MIDDLE;
    case SDL_BUTTON_RIGHT: return ARC_BUTTON_RIGHT;
    default: return 0;
    }
}

static void handle_button(PlayerWindow *window, const UiEvent *event)
{
    bool down = event->kind == UI_PRESS;
    if (!window->is_captured) {
        if (down && window->mode == MODE_HELP &&
            (window->interrupted != MODE_PLAYING || event->source == UI_FINGER)) {
            window_interrupt(window, MODE_HELP, false);
        } else if (down && window->mode != MODE_DOOR) {
            window_play(window, event->source == UI_FINGER ? 0 : event->button);
        }
        return;
    }
    if (event->button == window->capturing_button) {
        window->capturing_button = 0;
    }
    uint8_t held = window->controls.buttons[SOURCE_MOUSE];
    uint8_t button = guest_button(event->button);
    controls_set_buttons(&window->controls, SOURCE_MOUSE,
                         (uint8_t)(down ? held | button : held & ~button));
}

/* A hand that is clicking also shakes, so movement counts only once that click is over. */
static void handle_motion(PlayerWindow *window, const UiEvent *event)
{
    if (window->is_captured && !window->capturing_button) {
        controls_move(&window->controls, event->movement.x, event->movement.y);
    }
}

/* ---- The keyboard ---- */

static bool is_held(const Keys *keys, Action action)
{
    return memchr(keys->action_of_key, (int)action, sizeof keys->action_of_key) != NULL;
}

static void apply_flying_keys(Keys *keys)
{
    unsigned buttons = (is_held(keys, ACTION_LEFT_BUTTON) ? ARC_BUTTON_LEFT : 0) |
                       (is_held(keys, ACTION_MIDDLE_BUTTON) ? ARC_BUTTON_MIDDLE : 0) |
                       (is_held(keys, ACTION_RIGHT_BUTTON) ? ARC_BUTTON_RIGHT : 0);
    controls_set_buttons(&keys->window->controls, SOURCE_KEYS, (uint8_t)buttons);
    keys->window->controls.arrows =
        (Tilt){is_held(keys, ACTION_TILT_RIGHT) - is_held(keys, ACTION_TILT_LEFT),
               is_held(keys, ACTION_TILT_FORWARD) - is_held(keys, ACTION_TILT_BACK)};
}

static void perform(Keys *keys, Action action, bool down)
{
    if (action_is_flying(action)) {
        apply_flying_keys(keys);
    } else {
        commands_perform(keys->commands, action, down);
    }
}

/* The guest saw a chord's modifiers go down before they were known to be ours. */
static void withdraw_modifiers(PlayerWindow *window)
{
    for (SDL_Scancode key = SDL_SCANCODE_LCTRL; key <= SDL_SCANCODE_RGUI; key++) {
        controls_set_key(&window->controls, keymap_position(key), false);
    }
}

/* A ROM makes its own characters from the keys. */
static void type(PlayerWindow *window, uint8_t character)
{
    if (!window->session->run.launch.rom) {
        controls_send_character(&window->controls, character);
    }
}

static void pass_to_guest(PlayerWindow *window, const SDL_Keysym *key)
{
    controls_set_key(&window->controls, keymap_position(key->scancode), true);
    int code = keymap_control_code(key);
    if (code != KEYMAP_NONE) {
        type(window, (uint8_t)code);
    }
    if (key->sym == SDLK_ESCAPE) {
        window->escape_pressed_at = wall_clock();
        window_leave_game(window);
    }
}

static void give_to_view(PlayerWindow *window, const UiEvent *event, Action action)
{
    const char *tour = inspector_handle(window, event, action);
    if (tour) {
        opening_tour(window, &(Task){.run = opening_tour, .path = tour});
    }
}

static void handle_key_down(Keys *keys, const UiEvent *event)
{
    PlayerWindow *window = keys->window;

    const SDL_Keysym *key = &event->keysym;
    /* A held fire key must not answer "press any key", nor a held Escape quit from the help. */
    keys->is_text_unwanted = true;
    if (event->is_repeat && (keys->action_of_key[key->scancode] || key->sym == SDLK_ESCAPE)) {
        return;
    }
    Action action = bindings_find(&window->bindings, key, window_key_scope(window));
    if (window->mode == MODE_HELP && key->sym == SDLK_ESCAPE) {
        action = ACTION_HELP;
    } else if (key->sym == SDLK_ESCAPE && !host_can(HOST_GIVES_ALL_KEYS) &&
               window_key_scope(window).spares_p) {
        action = ACTION_PAUSE; /* a browser takes it to free the mouse, and a page cannot quit */
    }
    if (action_is_of_view(action) || (action == ACTION_NONE && window->mode == MODE_DEBUGGING)) {
        keys->is_text_unwanted = action != ACTION_NONE;
        give_to_view(window, event, action);
        return;
    }
    bool is_plain = !(key->mod & (KMOD_CTRL | KMOD_ALT | KMOD_GUI));
    if (action == ACTION_NONE || (action_is_flying(action) && is_plain)) {
        keys->is_text_unwanted = false;
        pass_to_guest(window, key);
    } else if (!is_plain) {
        withdraw_modifiers(window);
    }
    if (action != ACTION_NONE && !event->is_repeat) {
        keys->action_of_key[key->scancode] = (uint8_t)action;
        perform(keys, action, true);
    }
}

static void release_key(Keys *keys, SDL_Scancode key)
{
    controls_set_key(&keys->window->controls, keymap_position(key), false);
    Action held = keys->action_of_key[key];
    keys->action_of_key[key] = 0;

    if (held) {
        perform(keys, held, false);
    }
}

static void handle_text(Keys *keys, const char *text)
{
    const uint8_t *bytes = (const uint8_t *)text;
    size_t size = strlen(text);
    for (size_t done = 0; done < size;) {
        uint32_t character = 0;
        done += utf8_decode(bytes + done, size - done, &character);
        if (character <= UINT8_MAX) {
            type(keys->window, (uint8_t)character);
        }
    }
}

void keys_let_go(Keys *keys)
{
    for (SDL_Scancode key = 0; key < SDL_NUM_SCANCODES; key++) {
        release_key(keys, key);
    }
    window_release_mouse(keys->window);
}

void keys_handle(Keys *keys, const UiEvent *event)
{
    PlayerWindow *window = keys->window;
    if (event->source == UI_CONTROLLER || (event->kind == UI_TEXT && keys->is_text_unwanted)) {
        return;
    }
    if (event->kind == UI_KEY) {
        handle_key_down(keys, event);
    } else if (event->kind == UI_KEY_UP) {
        release_key(keys, event->keysym.scancode);
    } else if (window->mode == MODE_DEBUGGING || (window->view && event->source == UI_FINGER)) {
        give_to_view(window, event, ACTION_NONE);
    } else if (event->kind == UI_TEXT) {
        handle_text(keys, event->text);
    } else if (event->kind == UI_MOVE) {
        handle_motion(window, event);
    } else if (event->kind != UI_WHEEL) {
        handle_button(window, event);
    }
}
