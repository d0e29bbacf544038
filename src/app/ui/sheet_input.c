#include "app/ui/sheet_input.h"

#include <stdlib.h>

#include "host/clock.h"

#define FIRST_REPEAT 0.4
#define NEXT_REPEAT 0.08

enum {
    ROWS_PER_NOTCH = 3,
    SWIPE_POINTS = 10, /* a finger that strays further is not tapping */
    /* Apart, so that a trembling stick does not step twice. */
    STICK_PUSHED = SDL_JOYSTICK_AXIS_MAX * 6 / 10,
    STICK_LET_GO = SDL_JOYSTICK_AXIS_MAX * 3 / 10,
};

static UiEvent key_event(SDL_Keycode key)
{
    return (UiEvent){.kind = key == SDLK_UNKNOWN ? UI_NONE : UI_KEY, .key = key};
}

/* ---- Keys ---- */

bool sheet_input_navigates(const SDL_Keysym *key)
{
    static const SDL_Keycode keys[] = {SDLK_UP,     SDLK_DOWN,     SDLK_LEFT,   SDLK_RIGHT,
                                       SDLK_HOME,   SDLK_END,      SDLK_PAGEUP, SDLK_PAGEDOWN,
                                       SDLK_RETURN, SDLK_KP_ENTER, SDLK_ESCAPE, SDLK_DELETE};
    for (size_t i = 0; i < COUNT_OF(keys); i++) {
        if (key->sym == keys[i]) {
            return !(key->mod & (KMOD_CTRL | KMOD_ALT | KMOD_GUI));
        }
    }
    return false;
}

static UiEvent press_key(SheetInput *input, const SDL_KeyboardEvent *event)
{
    SDL_Keycode key = event->keysym.sym == SDLK_KP_ENTER ? SDLK_RETURN : event->keysym.sym;
    if (event->repeat && (key != input->last_key || key == SDLK_RETURN || key == SDLK_ESCAPE)) {
        return (UiEvent){0};
    }
    input->last_key = key;
    UiEvent offer = key_event(key);
    offer.modifiers = event->keysym.mod & (KMOD_CTRL | KMOD_GUI) ? UI_CTRL : 0;
    return offer;
}

/* ---- Controllers ---- */

static UiEvent hold_arrow(SheetInput *input, SDL_Keycode arrow)
{
    input->pad_arrow = arrow;
    input->repeats_at = wall_clock() + FIRST_REPEAT;
    return key_event(arrow);
}

bool sheet_input_repeat(SheetInput *input, SDL_Event *event)
{
    if (input->pad_arrow == SDLK_UNKNOWN || wall_clock() < input->repeats_at) {
        return false;
    }
    input->repeats_at = wall_clock() + NEXT_REPEAT;
    *event = (SDL_Event){.key = {SDL_KEYDOWN, .keysym.sym = input->pad_arrow}};
    return true;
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
static UiEvent use_pad_button(SheetInput *input, const SDL_ControllerButtonEvent *event)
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
static UiEvent push_stick(SheetInput *input, const SDL_ControllerAxisEvent *event)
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

static UiEvent use_button(SheetInput *input, const SDL_MouseButtonEvent *event, SDL_Point *mouse)
{
    bool is_down = event->type == SDL_MOUSEBUTTONDOWN;
    UiEvent press = {.kind = UI_PRESS, .button = event->button};
    if (event->which != SDL_TOUCH_MOUSEID) {
        input->clicked_with = is_down ? event->button : 0;
        return is_down ? press : (UiEvent){.kind = UI_RELEASE};
    }
    bool was_tap = input->is_touching && !input->is_swiping && !is_down;
    input->is_touching = is_down;
    input->is_swiping = false;
    if (is_down) {
        input->touched_at = *mouse;
    }
    return was_tap ? press : (UiEvent){0};
}

static UiEvent slide_finger(SheetInput *input, const Canvas *canvas, SDL_Point finger)
{
    int slack = canvas_to_pixels(canvas, (SDL_Point){0, SWIPE_POINTS}).y;
    input->is_swiping |= input->is_touching && abs(finger.y - input->touched_at.y) > slack;
    if (!input->is_swiping) {
        return (UiEvent){0};
    }
    input->dragged_pixels = input->touched_at.y - finger.y;
    input->touched_at = finger;
    return (UiEvent){.kind = UI_WHEEL};
}

UiEvent sheet_input_translate(SheetInput *input, const Canvas *canvas, const SDL_Event *event,
                              SDL_Point *mouse)
{
    input->clicked_with = 0;
    input->dragged_pixels = 0;
    switch (event->type) {
    case SDL_KEYDOWN: return press_key(input, &event->key);
    case SDL_TEXTINPUT: return (UiEvent){.kind = UI_TEXT, .text = event->text.text};
    case SDL_CONTROLLERBUTTONDOWN:
    case SDL_CONTROLLERBUTTONUP: return use_pad_button(input, &event->cbutton);
    case SDL_CONTROLLERAXISMOTION: return push_stick(input, &event->caxis);
    case SDL_CONTROLLERDEVICEREMOVED: return hold_arrow(input, SDLK_UNKNOWN);
    case SDL_MOUSEWHEEL:
        return (UiEvent){.kind = UI_WHEEL, .rows = -event->wheel.y * ROWS_PER_NOTCH};
    case SDL_MOUSEBUTTONDOWN:
    case SDL_MOUSEBUTTONUP:
        *mouse = canvas_to_pixels(canvas, (SDL_Point){event->button.x, event->button.y});
        return use_button(input, &event->button, mouse);
    case SDL_MOUSEMOTION:
        *mouse = canvas_to_pixels(canvas, (SDL_Point){event->motion.x, event->motion.y});
        return event->motion.which == SDL_TOUCH_MOUSEID ? slide_finger(input, canvas, *mouse)
                                                        : (UiEvent){.kind = UI_MOVE};
    default: return (UiEvent){0};
    }
}
