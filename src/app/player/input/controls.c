#include "app/player/input/controls.h"

#include <math.h>

/* The arrow keys are all or nothing, so they tilt less far than a stick, and take time over it. */
#define ARROW_REACH 0.7
#define ARROW_TILT_PER_SECOND 3.0
#define CARRIED_UNITS_PER_SECOND 300.0

static void send(Controls *controls, ArcInput input)
{
    if (controls->is_connected) {
        controls->send(controls->context, &input);
    }
}

static uint8_t held_buttons(const Controls *controls)
{
    uint8_t buttons = 0;
    for (ButtonSource source = 0; source < SOURCE_COUNT; source++) {
        buttons |= controls->buttons[source];
    }
    return buttons;
}

static void send_buttons(Controls *controls)
{
    controls->buttons_were_sent |= controls->is_connected;
    send(controls, (ArcInput){.kind = ARC_INPUT_BUTTONS, .buttons = held_buttons(controls)});
}

static void send_key(Controls *controls, int position)
{
    ArcInputKind kind = controls->is_held[position] ? ARC_INPUT_KEY_DOWN : ARC_INPUT_KEY_UP;
    controls->was_sent[position] |= controls->is_connected;
    send(controls, (ArcInput){.kind = kind, .code = (uint8_t)position});
}

void controls_connect(Controls *controls, bool on)
{
    if (on == controls->is_connected) {
        return;
    }
    controls->is_connected = on;
    controls->steps_x = controls->steps_y = 0;
    if (controls->buttons_were_sent || held_buttons(controls)) {
        send_buttons(controls);
    }
    for (int position = 0; position < KEYMAP_KEYS; position++) {
        if (controls->was_sent[position] || controls->is_held[position]) {
            send_key(controls, position);
        }
    }
}

void controls_assume_nothing(Controls *controls)
{
    controls->is_connected = false;
    controls->buttons_were_sent = true;
    for (int position = 0; position < KEYMAP_KEYS; position++) {
        controls->was_sent[position] = true;
    }
}

void controls_resend_stick(Controls *controls)
{
    controls->must_send_stick = true;
}

void controls_ease_from(Controls *controls, int32_t x, int32_t y)
{
    controls->carried =
        (Tilt){x - STICK_CENTRE - controls->stick_x, y - STICK_CENTRE - controls->stick_y};
    controls->must_send_stick = true;
}

void controls_move(Controls *controls, int right, int down)
{
    if (right == 0 && down == 0) {
        return;
    }
    controls->steers_by_stick = controls->must_send_stick = false;
    if (controls->carried.x != 0 || controls->carried.y != 0) {
        controls->carried = (Tilt){0, 0}; /* the mouse goes on from where the pointer has got to */
        controls->stick_x = controls->stick_y = 0;
    }
    controls->steps_x += right * controls->sensitivity;
    controls->steps_y -= down * controls->sensitivity;
}

void controls_set_buttons(Controls *controls, ButtonSource source, uint8_t buttons)
{
    uint8_t before = held_buttons(controls);
    controls->buttons[source] = buttons;
    if (held_buttons(controls) != before) {
        send_buttons(controls);
    }
}

void controls_set_key(Controls *controls, int position, bool down)
{
    if (position != KEYMAP_NONE && controls->is_held[position] != down) {
        controls->is_held[position] = down;
        send_key(controls, position);
    }
}

void controls_send_character(Controls *controls, uint8_t character)
{
    send(controls, (ArcInput){.kind = ARC_INPUT_CHARACTER, .code = character});
}

/* Returns the whole steps, and leaves the fraction for next time. */
static int32_t take_steps(double *steps)
{
    double whole;
    *steps = modf(*steps, &whole);
    return (int32_t)fmax(fmin(whole, INT16_MAX), -INT16_MAX);
}

static void approach(Tilt *eased, Tilt target, double stride)
{
    double distance = hypot(target.x - eased->x, target.y - eased->y);
    if (distance <= stride) {
        *eased = target;
    } else {
        eased->x += (target.x - eased->x) * stride / distance;
        eased->y += (target.y - eased->y) * stride / distance;
    }
}

static void ease(Controls *controls, double seconds)
{
    Tilt target = controls->arrows;
    double scale = ARROW_REACH / fmax(1, hypot(target.x, target.y));
    approach(&controls->eased_arrows, (Tilt){target.x * scale, target.y * scale},
             ARROW_TILT_PER_SECOND * seconds);
    approach(&controls->carried, (Tilt){0, 0}, CARRIED_UNITS_PER_SECOND * seconds);
}

/* A stick at rest sends nothing, which leaves the pointer to the mouse. */
static void flush_stick(Controls *controls)
{
    Tilt stick = {controls->pad.x + controls->eased_arrows.x,
                  controls->pad.y + controls->eased_arrows.y};
    if (!controls->steers_by_stick && (stick.x != 0 || stick.y != 0)) {
        controls->steers_by_stick = true;
        controls->carried = controls->pointer;
    }
    int x = (int)lround(stick.x * controls->stick_range + controls->carried.x);
    int y = (int)lround(stick.y * controls->stick_range + controls->carried.y);
    if (x == controls->stick_x && y == controls->stick_y && !controls->must_send_stick) {
        return;
    }
    controls->must_send_stick = !controls->is_connected;
    controls->stick_x = x;
    controls->stick_y = y;
    send(controls, (ArcInput){.kind = ARC_INPUT_POINTER,
                              .x = STICK_CENTRE + x,
                              .y = STICK_CENTRE + y,
                              .buttons = held_buttons(controls)});
}

void controls_flush(Controls *controls, double seconds)
{
    int32_t x = take_steps(&controls->steps_x);
    int32_t y = take_steps(&controls->steps_y);
    if (x != 0 || y != 0) {
        send(controls, (ArcInput){.kind = ARC_INPUT_MOVE, .x = x, .y = y});
    }
    ease(controls, seconds);
    flush_stick(controls);
}
