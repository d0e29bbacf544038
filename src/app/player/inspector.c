#include "app/player/inspector.h"

#include "base/bits.h"

void inspector_open(PlayerWindow *window)
{
    if (window->view) {
        return;
    }
    SDL_Point *size = &window->size_without_view;
    SDL_GetWindowSize(window->canvas.window, &size->x, &size->y);
    canvas_resize(&window->canvas, MAX(size->x, VIEW_WIDTH), MAX(size->y, VIEW_HEIGHT));
    window->shows_help = false;
    window->notice.until = 0;
    window_make_view(window);
}

static void close_view(PlayerWindow *window)
{
    window_destroy_view(window);
    canvas_resize(&window->canvas, window->size_without_view.x, window->size_without_view.y);
    window_refresh_picture(window);
    window_pause(window, false);
}

void inspector_toggle(PlayerWindow *window)
{
    if (window->view && !window->is_captured) {
        close_view(window);
        return;
    }
    window->recaptures_after_pause |= window->is_captured;
    if (debugger_is_running(window_debugger(window))) {
        debugger_interrupt(window_debugger(window));
    }
    window_capture_mouse(window, false);
    inspector_open(window);
}

bool inspector_handle(PlayerWindow *window, const SDL_Event *event)
{
    ViewRequest request = view_handle_event(window->view, event);
    if (debugger_wants_quit(window_debugger(window))) {
        window->wants_quit = true;
    } else if (request == VIEW_CLOSE) {
        close_view(window);
    } else if (request == VIEW_PLAY) {
        window_play(window, event->type == SDL_MOUSEBUTTONDOWN ? event->button.button : 0);
    }
    window_connect_controls(window);
    return request != VIEW_NO_REQUEST;
}
