#include "app/ui/input.h"

#include <stdlib.h>

#include "host/clock.h"

#define FIRST_REPEAT 0.4
#define NEXT_REPEAT 0.08
#define LONG_PRESS 0.5

enum {
    ROWS_PER_NOTCH = 3,
    SWIPE_POINTS = 10, /* a finger that strays further is not tapping */
    /* Apart, so that a trembling stick does not step twice. */
    STICK_PUSHED = SDL_JOYSTICK_AXIS_MAX * 6 / 10,
    STICK_LET_GO = SDL_JOYSTICK_AXIS_MAX * 3 / 10,
};

void ui_input_restart(UiInput *input, bool is_stick_at_rest)
{
    StickAxis axis = {.is_armed = is_stick_at_rest};
    *input = (UiInput){.drops_text = true, .stick = {axis, axis}};
}

static UiEvent key_event(SDL_Keycode key)
{
    return (UiEvent){.kind = key == SDLK_UNKNOWN ? UI_NONE : UI_KEY,
                     .key = key,
                     .keysym.sym = key,
                     .source = UI_CONTROLLER};
}

/* ---- Keys ---- */

bool ui_event_navigates(const UiEvent *event)
{
    static const SDL_Keycode keys[] = {SDLK_UP,     SDLK_DOWN,   SDLK_LEFT,   SDLK_RIGHT,
                                       SDLK_HOME,   SDLK_END,    SDLK_PAGEUP, SDLK_PAGEDOWN,
                                       SDLK_RETURN, SDLK_ESCAPE, SDLK_DELETE};
    for (size_t i = 0; i < COUNT_OF(keys); i++) {
        if (event->kind == UI_KEY && event->key == keys[i]) {
            return !(event->modifiers & (UI_CTRL | UI_ALT));
        }
    }
    return false;
}

static UiEvent use_key(UiInput *input, const SDL_KeyboardEvent *event)
{
    enum { ALT_GR = KMOD_LCTRL | KMOD_RALT }; /* as Windows reports it */
    SDL_Keysym key = event->keysym;
    if ((key.mod & (KMOD_CTRL | KMOD_ALT)) == ALT_GR) {
        key.mod ^= ALT_GR;
    }
    UiEvent offer = {.kind = event->type == SDL_KEYDOWN ? UI_KEY : UI_KEY_UP,
                     .key = key.sym == SDLK_KP_ENTER ? SDLK_RETURN : key.sym,
                     .modifiers = (key.mod & KMOD_SHIFT ? UI_SHIFT : 0U) |
                                  (key.mod & (KMOD_CTRL | KMOD_GUI) ? UI_CTRL : 0U) |
                                  (key.mod & KMOD_ALT ? UI_ALT : 0U),
                     .keysym = key,
                     .is_repeat = event->repeat};
    bool is_left_over = event->repeat && !input->was_pressed[key.scancode];
    /* Some systems send the character of a chord such as Ctrl+1 too. */
    input->drops_text =
        offer.kind == UI_KEY && (is_left_over || (offer.modifiers & (UI_CTRL | UI_ALT)) == UI_CTRL);
    input->was_pressed[key.scancode] |= offer.kind == UI_KEY && !is_left_over;
    return is_left_over ? (UiEvent){0} : offer;
}

/* ---- Controllers ---- */

static UiEvent hold_arrow(UiInput *input, SDL_Keycode arrow)
{
    input->pad_arrow = arrow;
    input->repeats_at = wall_clock() + FIRST_REPEAT;
    return key_event(arrow);
}

/* After a slow turn, the finger may have moved or lifted long ago. */
static bool is_finger_resting(const UiInput *input)
{
    if (input->touch != TOUCH_TAP || wall_clock() < input->holds_at) {
        return false;
    }
    SDL_PumpEvents();
    return !SDL_HasEvents(SDL_MOUSEMOTION, SDL_MOUSEBUTTONUP);
}

UiEvent ui_input_repeat(UiInput *input)
{
    if (is_finger_resting(input)) {
        input->touch = TOUCH_HOLD;
        return (UiEvent){UI_HOLD, .source = UI_FINGER, .position = input->touched_at,
                         .time = SDL_GetTicks()};
    }
    if (input->pad_arrow == SDLK_UNKNOWN || wall_clock() < input->repeats_at) {
        return (UiEvent){0};
    }
    input->repeats_at = wall_clock() + NEXT_REPEAT;
    return key_event(input->pad_arrow);
}

static SDL_Keycode key_for_pad(Uint8 button)
{
    switch (button) {
    case SDL_CONTROLLER_BUTTON_DPAD_UP: return SDLK_UP;
    case SDL_CONTROLLER_BUTTON_DPAD_DOWN: return SDLK_DOWN;
    case SDL_CONTROLLER_BUTTON_DPAD_LEFT: return SDLK_LEFT;
    case SDL_CONTROLLER_BUTTON_DPAD_RIGHT: return SDLK_RIGHT;
    case SDL_CONTROLLER_BUTTON_LEFTSHOULDER: return SDLK_PAGEUP;
    case SDL_CONTROLLER_BUTTON_RIGHTSHOULDER: return SDLK_PAGEDOWN;
    case SDL_CONTROLLER_BUTTON_A: return SDLK_RETURN;
    case SDL_CONTROLLER_BUTTON_B: return SDLK_ESCAPE;
    default: return SDLK_UNKNOWN;
    }
}

/* A and B count as they come up, since the game that they may resume would take them for thrust. */
static UiEvent use_pad_button(UiInput *input, const SDL_ControllerButtonEvent *event)
{
    SDL_Keycode key = key_for_pad(event->button);
    bool is_down = event->type == SDL_CONTROLLERBUTTONDOWN;
    if (key != SDLK_RETURN && key != SDLK_ESCAPE) {
        return hold_arrow(input, is_down ? key : SDLK_UNKNOWN);
    }
    unsigned mask = 1U << event->button;
    bool was_down = input->pad_buttons & mask;
    input->pad_buttons = is_down ? input->pad_buttons | mask : input->pad_buttons & ~mask;
    return key_event(was_down && !is_down ? key : SDLK_UNKNOWN);
}

/* The pilot's stick may be far over as the sheet opens, so it must first pass through the middle.
 */
static UiEvent push_stick(UiInput *input, const SDL_ControllerAxisEvent *event)
{
    static const SDL_Keycode arrows[2][2] = {{SDLK_LEFT, SDLK_RIGHT}, {SDLK_UP, SDLK_DOWN}};
    if (event->axis != SDL_CONTROLLER_AXIS_LEFTX && event->axis != SDL_CONTROLLER_AXIS_LEFTY) {
        return (UiEvent){0};
    }
    bool is_upright = event->axis == SDL_CONTROLLER_AXIS_LEFTY;
    StickAxis *axis = &input->stick[is_upright];
    if (abs(event->value) < STICK_LET_GO) {
        bool was_held = axis->arrow == input->pad_arrow;
        *axis = (StickAxis){.is_armed = true};
        input->pad_arrow = was_held ? SDLK_UNKNOWN : input->pad_arrow;
    } else if (abs(event->value) > STICK_PUSHED && axis->is_armed) {
        *axis = (StickAxis){.arrow = arrows[is_upright][event->value > 0]};
        return hold_arrow(input, axis->arrow);
    }
    return (UiEvent){0};
}

/* ---- The mouse, which SDL also makes a finger work ---- */

static bool is_tapping(const UiInput *input)
{
    return input->touch == TOUCH_TAP || input->touch == TOUCH_HOLD;
}

static UiEvent use_button(UiInput *input, UiEvent offer)
{
    if (offer.source != UI_FINGER) {
        return offer;
    }
    bool is_down = offer.kind == UI_PRESS;
    offer.kind = is_down                      ? UI_NONE
                 : is_tapping(input)          ? UI_PRESS
                 : input->touch == TOUCH_DRAG ? UI_RELEASE
                                              : UI_NONE;
    offer.ends_hold = input->touch == TOUCH_HOLD;
    input->touch = is_down ? TOUCH_TAP : TOUCH_NONE;
    input->touched_at = offer.position;
    input->swiped_to = offer.position.y;
    input->holds_at = wall_clock() + LONG_PRESS;
    return offer;
}

/* Up or down, it scrolls what it first touched. Sideways, it drags that. */
static UiEvent slide_finger(UiInput *input, const Canvas *canvas, UiEvent offer)
{
    int slack = canvas_to_pixels(canvas, (SDL_Point){0, SWIPE_POINTS}).y;
    SDL_Point finger = offer.position, from = input->touched_at;
    int across = abs(finger.x - from.x), down = abs(finger.y - from.y);
    bool starts_swipe = is_tapping(input) && down > MAX(slack, across);
    if (starts_swipe) {
        input->touch = TOUCH_SWIPE;
    } else if (is_tapping(input) && across > slack) {
        input->touch = TOUCH_DRAG;
        return (UiEvent){UI_PRESS, SDL_BUTTON_LEFT, .starts_drag = true, .source = UI_FINGER,
                         .position = from};
    }
    if (input->touch != TOUCH_SWIPE) {
        return input->touch == TOUCH_DRAG ? offer : (UiEvent){0};
    }
    int dragged = input->swiped_to - finger.y;
    input->swiped_to = finger.y;
    return (UiEvent){UI_WHEEL, .starts_drag = starts_swipe, .source = UI_FINGER, .position = from,
                     .dragged_pixels = dragged};
}

/* A captured mouse has no place, so the finger's own is given, in a press of no button. */
static UiEvent touch_in_flight(const Canvas *canvas, const SDL_TouchFingerEvent *finger)
{
    int width = 0, height = 0;
    SDL_GetRendererOutputSize(canvas->renderer, &width, &height);
    return (UiEvent){
        UI_PRESS, .source = UI_FINGER,
        .position = {(int)(finger->x * (float)width), (int)(finger->y * (float)height)}};
}

static UiEvent translate(UiInput *input, const Canvas *canvas, const SDL_Event *event,
                         bool is_captured)
{
    const SDL_MouseButtonEvent *button = &event->button;
    const SDL_MouseMotionEvent *motion = &event->motion;
    switch (event->type) {
    case SDL_KEYDOWN:
    case SDL_KEYUP: return use_key(input, &event->key);
    case SDL_TEXTINPUT:
        return (UiEvent){input->drops_text ? UI_NONE : UI_TEXT, .text = event->text.text};
    case SDL_CONTROLLERBUTTONDOWN:
    case SDL_CONTROLLERBUTTONUP: return use_pad_button(input, &event->cbutton);
    case SDL_CONTROLLERAXISMOTION: return push_stick(input, &event->caxis);
    case SDL_CONTROLLERDEVICEREMOVED: return hold_arrow(input, SDLK_UNKNOWN);
    case SDL_MOUSEWHEEL:
        return (UiEvent){UI_WHEEL, .rows = -event->wheel.y * ROWS_PER_NOTCH,
                         .modifiers = SDL_GetModState() & (KMOD_CTRL | KMOD_GUI) ? UI_CTRL : 0};
    case SDL_MOUSEBUTTONDOWN:
    case SDL_MOUSEBUTTONUP:
        return use_button(
            input,
            (UiEvent){event->type == SDL_MOUSEBUTTONDOWN ? UI_PRESS : UI_RELEASE, button->button,
                      button->clicks,
                      .source = button->which == SDL_TOUCH_MOUSEID && !is_captured
                                    ? UI_FINGER
                                    : UI_KEYBOARD_OR_MOUSE,
                      .position = canvas_to_pixels(canvas, (SDL_Point){button->x, button->y})});
    case SDL_MOUSEMOTION: {
        UiEvent move = {UI_MOVE,
                        .position = canvas_to_pixels(canvas, (SDL_Point){motion->x, motion->y}),
                        .movement = {motion->xrel, motion->yrel}};
        move.source = motion->which == SDL_TOUCH_MOUSEID && !is_captured ? UI_FINGER : move.source;
        return move.source == UI_FINGER ? slide_finger(input, canvas, move) : move;
    }
    case SDL_FINGERDOWN:
        return is_captured ? touch_in_flight(canvas, &event->tfinger) : (UiEvent){0};
    default: return (UiEvent){0};
    }
}

UiEvent ui_input_translate(UiInput *input, const Canvas *canvas, const SDL_Event *event,
                           bool is_captured)
{
    UiEvent offer = translate(input, canvas, event, is_captured);
    offer.time = event->common.timestamp;
    return offer;
}
