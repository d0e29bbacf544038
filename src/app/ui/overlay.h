/* Panels of text over the picture. */
#pragma once

#include "app/ui/ui.h"

/* In a panel's text, this turns the highlight on or off. */
#define OVERLAY_HIGHLIGHT "\001"

/* The sky is a band that both games leave clear at the start. */
typedef enum { PLACE_SKY, PLACE_BOTTOM, PLACE_TOP_RIGHT } Place;

/* Starts a pass that draws, in the panels' size of text. False if there is no font. */
bool overlay_begin(Ui *ui, SDL_Rect *window);

/* `text` is UTF-8, and is wrapped to fit the window. */
void overlay_draw(Ui *ui, Place place, const char *text);
