#include "app/window/display.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "support/bits.h"

/* MODE 13, without and with its border. */
static const SDL_Point screen_size = {320, 256};
static const SDL_Point bordered_size = {416, 288};

static int scale_for_desktop(SDL_Point size)
{
    SDL_Rect desktop;
    if (SDL_GetDisplayUsableBounds(0, &desktop) != 0) {
        return 2;
    }
    int room_for_title_bar = 40;
    int fits = MIN(desktop.w / size.x, (desktop.h - room_for_title_bar) / size.y);
    return fits <= 3 ? MAX(fits, 1) : fits - 1;
}

/* Without a graphics device, OpenGL is done in software: slower to start, and to draw, than X11's
 * plain pictures. SDL's environment variables still overrule this. */
static void avoid_software_opengl(const char *driver)
{
    bool has_device = access("/dev/dri", F_OK) == 0 || access("/dev/nvidiactl", F_OK) == 0;
    if (strcmp(driver, "x11") == 0 && !has_device) {
        SDL_SetHint(SDL_HINT_RENDER_DRIVER, "software");
        SDL_SetHint(SDL_HINT_FRAMEBUFFER_ACCELERATION, "0");
    }
}

static bool start_sdl(ArcError *error)
{
    SDL_SetHint(SDL_HINT_MOUSE_FOCUS_CLICKTHROUGH, "1"); /* one click both focuses and captures */
    SDL_SetHint(SDL_HINT_VIDEO_X11_NET_WM_BYPASS_COMPOSITOR, "0");
    bool has_started = SDL_Init(SDL_INIT_VIDEO) == 0;
    /* With no display, SDL falls back on a driver that shows nothing. */
    const char *driver = has_started ? SDL_GetCurrentVideoDriver() : "";
    bool is_blind = strcmp(driver, "offscreen") == 0 || strcmp(driver, "dummy") == 0;
    if (!has_started || (is_blind && !SDL_getenv("SDL_VIDEODRIVER"))) {
        arc_fail(error, "cannot open a window: %s. To run without one, add --headless",
                 has_started ? "there is no display" : SDL_GetError());
        SDL_Quit();
        return false;
    }
    avoid_software_opengl(driver);
    return true;
}

bool display_open(Display *display, unsigned scale, bool with_border, ArcError *error)
{
    *display = (Display){0};
    if (!start_sdl(error)) {
        return false;
    }
    SDL_Point size = with_border ? bordered_size : screen_size;
    int factor = scale ? (int)scale : scale_for_desktop(size);
    display->window = SDL_CreateWindow("arclander", SDL_WINDOWPOS_CENTERED, SDL_WINDOWPOS_CENTERED,
                                       size.x * factor, size.y * factor,
                                       SDL_WINDOW_RESIZABLE | SDL_WINDOW_ALLOW_HIGHDPI);
    if (display->window) {
        SDL_SetWindowMinimumSize(display->window, screen_size.x, screen_size.y);
        /* No vsync: the monitor's rate would be a second clock. */
        display->renderer = SDL_CreateRenderer(display->window, -1, 0);
    }
    SDL_RendererInfo info;
    if (!display->renderer || SDL_GetRendererInfo(display->renderer, &info) != 0) {
        arc_fail(error, "cannot open a window: %s", SDL_GetError());
        display_close(display);
        return false;
    }
    display->is_accelerated = info.flags & SDL_RENDERER_ACCELERATED;
    return true;
}

static void destroy_texture(SDL_Texture **texture)
{
    if (*texture) {
        SDL_DestroyTexture(*texture);
        *texture = NULL;
    }
}

void display_recover(Display *display)
{
    destroy_texture(&display->picture);
    destroy_texture(&display->enlarged);
}

void display_close(Display *display)
{
    display_recover(display);
    free(display->pixels);
    if (display->renderer) {
        SDL_DestroyRenderer(display->renderer);
    }
    if (display->window) {
        SDL_DestroyWindow(display->window);
    }
    *display = (Display){0};
    SDL_Quit();
}

static bool resize_picture(Display *display, int width, int height)
{
    uint32_t *pixels = calloc((size_t)width * (size_t)height, sizeof *pixels);
    if (!pixels) {
        return false;
    }
    free(display->pixels);
    display_recover(display);
    display->pixels = pixels;
    display->width = width;
    display->height = height;
    return true;
}

static void upload(Display *display)
{
    SDL_UpdateTexture(display->picture, NULL, display->pixels,
                      display->width * (int)sizeof *display->pixels);
}

bool display_set_field(Display *display, const ArcField *field, bool with_border)
{
    ArcRect area = field->display;
    if (with_border || area.width <= 0 || area.height <= 0) {
        area = (ArcRect){0, 0, field->width, field->height};
    }
    if (area.width <= 0 || area.height <= 0) {
        return false;
    }
    bool resized = area.width != display->width || area.height != display->height;
    if (resized && !resize_picture(display, area.width, area.height)) {
        return false;
    }
    uint32_t surround = area.x > 0 || area.y > 0 ? field->pixels[0] : 0;
    bool changed = surround != display->surround || field->pixel_aspect != display->pixel_aspect;
    display->surround = surround;
    display->pixel_aspect = field->pixel_aspect;

    size_t row_size = (size_t)area.width * sizeof *display->pixels;
    for (int y = 0; y < area.height; y++) {
        const uint32_t *from = field->pixels + (area.y + y) * field->width + area.x;
        uint32_t *to = display->pixels + y * area.width;
        if (memcmp(to, from, row_size) != 0) {
            memcpy(to, from, row_size);
            changed = true;
        }
    }
    if (changed && display->picture) {
        upload(display);
    }
    return changed;
}

SDL_Rect display_fit(double aspect, int width, int height)
{
    int w = MIN(width, (int)lround(height * aspect));
    int h = MIN(height, (int)lround(width / aspect));
    return (SDL_Rect){(width - w) / 2, (height - h) / 2, w, h};
}

static SDL_Texture *create_texture(Display *display, int access, int width, int height,
                                   SDL_ScaleMode mode)
{
    SDL_Texture *texture =
        SDL_CreateTexture(display->renderer, SDL_PIXELFORMAT_RGB888, access, width, height);
    if (texture) {
        SDL_SetTextureScaleMode(texture, mode);
    }
    return texture;
}

/* Enlarging by a fraction makes pixels either uneven or blurred. So they are first enlarged by a
 * whole number, and only the remainder is smoothed. Returns the texture to draw. */
static SDL_Texture *enlarge(Display *display, SDL_Rect target)
{
    int width = (target.w + display->width - 1) / display->width * display->width;
    int height = (target.h + display->height - 1) / display->height * display->height;
    bool is_whole = width == target.w && height == target.h;
    bool drops_pixels = target.w < display->width || target.h < display->height;
    if (is_whole || (!display->is_accelerated && !drops_pixels)) {
        return display->picture;
    }
    SDL_Point old = {0, 0};
    if (display->enlarged) {
        SDL_QueryTexture(display->enlarged, NULL, NULL, &old.x, &old.y);
    }
    if (old.x != width || old.y != height) {
        destroy_texture(&display->enlarged);
        display->enlarged =
            create_texture(display, SDL_TEXTUREACCESS_TARGET, width, height, SDL_ScaleModeLinear);
    }
    if (!display->enlarged || SDL_SetRenderTarget(display->renderer, display->enlarged) != 0) {
        return display->picture;
    }
    SDL_RenderCopy(display->renderer, display->picture, NULL, NULL);
    SDL_SetRenderTarget(display->renderer, NULL);
    return display->enlarged;
}

void display_draw(Display *display)
{
    if (display->pixels && !display->picture) {
        display->picture = create_texture(display, SDL_TEXTUREACCESS_STREAMING, display->width,
                                          display->height, SDL_ScaleModeNearest);
        upload(display);
    }
    uint32_t colour = display->surround;
    SDL_SetRenderDrawColor(display->renderer, (Uint8)(colour >> 16), (Uint8)(colour >> 8),
                           (Uint8)colour, SDL_ALPHA_OPAQUE);
    SDL_RenderClear(display->renderer);
    int width, height;
    if (display->picture && SDL_GetRendererOutputSize(display->renderer, &width, &height) == 0) {
        double aspect = display->width * display->pixel_aspect / display->height;
        SDL_Rect target = display_fit(aspect, width, height);
        SDL_RenderCopy(display->renderer, enlarge(display, target), NULL, &target);
    }
}

SDL_Point display_to_pixels(const Display *display, SDL_Point point)
{
    SDL_Point units, pixels = {0, 0};
    SDL_GetWindowSize(display->window, &units.x, &units.y);
    SDL_GetRendererOutputSize(display->renderer, &pixels.x, &pixels.y);
    return (SDL_Point){point.x * pixels.x / MAX(units.x, 1), point.y * pixels.y / MAX(units.y, 1)};
}

void display_resize(Display *display, int width, int height)
{
    SDL_Window *window = display->window;
    SDL_Rect old, desktop;
    SDL_GetWindowPosition(window, &old.x, &old.y);
    SDL_GetWindowSize(window, &old.w, &old.h);
    if ((SDL_GetWindowFlags(window) & (SDL_WINDOW_FULLSCREEN | SDL_WINDOW_MAXIMIZED)) ||
        (width == old.w && height == old.h) ||
        SDL_GetDisplayUsableBounds(SDL_GetWindowDisplayIndex(window), &desktop) != 0) {
        return;
    }
    width = MIN(width, desktop.w);
    height = MIN(height, desktop.h);
    int x = MIN(old.x + (old.w - width) / 2, desktop.x + desktop.w - width);
    int y = MIN(old.y + (old.h - height) / 2, desktop.y + desktop.h - height);
    SDL_SetWindowSize(window, width, height);
    SDL_SetWindowPosition(window, MAX(x, desktop.x), MAX(y, desktop.y));
}

bool display_is_fullscreen(const Display *display)
{
    return SDL_GetWindowFlags(display->window) & SDL_WINDOW_FULLSCREEN;
}

void display_set_fullscreen(Display *display, bool on)
{
    SDL_SetWindowFullscreen(display->window, on ? SDL_WINDOW_FULLSCREEN_DESKTOP : 0);
}
