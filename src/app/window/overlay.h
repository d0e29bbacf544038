/* Panels of text over the picture, in the built-in OS's font. */
#ifndef ARCLANDER_APP_OVERLAY_H
#define ARCLANDER_APP_OVERLAY_H

#include <SDL.h>

/* In a panel's text, this turns the highlight on or off. */
#define OVERLAY_HIGHLIGHT "\001"

/* The sky is a band that both games leave clear at the start. */
typedef enum { PLACE_CENTRE, PLACE_SKY, PLACE_BOTTOM, PLACE_TOP_RIGHT } Place;

typedef struct {
    SDL_Renderer *renderer;
    SDL_Texture *glyphs; /* made when first needed */
} Overlay;

/* `text` is UTF-8, and is wrapped to fit the window. Returns where its last line went. */
SDL_Rect overlay_draw(Overlay *overlay, Place place, const char *text);

/* Frees the texture. The overlay can still be used. */
void overlay_release(Overlay *overlay);

#endif
