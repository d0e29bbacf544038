#include "app/player/reloading.h"

#include "app/cli/report.h"
#include "app/player/discs.h"
#include "app/session/workbench/workbench.h"
#include "host/clock.h"
#include "host/page.h"

#define TURN 0.03

void reloading_tell(PlayerWindow *window, const ArcError *news, bool has_failed)
{
    window->needs_drawing = true;
    if (has_failed) {
        notice_complain(&window->notice, news);
    } else {
        notice_show(&window->notice, "%s", news->message);
    }
    if (has_failed && window->view && workbench_source(window->session->tools.workbench)) {
        model_reveal(&window->view->model, PANE_SOURCE);
    }
}

void reloading_show_errors(PlayerWindow *window, const ArcError *errors)
{
    report_failure(errors);
    notice_show(
        &window->notice,
        "The source of %s has errors. It starts once they are mended, here or in your editor.",
        window->session->run.program.name);
    if (window->view) {
        model_focus(&window->view->model, PANE_SOURCE);
    }
}

/* ---- Undoing ---- */

/* A player who rewinds and flies on knows what that does, and has the menu besides. */
static void offer_undo(PlayerWindow *window, UndoKind kind)
{
    KeyNames keys = window_first_key(window, ACTION_UNDO);

    const char *way = host_can(HOST_GIVES_ALL_KEYS) ? keys.text
                      : window->view                ? "The command 'undo'"
                                                    : "The menu";
    if (kind == UNDO_LEAVING_EDITS) {
        notice_add(&window->notice, "Your changes from last time are kept. %s brings them back.",
                   way);
    } else if (kind == UNDO_DROPPING && window->view) {
        notice_show(&window->notice, "What came after this is dropped. %s brings it back.", way);
    } else if (kind != UNDO_NOTHING && kind != UNDO_DROPPING) {
        notice_add(&window->notice, "%s undoes that.", way);
    }
}

/* Outside the view, to play on from the past would only drop the future again. */
static void follow_undo(PlayerWindow *window)
{
    bool is_redone;
    UndoKind kind = workbench_take_undone(window->session->tools.workbench, &is_redone);
    if (kind == UNDO_NOTHING || kind == UNDO_SAVING) {
        return;
    }
    History *history = debugger_history(window_debugger(window));
    if (!window->view) {
        history_seek_time(history, history_newest(history).time);
    }
    if (!window->viewing.waiting) {
        progress_go_back(&window->progress, kind == UNDO_DROPPING && !is_redone);
    }
    window_watch_game(window);
    controls_assume_nothing(&window->controls);
    window_refit_mode(window);
    window_refresh_picture(window);
    window->needs_drawing = true;
}

void reloading_undo(PlayerWindow *window)
{
    ArcError outcome;
    bool ok = workbench_undo(window->session->tools.workbench, &outcome);
    follow_undo(window);
    if (ok || workbench_undo_label(window->session->tools.workbench)) {
        reloading_tell(window, &outcome, !ok);
    } else {
        notice_show(&window->notice, "%s", outcome.message);
    }
}

/* ---- Reloading ---- */

static void leave_build(void *window)
{
    window_leave_game(window);
}

/* A score that is replayed into another build belongs in neither's table. */
static void begin_build(PlayerWindow *window)
{
    progress_close(&window->progress);
    window->session->marks |= MARK_CHANGED;
    window_watch_game(window);
    controls_connect(&window->controls, false);
}

bool reloading_turn(PlayerWindow *window)
{
    discs_watch(window);
    Workbench *bench = window->session->tools.workbench;
    workbench_before_restart(bench, leave_build, window);
    follow_undo(window);
    offer_undo(window, workbench_take_offer(bench));
    ArcError news;
    bool has_failed;
    bool may_reload =
        window->mode != MODE_ASKING && !window->viewing.waiting && window->mode != MODE_REWINDING;
    if (may_reload && workbench_poll(bench, &news, &has_failed)) {
        reloading_tell(window, &news, has_failed);
    }
    if (workbench_take_restart(bench)) {
        begin_build(window);
    }
    /* A new build may wait for a key that the old one never did. The player can press that. */
    Debugger *debugger = window_debugger(window);
    bool has_replayed = false;
    for (double end = wall_clock() + TURN;
         workbench_is_replaying(bench) && debugger_is_hurrying(debugger) && wall_clock() < end;) {
        debugger_advance(debugger, &(ArcLimits){0});
        has_replayed = true;
    }
    if (has_replayed) {
        session_drop_sound(window->session);
        window_refresh_picture(window);
        window->needs_drawing |= !workbench_is_replaying(bench);
    }
    return has_replayed;
}
