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

const char *timeline_take_target(Timeline *timeline)
{
    if (timeline->model->ui.dragged != timeline) {
        timeline->target = (TravelCommand){""};
    }
    bool has_moved = strcmp(timeline->target.text, timeline->reached.text) != 0;
    timeline->reached = timeline->target;
    return has_moved && timeline->target.text[0] ? timeline->target.text : NULL;
}

static double seconds_between(Instant earlier, Instant later)
{
    return (double)(later.time - MIN(earlier.time, later.time)) / (double)ARC_SECOND;
}

static void say_when(ViewModel *model, SDL_Rect area)
{
    Pen pen = ui_pen(&model->ui, area);
    if (model_is_in_past(model)) {
        double ago = seconds_between(instant_of(model->machine),
                                     history_newest(debugger_history(model->debugger)));
        const char *unit = ago >= 1 ? "s" : ago >= 1e-3 ? "ms" : "\u00B5s";
        ago *= ago >= 1 ? 1 : ago >= 1e-3 ? 1e3 : 1e6;
        pen_print(&pen, COLOUR_PURPLE, "-%.1f %s", ago, unit);
    } else {
        pen_print(&pen, COLOUR_DIM, "present");
    }
}

/* Changes `shown` to the number that is being dragged to. */
static void follow_drag(Timeline *timeline, Scale scale, const char *command, SDL_Rect area,
                        uint64_t *shown)
{
    Ui *ui = &timeline->model->ui;
    Drag drag = ui_drag(ui, timeline, area);
    if (drag != DRAG_NONE) {
        *shown = scale_number(scale, ui->mouse.x);
        SDL_snprintf(timeline->target.text, sizeof timeline->target.text, "%s %llu", command,
                     (unsigned long long)*shown);
    }
    if (drag == DRAG_DROPPED) {
        model_command(timeline->model, "%s", timeline->target.text);
    }
}

static void draw_slider(Timeline *timeline, Scale scale, uint64_t shown, int mark_count)
{
    Ui *ui = &timeline->model->ui;
    SDL_Point knob = {scale_place(scale, shown), centre_of(scale.track).y};
    SDL_Rect future = scale.track;
    ui_fill(ui, cut_left(&future, knob.x - future.x), COLOUR_SELECTED);
    ui_fill(ui, future, COLOUR_BUTTON);
    for (int i = 0; i < mark_count; i++) {
        SDL_Rect tick = {scale_place(scale, timeline->marks[i]), knob.y - ui->row / 3, ui->line,
                         2 * ui->row / 3};
        ui_fill(ui, tick, COLOUR_YELLOW);
    }
    ui_shape(ui, SHAPE_DISC, square_at(knob, ui->row * 2 / 5),
             model_is_in_past(timeline->model) ? COLOUR_PURPLE : COLOUR_BLUE);
}

void timeline_bar(Timeline *timeline, SDL_Rect *window)
{
    enum { LANE_NAME_COLUMNS = 16 };
    ViewModel *model = timeline->model;
    Ui *ui = &model->ui;
    SDL_Rect whole = cut_bottom(window, bar_height(ui) + 4 * ui->line), area = whole;
    ui_section(ui, "timeline", whole);
    int width = ui_button_width(ui, view_action(DO_LANES)->label) + 4 * ui->line;
    view_action_button(model, DO_LANES, inset(cut_left(&area, width), 2 * ui->line, 2 * ui->line));
    cut_left(&area, model->shows_lanes ? LANE_NAME_COLUMNS * ui->column - width : 0);
    view_action_buttons(model, (Action[]){DO_PRESENT, ACTION_NONE}, &area);
    say_when(model, cut_right(&area, 11 * ui->column));

    const History *history = debugger_history(model->debugger);
    Instant oldest = history_oldest(history), newest = history_newest(history);
    Scale scale = {inset(area, ui->column, area.h / 2 - 2 * ui->line),
                   instant_next_instruction(oldest),
                   instant_next_instruction(newest) - instant_next_instruction(oldest)};
    bool has_lanes = charts_find_frames(&timeline->charts, &scale);
    /* The frame that has just ended, or else the one in progress. */
    const ArcStatus *status = &model->glance.status;
    uint64_t frame =
        MIN(status->frames + (status->time > status->frame_end), scale.first + scale.span);
    uint64_t shown = has_lanes ? frame : model_instruction(model);
    forget_lost_marks(timeline);
    if (has_lanes) {
        SDL_Rect plotted = charts_show(&timeline->charts, scale, frame, window);
        if (!timeline->charts.has_pointer) {
            follow_drag(timeline, scale, "goto-frame", plotted, &shown);
        }
        ui_section(ui, "timeline", whole);
    } else if (model->shows_lanes) {
        SDL_Rect notice = cut_bottom(window, bar_height(ui));
        ui_section(ui, "lanes", notice);
        ui_notice(ui, notice, "The lanes need a whole frame. Run the program first.");
        ui_section(ui, "timeline", whole);
    }
    ui_hint(ui, area, "The last %.1f seconds. Drag to travel through them%s",
            seconds_between(oldest, newest), has_lanes ? "" : "; the ticks are stops");
    follow_drag(timeline, scale, has_lanes ? "goto-frame" : "goto", area, &shown);
    draw_slider(timeline, scale, shown, has_lanes ? 0 : timeline->mark_count);
}
