/* The flying aid: a dial for the tilt that the mouse asks for, and a gauge for the height. */
#pragma once

#include "app/ui/ui.h"
#include "lander/instruments.h"

/* In a corner of the window. */
void aid_draw(Ui *ui, const Reading *reading);
