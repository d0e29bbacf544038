#include "app/player/reloading.h"

#include "app/session/workbench/workbench.h"
#include "host/clock.h"

#define TURN 0.03

static void tell(Stage *stage, const ArcError *news, bool has_failed)
{
    stage->needs_drawing = true;
    if (has_failed) {
        notice_complain(&stage->notice, news);
    } else {
        notice_show(&stage->notice, "%s", news->message);
    }
    if (has_failed && stage->view && workbench_source(stage->session->tools.workbench)) {
        desk_reveal(&stage->view->desk, PANE_SOURCE);
    }
}

static void leave_build(void *stage)
{
    stage_leave_game(stage);
}

/* A score that is replayed into another build belongs in neither's table. */
static void begin_build(Stage *stage)
{
    progress_stop(&stage->progress);
    stage_watch_game(stage);
    stage->wants_menu = false;
    controls_connect(&stage->controls, false);
}

bool reloading_turn(Stage *stage)
{
    Workbench *bench = stage->session->tools.workbench;
    workbench_before_restart(bench, leave_build, stage);
    ArcError news;
    bool has_failed;
    bool may_reload = !stage->question.answered && !stage->viewing.waiting && !stage->is_rewinding;
    if (may_reload && workbench_poll(bench, &news, &has_failed)) {
        tell(stage, &news, has_failed);
    }
    if (workbench_take_restart(bench)) {
        begin_build(stage);
    }
    /* A new build may wait for a key that the old one never did. The player can press that. */
    Debugger *debugger = stage_debugger(stage);
    bool has_replayed = false;
    for (double end = wall_clock() + TURN;
         workbench_is_replaying(bench) && debugger_is_hurrying(debugger) && wall_clock() < end;) {
        debugger_advance(debugger, &(ArcLimits){0});
        has_replayed = true;
    }
    if (has_replayed) {
        session_drop_sound(stage->session);
        stage_refresh_picture(stage);
        stage->needs_drawing |= !workbench_is_replaying(bench);
    }
    return has_replayed;
}
