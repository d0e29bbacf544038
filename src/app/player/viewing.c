#include "app/player/viewing.h"

#include "app/session/debugging.h"
#include "host/file.h"

/* Time to see how it ended. */
#define LINGER (3 * ARC_SECOND / 2)

bool viewing_is_flight(const char *path)
{
    return text_ends_with(path, ".flight") && file_info(path).kind == FILE_PLAIN;
}

/* One with frame stamps has no known length. */
static ArcTime end_of(const ArcFlight *flight, bool is_of_a_game)
{
    return is_of_a_game && flight->count > 0 ? flight->events[flight->count - 1].stamp + LINGER
                                             : UINT64_MAX;
}

static Session *open_replay(const Session *played, const Options *options, ArcError *error)
{
    Session *session = session_open_borrowing(options, &played->program, error);
    if (!session) {
        return NULL;
    }
    bool has_tools = debugging_attach(session, error);
    session->program.origin = NULL; /* its names have been taken, and it must not be built again */
    if (!has_tools || !session_begin(session, error)) {
        debugging_detach(session);
        session_abandon(session);
        return NULL;
    }
    return session;
}

void viewing_start(PlayerWindow *window, const char *path)
{
    Viewing viewing = {0};
    Options options = options_default();
    options.input = buffer_set(&viewing.flight, "%s", path);
    viewing_stop(window);
    options.rom = window->session->options.rom;
    options.hard_disc = window->session->options.hard_disc;
    options.symbols = window->session->options.symbols;
    if (attempt_find_start(options.input, &viewing.state)) {
        options.load_state = buffer_text(&viewing.state);
    }
    ArcError error;
    Session *session = open_replay(window->session, &options, &error);
    if (!session) {
        notice_complain(&window->notice, &error);
        buffer_free(&viewing.flight);
        buffer_free(&viewing.state);
        return;
    }
    window_pause(window, true);
    window_keep_progress(window);
    bool had_view = window_destroy_view(window);
    viewing.waiting = window->session;
    viewing.recaptures = window->recaptures_after_pause;
    viewing.until = end_of(&session->flight, options.load_state != NULL);
    window->viewing = viewing;
    window->session = session;
    window->recaptures_after_pause = false;
    if (had_view) {
        window_make_view(window);
    }
    window_begin(window);
}

void viewing_stop(PlayerWindow *window)
{
    if (!window->viewing.waiting) {
        return;
    }
    bool had_view = window_destroy_view(window);
    window_capture_mouse(window, false);
    window->recaptures_after_pause = window->viewing.recaptures;
    window_close_viewing(window);
    if (had_view) {
        window_make_view(window);
    }
    window_watch_game(window);
    canvas_recover(&window->canvas); /* so that a picture which has not changed is shown again */
    window_refresh_picture(window);
    window->needs_drawing = true;
}

void viewing_stop_if_over(PlayerWindow *window)
{
    if (!window->viewing.waiting || window->view) {
        return;
    }
    ArcError fault;
    ArcStatus status = arc_machine_status(window->session->machine);
    if (status.time >= window->viewing.until ||
        (status.has_ended && !arc_machine_fault(window->session->machine, &fault))) {
        viewing_stop(window);
    }
}
