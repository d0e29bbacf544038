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

void viewing_start(PlayerWindow *window, const char *path)
{
    viewing_stop(window);
    Run *played = &window->session->run;
    LOCAL_BUFFER state = {0};
    Launch launch = {.opened = &played->program,
                     .rom = played->launch.rom,
                     .hard_disc = played->launch.hard_disc,
                     .symbols = played->launch.symbols,
                     .input = path,
                     .load_state =
                         path && attempt_find_start(path, &state) ? buffer_text(&state) : NULL,
                     .is_live = true};
    ArcError error;
    Session *session;
    bool is_open = session_open(&session, &launch, &window->settings, &window->outputs, &error) ==
                   LAUNCH_OPENED;
    if (!is_open || !debugging_attach(session, &error) || !session_begin(session, &error)) {
        debugging_abandon(session);
        notice_complain(&window->notice, &error);
        return;
    }
    session->run.program.origin =
        NULL; /* its names have been taken, and it must not be built again */
    window_pause(window, true);
    window_keep_progress(window);
    bool had_view = window_destroy_view(window);
    window->viewing =
        (Viewing){window->session, end_of(&session->run.flight, launch.load_state != NULL)};
    window->session = session;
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

    window_close_viewing(window);
    if (had_view) {
        window_make_view(window);
    }
    window_watch_game(window);
    window_refit_mode(window);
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
