#include "chips/keyboard.h"

#include "base/bits.h"

#include <string.h>

/* From the computer. The three of the reset handshake are echoed. */
enum {
    SET_LAMPS = 0x00,
    IDENTIFY = 0x20,
    NO_OPERATION = 0x21,
    REQUEST_MOUSE = 0x22,
    FINAL_ACK = 0x30,
    BYTE_ACK = 0x3F,
    ECHO = 0x40,
    SECOND_RESET_ACK = 0xFD,
    FIRST_RESET_ACK = 0xFE,
    RESET = 0xFF,
};

/* To the computer. */
enum { UK_LAYOUT = 0x81, KEY_DOWN = 0xC0, KEY_UP = 0xD0, ECHOED = 0xE0 };

enum { RELEASE = 0x80, NO_CHANGE = -1 };

void keyboard_reset(Keyboard *keyboard)
{
    *keyboard = (Keyboard){.arrives_at = NEVER};
}

static void transmit(Keyboard *keyboard, unsigned byte, KeyboardStage next, ArcTime now)
{
    keyboard->sending = (uint8_t)byte;
    keyboard->arrives_at = now + KEYBOARD_BYTE_TIME;
    keyboard->stage = (uint8_t)next;
}

bool keyboard_deliver(Keyboard *keyboard, ArcTime now, uint8_t *byte)
{
    if (keyboard->arrives_at > now) {
        return false;
    }
    keyboard->arrives_at = NEVER;
    *byte = keyboard->sending;
    return true;
}

/* ---- Listening ---- */

void keyboard_restart(Keyboard *keyboard, ArcTime now)
{
    keyboard->reports_keys = keyboard->reports_mouse = keyboard->mouse_is_requested = false;
    keyboard->reply = 0;
    keyboard->waiting = 0;
    keyboard->x = keyboard->y = 0;
    memset(keyboard->is_reported_down, 0, sizeof keyboard->is_reported_down);
    transmit(keyboard, RESET, KEYBOARD_AWAITS_FIRST_RESET_ACK, now);
}

/* A command may cross a report on the wire, so one is good at any point of it. */
static bool obey(Keyboard *keyboard, uint8_t byte)
{
    if ((byte & ~7) == SET_LAMPS) {
        keyboard->lamps = byte;
    } else if ((byte & ~3) == FINAL_ACK) {
        keyboard->reports_keys = bit(byte, 0);
        keyboard->reports_mouse = bit(byte, 1);
        if (keyboard->stage == KEYBOARD_AWAITS_FINAL_ACK) {
            keyboard->stage = KEYBOARD_IDLE;
        }
    } else if ((byte & ~15) == ECHO) {
        keyboard->reply = ECHOED | (byte & 15);
    } else if (byte == IDENTIFY) {
        keyboard->reply = UK_LAYOUT;
    } else if (byte == REQUEST_MOUSE) {
        keyboard->mouse_is_requested = true;
    } else {
        return byte == NO_OPERATION;
    }
    return true;
}

void keyboard_receive(Keyboard *keyboard, uint8_t byte, ArcTime now)
{
    KeyboardStage stage = keyboard->stage;
    if (stage == KEYBOARD_AWAITS_FIRST_RESET_ACK && byte == FIRST_RESET_ACK) {
        transmit(keyboard, byte, KEYBOARD_AWAITS_SECOND_RESET_ACK, now);
    } else if (stage == KEYBOARD_AWAITS_SECOND_RESET_ACK && byte == SECOND_RESET_ACK) {
        transmit(keyboard, byte, KEYBOARD_AWAITS_FINAL_ACK, now);
    } else if (stage == KEYBOARD_AWAITS_BYTE_ACK && byte == BYTE_ACK) {
        transmit(keyboard, keyboard->second_byte, KEYBOARD_AWAITS_FINAL_ACK, now);
    } else if (stage <= KEYBOARD_AWAITS_SECOND_RESET_ACK || !obey(keyboard, byte)) {
        keyboard_restart(keyboard, now);
    }
}

/* ---- Keys and mouse ---- */

void keyboard_set_key(Keyboard *keyboard, unsigned code, bool down)
{
    if (code >= KEYBOARD_KEYS || keyboard->is_down[code] == down) {
        return;
    }
    keyboard->is_down[code] = down;
    if (keyboard->waiting < KEYBOARD_QUEUE) {
        unsigned place = (keyboard->oldest + (unsigned)keyboard->waiting++) % KEYBOARD_QUEUE;
        keyboard->changes[place] = (uint8_t)(down ? code : code | RELEASE);
    }
}

static int16_t clamp(int64_t steps, int limit)
{
    return (int16_t)MAX(-limit, MIN(steps, limit));
}

void keyboard_move_mouse(Keyboard *keyboard, int64_t right, int64_t up)
{
    keyboard->x = clamp(keyboard->x + right, KEYBOARD_MAX_STEPS);
    keyboard->y = clamp(keyboard->y + up, KEYBOARD_MAX_STEPS);
}

/* ---- Reporting ---- */

/* Once the queue is empty, a scan finds the keys that were held through a reset, and any change
 * for which the queue had no room. */
static int next_change(const Keyboard *keyboard)
{
    if (keyboard_has_changes(keyboard)) {
        return keyboard->changes[keyboard->oldest];
    }
    if (memcmp(keyboard->is_down, keyboard->is_reported_down, sizeof keyboard->is_down) == 0) {
        return NO_CHANGE;
    }
    int code = 0;
    while (keyboard->is_down[code] == keyboard->is_reported_down[code]) {
        code++;
    }
    return keyboard->is_down[code] ? code : code | RELEASE;
}

static bool is_button(int change)
{
    return (change & ~RELEASE) >= KEYBOARD_FIRST_BUTTON;
}

static bool must_settle(const Keyboard *keyboard, int change, ArcTime now)
{
    bool undoes_last = change >= RELEASE ? keyboard->last_change < RELEASE
                                         : keyboard->last_change == (change | RELEASE);
    return undoes_last && !is_button(change) && now < keyboard->settles_at;
}

static void report(Keyboard *keyboard, unsigned first, unsigned second, ArcTime now)
{
    keyboard->second_byte = (uint8_t)second;
    transmit(keyboard, first, KEYBOARD_AWAITS_BYTE_ACK, now);
}

static void report_key(Keyboard *keyboard, int change, ArcTime now)
{
    unsigned code = (unsigned)change & ~(unsigned)RELEASE;
    bool is_release = change >= RELEASE;
    if (keyboard_has_changes(keyboard)) {
        keyboard->oldest = (keyboard->oldest + 1U) % KEYBOARD_QUEUE;
        keyboard->waiting--;
    }
    keyboard->is_reported_down[code] = !is_release;
    if (!is_button(change)) {
        keyboard->last_change = (uint8_t)change;
        keyboard->settles_at = now + KEYBOARD_SETTLING_TIME;
    }
    unsigned kind = is_release ? KEY_UP : KEY_DOWN;
    report(keyboard, kind | code / 16, kind | code % 16, now);
}

static unsigned take_steps(int16_t *steps)
{
    int16_t taken = clamp(*steps, 63);
    *steps = (int16_t)(*steps - taken);
    return (unsigned)taken & 0x7F;
}

static void report_mouse(Keyboard *keyboard, ArcTime now)
{
    keyboard->mouse_is_requested = false;
    report(keyboard, take_steps(&keyboard->x), take_steps(&keyboard->y), now);
}

ArcTime keyboard_advance(Keyboard *keyboard, ArcTime now)
{
    if (keyboard->stage != KEYBOARD_IDLE || keyboard->arrives_at != NEVER) {
        return keyboard->arrives_at;
    }
    int change = keyboard->reports_keys ? next_change(keyboard) : NO_CHANGE;
    bool has_key = change != NO_CHANGE && !must_settle(keyboard, change, now);
    bool has_motion =
        keyboard->mouse_is_requested || (keyboard->reports_mouse && (keyboard->x || keyboard->y));
    if (keyboard->reply) {
        transmit(keyboard, keyboard->reply, KEYBOARD_IDLE, now);
        keyboard->reply = 0;
    } else if (has_key && !(is_button(change) && has_motion)) { /* a click waits to get there */
        report_key(keyboard, change, now);
    } else if (has_motion) {
        report_mouse(keyboard, now);
    } else if (change != NO_CHANGE) {
        return keyboard->settles_at;
    }
    return keyboard->arrives_at;
}
