#include "app/player/inspector.h"

#include "base/bits.h"

void inspector_open(Stage *stage)
{
    if (stage->view) {
        return;
    }
    SDL_Point *size = &stage->size_without_view;
    SDL_GetWindowSize(stage->canvas.window, &size->x, &size->y);
    canvas_resize(&stage->canvas, MAX(size->x, VIEW_WIDTH), MAX(size->y, VIEW_HEIGHT));
    stage->shows_help = false;
    stage->notice.until = 0;
    stage_make_view(stage);
}

static void close_view(Stage *stage)
{
    stage_destroy_view(stage);
    canvas_resize(&stage->canvas, stage->size_without_view.x, stage->size_without_view.y);
    stage_refresh_picture(stage);
    stage_pause(stage, false);
}

void inspector_toggle(Stage *stage)
{
    if (stage->view && !stage->is_captured) {
        close_view(stage);
        return;
    }
    stage->recaptures_after_pause |= stage->is_captured;
    if (debugger_is_running(stage_debugger(stage))) {
        debugger_interrupt(stage_debugger(stage));
    }
    stage_capture_mouse(stage, false);
    inspector_open(stage);
}

bool inspector_handle(Stage *stage, const SDL_Event *event)
{
    ViewRequest request = view_handle_event(stage->view, event);
    if (debugger_wants_quit(stage_debugger(stage))) {
        stage->wants_quit = true;
    } else if (request == VIEW_CLOSE) {
        close_view(stage);
    } else if (request == VIEW_PLAY) {
        stage_play(stage, event->type == SDL_MOUSEBUTTONDOWN ? event->button.button : 0);
    }
    stage_connect_controls(stage);
    return request != VIEW_NO_REQUEST;
}
