#include "app/player/input/gamepad.h"

#include <math.h>

#include "base/bits.h"

/* A worn stick rests well off centre, and any tilt on the launchpad crashes the ship. */
#define DEAD_ZONE 0.2
#define TRIGGER_THRESHOLD 0.3

static const struct {
    SDL_GameControllerButton pad;
    uint8_t mouse;
} mouse_buttons[] = {
    {SDL_CONTROLLER_BUTTON_A, ARC_BUTTON_LEFT},
    {SDL_CONTROLLER_BUTTON_B, ARC_BUTTON_MIDDLE},
    {SDL_CONTROLLER_BUTTON_X, ARC_BUTTON_RIGHT},
    {SDL_CONTROLLER_BUTTON_LEFTSHOULDER, ARC_BUTTON_RIGHT},
    {SDL_CONTROLLER_BUTTON_RIGHTSHOULDER, ARC_BUTTON_RIGHT},
};

static double axis(SDL_GameController *pad, SDL_GameControllerAxis which)
{
    return SDL_GameControllerGetAxis(pad, which) / (double)SDL_JOYSTICK_AXIS_MAX;
}

static Tilt read_stick(SDL_GameController *pad)
{
    Tilt raw = {axis(pad, SDL_CONTROLLER_AXIS_LEFTX), -axis(pad, SDL_CONTROLLER_AXIS_LEFTY)};
    double length = hypot(raw.x, raw.y);
    if (length <= DEAD_ZONE) {
        return (Tilt){0, 0};
    }
    /* The curve gives finer control near the centre. */
    double tilt = pow((fmin(length, 1) - DEAD_ZONE) / (1 - DEAD_ZONE), 1.5);
    return (Tilt){raw.x * tilt / length, raw.y * tilt / length};
}

static uint8_t read_buttons(SDL_GameController *pad)
{
    uint8_t buttons = 0;
    for (size_t i = 0; i < COUNT_OF(mouse_buttons); i++) {
        if (SDL_GameControllerGetButton(pad, mouse_buttons[i].pad)) {
            buttons |= mouse_buttons[i].mouse;
        }
    }
    if (axis(pad, SDL_CONTROLLER_AXIS_TRIGGERRIGHT) > TRIGGER_THRESHOLD) {
        buttons |= ARC_BUTTON_LEFT;
    }
    if (axis(pad, SDL_CONTROLLER_AXIS_TRIGGERLEFT) > TRIGGER_THRESHOLD) {
        buttons |= ARC_BUTTON_MIDDLE;
    }
    return buttons;
}

static void read_all(const Gamepads *gamepads, Controls *controls)
{
    Tilt furthest = {0, 0};
    uint8_t buttons = 0;
    for (size_t i = 0; i < MAX_GAMEPADS; i++) {
        if (gamepads->pads[i]) {
            Tilt tilt = read_stick(gamepads->pads[i]);
            if (hypot(tilt.x, tilt.y) > hypot(furthest.x, furthest.y)) {
                furthest = tilt;
            }
            buttons |= read_buttons(gamepads->pads[i]);
        }
    }
    controls->pad = furthest;
    controls_set_buttons(controls, SOURCE_PAD, buttons);
}

/* With NULL, finds a free place. */
static SDL_GameController **place_of(Gamepads *gamepads, const SDL_GameController *pad)
{
    for (size_t i = 0; i < MAX_GAMEPADS; i++) {
        if (gamepads->pads[i] == pad) {
            return &gamepads->pads[i];
        }
    }
    return NULL;
}

static const char *plug_in(Gamepads *gamepads, int device)
{
    SDL_GameController **place = place_of(gamepads, NULL);
    if (!place || SDL_GameControllerFromInstanceID(SDL_JoystickGetDeviceInstanceID(device))) {
        return NULL;
    }
    *place = SDL_GameControllerOpen(device);
    return *place ? SDL_GameControllerName(*place) : NULL;
}

static void unplug(Gamepads *gamepads, SDL_JoystickID id)
{
    SDL_GameController **place = place_of(gamepads, SDL_GameControllerFromInstanceID(id));
    if (place && *place) {
        SDL_GameControllerClose(*place);
        *place = NULL;
    }
}

static Action press(const SDL_ControllerButtonEvent *event, Controls *controls)
{
    if (event->button == SDL_CONTROLLER_BUTTON_Y && event->state == SDL_PRESSED) {
        controls_send_character(controls, '\r'); /* for "press any key" */
    }
    switch (event->button) {
    case SDL_CONTROLLER_BUTTON_START: return ACTION_PAUSE;
    case SDL_CONTROLLER_BUTTON_BACK: return ACTION_REWIND;
    case SDL_CONTROLLER_BUTTON_RIGHTSTICK: return ACTION_FLY_HOME;
    default: return ACTION_NONE;
    }
}

GamepadNews gamepads_handle(Gamepads *gamepads, const SDL_Event *event, Controls *controls)
{
    GamepadNews news = {.action = ACTION_NONE};
    switch (event->type) {
    case SDL_CONTROLLERDEVICEADDED: news.arrived = plug_in(gamepads, event->cdevice.which); break;
    case SDL_CONTROLLERDEVICEREMOVED: unplug(gamepads, event->cdevice.which); break;
    case SDL_CONTROLLERBUTTONDOWN:
    case SDL_CONTROLLERBUTTONUP:
        news.action = press(&event->cbutton, controls);
        news.down = event->cbutton.state == SDL_PRESSED;
        break;
    case SDL_CONTROLLERAXISMOTION: break;
    default: return news;
    }
    read_all(gamepads, controls);
    return news;
}

void gamepads_close(Gamepads *gamepads)
{
    for (size_t i = 0; i < MAX_GAMEPADS; i++) {
        if (gamepads->pads[i]) {
            SDL_GameControllerClose(gamepads->pads[i]);
        }
    }
    *gamepads = (Gamepads){0};
}
