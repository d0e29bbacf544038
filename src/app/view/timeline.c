#include "app/view/timeline.h"

#include <string.h>

#include "app/view/actions.h"

static void go_to(ViewModel *model, uint64_t instruction)
{
    model_command(model, "goto %llu", (unsigned long long)instruction);
}

/* ---- Marks ---- */

static void forget_lost_marks(Timeline *timeline)
{
    const History *history = debugger_history(timeline->model->debugger);
    int kept = 0;
    for (int i = 0; i < timeline->mark_count; i++) {
        uint64_t mark = timeline->marks[i];
        if (mark >= instant_next_instruction(history_oldest(history)) &&
            mark <= instant_next_instruction(history_newest(history))) {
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
void timeline_note_stop(Timeline *timeline)
{
    bool has_reason = debugger_stop(timeline->model->debugger)->reason[0] &&
                      timeline->model->ui.dragged != timeline;
    if (has_reason && model_instruction(timeline->model) < timeline->last_stop) {
        add_mark(timeline, timeline->last_stop);
    }
    if (has_reason || timeline->last_stop == 0) {
        add_mark(timeline, model_instruction(timeline->model));
    }
    timeline->last_stop = model_instruction(timeline->model);
    forget_lost_marks(timeline);
}

/* How many marks there are up to the last one that is somewhere else. */
static int marks_elsewhere(const Timeline *timeline)
{
    int count = timeline->mark_count;
    while (count > 0 && timeline->marks[count - 1] == model_instruction(timeline->model)) {
        count--;
    }
    return count;
}

bool timeline_has_mark(const Timeline *timeline)
{
    return marks_elsewhere(timeline) > 0;
}

void timeline_go_to_mark(Timeline *timeline)
{
    timeline->mark_count = marks_elsewhere(timeline);
    go_to(timeline->model, timeline->marks[timeline->mark_count - 1]);
}

/* ---- The slider ---- */

uint64_t timeline_take_target(Timeline *timeline)
{
    uint64_t target = timeline->target;
    timeline->target = 0;
    return target != model_instruction(timeline->model) && timeline->model->ui.dragged == timeline
               ? target
               : 0;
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

static double seconds_between(Instant earlier, Instant later)
{
    return (double)(later.time - MIN(earlier.time, later.time)) / (double)ARC_SECOND;
}

void timeline_bar(Timeline *timeline, SDL_Rect *window)
{
    Ui *ui = &timeline->model->ui;
    SDL_Rect area = cut_bottom(window, bar_height(ui) + 4 * ui->line);
    ui_section(ui, "timeline", area);
    view_action_buttons(timeline->model, (Action[]){DO_PRESENT, ACTION_NONE}, &area);
    const History *history = debugger_history(timeline->model->debugger);
    Instant oldest = history_oldest(history), newest = history_newest(history);
    forget_lost_marks(timeline);
    Pen pen = ui_pen(ui, cut_right(&area, 10 * ui->column));
    if (model_is_in_past(timeline->model)) {
        double ago = seconds_between(instant_of(timeline->model->machine), newest);
        const char *unit = ago >= 1 ? "s" : ago >= 1e-3 ? "ms" : "\u00B5s";
        ago *= ago >= 1 ? 1 : ago >= 1e-3 ? 1e3 : 1e6;
        pen_print(&pen, COLOUR_PURPLE, "-%.1f %s", ago, unit);
    } else {
        pen_print(&pen, COLOUR_DIM, "present");
    }
    Scale scale = {inset(area, ui->column, area.h / 2 - 2 * ui->line),
                   instant_next_instruction(oldest),
                   instant_next_instruction(newest) - instant_next_instruction(oldest)};
    ui_hint(ui, area, "The last %.1f seconds. Drag to travel through them; the ticks are stops",
            seconds_between(oldest, newest));
    uint64_t shown = model_instruction(timeline->model);
    Drag drag = ui_drag(ui, timeline, area);
    if (drag != DRAG_NONE) {
        shown = timeline->target = instruction_at(scale, ui->mouse.x);
    }
    if (drag == DRAG_DROPPED) {
        go_to(timeline->model, shown);
    }
    SDL_Point knob = place_of(scale, shown);
    SDL_Rect future = scale.track;
    ui_fill(ui, cut_left(&future, knob.x - future.x), COLOUR_SELECTED);
    ui_fill(ui, future, COLOUR_BUTTON);
    for (int i = 0; i < timeline->mark_count; i++) {
        SDL_Rect tick = square_at(place_of(scale, timeline->marks[i]), ui->row / 3);
        tick.x += tick.w / 2;
        ui_fill(ui, cut_left(&tick, ui->line), COLOUR_YELLOW);
    }
    ui_shape(ui, SHAPE_DISC, square_at(knob, ui->row * 2 / 5),
             model_is_in_past(timeline->model) ? COLOUR_PURPLE : COLOUR_BLUE);
}
