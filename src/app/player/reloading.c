#include "app/player/reloading.h"

#include "app/player/discs.h"
#include "app/session/workbench/workbench.h"
#include "host/clock.h"

#define TURN 0.03

static void tell(PlayerWindow *window, const ArcError *news, bool has_failed)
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

static void leave_build(void *window)
{
    window_leave_game(window);
}

/* A score that is replayed into another build belongs in neither's table. */
static void begin_build(PlayerWindow *window)
{
    progress_close(&window->progress);
    window_watch_game(window);
    controls_connect(&window->controls, false);
}

bool reloading_turn(PlayerWindow *window)
{
    discs_watch(window);
    Workbench *bench = window->session->tools.workbench;
    workbench_before_restart(bench, leave_build, window);
    ArcError news;
    bool has_failed;
    bool may_reload =
        window->mode != MODE_ASKING && !window->viewing.waiting && window->mode != MODE_REWINDING;
    if (may_reload && workbench_poll(bench, &news, &has_failed)) {
        tell(window, &news, has_failed);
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
