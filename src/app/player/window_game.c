#include "app/player/window_game.h"

#include "app/session/debugging.h"

void window_watch_game(PlayerWindow *window)
{
    instruments_watch(&window->instruments, &window->session->tools.info, window->session->machine);
}

void window_begin(PlayerWindow *window)
{
    debugger_show_places(window_debugger(window), false); /* the view's panes will show them */
    if (!window->view || window->is_captured) {
        debugger_resume(window_debugger(window));
    }
    if (!window->viewing.waiting) {
        progress_begin(&window->progress, window->session);
    }
    window_watch_game(window);
    window->escape_pressed_at = 0;
    window->needs_drawing = true;
    controls_connect(&window->controls, false);
    window_set_mode(window, MODE_PLAYING);
}

/* ---- Progress ---- */

void window_follow_progress(PlayerWindow *window)
{
    unsigned place = 0;
    ArcError error;
    if (window->notice.is_welcome && window_standing(window).phase == GAME_UNDER_WAY &&
        !window->session->run.launch.load_state) {
        window->notice.until = 0; /* it is where the ship is going */
    }
    if (!progress_update(&window->progress, &place, &error)) {
        notice_complain(&window->notice, &error);
    } else if (place == 1) {
        notice_show(&window->notice, "A new high score! Pause to watch its flight.");
    } else if (place > 1) {
        notice_show(&window->notice, "That is number %u among your high scores.", place);
    }
}

static void write_progress(PlayerWindow *window, bool (*write)(Progress *progress, ArcError *error))
{
    ArcError error;
    if (!write(&window->progress, &error)) {
        arc_fail(&error, "The game could not be kept for next time. %s", error.message);
        notice_complain(&window->notice, &error);
    }
}

void window_keep_progress(PlayerWindow *window)
{
    write_progress(window, progress_keep);
    Session *own = window->viewing.waiting ? window->viewing.waiting : window->session;
    ArcError error;
    if (own && !debugging_keep(own, &error)) {
        notice_complain(&window->notice, &error);
    }
}

void window_leave_game(PlayerWindow *window)
{
    write_progress(window, progress_leave);
}

bool window_offers_left_game(const PlayerWindow *window)
{
    return window->progress.left && !window->progress.last_played && !window->viewing.waiting &&
           !window->view && window_is_running(window) &&
           window_standing(window).phase == GAME_WAITING;
}

/* ---- Closing ---- */

void window_close_viewing(PlayerWindow *window)
{
    Viewing *viewing = &window->viewing;
    instruments_close(&window->instruments);
    if (viewing->waiting) {
        debugging_abandon(window->session);
        window->session = viewing->waiting;

        *viewing = (Viewing){0};
    }
}

void window_close_session(PlayerWindow *window)
{
    if (window->session) {
        window_close_viewing(window);
        window_leave_game(window);
        progress_close(&window->progress);
        debugging_detach(window->session);
        window->has_failed |= !session_close(window->session);
        window->session = NULL;
        window->picture_was_asked_for = false;
    }
}
