/* The player's hands: turns mouse, keys and stick into the guest's input events.
 *
 * Controls are *connected* while the guest runs. At other times they only keep track of what is
 * held, so nothing done during a pause or a rewind is saved up for the game.
 */
#pragma once

#include "app/player/input/keymap.h"
#include "arclander/input.h"
#include "lander/releases.h"

/* Where the stick at rest puts the pointer, on both axes. */
#define STICK_CENTRE LANDER_LEVEL_POINTER

typedef enum { SOURCE_MOUSE, SOURCE_KEYS, SOURCE_PAD, SOURCE_COUNT } ButtonSource;

/* From -1 to 1, rightwards and forwards. */
typedef struct {
    double x, y;
} Tilt;

typedef struct {
    /* Set these, and zero the rest. */
    void (*send)(void *context, const ArcInput *input);
    void *context;
    double sensitivity;   /* mouse steps for each pixel that the host's mouse moves */
    unsigned stick_range; /* OS units from the centre at full tilt */

    /* The owner keeps these up to date. */
    Tilt pad, arrows;
    Tilt pointer; /* from the centre in OS units, if the stick is to ease in from it; or 0, 0 */

    bool is_connected;
    bool buttons_were_sent;
    uint8_t buttons[SOURCE_COUNT];
    bool is_held[KEYMAP_KEYS];
    bool was_sent[KEYMAP_KEYS]; /* so it may be down at whatever moment the guest is put back to */
    double steps_x, steps_y;    /* movement not yet sent */
    Tilt eased_arrows;
    int stick_x, stick_y; /* as last sent, from the centre */
    bool steers_by_stick; /* or the arrow keys: the mouse has not moved since they did */
    bool must_send_stick;
    Tilt carried; /* in OS units: a tilt that the stick has taken over, and is easing out of */
} Controls;

/* Connecting tells the guest what is held now, whatever it last knew. */
void controls_connect(Controls *controls, bool on);

/* Call when the guest has been replaced by one that may believe anything to be held. */
void controls_assume_nothing(Controls *controls);

/* Call when the guest's pointer may be anywhere. The stick, if it is at rest, then levels the ship.
 */
void controls_resend_stick(Controls *controls);

/* The same, but smoothly, from a pointer that is known to be here. */
void controls_ease_from(Controls *controls, int32_t x, int32_t y);

void controls_move(Controls *controls, int right, int down);
void controls_set_buttons(Controls *controls, ButtonSource source, uint8_t buttons);
void controls_set_key(Controls *controls, int position, bool down);
void controls_send_character(Controls *controls, uint8_t character);

/* Sends the movement of the mouse and the stick, before `seconds` of emulation. */
void controls_flush(Controls *controls, double seconds);
