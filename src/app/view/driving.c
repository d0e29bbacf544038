#include "app/view/driving.h"

#include "app/session/scene.h"
#include "app/session/sharing.h"
#include "app/view/arrangement.h"
#include "app/view/figures.h"
#include "debug/engine/goal.h"
#include "debug/engine/index.h"
#include "debug/why/why.h"

enum { PATIENCE = 40 }; /* milliseconds for which a command may hold up the window */

void view_note_stop(View *view)
{
    view->stop_serial = debugger_stop(view->model.debugger)->serial;
    view->model.ui.selection.is_on = false;
    view->awaits_pilot = view->model.has_kinds = false;
    timeline_note_stop(&view->timeline);
    figures_note_stop(&view->model);
    if (view->model.ui.dragged != &view->timeline) {
        trail_note_stop(&view->trail, view->is_stepping);
    }
    view->is_stepping = false;
    for (PaneId pane = 0; pane < PANE_COUNT; pane++) {
        if (pane_kinds[pane]->note_stop) {
            pane_kinds[pane]->note_stop(view->layout.states[pane]);
        }
    }
}

static bool reveal_answer(ViewModel *model, PaneId pane, unsigned *seen, unsigned serial)
{
    bool is_new = *seen != serial;
    if (is_new) {
        *seen = serial;
        model_reveal(model, pane);
    }
    return is_new;
}

void view_catch_up(View *view)
{
    Buffer *output = debugger_output(view->model.debugger);
    ViewModel *model = &view->model;
    bool has_findings = reveal_answer(model, PANE_INDEX, &model->index_serial,
                                      debugger_index(model->debugger)->serial);
    has_findings |= reveal_answer(model, PANE_WHY, &model->why_serial, why_serial(model->debugger));
    if (scene_tools_take_wish(model->tools->scene)) {
        model_reveal(model, PANE_SCENE);
    }
    bool is_running = debugger_is_running(view->model.debugger);
    bool has_stopped =
        !is_running && view->stop_serial != debugger_stop(view->model.debugger)->serial;
    if (output->size > 0) {
        if (!has_stopped && !has_findings) { /* which the status line and a pane tell of */
            model_announce(&view->model, buffer_text(output));
        }
        model_print(&view->model, LINE_OUTPUT, buffer_text(output));
        buffer_truncate(output, 0);
        view->is_stale = true;
    }
    if (has_stopped) {
        view_note_stop(view);
        view->is_stale = true;
    }
    const MomentPanes *panes = sharing_take_panes(view->model.tools->sharing);
    if (panes) {
        arrangement_restore(&view->layout, panes);
    }
    view->is_stale |=
        is_running != view->model.glance.is_running || debugger_is_hurrying(model->debugger) ||
        arc_machine_status(view->model.machine).time != view->model.glance.status.time;
}

void view_take_glance(View *view)
{
    Glance *glance = &view->model.glance;
    *glance = (Glance){.is_running = debugger_is_running(view->model.debugger),
                       .status = arc_machine_status(view->model.machine),
                       .pc = debugger_pc(view->model.debugger),
                       .has_other_stop = timeline_has_mark(&view->timeline),
                       .can_go_back = view->trail.here > 0,
                       .can_go_forward = view->trail.here + 1 < view->trail.count,
                       .follow = glance->follow};
    glance->is_searching = glance->is_running && debugger_is_hurrying(view->model.debugger);
    if (!model_has_particles(&view->model) || glance->is_searching) {
        return;
    }
    glance->follow = particles_follow_state(view->model.tools->particles);
    glance->particles = particles_list(view->model.tools->particles, &glance->particle_count);
    for (size_t i = 0; i < glance->particle_count; i++) {
        const Particle *particle = &glance->particles[i];
        glance->current = particle->is_current ? particle : glance->current;
        glance->followed = particle->is_followed ? particle : glance->followed;
    }
}

/* A short step is finished at once, so that it feels instant. */
static bool execute(Debugger *debugger, const char *line, ArcError *error)
{
    bool done = debugger_execute(debugger, line, error);
    uint32_t start = SDL_GetTicks();
    while (debugger_is_running(debugger) && debugger_is_hurrying(debugger) &&
           SDL_GetTicks() - start < PATIENCE) {
        debugger_advance(debugger, &(ArcLimits){.field = true});
    }
    return done;
}

bool view_execute(View *view, const char *line, ArcError *error)
{
    view_catch_up(view);
    model_print(&view->model, LINE_COMMAND, line);
    view->model.log_rows_back = 0;
    view->model.news[0] = '\0';
    view->is_stepping =
        debugger_repeats(view->model.debugger, line) && !text_starts_with(line, "next-");
    bool done = execute(view->model.debugger, line, error);
    view_catch_up(view);
    if (!done) {
        model_print(&view->model, LINE_ERROR, error->message);
    }
    view->drawn_at = SDL_GetTicks();
    return done;
}

void view_revisit(View *view, int step)
{
    ViewModel *model = &view->model;
    Visit visit = trail_move(&view->trail, step);
    if (debugger_is_running(model->debugger) ||
        instant_compare(visit.instant, instant_of(model->machine)) != 0) {
        view_catch_up(view);
        debugger_travel(model->debugger, instant_next_instruction(visit.instant), "");
        history_seek(debugger_history(model->debugger),
                     visit.instant); /* it may be inside a call */
        view_catch_up(view);
    }
    if (visit.pane != PANE_COUNT && pane_kinds[visit.pane]->cursor) {
        pane_kinds[visit.pane]->show(view->layout.states[visit.pane], visit.address);
    } else if (visit.pane != PANE_COUNT) {
        model_reveal(model, visit.pane);
    }
}

void view_follow_slider(View *view)
{
    const char *line = timeline_take_target(&view->timeline);
    if (line) {
        view_catch_up(view);
        execute(view->model.debugger, line, &view->model.complaint);
        buffer_truncate(debugger_output(view->model.debugger), 0);
    }
}
