/* The controls of the device in hand, in words and as a picture. */
#pragma once

#include "app/player/window.h"

typedef enum { CONTROL_TILT, CONTROL_THRUST, CONTROL_HOVER, CONTROL_FIRE, CONTROL_COUNT } Control;

/* Such as "Left button", "Z" or "Stick". */
KeyNames control_name(const PlayerWindow *window, Control control);

/* What the picture shows to be in use. */
typedef struct {
    Tilt tilt;
    uint8_t buttons;
} ControlsInUse;

enum { CONTROLS_PICTURE_ROWS = 5 };

void controls_picture_draw(Ui *ui, SDL_Rect area, const PlayerWindow *window, ControlsInUse in_use);
