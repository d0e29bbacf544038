#include <string.h>

#include "app/window/player.h"
#include "formats/safe_text.h"

static bool view_has_input(const Player *player)
{
    return player->view && !player->is_captured;
}

KeyScope player_key_scope(const Player *player)
{
    if (view_has_input(player)) {
        return (KeyScope){0};
    }
    return (KeyScope){.plain_commands = !player->session->options.rom,
                      .flying_keys = player->has_flying_keys};
}

/* ---- The mouse ---- */

void player_capture_mouse(Player *player, bool on)
{
    if (on == player->is_captured) {
        return;
    }
    if (SDL_SetRelativeMouseMode(on) != 0 && on) {
        player_notify(player, "The mouse cannot be captured: %s", SDL_GetError());
        return;
    }
    player->is_captured = on;
    player->capturing_button = 0;
    player->needs_drawing = true;
    player_connect_controls(player);
    controls_set_buttons(&player->controls, SOURCE_MOUSE, 0);
}

static uint8_t guest_button(uint8_t button)
{
    switch (button) {
    case SDL_BUTTON_LEFT: return ARC_BUTTON_LEFT;
    case SDL_BUTTON_MIDDLE: return ARC_BUTTON_MIDDLE;
    case SDL_BUTTON_RIGHT: return ARC_BUTTON_RIGHT;
    default: return 0;
    }
}

void player_play(Player *player, uint8_t button)
{
    if (arc_machine_status(player->session->machine).has_ended) {
        return;
    }
    player->shows_help = false;
    player->notice.until = 0;
    player_capture_mouse(player, true);
    player->capturing_button = button;
    player_pause(player, false);
}

static void handle_button(Player *player, const SDL_MouseButtonEvent *event)
{
    bool down = event->state == SDL_PRESSED;
    if (!player->is_captured) {
        if (down) {
            player_play(player, event->button);
        }
        return;
    }
    if (event->button == player->capturing_button) {
        player->capturing_button = 0;
    }
    uint8_t held = player->controls.buttons[SOURCE_MOUSE];
    uint8_t button = guest_button(event->button);
    controls_set_buttons(&player->controls, SOURCE_MOUSE,
                         (uint8_t)(down ? held | button : held & ~button));
}

/* A hand that is clicking also shakes, so movement counts only once that click is over. */
static void handle_motion(Player *player, const SDL_MouseMotionEvent *event)
{
    if (player->is_captured && !player->capturing_button) {
        controls_move(&player->controls, event->xrel, event->yrel);
    }
}

/* ---- The keyboard ---- */

static bool is_held(const Player *player, Action action)
{
    return memchr(player->action_of_key, (int)action + 1, sizeof player->action_of_key) != NULL;
}

static void apply_flying_keys(Player *player)
{
    unsigned buttons = (is_held(player, ACTION_LEFT_BUTTON) ? ARC_BUTTON_LEFT : 0) |
                       (is_held(player, ACTION_MIDDLE_BUTTON) ? ARC_BUTTON_MIDDLE : 0) |
                       (is_held(player, ACTION_RIGHT_BUTTON) ? ARC_BUTTON_RIGHT : 0);
    controls_set_buttons(&player->controls, SOURCE_KEYS, (uint8_t)buttons);
    player->controls.arrows =
        (Tilt){is_held(player, ACTION_TILT_RIGHT) - is_held(player, ACTION_TILT_LEFT),
               is_held(player, ACTION_TILT_FORWARD) - is_held(player, ACTION_TILT_BACK)};
}

static void perform(Player *player, Action action, bool down)
{
    if (action_is_flying(action)) {
        apply_flying_keys(player);
    } else {
        player_command(player, action, down);
    }
}

/* The guest saw a chord's modifiers go down before they were known to be ours. */
static void withdraw_modifiers(Player *player)
{
    for (SDL_Scancode key = SDL_SCANCODE_LCTRL; key <= SDL_SCANCODE_RGUI; key++) {
        controls_set_key(&player->controls, keymap_position(key), false);
    }
}

/* A ROM makes its own characters from the keys. */
static void type(Player *player, uint8_t character)
{
    if (!player->session->options.rom) {
        controls_send_character(&player->controls, character);
    }
}

static void pass_to_guest(Player *player, const SDL_Keysym *key)
{
    controls_set_key(&player->controls, keymap_position(key->scancode), true);
    int code = keymap_control_code(key);
    if (code != KEYMAP_NONE) {
        type(player, (uint8_t)code);
    }
    if (key->sym == SDLK_ESCAPE) {
        player->escape_pressed_at = wall_clock();
    }
}

static void handle_key_down(Player *player, const SDL_Event *whole_event)
{
    const SDL_KeyboardEvent *event = &whole_event->key;
    const SDL_Keysym *key = &event->keysym;
    /* A held fire key must not answer "press any key", nor a held Escape quit from the help. */
    player->is_text_unwanted = true;
    bool is_spent = player->action_of_key[key->scancode] || key->scancode == player->spent_key;
    if (event->repeat && (is_spent || key->sym == SDLK_ESCAPE)) {
        return;
    }
    Action action = bindings_find(&player->bindings, key, player_key_scope(player));
    if (player->shows_help && key->sym == SDLK_ESCAPE) {
        action = ACTION_HELP;
    }
    if (action == ACTION_NONE && view_has_input(player)) {
        player->is_text_unwanted = false;
        player_pass_to_view(player, whole_event);
        return;
    }
    bool is_plain = !(key->mod & (KMOD_CTRL | KMOD_ALT | KMOD_GUI));
    if (action == ACTION_NONE || (action_is_flying(action) && is_plain)) {
        player->is_text_unwanted = false;
        pass_to_guest(player, key);
    } else if (!is_plain) {
        withdraw_modifiers(player);
    }
    if (action != ACTION_NONE && !event->repeat) {
        player->action_of_key[key->scancode] = (uint8_t)(action + 1);
        perform(player, action, true);
    }
}

static void release_key(Player *player, SDL_Scancode key)
{
    controls_set_key(&player->controls, keymap_position(key), false);
    unsigned held = player->action_of_key[key];
    player->action_of_key[key] = 0;
    if (key == player->spent_key) {
        player->spent_key = SDL_SCANCODE_UNKNOWN;
    }
    if (held) {
        perform(player, (Action)(held - 1), false);
    }
}

static void handle_text(Player *player, const char *text)
{
    const uint8_t *bytes = (const uint8_t *)text;
    size_t size = player->is_text_unwanted ? 0 : strlen(text);
    for (size_t done = 0; done < size;) {
        uint32_t character = 0;
        done += utf8_decode(bytes + done, size - done, &character);
        if (character <= UINT8_MAX) {
            type(player, (uint8_t)character);
        }
    }
}

void player_let_go(Player *player)
{
    for (SDL_Scancode key = 0; key < SDL_NUM_SCANCODES; key++) {
        release_key(player, key);
    }
    player_capture_mouse(player, false);
}

/* ---- Everything else ---- */

static void handle_gamepads(Player *player, const SDL_Event *event)
{
    GamepadNews news = gamepads_handle(&player->gamepads, event, &player->controls);
    if (news.arrived) {
        player_notify_also(player, "%s is ready", safe_text(news.arrived).text);
    }
    if (news.action != ACTION_NONE) {
        player_command(player, news.action, news.down);
    }
}

static void recover_textures(Player *player)
{
    display_recover(&player->display);
    overlay_release(&player->overlay);
    if (player_destroy_view(player)) {
        player_make_view(player);
    }
    player->needs_drawing = true;
}

/* Returns true if the event was for the view alone. */
static bool offer_to_view(Player *player, const SDL_Event *event)
{
    bool is_pointing = event->type >= SDL_MOUSEMOTION && event->type <= SDL_MOUSEWHEEL;
    bool is_typing = event->type == SDL_TEXTINPUT && !player->is_text_unwanted;
    bool is_shared = event->type == SDL_KEYUP || event->type == SDL_WINDOWEVENT;
    if (!view_has_input(player) || !(is_pointing || is_typing || is_shared)) {
        return false;
    }
    player_pass_to_view(player, event);
    return !is_shared;
}

void player_handle_event(Player *player, const SDL_Event *event)
{
    if (offer_to_view(player, event)) {
        return;
    }
    switch (event->type) {
    case SDL_QUIT: player_command(player, ACTION_QUIT, true); break;
    case SDL_KEYDOWN: handle_key_down(player, event); break;
    case SDL_KEYUP: release_key(player, event->key.keysym.scancode); break;
    case SDL_TEXTINPUT: handle_text(player, event->text.text); break;
    case SDL_MOUSEMOTION: handle_motion(player, &event->motion); break;
    case SDL_MOUSEBUTTONDOWN:
    case SDL_MOUSEBUTTONUP: handle_button(player, &event->button); break;
    case SDL_DROPFILE:
        player_open_dropped(player, event->drop.file);
        SDL_free(event->drop.file);
        break;
    case SDL_DROPTEXT: SDL_free(event->drop.file); break;
    case SDL_WINDOWEVENT:
        if (event->window.event == SDL_WINDOWEVENT_FOCUS_LOST) {
            player_let_go(player);
        }
        player->needs_drawing = true;
        break;
    case SDL_RENDER_DEVICE_RESET: recover_textures(player); break;
    default: handle_gamepads(player, event); break;
    }
}
