/* From SDL's events to a sheet's: a controller becomes keys, and a finger a click or the wheel. */
#pragma once

#include "app/ui/canvas.h"
#include "app/ui/ui.h"

typedef struct {
    bool is_armed;     /* it has been near the middle since it last counted */
    SDL_Keycode arrow; /* that it is pushed to, if any */
} StickAxis;

/* Start from {0}. */
typedef struct {
    SDL_Keycode last_key; /* a key that was down before the sheet opened does not repeat in it */
    unsigned pad_buttons; /* a bit for each that went down while it was open */
    StickAxis stick[2];
    SDL_Keycode pad_arrow; /* being held, and due to repeat at: */
    double repeats_at;

    bool is_touching, is_swiping;
    SDL_Point touched_at;
    int dragged_pixels; /* with UI_WHEEL: how far a finger has scrolled, downwards */

    uint8_t clicked_with; /* the mouse button that made the last event, or 0 */
} SheetInput;

/* Moves `mouse`, which is in the renderer's pixels. The kind is UI_NONE if nothing has happened. */
UiEvent sheet_input_translate(SheetInput *input, const Canvas *canvas, const SDL_Event *event,
                              SDL_Point *mouse);

/* Makes the event of an arrow key, if a controller has been held long enough to repeat one. */
bool sheet_input_repeat(SheetInput *input, SDL_Event *event);

/* Whether a sheet keeps this key for finding its way about. */
bool sheet_input_navigates(const SDL_Keysym *key);
