/* The host's window, and the guest's picture in it. */
#ifndef ARCLANDER_APP_DISPLAY_H
#define ARCLANDER_APP_DISPLAY_H

#include <SDL.h>

#include "arclander/video.h"

typedef struct {
    SDL_Window *window;
    SDL_Renderer *renderer;
    bool is_accelerated;

    uint32_t *pixels; /* a copy of what `picture` holds, to tell whether a field differs */
    int width, height;
    double pixel_aspect;
    uint32_t surround;     /* the colour of the window around the picture */
    SDL_Texture *picture;  /* a pixel for a pixel */
    SDL_Texture *enlarged; /* at the whole multiples nearest to the size shown */
} Display;

/* These also start and stop SDL. A `scale` of 0 suits the window to the desktop. */
bool display_open(Display *display, unsigned scale, bool with_border, ArcError *error);
void display_close(Display *display);

/* Takes a copy of the field. Returns whether it differs from the last. */
bool display_set_field(Display *display, const ArcField *field, bool with_border);

/* Makes the textures again, after the graphics driver has lost them. */
void display_recover(Display *display);

void display_draw(Display *display);

/* From the units of mouse events to the renderer's, which are finer on a HiDPI screen. */
SDL_Point display_to_pixels(const Display *display, SDL_Point point);

/* Keeps the window's centre, and keeps it on the desktop. A full or maximised one stays so. */
void display_resize(Display *display, int width, int height);

bool display_is_fullscreen(const Display *display);
void display_set_fullscreen(Display *display, bool on);

/* The largest centred rectangle, with the given ratio of width to height, in an area. */
SDL_Rect display_fit(double aspect, int width, int height);

#endif
