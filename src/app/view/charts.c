#include "app/view/charts.h"

#include <stdlib.h>

#include "app/view/actions.h"
#include "app/view/popup.h"
#include "app/view/values.h"
#include "debug/engine/watch_list.h"

/* In seconds, for each turn of the window's loop. */
#define WORK_WHILE_STOPPED 0.04
#define WORK_WHILE_RUNNING 0.004

enum { MOST_PLOTS = 4, MOST_ROUTINES = 32, MOST_ROWS = 11, FIRST_BREAKPOINT_MARK = 2 };

int scale_place(Scale scale, uint64_t number)
{
    double along = (double)(number - MIN(number, scale.first));
    return scale.track.x +
           (int)((scale.span ? MIN(along / (double)scale.span, 1) : 1) * scale.track.w);
}

uint64_t scale_number(Scale scale, int x)
{
    uint64_t width = (uint64_t)MAX(scale.track.w, 1);
    return scale.first +
           (scale.span * (uint64_t)clamp(x - scale.track.x, 0, (int)width) + width / 2) / width;
}

/* ---- What is asked ---- */

typedef struct {
    LaneRequest request;
    size_t first_watch; /* the place in the watch list of the first value */
    char score[SYMBOL_NAME_SIZE + 2];
    unsigned breakpoints[LANES_MAX_MARKS]; /* the numbers of the marks that are those */
} Question;

/* The latest of the watch list; or with none, the score and the count of particles. */
static void choose_values(const ViewModel *model, Question *question)
{
    LaneRequest *request = &question->request;
    size_t count = 0;
    while (watch_list_item(model->debugger, count)) {
        count++;
    }
    question->first_watch = count - MIN(count, MOST_PLOTS);
    for (size_t i = question->first_watch; i < count; i++) {
        request->values[request->value_count++] = watch_list_item(model->debugger, i);
    }
    if (count == 0 && model_has_particles(model)) {
        SDL_snprintf(question->score, sizeof question->score, "[%s]",
                     model->tools->info.game->score);
        request->values[request->value_count++] = question->score;
        request->values[request->value_count++] = "[particleCount]";
    }
}

static void choose_marks(const ViewModel *model, Question *question)
{
    LaneRequest *request = &question->request;
    const ProgramInfo *info = &model->tools->info;
    uint32_t crash = info->game ? info_value(info, info->game->crash) : 0;
    request->marks[0] =
        (LaneMark){info->particles.destruction, .condition = info->game ? NULL : "0"};
    request->marks[1] = (LaneMark){crash, .condition = crash ? NULL : "0"};
    request->mark_count = FIRST_BREAKPOINT_MARK;
    const Breakpoint *point;
    for (size_t i = 0; (point = debugger_breakpoint(model->debugger, i)); i++) {
        if (point->enabled && request->mark_count < LANES_MAX_MARKS) {
            question->breakpoints[request->mark_count] = point->number;
            request->marks[request->mark_count++] =
                (LaneMark){point->address, point->condition, point->kind, point->length};
        }
    }
}

static void ask(Charts *charts, Question *question)
{
    *question = (Question){.request.has_shares = true};
    choose_values(charts->model, question);
    choose_marks(charts->model, question);
    lanes_ask(charts->lanes, &question->request);
}

bool charts_advance(Charts *charts)
{
    Debugger *debugger = charts->model->debugger;
    bool was_working = charts->is_working, is_running = debugger_is_running(debugger);
    if (!charts->model->shows_lanes) {
        charts->is_stopped = false;
        return false;
    }
    charts->lanes = charts->lanes ? charts->lanes : lanes_create(debugger);
    if (!charts->lanes || charts->is_stopped || (is_running && debugger_is_hurrying(debugger))) {
        return false;
    }
    Question question;
    uint64_t first = 0, last = 0;
    ask(charts, &question);
    bool was_whole = !lanes_range(charts->lanes, &first, &last) || lanes_frame(charts->lanes, last);
    charts->is_working =
        lanes_advance(charts->lanes, is_running ? WORK_WHILE_RUNNING : WORK_WHILE_STOPPED);
    return charts->is_working || was_working || (!was_whole && lanes_frame(charts->lanes, last));
}

void charts_close(Charts *charts)
{
    lanes_destroy(charts->lanes);
}

bool charts_find_frames(const Charts *charts, Scale *scale)
{
    uint64_t first = 0, last = 0;
    if (!charts->model->shows_lanes || !charts->lanes ||
        !lanes_range(charts->lanes, &first, &last)) {
        return false;
    }
    scale->first = first;
    scale->span = last - first;
    return true;
}

/* ---- Drawing ---- */

/* The routines, by their ticks in all the frames. */
typedef struct {
    uint32_t address;
    uint64_t ticks;
} Total;

typedef struct {
    ViewModel *model;
    const Lanes *lanes;
    Scale scale;
    Question question;
    uint64_t frame; /* whose values are given */
    Total totals[MOST_ROUTINES];
    size_t routine_count;
} Drawing;

static uint64_t last_frame(const Drawing *drawing)
{
    return drawing->scale.first + drawing->scale.span;
}

/* Writes the lane's name at the left, and returns its plot. `right` is what lies beyond that. */
static SDL_Rect begin_lane(const Drawing *drawing, SDL_Rect lane, const char *name, SDL_Rect *right)
{
    Ui *ui = &drawing->model->ui;
    Pen pen = ui_pen(ui, cut_left(&lane, drawing->scale.track.x - lane.x));
    pen_print(&pen, COLOUR_CYAN, "%s", name);
    SDL_Rect plot = inset(cut_left(&lane, drawing->scale.track.w + 1), 0, ui->line);
    ui_fill(ui, plot, COLOUR_PANE);
    *right = lane;
    return plot;
}

typedef struct {
    int64_t least, most;
} Range;

/* A program's first frame may end before it has set its variables, which would flatten the rest. */
static Range range_of(const Drawing *drawing, size_t index)
{
    Range range = {INT32_MAX, INT32_MIN};
    for (uint64_t number = MAX(drawing->scale.first, MIN(2, last_frame(drawing)));
         number <= last_frame(drawing); number++) {
        const LaneFrame *frame = lanes_frame(drawing->lanes, number);
        if (frame && frame->has_value[index]) {
            range.least = MIN(range.least, (int32_t)frame->values[index]);
            range.most = MAX(range.most, (int32_t)frame->values[index]);
        }
    }
    return range;
}

/* Where frames share a column, it is drawn once, from the least of their values to the most. */
static void plot_value(const Drawing *drawing, size_t index, Range range, SDL_Rect plot)
{
    Ui *ui = &drawing->model->ui;
    int thickness = 2 * ui->line, room = plot.h - thickness, level = 0;
    SDL_Rect column = {0};
    for (uint64_t number = drawing->scale.first; number <= last_frame(drawing); number++) {
        const LaneFrame *frame = lanes_frame(drawing->lanes, number);
        if (!frame || !frame->has_value[index] || (int32_t)frame->values[index] < range.least ||
            (int32_t)frame->values[index] > range.most) {
            ui_fill(ui, column, COLOUR_GREEN);
            column.h = 0;
            continue;
        }
        int64_t above = range.most - (int32_t)frame->values[index], span = range.most - range.least;
        SDL_Rect dot = {scale_place(drawing->scale, number),
                        plot.y + (span ? (int)(above * room / span) : room / 2), ui->line,
                        thickness};
        if (column.h > 0 && dot.x != column.x) {
            ui_fill(ui, column, COLOUR_GREEN);
            ui_fill(ui, (SDL_Rect){column.x, level, dot.x - column.x, thickness}, COLOUR_GREEN);
            column = (SDL_Rect){dot.x, level, ui->line, thickness};
        }
        SDL_UnionRect(&column, &dot, &column);
        level = dot.y;
    }
    ui_fill(ui, column, COLOUR_GREEN);
}

static void value_lane(const Drawing *drawing, size_t index, SDL_Rect lane)
{
    ViewModel *model = drawing->model;
    Ui *ui = &model->ui;
    const char *text = drawing->question.request.values[index];
    ValueKind kind = expression_memory_kind(model, text);
    SDL_Rect right, plot = begin_lane(drawing, lane, safe_text(text).text, &right);
    Range range = range_of(drawing, index);
    if (ui->draws) {
        plot_value(drawing, index, range, plot);
    }
    const LaneFrame *frame = lanes_frame(drawing->lanes, drawing->frame);
    if (frame && frame->has_value[index] && range.least <= range.most) {
        ValueText value = value_meaning(model, kind, frame->values[index]);
        Pen pen = ui_pen(ui, right);
        pen_print(&pen, COLOUR_TEXT, "%s", value.text);
        ui_hint(ui, lane, "Frame %llu: %s. The plot runs from %s to %s. Click to go there",
                (unsigned long long)drawing->frame, value.text,
                value_meaning(model, kind, (uint32_t)range.least).text,
                value_meaning(model, kind, (uint32_t)range.most).text);
    }
    if (watch_list_item(model->debugger, 0) && ui_right_clicked(ui, lane)) {
        popup_command(model, "Remove it", "undisplay %u",
                      (unsigned)(drawing->question.first_watch + index + 1));
    }
}

static Colour mark_colour(size_t mark)
{
    return mark == 0 ? COLOUR_YELLOW : mark == 1 ? COLOUR_RED : COLOUR_BLUE;
}

static void point_at_mark(const Drawing *drawing, SDL_Rect plot, uint64_t number, size_t mark)
{
    ViewModel *model = drawing->model;
    char name[32];
    SDL_snprintf(name, sizeof name, "%spoint %u",
                 drawing->question.request.marks[mark].kind == BREAK_EXECUTE ? "Break" : "Watch",
                 drawing->question.breakpoints[mark]);
    model->ui.cursor = SDL_SYSTEM_CURSOR_HAND;
    ui_hint(&model->ui, plot, "%s in frame %llu. Click to go there",
            mark == 0   ? "A hit"
            : mark == 1 ? "A crash"
                        : name,
            (unsigned long long)number);
    if (ui_clicked(&model->ui, plot)) {
        model_command(model, "goto %llu",
                      (unsigned long long)lanes_frame(drawing->lanes, number)->marks[mark]);
    }
}

/* Hits and crashes have the upper half if there are breakpoints, which may come in every frame.
 * Returns whether the pointer is on a mark. */
static bool mark_lane(const Drawing *drawing, SDL_Rect lane)
{
    static const char *const names[] = {"hit", "crash", "break"};
    Ui *ui = &drawing->model->ui;
    size_t count = drawing->question.request.mark_count, nearest_mark = 0;
    SDL_Rect right, plot = begin_lane(drawing, lane, "events", &right), lower = plot;
    SDL_Rect upper = count > FIRST_BREAKPOINT_MARK ? cut_top(&lower, plot.h / 2) : plot;
    int nearest = ui->event.source == UI_FINGER ? ui->row : ui->column,
        drawn_at[LANES_MAX_MARKS] = {0};
    uint64_t nearest_frame = 0;
    for (uint64_t number = drawing->scale.first; number <= last_frame(drawing); number++) {
        const LaneFrame *frame = lanes_frame(drawing->lanes, number);
        for (size_t mark = 0; frame && mark < count; mark++) {
            if (!frame->marks[mark]) {
                continue;
            }
            SDL_Rect half = mark < FIRST_BREAKPOINT_MARK ? upper : lower;
            int x = scale_place(drawing->scale, number);
            if (x != drawn_at[mark]) {
                ui_fill(ui, (SDL_Rect){x - ui->line, half.y, 3 * ui->line, half.h},
                        mark_colour(mark));
                drawn_at[mark] = x;
            }
            if (abs(x - ui->mouse.x) < nearest && ui_hovers(ui, inset(half, -ui->column, 0))) {
                nearest = abs(x - ui->mouse.x);
                nearest_frame = number;
                nearest_mark = mark;
            }
        }
    }
    if (nearest_frame != 0) {
        point_at_mark(drawing, lane, nearest_frame, nearest_mark);
    }
    Pen pen = ui_pen(ui, right);
    for (size_t mark = drawing->model->tools->info.game ? 0 : FIRST_BREAKPOINT_MARK;
         mark < COUNT_OF(names); mark++) {
        pen_print(&pen, mark_colour(mark), "%s ", names[mark]);
    }
    return nearest_frame != 0;
}

/* ---- Shares ---- */

/* The count of routines if it is not among them. */
static size_t rank_of(const Drawing *drawing, uint32_t address)
{
    size_t rank = 0;
    while (rank < drawing->routine_count && drawing->totals[rank].address != address) {
        rank++;
    }
    return rank;
}

static int compare_totals(const void *first, const void *second)
{
    const Total *a = first, *b = second;
    return (a->ticks < b->ticks) - (a->ticks > b->ticks);
}

/* The OS is left out, since most of its time is the wait for the display. */
static void rank_routines(Drawing *drawing)
{
    for (uint64_t number = drawing->scale.first; number <= last_frame(drawing); number++) {
        const LaneFrame *frame = lanes_frame(drawing->lanes, number);
        for (size_t i = 0; frame && i < LANES_MAX_SHARES && frame->shares[i].ticks > 0; i++) {
            LaneShare share = frame->shares[i];
            size_t rank = rank_of(drawing, share.routine);
            if (share.routine != LANES_OS && rank < MOST_ROUTINES) {
                drawing->routine_count = MAX(drawing->routine_count, rank + 1);
                drawing->totals[rank] =
                    (Total){share.routine, drawing->totals[rank].ticks + share.ticks};
            }
        }
    }
    qsort(drawing->totals, drawing->routine_count, sizeof(Total), compare_totals);
    drawing->routine_count = MIN(drawing->routine_count, ROUTINE_COLOURS);
    drawing->model->charted_count = drawing->routine_count;
    for (size_t rank = 0; rank < drawing->routine_count; rank++) {
        drawing->model->charted[rank] = drawing->totals[rank].address;
    }
}

/* Adds each routine's ticks to `ticks`, and returns the frame's. */
static uint64_t add_shares(const Drawing *drawing, uint64_t number, uint64_t *ticks)
{
    const LaneFrame *frame = lanes_frame(drawing->lanes, number);
    for (size_t i = 0; frame && i < LANES_MAX_SHARES; i++) {
        size_t rank = rank_of(drawing, frame->shares[i].routine);
        if (rank < drawing->routine_count) {
            ticks[rank] += frame->shares[i].ticks;
        }
    }
    return frame ? frame->ticks : 0;
}

static void plot_shares(const Drawing *drawing, SDL_Rect plot)
{
    Ui *ui = &drawing->model->ui;
    int width = 2 * ui->line;
    for (int x = plot.x; x < plot.x + plot.w; x += width) {
        uint64_t ticks[ROUTINE_COLOURS] = {0}, all = 0, below = 0;
        uint64_t number = scale_number(drawing->scale, x);
        do {
            all += add_shares(drawing, number, ticks);
        } while (++number < scale_number(drawing->scale, x + width));
        int bottom = plot.y + plot.h;
        for (size_t rank = 0; all > 0 && rank < drawing->routine_count; rank++) {
            below += ticks[rank];
            int top = plot.y + plot.h - (int)(MIN(below, all) * (uint64_t)plot.h / all);
            ui_fill(ui, (SDL_Rect){x, top, width, bottom - top}, routine_colour(rank));
            bottom = top;
        }
    }
}

static void share_lane(const Drawing *drawing, SDL_Rect lane, SDL_Rect legend)
{
    ViewModel *model = drawing->model;
    Ui *ui = &model->ui;
    SDL_Rect right, plot = begin_lane(drawing, lane, "share of frame", &right);
    if (ui->draws) {
        plot_shares(drawing, plot);
    }
    uint64_t ticks[ROUTINE_COLOURS] = {0}, all = add_shares(drawing, drawing->frame, ticks);
    Pen pen = ui_pen(ui, legend);
    LOCAL_BUFFER tip = {0};
    for (size_t rank = 0; all > 0 && rank < drawing->routine_count; rank++) {
        uint32_t address = drawing->totals[rank].address;
        size_t start = tip.size + 1;
        buffer_printf(&tip, "\n%2.0f%% %s", 100.0 * (double)ticks[rank] / (double)all,
                      name_or_address(model, address).text);
        if (tip.failed || pen_room(&pen) < (int)(tip.size - start)) {
            pen.x = pen.right;
            continue;
        }
        SDL_Rect cells = pen_print(&pen, routine_colour(rank), "%s", buffer_text(&tip) + start);
        pen_skip(&pen, 2);
        ui_hint(ui, cells, "Its share of frame %llu, with what it calls. Click to show it",
                (unsigned long long)drawing->frame);
        if (ui_clicked(ui, cells)) {
            model_show(model, PANE_CODE, address);
        }
    }
    if (all > 0) {
        pen = ui_pen(ui, right);
        pen_print(&pen, COLOUR_TEXT, "%.1f ms", ticks_in_milliseconds(all));
        ui_hint(ui, lane, "Frame %llu:%s", (unsigned long long)drawing->frame, buffer_text(&tip));
    }
}

/* ---- All of them ---- */

static void show_progress(Charts *charts, SDL_Rect *bar)
{
    Ui *ui = &charts->model->ui;
    view_action_buttons(charts->model, (Action[]){DO_DISPLAY, ACTION_NONE}, bar);
    double progress = lanes_progress(charts->lanes);
    /* In play there are always a few new frames to catch up with. */
    if (!charts->is_stopped &&
        (!charts->is_working || (charts->model->glance.is_running && progress > 0.9))) {
        return;
    }
    charts->is_stopped ^= ui_bar_button(ui, bar, charts->is_stopped ? "Go on" : "Stop",
                                        "The history is replayed to fill the lanes");
    Pen pen = ui_pen(ui, cut_right(bar, ui_button_width(ui, "Replayed 100%")));
    if (!charts->is_stopped) {
        pen_print(&pen, COLOUR_YELLOW, "Replayed %d%%", (int)(100 * progress));
    }
}

SDL_Rect charts_show(Charts *charts, Scale scale, uint64_t frame, SDL_Rect *window)
{
    Ui *ui = &charts->model->ui;
    Drawing drawing = {charts->model, charts->lanes, scale, .frame = frame};
    ask(charts, &drawing.question);
    rank_routines(&drawing);
    int plots = (int)drawing.question.request.value_count, bar = bar_height(ui);
    int height = clamp((MIN(window->h * 3 / 10, MOST_ROWS * ui->row) - 2 * bar) / (plots + 1),
                       ui->row, 3 * ui->row);
    SDL_Rect area = cut_bottom(window, 2 * bar + (plots + 1) * height);
    ui_section(ui, "lanes", area);
    SDL_Rect legend = cut_top(&area, bar);
    SDL_Rect plotted = {scale.track.x, area.y, scale.track.w + 1, area.h};
    drawing.frame = ui_hovers(ui, plotted) ? scale_number(scale, ui->mouse.x) : frame;
    show_progress(charts, &legend);
    share_lane(&drawing, cut_top(&area, height), legend);
    for (size_t i = 0; i < drawing.question.request.value_count; i++) {
        value_lane(&drawing, i, cut_top(&area, height));
    }
    charts->has_pointer = mark_lane(&drawing, area);
    ui_fill(ui, (SDL_Rect){scale_place(scale, frame), plotted.y, ui->line, plotted.h},
            COLOUR_WHITE);
    return plotted;
}
