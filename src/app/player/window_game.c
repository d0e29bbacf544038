/* The window's part in a game: its score, its menu, and a flight being watched in its place. */
#include "app/player/window.h"

#include "app/session/debugging.h"

Standing window_standing(const PlayerWindow *window)
{
    const Session *session = window->session;
    return standing_read(&session->tools.info, session->machine);
}

void window_watch_game(PlayerWindow *window)
{
    instruments_watch(&window->instruments, &window->session->tools.info, window->session->machine);
}

/* ---- Progress ---- */

void window_follow_progress(PlayerWindow *window)
{
    unsigned place = 0;
    ArcError error;
    if (window->notice.is_welcome && window_standing(window).phase == GAME_UNDER_WAY &&
        !window->session->options.load_state) {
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

/* ---- The menu ---- */

/* A program that has simply ended leaves its last words in sight. */
bool window_is_at_menu(const PlayerWindow *window)
{
    ArcError fault;
    if (!window->session || window->view || debugger_is_running(window_debugger(window))) {
        return false;
    }
    return !arc_machine_status(window->session->machine).has_ended || window->wants_menu ||
           arc_machine_fault(window->session->machine, &fault);
}

bool window_shows_menu(const PlayerWindow *window)
{
    return window_is_at_menu(window) && !window->question.answered && !window->shows_help &&
           !window->is_rewinding;
}

/* ---- Closing ---- */

void window_close_viewing(PlayerWindow *window)
{
    Viewing *viewing = &window->viewing;
    instruments_close(&window->instruments);
    if (viewing->waiting) {
        debugging_detach(window->session);
        session_abandon(window->session);
        window->session = viewing->waiting;
        buffer_free(&viewing->flight);
        buffer_free(&viewing->state);
        *viewing = (Viewing){0};
    }
}

void window_close_game(PlayerWindow *window)
{
    window_close_viewing(window);
    window_leave_game(window);
    progress_close(&window->progress);
}
