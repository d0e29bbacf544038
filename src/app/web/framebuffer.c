/* How a window without a graphics device reaches the page's canvas.
 *
 * These take the place of SDL's own three, whose pixels are in another order than our pictures'.
 * That costs a slow conversion for each picture, and then two more passes in JavaScript. */
#include <SDL.h>
#include <stdlib.h>
#include <string.h>

#include "host/web/browser.h"

int Emscripten_CreateWindowFramebuffer(void *device, SDL_Window *window, Uint32 *format,
                                       void **pixels, int *pitch);
int Emscripten_UpdateWindowFramebuffer(void *device, SDL_Window *window, const SDL_Rect *rects,
                                       int count);
void Emscripten_DestroyWindowFramebuffer(void *device, SDL_Window *window);

/* Each item is two pixels. */
static struct {
    uint64_t *drawn, *shown;
    size_t pairs;
    int width, height;
} frame;

void Emscripten_DestroyWindowFramebuffer(void *device, SDL_Window *window)
{
    (void)device, (void)window;
    free(frame.drawn);
    memset(&frame, 0, sizeof frame);
}

int Emscripten_CreateWindowFramebuffer(void *device, SDL_Window *window, Uint32 *format,
                                       void **pixels, int *pitch)
{
    Emscripten_DestroyWindowFramebuffer(device, window);
    SDL_GetWindowSize(window, &frame.width, &frame.height);
    frame.pairs = (size_t)frame.width * (size_t)frame.height / 2 + 1;
    if (!(frame.drawn = calloc(frame.pairs, 2 * sizeof *frame.drawn))) {
        return SDL_OutOfMemory();
    }
    frame.shown = frame.drawn + frame.pairs;
    *format = SDL_PIXELFORMAT_RGB888;
    *pixels = frame.drawn;
    *pitch = frame.width * 4;
    return 0;
}

int Emscripten_UpdateWindowFramebuffer(void *device, SDL_Window *window, const SDL_Rect *rects,
                                       int count)
{
    (void)device, (void)window, (void)rects, (void)count;
    if (!frame.drawn) {
        return SDL_SetError("the window has no pixels");
    }
    const uint64_t low = 0xFF000000FF, *drawn = frame.drawn;
    uint64_t *shown = frame.shown;
    for (size_t i = 0, pairs = frame.pairs; i < pairs; i++) {
        uint64_t pair = drawn[i];
        shown[i] = (pair >> 16 & low) | (pair & low << 8) | (pair & low) << 16 | low << 24;
    }
    browser_show_pixels(shown, frame.width, frame.height);
    return 0;
}
