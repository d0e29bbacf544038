/* The keyboard's microcontroller, which also counts the mouse's steps and scans its buttons.
 *
 * It reports to IOC over a serial link, two bytes at a time, and waits for each to be
 * acknowledged. A key's code is 16 x row + column. */
#pragma once

#include "chips/ioc.h"

#define KEYBOARD_BYTE_TIME (352 * ARC_MICROSECOND)

/* A host can press and release a key in no time, and the OS would take that for a bounce. So a
 * release follows a press, or a key its own release, no sooner than this. */
#define KEYBOARD_SETTLING_TIME (30000 * ARC_MICROSECOND)

enum { KEYBOARD_KEYS = 128, KEYBOARD_FIRST_BUTTON = 0x70, KEYBOARD_MAX_STEPS = 4096 };
enum { KEYBOARD_QUEUE = 4096 }; /* a script can type a page faster than it settles */
enum { KEYBOARD_CAPS_LOCK = 1, KEYBOARD_NUM_LOCK = 2, KEYBOARD_SCROLL_LOCK = 4 };

/* What it expects to hear next. */
typedef enum {
    KEYBOARD_AWAITS_FIRST_RESET_ACK,
    KEYBOARD_AWAITS_SECOND_RESET_ACK,
    KEYBOARD_AWAITS_BYTE_ACK,
    KEYBOARD_AWAITS_FINAL_ACK,
    KEYBOARD_IDLE,
    KEYBOARD_STAGES,
} KeyboardStage;

typedef struct {
    uint8_t stage, lamps;
    bool reports_keys, reports_mouse, mouse_is_requested;
    uint8_t second_byte; /* of the report in progress */
    uint8_t reply;       /* to a command, until the link is free; or 0 */
    uint8_t sending;
    ArcTime arrives_at; /* or NEVER */

    bool is_down[KEYBOARD_KEYS], is_reported_down[KEYBOARD_KEYS];
    uint8_t changes[KEYBOARD_QUEUE]; /* codes, with bit 7 set for a release */
    uint16_t oldest, waiting;
    uint8_t last_change;
    ArcTime settles_at;
    int16_t x, y; /* steps not yet reported */
} Keyboard;

/* A keyboard that waits to be spoken to. */
void keyboard_reset(Keyboard *keyboard);

/* It asks for the reset handshake, as it does at power-on. */
void keyboard_restart(Keyboard *keyboard, ArcTime now);

void keyboard_receive(Keyboard *keyboard, uint8_t byte, ArcTime now);
void keyboard_set_key(Keyboard *keyboard, unsigned code, bool down);
void keyboard_move_mouse(Keyboard *keyboard, int64_t right, int64_t up);

/* Returns true if a byte has reached the computer by `now`. */
bool keyboard_deliver(Keyboard *keyboard, ArcTime now, uint8_t *byte);

/* Starts on the next thing that it has to say, if it may. Returns when it next needs attention. */
ArcTime keyboard_advance(Keyboard *keyboard, ArcTime now);

static inline bool keyboard_has_changes(const Keyboard *keyboard)
{
    return keyboard->waiting > 0;
}
