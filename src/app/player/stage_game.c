/* The stage's part in a game: its score, its menu, and a flight being watched in its place. */
#include "app/player/stage.h"

#include "app/session/debugging.h"

Standing stage_standing(const Stage *stage)
{
    const Session *session = stage->session;
    return standing_read(&session->tools.profile, session->machine);
}

void stage_watch_game(Stage *stage)
{
    instruments_watch(&stage->instruments, &stage->session->tools.profile, stage->session->machine);
}

/* ---- Progress ---- */

void stage_follow_progress(Stage *stage)
{
    unsigned place = 0;
    ArcError error;
    if (stage->notice.is_welcome && stage_standing(stage).phase == GAME_UNDER_WAY &&
        !stage->session->options.load_state) {
        stage->notice.until = 0; /* it is where the ship is going */
    }
    if (!progress_update(&stage->progress, &place, &error)) {
        notice_complain(&stage->notice, &error);
    } else if (place == 1) {
        notice_show(&stage->notice, "A new high score! Pause to watch its flight.");
    } else if (place > 1) {
        notice_show(&stage->notice, "That is number %u among your high scores.", place);
    }
}

static void write_progress(Stage *stage, bool (*write)(Progress *progress, ArcError *error))
{
    ArcError error;
    if (!write(&stage->progress, &error)) {
        arc_fail(&error, "The game could not be kept for next time. %s", error.message);
        notice_complain(&stage->notice, &error);
    }
}

void stage_keep_progress(Stage *stage)
{
    write_progress(stage, progress_keep);
}

void stage_leave_game(Stage *stage)
{
    write_progress(stage, progress_leave);
}

bool stage_offers_left_game(const Stage *stage)
{
    return stage->progress.left && !stage->progress.last_played && !stage->viewing.waiting &&
           !stage->view && stage_is_running(stage) && stage_standing(stage).phase == GAME_WAITING;
}

/* ---- The menu ---- */

/* A program that has simply ended leaves its last words in sight. */
bool stage_is_at_menu(const Stage *stage)
{
    ArcError fault;
    if (!stage->session || stage->view || debugger_is_running(stage_debugger(stage))) {
        return false;
    }
    return !arc_machine_status(stage->session->machine).has_ended || stage->wants_menu ||
           arc_machine_fault(stage->session->machine, &fault);
}

bool stage_shows_menu(const Stage *stage)
{
    return stage_is_at_menu(stage) && !stage->question.answered && !stage->shows_help &&
           !stage->is_rewinding;
}

/* ---- Closing ---- */

void stage_close_viewing(Stage *stage)
{
    Viewing *viewing = &stage->viewing;
    instruments_close(&stage->instruments);
    if (viewing->waiting) {
        debugging_detach(stage->session);
        session_abandon(stage->session);
        stage->session = viewing->waiting;
        buffer_free(&viewing->flight);
        buffer_free(&viewing->state);
        *viewing = (Viewing){0};
    }
}

void stage_close_game(Stage *stage)
{
    stage_close_viewing(stage);
    stage_leave_game(stage);
    progress_close(&stage->progress);
}
