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

void viewing_start(Stage *stage, const char *path)
{
    Viewing viewing = {0};
    Options options = options_default();
    options.input = buffer_set(&viewing.flight, "%s", path);
    viewing_stop(stage);
    options.rom = stage->session->options.rom;
    options.hard_disc = stage->session->options.hard_disc;
    options.symbols = stage->session->options.symbols;
    if (attempt_find_start(options.input, &viewing.state)) {
        options.load_state = buffer_text(&viewing.state);
    }
    ArcError error;
    Session *session = open_replay(stage->session, &options, &error);
    if (!session) {
        notice_complain(&stage->notice, &error);
        buffer_free(&viewing.flight);
        buffer_free(&viewing.state);
        return;
    }
    stage_pause(stage, true);
    stage_keep_progress(stage);
    bool had_view = stage_destroy_view(stage);
    viewing.waiting = stage->session;
    viewing.recaptures = stage->recaptures_after_pause;
    viewing.until = end_of(&session->flight, options.load_state != NULL);
    stage->viewing = viewing;
    stage->session = session;
    stage->recaptures_after_pause = false;
    if (had_view) {
        stage_make_view(stage);
    }
    stage_begin(stage);
}

void viewing_stop(Stage *stage)
{
    if (!stage->viewing.waiting) {
        return;
    }
    bool had_view = stage_destroy_view(stage);
    stage_capture_mouse(stage, false);
    stage->recaptures_after_pause = stage->viewing.recaptures;
    stage_close_viewing(stage);
    if (had_view) {
        stage_make_view(stage);
    }
    stage_watch_game(stage);
    canvas_recover(&stage->canvas); /* so that a picture which has not changed is shown again */
    stage_refresh_picture(stage);
    stage->needs_drawing = true;
}

void viewing_stop_if_over(Stage *stage)
{
    if (!stage->viewing.waiting || stage->view) {
        return;
    }
    ArcError fault;
    ArcStatus status = arc_machine_status(stage->session->machine);
    if (status.time >= stage->viewing.until ||
        (status.has_ended && !arc_machine_fault(stage->session->machine, &fault))) {
        viewing_stop(stage);
    }
}
