/* The host's window, and the guest's picture in it. */
#pragma once

#include <SDL.h>

#include "arclander/video.h"

typedef struct {
    SDL_Window *window;
    SDL_Renderer *renderer;
    bool is_accelerated, waits_for_refresh;

    SDL_Rect area; /* for the picture; empty for the whole window */

    uint32_t *pixels; /* a copy of what `picture` holds, to tell whether a field differs */
    int width, height;
    double pixel_aspect;
    uint32_t surround;     /* the colour of the window around the picture */
    SDL_Texture *picture;  /* a pixel for a pixel */
    SDL_Texture *enlarged; /* at the whole multiples nearest to the size shown */
} Canvas;

/* These also start and stop SDL. A `scale` of 0 suits the window to the desktop. */
bool canvas_open(Canvas *canvas, unsigned scale, bool with_border, ArcError *error);
void canvas_close(Canvas *canvas);

/* Takes a copy of the field. Returns whether it differs from the last. */
bool canvas_set_field(Canvas *canvas, const ArcField *field, bool with_border);

/* For a picture of the window's own size, which is too large to be worth copying. Give it again
 * whenever canvas_holds_whole is false. */
void canvas_set_whole(Canvas *canvas, const uint32_t *pixels, int width, int height);

static inline bool canvas_holds_whole(const Canvas *canvas)
{
    return canvas->picture && !canvas->pixels;
}

/* Makes the textures again, after the graphics driver has lost them. */
void canvas_recover(Canvas *canvas);

/* The part of the window that the picture is fitted to, in pixels. */
SDL_Rect canvas_picture_area(const Canvas *canvas);
/* The part of that which it fills. */
SDL_Rect canvas_picture_place(const Canvas *canvas);

void canvas_draw(Canvas *canvas);

/* Of the display that the window is on, in hertz; 60 if it does not say. */
int canvas_refresh_rate(const Canvas *canvas);

/* Whether presenting a picture waits for the display's refresh, where a GPU can. */
void canvas_wait_for_refresh(Canvas *canvas, bool on);

/* From the units of mouse events to the renderer's, which are finer on a HiDPI screen. */
SDL_Point canvas_to_pixels(const Canvas *canvas, SDL_Point point);

/* Keeps the window's centre, and keeps it on the desktop. A full or maximised one stays so. */
void canvas_resize(Canvas *canvas, int width, int height);

bool canvas_is_fullscreen(const Canvas *canvas);
void canvas_set_fullscreen(Canvas *canvas, bool on);

/* The largest centred rectangle, with the given ratio of width to height, in an area. */
SDL_Rect canvas_fit(double aspect, int width, int height);
