/* Where the last frame's time went: a bar across the frame, and a table of routines. */
#include "app/view/panes/pane.h"
#include "debug/engine/profiler.h"

typedef struct {
    ViewModel *model;
    List list;
    unsigned order;
} ProfilePane;

typedef enum { BY_OWN_TICKS, BY_ALL_TICKS, BY_CALLS, ORDER_COUNT } Order;

enum { FIGURE_COLUMNS = 11 };

static void perform(void *state, Action id)
{
    ProfilePane *pane = state;
    if (id == DO_SORT_PROFILE) {
        pane->order = (pane->order + 1) % ORDER_COUNT;
        model_reveal(pane->model, PANE_PROFILE);
    }
}

static uint64_t figure_of(const ProfilerRow *row, Order order)
{
    return order == BY_OWN_TICKS ? row->own_ticks : order == BY_CALLS ? row->calls : row->all_ticks;
}

static void sort_rows(const FrameProfile *profile, Order order, unsigned sorted[PROFILER_MAX_ROWS])
{
    for (unsigned row = 0; row < profile->row_count; row++) {
        unsigned place = row;
        for (; place > 0 && figure_of(&profile->rows[sorted[place - 1]], order) <
                                figure_of(&profile->rows[row], order);
             place--) {
            sorted[place] = sorted[place - 1];
        }
        sorted[place] = row;
    }
}

static Colour colour_in_lanes(const ViewModel *model, uint32_t address)
{
    for (size_t rank = 0; rank < model->charted_count; rank++) {
        if (model->charted[rank] == address) {
            return routine_colour(rank);
        }
    }
    return COLOUR_DIM;
}

/* Colours are those of the lanes, if they are open. Otherwise they go by a routine's first span, so
 * neighbours differ. 0 for one that is not in the bar. */
static Colour row_colour(const ViewModel *model, const FrameProfile *profile, unsigned row)
{
    bool is_seen[PROFILER_MAX_ROWS] = {false};
    size_t seen = 0;
    for (unsigned i = 0; i < profile->span_count; i++) {
        unsigned other = profile->spans[i].row;
        if (other == row) {
            return profile->rows[row].is_os ? COLOUR_FAINT
                   : model->shows_lanes     ? colour_in_lanes(model, profile->rows[row].address)
                                            : routine_colour(seen);
        }
        seen += !is_seen[other];
        is_seen[other] = true;
    }
    return 0;
}

static double share(const FrameProfile *profile, uint64_t ticks)
{
    return (double)ticks / (double)MAX(profile->ticks, 1);
}

static void show_routine(ViewModel *model, const ProfilerRow *row)
{
    if (!row->is_os) {
        model_show(model, PANE_CODE, row->address);
    }
}

static void frame_bar(ViewModel *model, const FrameProfile *profile, SDL_Rect bar)
{
    Ui *ui = &model->ui;
    for (unsigned i = 0; i < profile->span_count; i++) {
        const ProfilerSpan *span = &profile->spans[i];
        const ProfilerRow *row = &profile->rows[span->row];
        int left = (int)(share(profile, span->start) * bar.w);
        int right = (int)(share(profile, span->start + span->ticks) * bar.w);
        SDL_Rect area = {bar.x + left, bar.y, right - left, bar.h};
        ui_fill(ui, area, row_colour(model, profile, span->row));
        if (area.w >= 5 * ui->column) {
            Pen pen = ui_pen(ui, area);
            pen_print(&pen, COLOUR_GAP, "%s", row->name.text);
        }
        ui_hint(ui, area, "%s and what it calls: %s ticks (%.2f ms), from %.2f ms into the frame",
                row->name.text, grouped(span->ticks).text, ticks_in_milliseconds(span->ticks),
                ticks_in_milliseconds(span->start));
        if (ui_clicked(ui, area)) {
            show_routine(model, row);
        }
    }
}

static void headings(ProfilePane *pane, SDL_Rect row)
{
    static const char *const names[ORDER_COUNT] = {"own ticks", "with calls", "calls"};
    Ui *ui = &pane->model->ui;
    Pen pen = ui_pen(ui, row);
    for (Order order = 0; order < ORDER_COUNT; order++) {
        SDL_Rect cells = pen_print(&pen, order == pane->order ? COLOUR_BLUE : COLOUR_DIM, "%*s",
                                   FIGURE_COLUMNS, names[order]);
        ui_hint(ui, cells, "Click to sort by this (%s)",
                view_action_key(pane->model, DO_SORT_PROFILE).text);
        pane->order = ui_clicked(ui, cells) ? order : pane->order;
    }
    pen_print(&pen, COLOUR_DIM, "%*s    routine", FIGURE_COLUMNS, "of frame");
}

static void routine_row(ProfilePane *pane, const FrameProfile *profile, unsigned number, int index)
{
    Ui *ui = &pane->model->ui;
    const ProfilerRow *routine = &profile->rows[number];
    SDL_Rect row = list_row(ui, &pane->list, index, 0);
    Pen pen = ui_pen(ui, row);
    for (Order order = 0; order < ORDER_COUNT; order++) {
        pen_print(&pen, COLOUR_TEXT, "%*s", FIGURE_COLUMNS,
                  grouped(figure_of(routine, order)).text);
    }
    bool with_calls = pane->order == BY_ALL_TICKS;
    double part = share(profile, with_calls ? routine->all_ticks : routine->own_ticks);
    int width = (int)(part * (FIGURE_COLUMNS - 1) * ui->column);
    ui_fill(ui, inset((SDL_Rect){pen.x + ui->column, row.y, width, row.h}, 0, ui->line),
            COLOUR_SELECTED);
    pen_print(&pen, COLOUR_TEXT, "%*.1f%%", FIGURE_COLUMNS - 1, 100 * part);
    SDL_Rect swatch = inset(pen_skip(&pen, 4), ui->column + ui->line, 3 * ui->line);
    Colour colour = row_colour(pane->model, profile, number);
    if (colour) {
        ui_fill(ui, swatch, colour);
    }
    pen_print(&pen, COLOUR_CYAN, "%s", routine->name.text);
    ui_hint(ui, row, "%s: %.2f ms of its own, %.2f ms with what it calls. Click to show it",
            routine->name.text, ticks_in_milliseconds(routine->own_ticks),
            ticks_in_milliseconds(routine->all_ticks));
    if (list_chose(ui, &pane->list, index, row)) {
        show_routine(pane->model, routine);
    }
}

static void describe(void *state, SDL_Rect area)
{
    ProfilePane *pane = state;
    Ui *ui = &pane->model->ui;
    ArcError error = {"Pause to measure the last frame."};
    const FrameProfile *profile =
        pane->model->glance.is_running ? NULL : profiler_measure(pane->model->debugger, 0, &error);
    if (!profile) {
        ui_notice(ui, area, error.message);
        return;
    }
    Pen pen = ui_pen(ui, cut_top(&area, ui->row + 3 * ui->line));
    if (profile->frame != 0) {
        pen_print(&pen, COLOUR_WHITE, "Frame %llu: ", (unsigned long long)profile->frame);
    } else {
        pen_print(&pen, COLOUR_WHITE, "Lately: ");
    }
    pen_print(&pen, COLOUR_TEXT, "%s ticks (%.1f ms), %s instructions",
              grouped(profile->ticks).text, ticks_in_milliseconds(profile->ticks),
              grouped(profile->instructions).text);
    frame_bar(pane->model, profile, inset(cut_top(&area, bar_height(ui)), ui->pad, 0));
    headings(pane, cut_top(&area, ui->row + 3 * ui->line));
    unsigned sorted[PROFILER_MAX_ROWS] = {0};
    sort_rows(profile, pane->order, sorted);
    List *list = &pane->list;
    list_begin(ui, list, area, (int)profile->row_count);
    for (int i = list->top; i < list->end; i++) {
        routine_row(pane, profile, sorted[i], i);
    }
}

const PaneKind profile_pane = {"Profile", sizeof(ProfilePane), .describe = describe,
                               .perform = perform};
