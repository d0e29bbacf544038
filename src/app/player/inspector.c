#include "app/player/inspector.h"

#include "app/player/piloting.h"
#include "base/bits.h"

void inspector_open(PlayerWindow *window)
{
    if (window->view) {
        return;
    }
    SDL_Point *size = &window->size_without_view;
    SDL_GetWindowSize(window->canvas.window, &size->x, &size->y);
    canvas_resize(&window->canvas, MAX(size->x, VIEW_WIDTH), MAX(size->y, VIEW_HEIGHT));

    window->notice.until = 0;
    window_make_view(window);
    window_set_mode(window, window->mode == MODE_ASKING ? MODE_ASKING : MODE_DEBUGGING);
}

static void close_view(PlayerWindow *window)
{
    window_destroy_view(window);
    canvas_resize(&window->canvas, window->size_without_view.x, window->size_without_view.y);
    window_refresh_picture(window);
    /* After a tour, the menu offers the player's own game. */
    window_pause(window, window->session->run.launch.tour && window->progress.left);
}

void inspector_toggle(PlayerWindow *window)
{
    if (window->mode == MODE_DEBUGGING) {
        close_view(window);
        return;
    }

    if (debugger_is_running(window_debugger(window))) {
        debugger_interrupt(window_debugger(window));
    }

    inspector_open(window);
}

void inspector_turn(PlayerWindow *window)
{
    if (window->mode == MODE_DEBUGGING && !piloting_fly_to_goal(window) &&
        view_wants_pilot(window->view)) {
        window_play(window, 0);
    }
}

const char *inspector_handle(PlayerWindow *window, const UiEvent *event, Action action)
{
    bool was_flying = window->is_captured;
    window_set_mode(window, MODE_DEBUGGING);
    ViewRequest request = view_handle_event(window->view, event, action);
    if (debugger_wants_quit(window_debugger(window))) {
        window_set_mode(window, MODE_QUITTING);
    } else if (request == VIEW_CLOSE) {
        close_view(window);
    } else if (request == VIEW_PLAY || (request == VIEW_FLY_TO_GOAL && was_flying)) {
        window->view->awaits_pilot = false;
        piloting_take_back(window);
        window_play(window, 0);
    }
    window_refit_mode(window);
    return request == VIEW_PLUME_TOUR         ? "plume"
           : request == VIEW_DESTRUCTION_TOUR ? "destruction"
                                              : NULL;
}
