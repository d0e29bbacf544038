/* The one translator of SDL's events, for the game, the menu and the view. A controller becomes
 * keys, and a finger a click, a hold, a drag or the wheel. */
#pragma once

#include "app/ui/canvas.h"
#include "app/ui/ui.h"

typedef struct {
    bool is_armed;     /* it has been near the middle since it last counted */
    SDL_Keycode arrow; /* that it is pushed to, if any */
} StickAxis;

/* Start from {0}. */
typedef struct {
    /* What was down before the last restart does not repeat or count. */
    bool was_pressed[SDL_NUM_SCANCODES];
    unsigned pad_buttons; /* a bit for each */
    bool drops_text;      /* that the last key makes */
    StickAxis stick[2];
    SDL_Keycode pad_arrow; /* being held, and due to repeat at: */
    double repeats_at;

    enum { TOUCH_NONE, TOUCH_TAP, TOUCH_HOLD, TOUCH_SWIPE, TOUCH_DRAG } touch;
    SDL_Point touched_at;
    int swiped_to; /* the height that a swipe has reached */
    double holds_at;
} UiInput;

/* Call when the events go to something else. No key or button that is down will count there, nor a
 * stick that is over. */
void ui_input_restart(UiInput *input, bool is_stick_at_rest);

/* The kind is UI_NONE if nothing has happened. A game that has the mouse takes a finger for it. */
UiEvent ui_input_translate(UiInput *input, const Canvas *canvas, const SDL_Event *event,
                           bool is_captured);

/* The same for a controller that has been held long enough to repeat an arrow, or a finger to
 * hold. */
UiEvent ui_input_repeat(UiInput *input);

/* Whether it is a key that a sheet keeps for finding its way about. */
bool ui_event_navigates(const UiEvent *event);
