#include "app/ui/canvas.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "base/bits.h"
#include "host/desktop.h"
#include "host/page.h"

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
    if (strcmp(driver, "x11") == 0 && !desktop_has_graphics_device()) {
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

bool canvas_open(Canvas *canvas, unsigned scale, bool with_border, ArcError *error)
{
    *canvas = (Canvas){0};
    if (!start_sdl(error)) {
        return false;
    }
    SDL_Point size = with_border ? bordered_size : screen_size;
    int factor = scale ? (int)scale : scale_for_desktop(size);
    canvas->window = SDL_CreateWindow("arclander", SDL_WINDOWPOS_CENTERED, SDL_WINDOWPOS_CENTERED,
                                      size.x * factor, size.y * factor,
                                      SDL_WINDOW_RESIZABLE | SDL_WINDOW_ALLOW_HIGHDPI);
    if (canvas->window) {
        SDL_SetWindowMinimumSize(canvas->window, screen_size.x, screen_size.y);
        /* No vsync: the monitor's rate would be a second clock. */
        canvas->renderer = SDL_CreateRenderer(canvas->window, -1, 0);
    }
    SDL_RendererInfo info;
    if (!canvas->renderer || SDL_GetRendererInfo(canvas->renderer, &info) != 0) {
        arc_fail(error, "cannot open a window: %s", SDL_GetError());
        canvas_close(canvas);
        return false;
    }
    canvas->is_accelerated = info.flags & SDL_RENDERER_ACCELERATED;
    return true;
}

static void destroy_texture(SDL_Texture **texture)
{
    if (*texture) {
        SDL_DestroyTexture(*texture);
        *texture = NULL;
    }
}

void canvas_recover(Canvas *canvas)
{
    destroy_texture(&canvas->picture);
    destroy_texture(&canvas->enlarged);
}

void canvas_close(Canvas *canvas)
{
    canvas_recover(canvas);
    free(canvas->pixels);
    if (canvas->renderer) {
        SDL_DestroyRenderer(canvas->renderer);
    }
    if (canvas->window) {
        SDL_DestroyWindow(canvas->window);
    }
    *canvas = (Canvas){0};
    SDL_Quit();
}

static bool resize_picture(Canvas *canvas, int width, int height)
{
    uint32_t *pixels = calloc((size_t)width * (size_t)height, sizeof *pixels);
    if (!pixels) {
        return false;
    }
    free(canvas->pixels);
    canvas_recover(canvas);
    canvas->pixels = pixels;
    canvas->width = width;
    canvas->height = height;
    return true;
}

static void upload(Canvas *canvas)
{
    SDL_UpdateTexture(canvas->picture, NULL, canvas->pixels,
                      canvas->width * (int)sizeof *canvas->pixels);
}

bool canvas_set_field(Canvas *canvas, const ArcField *field, bool with_border)
{
    ArcRect area = field->display;
    if (with_border || area.width <= 0 || area.height <= 0) {
        area = (ArcRect){0, 0, field->width, field->height};
    }
    if (area.width <= 0 || area.height <= 0) {
        return false;
    }
    bool resized = !canvas->pixels || area.width != canvas->width || area.height != canvas->height;
    if (resized && !resize_picture(canvas, area.width, area.height)) {
        return false;
    }
    uint32_t surround = area.x > 0 || area.y > 0 ? field->pixels[0] : 0;
    bool changed = surround != canvas->surround || field->pixel_aspect != canvas->pixel_aspect;
    canvas->surround = surround;
    canvas->pixel_aspect = field->pixel_aspect;
    size_t row_size = (size_t)area.width * sizeof *canvas->pixels;
    for (int y = 0; y < area.height; y++) {
        const uint32_t *from = field->pixels + (area.y + y) * field->width + area.x;
        uint32_t *to = canvas->pixels + y * area.width;
        if (memcmp(to, from, row_size) != 0) {
            memcpy(to, from, row_size);
            changed = true;
        }
    }
    if (changed && canvas->picture) {
        upload(canvas);
    }
    return changed;
}

SDL_Rect canvas_fit(double aspect, int width, int height)
{
    int w = MIN(width, (int)lround(height * aspect));
    int h = MIN(height, (int)lround(width / aspect));
    return (SDL_Rect){(width - w) / 2, (height - h) / 2, w, h};
}

static SDL_Texture *create_texture(Canvas *canvas, int access, int width, int height,
                                   SDL_ScaleMode mode)
{
    SDL_Texture *texture =
        SDL_CreateTexture(canvas->renderer, SDL_PIXELFORMAT_RGB888, access, width, height);
    if (texture) {
        SDL_SetTextureScaleMode(texture, mode);
    }
    return texture;
}

void canvas_set_whole(Canvas *canvas, const uint32_t *pixels, int width, int height)
{
    if (width != canvas->width || height != canvas->height) {
        canvas_recover(canvas);
    }
    free(canvas->pixels);
    canvas->pixels = NULL;
    canvas->width = width;
    canvas->height = height;
    canvas->pixel_aspect = 1;
    canvas->surround = 0;
    if (!canvas->picture) {
        canvas->picture = create_texture(canvas, SDL_TEXTUREACCESS_STREAMING, width, height,
                                         SDL_ScaleModeNearest);
    }
    SDL_UpdateTexture(canvas->picture, NULL, pixels, width * (int)sizeof *pixels);
}

/* Enlarging by a fraction makes pixels either uneven or blurred. So they are first enlarged by a
 * whole number, and only the remainder is smoothed. Returns the texture to draw. */
static SDL_Texture *enlarge(Canvas *canvas, SDL_Rect target)
{
    int width = (target.w + canvas->width - 1) / canvas->width * canvas->width;
    int height = (target.h + canvas->height - 1) / canvas->height * canvas->height;
    bool is_whole = width == target.w && height == target.h;
    bool drops_pixels = target.w < canvas->width || target.h < canvas->height;
    if (is_whole || (!canvas->is_accelerated && !drops_pixels)) {
        return canvas->picture;
    }
    SDL_Point old = {0, 0};
    if (canvas->enlarged) {
        SDL_QueryTexture(canvas->enlarged, NULL, NULL, &old.x, &old.y);
    }
    if (old.x != width || old.y != height) {
        destroy_texture(&canvas->enlarged);
        canvas->enlarged =
            create_texture(canvas, SDL_TEXTUREACCESS_TARGET, width, height, SDL_ScaleModeLinear);
    }
    if (!canvas->enlarged || SDL_SetRenderTarget(canvas->renderer, canvas->enlarged) != 0) {
        return canvas->picture;
    }
    SDL_RenderCopy(canvas->renderer, canvas->picture, NULL, NULL);
    SDL_SetRenderTarget(canvas->renderer, NULL);
    return canvas->enlarged;
}

SDL_Rect canvas_picture_area(const Canvas *canvas)
{
    SDL_Rect whole = {0};
    SDL_GetRendererOutputSize(canvas->renderer, &whole.w, &whole.h);
    return SDL_RectEmpty(&canvas->area) ? whole : canvas->area;
}

SDL_Rect canvas_picture_place(const Canvas *canvas)
{
    SDL_Rect area = canvas_picture_area(canvas);
    if (!canvas->picture) {
        return area;
    }
    SDL_Rect place =
        canvas_fit(canvas->width * canvas->pixel_aspect / canvas->height, area.w, area.h);
    return (SDL_Rect){area.x + place.x, area.y + place.y, place.w, place.h};
}

void canvas_draw(Canvas *canvas)
{
    if (canvas->pixels && !canvas->picture) {
        canvas->picture = create_texture(canvas, SDL_TEXTUREACCESS_STREAMING, canvas->width,
                                         canvas->height, SDL_ScaleModeNearest);
        upload(canvas);
    }
    uint32_t colour = canvas->surround;
    SDL_SetRenderDrawColor(canvas->renderer, (Uint8)(colour >> 16), (Uint8)(colour >> 8),
                           (Uint8)colour, SDL_ALPHA_OPAQUE);
    SDL_Rect area = canvas_picture_area(canvas);
    if (!canvas->picture || canvas->pixels || area.w != canvas->width || area.h != canvas->height) {
        SDL_RenderClear(canvas->renderer);
    }
    if (canvas->picture) {
        SDL_Rect target = canvas_picture_place(canvas);
        SDL_RenderCopy(canvas->renderer, enlarge(canvas, target), NULL, &target);
    }
}

int canvas_refresh_rate(const Canvas *canvas)
{
    SDL_DisplayMode mode;
    bool is_known =
        SDL_GetDesktopDisplayMode(SDL_GetWindowDisplayIndex(canvas->window), &mode) == 0 &&
        mode.refresh_rate > 0;
    return is_known ? mode.refresh_rate : 60;
}

void canvas_wait_for_refresh(Canvas *canvas, bool on)
{
#if SDL_VERSION_ATLEAST(2, 0, 18)
    if (canvas->is_accelerated && on != canvas->waits_for_refresh) {
        SDL_RenderSetVSync(canvas->renderer, on);
    }
#endif
    canvas->waits_for_refresh = on;
}

SDL_Point canvas_to_pixels(const Canvas *canvas, SDL_Point point)
{
    SDL_Point units, pixels = {0, 0};
    SDL_GetWindowSize(canvas->window, &units.x, &units.y);
    SDL_GetRendererOutputSize(canvas->renderer, &pixels.x, &pixels.y);
    return (SDL_Point){point.x * pixels.x / MAX(units.x, 1), point.y * pixels.y / MAX(units.y, 1)};
}

void canvas_resize(Canvas *canvas, int width, int height)
{
    SDL_Window *window = canvas->window;
    SDL_Rect old, desktop;
    SDL_GetWindowPosition(window, &old.x, &old.y);
    SDL_GetWindowSize(window, &old.w, &old.h);
    if ((SDL_GetWindowFlags(window) & (SDL_WINDOW_FULLSCREEN | SDL_WINDOW_MAXIMIZED)) ||
        !host_can(HOST_SIZES_WINDOW) || (width == old.w && height == old.h) ||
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

bool canvas_is_fullscreen(const Canvas *canvas)
{
    return page_is_fullscreen() || (SDL_GetWindowFlags(canvas->window) & SDL_WINDOW_FULLSCREEN);
}

void canvas_set_fullscreen(Canvas *canvas, bool on)
{
    if (host_can(HOST_SIZES_WINDOW)) {
        SDL_SetWindowFullscreen(canvas->window, on ? SDL_WINDOW_FULLSCREEN_DESKTOP : 0);
    } else {
        page_set_fullscreen(on);
    }
}
