#include "app/view/trail.h"

#include <string.h>

static void add(Trail *trail, Visit visit)
{
    trail->count = MIN(trail->here + 1, trail->count);
    if (trail->count == TRAIL_LENGTH) {
        memmove(trail->visits, trail->visits + 1, (size_t)--trail->count * sizeof visit);
    }
    trail->here = trail->count++;
    trail->visits[trail->here] = visit;
}

static void keep_between(Trail *trail, Instant first, Instant last)
{
    int kept = 0, here = 0;
    for (int i = 0; i < trail->count; i++) {
        Visit visit = trail->visits[i];
        if (instant_compare(visit.instant, first) >= 0 &&
            instant_compare(visit.instant, last) <= 0) {
            here = i <= trail->here ? kept : here;
            trail->visits[kept++] = visit;
        }
    }
    trail->count = kept;
    trail->here = here;
}

static void forget_dropped(void *context, bool is_whole)
{
    Trail *trail = context;
    trail->count = is_whole ? 0 : trail->count;
    keep_between(trail, (Instant){0}, instant_of(trail->layout->model->machine));
}

void trail_open(Trail *trail, Layout *layout)
{
    *trail = (Trail){layout, .follower = {.dropped = forget_dropped, .context = trail}};
    history_follow(debugger_history(layout->model->debugger), &trail->follower, true);
}

void trail_close(Trail *trail)
{
    history_follow(debugger_history(trail->layout->model->debugger), &trail->follower, false);
}

void trail_note_stop(Trail *trail, bool is_step)
{
    const ViewModel *model = trail->layout->model;
    const History *history = debugger_history(model->debugger);
    Visit visit = {instant_of(model->machine), PANE_COUNT, .was_stepped_to = is_step};
    keep_between(trail, history_oldest(history), history_newest(history));
    const Visit *last = trail->count > 0 ? &trail->visits[trail->here] : NULL;
    if (last && instant_compare(last->instant, visit.instant) == 0) {
        return;
    }
    trail->here -= last && last->was_stepped_to && is_step;
    add(trail, visit);
}

void trail_show(Trail *trail, PaneId pane, uint32_t address)
{
    const ViewModel *model = trail->layout->model;
    void *state = trail->layout->states[pane];
    if (pane_kinds[pane]->cursor && trail->count > 0 && !model->glance.is_running) {
        PaneId left = model->front[pane_areas[pane]];
        Visit *last = &trail->visits[trail->here];
        last->pane = left;
        last->address =
            pane_kinds[left]->cursor ? pane_kinds[left]->cursor(trail->layout->states[left]) : 0;
        if (left != pane || last->address != address) {
            add(trail, (Visit){instant_of(model->machine), pane, .address = address});
        }
    }
    pane_kinds[pane]->show(state, address);
}

Visit trail_move(Trail *trail, int step)
{
    trail->here = clamp(trail->here + step, 0, trail->count - 1);
    trail->visits[trail->here].was_stepped_to = false;
    return trail->visits[trail->here];
}
