/* The history as a slider, and the stops that can be returned to. */
#include <string.h>

#include "app/view/panes.h"

/* As `goto` numbers them. */
static uint64_t next_instruction(Moment moment)
{
    return moment.instructions + !moment.in_call;
}

static uint64_t here(const View *view)
{
    return next_instruction(moment_of(view->machine));
}

static void go_to(View *view, uint64_t instruction)
{
    view_command(view, "goto %llu", (unsigned long long)instruction);
}

bool timeline_is_past(const View *view)
{
    return here(view) < next_instruction(history_newest(debugger_history(view->debugger)));
}

/* ---- Marks ---- */

static void forget_lost_marks(View *view)
{
    Timeline *timeline = &view->timeline;
    const History *history = debugger_history(view->debugger);
    int kept = 0;
    for (int i = 0; i < timeline->mark_count; i++) {
        uint64_t mark = timeline->marks[i];
        if (mark >= next_instruction(history_oldest(history)) &&
            mark <= next_instruction(history_newest(history))) {
            timeline->marks[kept++] = mark;
        }
    }
    timeline->mark_count = kept;
}

static void add_mark(Timeline *timeline, uint64_t instruction)
{
    int count = timeline->mark_count;
    if (count > 0 && timeline->marks[count - 1] == instruction) {
        return;
    }
    if (count == TIMELINE_MARKS) {
        memmove(timeline->marks, timeline->marks + 1, (size_t)--count * sizeof *timeline->marks);
    }
    timeline->marks[count] = instruction;
    timeline->mark_count = count + 1;
}

/* Plain steps give no reason for stopping, and leave no mark. A leap into the past marks where it
 * came from too, so that it can be undone. */
void timeline_note_stop(View *view)
{
    Timeline *timeline = &view->timeline;
    bool has_reason = debugger_stop(view->debugger)->reason[0] && view->ui.dragged != timeline;
    if (has_reason && here(view) < timeline->last_stop) {
        add_mark(timeline, timeline->last_stop);
    }
    if (has_reason || timeline->last_stop == 0) {
        add_mark(timeline, here(view));
    }
    timeline->last_stop = here(view);
    forget_lost_marks(view);
}

/* How many marks there are up to the last one that is somewhere else. */
static int marks_elsewhere(const View *view)
{
    int count = view->timeline.mark_count;
    while (count > 0 && view->timeline.marks[count - 1] == here(view)) {
        count--;
    }
    return count;
}

bool timeline_has_mark(const View *view)
{
    return marks_elsewhere(view) > 0;
}

void timeline_go_to_mark(View *view)
{
    view->timeline.mark_count = marks_elsewhere(view);
    go_to(view, view->timeline.marks[view->timeline.mark_count - 1]);
}

/* ---- The slider ---- */

/* The machine follows a drag between pictures, without filling the console. */
void timeline_follow_slider(View *view)
{
    uint64_t target = view->timeline.target;
    view->timeline.target = 0;
    if (target != 0 && target != here(view) && view->ui.dragged == &view->timeline) {
        char line[32];
        SDL_snprintf(line, sizeof line, "goto %llu", (unsigned long long)target);
        view_execute_quietly(view, line);
    }
}

typedef struct {
    SDL_Rect track;
    uint64_t first, span;
} Scale;

static SDL_Point place_of(Scale scale, uint64_t instruction)
{
    double share = scale.span ? (double)(instruction - scale.first) / (double)scale.span : 1;
    return (SDL_Point){scale.track.x + (int)(MIN(share, 1) * scale.track.w),
                       centre_of(scale.track).y};
}

static uint64_t instruction_at(Scale scale, int x)
{
    int width = MAX(scale.track.w, 1);
    return scale.first +
           scale.span * (uint64_t)clamp(x - scale.track.x, 0, width) / (uint64_t)width;
}

static double seconds_between(Moment earlier, Moment later)
{
    return (double)(later.time - MIN(earlier.time, later.time)) / (double)ARC_SECOND;
}

void timeline_slider(View *view, SDL_Rect area)
{
    Ui *ui = &view->ui;
    const History *history = debugger_history(view->debugger);
    Moment oldest = history_oldest(history), newest = history_newest(history);
    forget_lost_marks(view);

    Pen pen = ui_pen(ui, cut_right(&area, 10 * ui->column));
    if (timeline_is_past(view)) {
        double ago = seconds_between(moment_of(view->machine), newest);
        const char *unit = ago >= 1 ? "s" : ago >= 1e-3 ? "ms" : "\u00B5s";
        ago *= ago >= 1 ? 1 : ago >= 1e-3 ? 1e3 : 1e6;
        pen_print(&pen, COLOUR_PURPLE, "-%.1f %s", ago, unit);
    } else {
        pen_print(&pen, COLOUR_FAINT, "present");
    }
    Scale scale = {inset(area, ui->column, area.h / 2 - 2 * ui->line), next_instruction(oldest),
                   next_instruction(newest) - next_instruction(oldest)};
    ui_hint(ui, area, "The last %.1f seconds. Drag to travel through them; the ticks are stops",
            seconds_between(oldest, newest));
    uint64_t shown = here(view);
    Drag drag = ui_drag(ui, &view->timeline, area);
    if (drag != DRAG_NONE) {
        shown = view->timeline.target = instruction_at(scale, ui->mouse.x);
    }
    if (drag == DRAG_DROPPED) {
        go_to(view, shown);
    }
    SDL_Point knob = place_of(scale, shown);
    SDL_Rect future = scale.track;
    ui_fill(ui, cut_left(&future, knob.x - future.x), COLOUR_SELECTED);
    ui_fill(ui, future, COLOUR_BUTTON);
    for (int i = 0; i < view->timeline.mark_count; i++) {
        SDL_Rect tick = square_at(place_of(scale, view->timeline.marks[i]), ui->row / 3);
        tick.x += tick.w / 2;
        ui_fill(ui, cut_left(&tick, ui->line), COLOUR_YELLOW);
    }
    ui_shape(ui, SHAPE_DISC, square_at(knob, ui->row / 3),
             timeline_is_past(view) ? COLOUR_PURPLE : COLOUR_BLUE);
}
