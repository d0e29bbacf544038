#include "app/player/keys.h"

#include <string.h>

#include "app/player/inspector.h"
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

static void handle_button(PlayerWindow *window, const SDL_MouseButtonEvent *event)
{
    bool down = event->state == SDL_PRESSED;
    if (!window->is_captured) {
        if (down && window->shows_help && window_is_at_menu(window)) {
            window->shows_help = false;
            window->needs_drawing = true;
        } else if (down) {
            window_play(window, event->button);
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
static void handle_motion(PlayerWindow *window, const SDL_MouseMotionEvent *event)
{
    if (window->is_captured && !window->capturing_button) {
        controls_move(&window->controls, event->xrel, event->yrel);
    }
}

/* ---- The keyboard ---- */

static bool is_held(const Keys *keys, Action action)
{
    return memchr(keys->action_of_key, (int)action + 1, sizeof keys->action_of_key) != NULL;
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
    if (!window->session->options.rom) {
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

static void handle_key_down(Keys *keys, const SDL_Event *whole_event)
{
    PlayerWindow *window = keys->window;
    const SDL_KeyboardEvent *event = &whole_event->key;
    const SDL_Keysym *key = &event->keysym;
    /* A held fire key must not answer "press any key", nor a held Escape quit from the help. */
    keys->is_text_unwanted = true;
    bool is_spent = keys->action_of_key[key->scancode] || key->scancode == keys->spent_key;
    if (event->repeat && (is_spent || key->sym == SDLK_ESCAPE)) {
        return;
    }
    Action action = bindings_find(&window->bindings, key, window_key_scope(window));
    if (window->shows_help && key->sym == SDLK_ESCAPE) {
        action = ACTION_HELP;
    } else if (key->sym == SDLK_ESCAPE && !host_can(HOST_GIVES_ALL_KEYS) &&
               window_key_scope(window).spares_p) {
        action = ACTION_PAUSE; /* a browser takes it to free the mouse, and a page cannot quit */
    }
    if (action == ACTION_NONE && window_view_has_input(window)) {
        keys->is_text_unwanted = false;
        if (inspector_handle(window, whole_event)) {
            keys->spent_key = key->scancode;
            keys->is_text_unwanted = true;
        }
        return;
    }
    bool is_plain = !(key->mod & (KMOD_CTRL | KMOD_ALT | KMOD_GUI));
    if (action == ACTION_NONE || (action_is_flying(action) && is_plain)) {
        keys->is_text_unwanted = false;
        pass_to_guest(window, key);
    } else if (!is_plain) {
        withdraw_modifiers(window);
    }
    if (action != ACTION_NONE && !event->repeat) {
        keys->action_of_key[key->scancode] = (uint8_t)(action + 1);
        perform(keys, action, true);
    }
}

static void release_key(Keys *keys, SDL_Scancode key)
{
    controls_set_key(&keys->window->controls, keymap_position(key), false);
    unsigned held = keys->action_of_key[key];
    keys->action_of_key[key] = 0;
    if (key == keys->spent_key) {
        keys->spent_key = SDL_SCANCODE_UNKNOWN;
    }
    if (held) {
        perform(keys, (Action)(held - 1), false);
    }
}

static void handle_text(Keys *keys, const char *text)
{
    const uint8_t *bytes = (const uint8_t *)text;
    size_t size = keys->is_text_unwanted ? 0 : strlen(text);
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
    window_capture_mouse(keys->window, false);
}

/* Returns true if the event was for the view alone. */
static bool offer_to_view(Keys *keys, const SDL_Event *event)
{
    bool is_pointing = event->type >= SDL_MOUSEMOTION && event->type <= SDL_MOUSEWHEEL;
    bool is_typing = event->type == SDL_TEXTINPUT && !keys->is_text_unwanted;
    bool is_shared = event->type == SDL_KEYUP || event->type == SDL_WINDOWEVENT;
    if (!window_view_has_input(keys->window) || !(is_pointing || is_typing || is_shared)) {
        return false;
    }
    inspector_handle(keys->window, event);
    return !is_shared;
}

void keys_handle(Keys *keys, const SDL_Event *event)
{
    if (offer_to_view(keys, event)) {
        return;
    }
    switch (event->type) {
    case SDL_KEYDOWN: handle_key_down(keys, event); break;
    case SDL_KEYUP: release_key(keys, event->key.keysym.scancode); break;
    case SDL_TEXTINPUT: handle_text(keys, event->text.text); break;
    case SDL_MOUSEMOTION: handle_motion(keys->window, &event->motion); break;
    case SDL_MOUSEBUTTONDOWN:
    case SDL_MOUSEBUTTONUP: handle_button(keys->window, &event->button); break;
    default: break;
    }
}
