#include "app/view/view.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "app/capture/screenshot.h"
#include "app/session/sharing.h"
#include "app/view/arrangement.h"
#include "app/view/driving.h"
#include "app/view/help.h"
#include "app/view/prompt.h"
#include "app/view/toolbar.h"
#include "app/view/tour_bar.h"

#include "debug/engine/index.h"
#include "debug/why/why.h"
#include "host/file.h"

enum {
    BASE_FONT_SIZE = 14, /* at VIEW_WIDTH x VIEW_HEIGHT */
    SMALLEST_FONT_SIZE = 8,
    /* In milliseconds: how long a search may leave the old picture there, the least time between
     * pictures while running, and how long the pointer rests before its tip appears. */
    SEARCH_GRACE = 200,
    LIVE_INTERVAL = 15,
    TIP_DELAY = 350,
};

/* ---- Size ---- */

static SDL_Rect window_area(const View *view)
{
    SDL_Rect area = {0};
    SDL_GetRendererOutputSize(view->model.ui.renderer, &area.w, &area.h);
    return area;
}

/* A larger window is given to more text at first, and then to larger text. Going by pixels makes
 * this right on HiDPI screens too, whether or not the desktop says that they are. */
static int font_size(const View *view)
{
    SDL_Rect area = window_area(view);
    int points = 1;
    SDL_GetWindowSize(view->input.window, &points, NULL);
    double density = (double)area.w / MAX(points, 1);
    double fit = fmin((double)area.w / VIEW_WIDTH, (double)area.h / VIEW_HEIGHT);
    double scale = fmax(0.8 * fit, density);
    double size = scale * (BASE_FONT_SIZE + view->layout.zoom);
    return MAX(SMALLEST_FONT_SIZE, (int)lround(size));
}

static bool fit_font(View *view)
{
    return glyphs_load(&view->model.ui.glyphs, view->model.ui.renderer, font_size(view));
}

/* ---- Passes ---- */

/* Each cuts itself from `area`, and the panes have what is left. */
static void describe_bars(View *view, SDL_Rect *area)
{
    toolbar(&view->model, area);
    status_bar(&view->model, area);
    note_bar(&view->model, area);
    tour_bar(&view->model, area);
    timeline_bar(&view->timeline, area);
}

static void run_pass(View *view, const UiEvent *event)
{
    ViewModel *model = &view->model;
    Ui *ui = &model->ui;
    SDL_Rect window = window_area(view), area = window;
    view_take_glance(view);
    ui_begin(ui, window, event);
    if (event && model->popup.count > 0) {
        popup_describe(model, window);
        return;
    }
    ui_fill(ui, window, COLOUR_GAP);
    ui->is_covered = model->release_keys || model->popup.count > 0;
    describe_bars(view, &area);
    if (model->shows_help) {
        help_sheet(model, &view->help, area);
    } else {
        layout_panes(&view->layout, area);
    }
    if (!event) {
        bool has_selection = ui->selection.is_on;
        ui->selection.is_on = false;
        popup_describe(model, window);
        cut_bottom(&area, bar_height(ui)); /* where a prompt may be */
        float_messages(model, (SDL_Rect){0, 0, window.w, area.y + area.h}, view->has_tip);
        ui->selection.is_on = has_selection;
    }
}

/* With nothing selected, it takes all that the pane shows. */
static void copy_text(View *view)
{
    Ui *ui = &view->model.ui;
    Selection before = ui->selection;
    SDL_Rect pane = view->layout.focus_area;
    if (!before.is_on) {
        ui->selection =
            (Selection){pane, {pane.x, pane.y}, {pane.x + pane.w, pane.y + pane.h}, .is_on = true};
    }
    ui->selection.collects = true;
    run_pass(view, &(UiEvent){0});
    LOCAL_BUFFER text = {0};
    selection_take_text(&ui->selection, ui->column, &text);
    ui->selection = before;
    if (text.size > 0) {
        SDL_SetClipboardText(buffer_text(&text));
    }
}

/* ---- Sharing ---- */

static MomentPanes take_panes(void *context)
{
    return arrangement_take(&((View *)context)->layout);
}

bool view_save_picture(View *view, const char *path, ArcError *error)
{
    Ui *ui = &view->model.ui;
    SDL_Rect window = window_area(view);
    view_catch_up(view);
    run_pass(view, NULL);
    ui_end(ui);
    view->is_stale = true;
    LOCAL_BUFFER bytes = {0};
    uint32_t *pixels = buffer_extend(&bytes, (size_t)window.w * (size_t)window.h * sizeof *pixels);
    ArcField field = {.pixels = pixels,
                      .width = window.w,
                      .height = window.h,
                      .display = {0, 0, window.w, window.h}};
    return pixels && SDL_RenderReadPixels(ui->renderer, &window, SDL_PIXELFORMAT_ARGB8888, pixels,
                                          window.w * (int)sizeof *pixels) == 0
               ? screenshot_save(&field, path, error)
               : arc_fail(error, "%s: the window could not be read: %s", path, SDL_GetError());
}

static bool save_picture(void *context, const char *path, ArcError *error)
{
    return view_save_picture(context, path, error);
}

/* The pane that has the keys asks, so that the moment keeps the panes as they are. */
static void ask_for_note(ViewModel *model)
{
    debugger_pause(model->debugger);
    prompt_for_command(model, model->focus, "Note",
                       &(PromptCommand){"note", "share", "what to look at; Enter saves"});
}

/* ---- Emptying the model's tray ---- */

static PaneId next_pane(const ViewModel *model)
{
    PaneId pane = model->focus;
    do {
        pane = (pane + 1) % PANE_COUNT;
    } while (!layout_offers(model, pane) ||
             !(bit(model->open_panes, pane) || pane_kinds[pane]->is_offered));
    return pane;
}

static void perform_by_hand(View *view, Action id)
{
    ViewModel *model = &view->model;
    switch (id) {
    case DO_FLY: view->request = VIEW_PLAY; break;
    case DO_PLUME_TOUR: view->request = VIEW_PLUME_TOUR; break;
    case DO_DESTRUCTION_TOUR: view->request = VIEW_DESTRUCTION_TOUR; break;
    case DO_CLOSE: view->request = VIEW_CLOSE; break;
    case DO_CONTINUE:
        model_command(model, debugger_is_running(model->debugger) ? "interrupt" : "continue");
        break;
    case DO_AGAIN: timeline_go_to_mark(&view->timeline); break;
    case DO_BACK: view_revisit(view, -1); break;
    case DO_FORWARD: view_revisit(view, 1); break;
    case DO_LANES: model->shows_lanes = !model->shows_lanes; break;
    case DO_ALL_PANES:
        if (view_action_is_on(model, id)) {
            layout_simplify(model);
        } else {
            model->open_panes = (1U << PANE_COUNT) - 1;
        }
        break;
    case DO_NEXT_PANE: model_focus(model, next_pane(model)); break;
    case DO_MAXIMISE: model->is_maximised = !model->is_maximised; break;
    case DO_LARGER: view->layout.zoom = MIN(view->layout.zoom + 1, MOST_ZOOM); break;
    case DO_SMALLER: view->layout.zoom = MAX(view->layout.zoom - 1, LEAST_ZOOM); break;
    case DO_RESET_LAYOUT:
        memset(view->layout.moved, 0, sizeof view->layout.moved);
        view->layout.zoom = 0;
        model->is_maximised = model->shows_lanes = false;
        layout_simplify(model);
        break;
    case DO_SHARE: ask_for_note(model); break;
    case DO_COPY: copy_text(view); break;
    case DO_HELP: model->shows_help = !model->shows_help; break;
    default: break;
    }
    for (PaneId pane = 0; pane < PANE_COUNT; pane++) {
        if (pane_kinds[pane]->perform) {
            pane_kinds[pane]->perform(view->layout.states[pane], id);
        }
    }
}

static void perform(View *view, Action id)
{
    const ViewAction *action = view_action(id);
    if (action->command && debugger_is_running(view->model.debugger) &&
        debugger_is_hurrying(view->model.debugger)) {
        if (view->waiting_count < COUNT_OF(view->waiting)) {
            view->waiting[view->waiting_count++] = id;
        }
        return;
    }
    const char *obstacle = view_action_obstacle(&view->model, id);
    view->model.shows_help &= id == DO_HELP;
    view->model.prompt.is_open = false;
    if (obstacle) {
        arc_fail(&view->model.complaint, "%s: %s", action->label, obstacle);
    } else if (!action->command) {
        perform_by_hand(view, id);
    } else if (view_execute(view, action->command, &view->model.complaint)) {
        view->awaits_pilot = action->is_played;
        view->request = view->awaits_pilot ? VIEW_FLY_TO_GOAL : view->request;
    }
}

bool view_wants_pilot(View *view)
{
    bool is_due = view->awaits_pilot && debugger_is_running(view->model.debugger) &&
                  model_needs_pilot(&view->model);
    view->awaits_pilot &= !is_due;
    return is_due;
}

/* Performs those that had to wait for a step to end, unless something has cut that short. */
static void perform_waiting(View *view)
{
    if (view->waiting_count == 0 || debugger_is_running(view->model.debugger)) {
        return;
    }
    if (debugger_stop(view->model.debugger)->kind != DEBUG_STOP_ARRIVED) {
        view->waiting_count = 0;
        return;
    }
    while (view->waiting_count > 0 && !debugger_is_running(view->model.debugger)) {
        Action id = view->waiting[0];
        memmove(view->waiting, view->waiting + 1, --view->waiting_count * sizeof id);
        perform(view, id);
    }
}

/* Returns false after a mistake, so that the prompt stays open for it to be put right. */
static bool take_answer(View *view, const Prompt *prompt)
{
    const PromptCommand *command = &prompt->command;
    if (command->name) {
        char line[sizeof *prompt];
        snprintf(line, sizeof line, "%s %s%s", command->name, prompt->start, prompt->field.text);
        if (command->then) {
            model_command(&view->model, "%s", command->then);
        }
        return (command->then && !prompt->field.text[0]) ||
               view_execute(view, line, &view->model.complaint) || prompt->is_asked_once;
    }
    if (prompt->pane == PANE_COUNT) {
        char line[sizeof *prompt + sizeof "set "];
        snprintf(line, sizeof line, "set %s %s", prompt->label, prompt->field.text);
        return view_execute(view, line, &view->model.complaint);
    }
    if (pane_kinds[prompt->pane]->find) {
        return pane_kinds[prompt->pane]->find(view->layout.states[prompt->pane],
                                              prompt->field.text);
    }
    bool is_valid = debugger_evaluate(view->model.debugger, prompt->field.text,
                                      &view->model.shown_address, &view->model.complaint);
    view->model.showing = is_valid ? prompt->pane : PANE_COUNT;
    return is_valid;
}

static void empty_tray(View *view)
{
    ViewModel *model = &view->model;
    if (model->prompt.is_open && model->prompt.is_entered) {
        model->prompt.is_open = !take_answer(view, &model->prompt);
    }
    if (model->action != ACTION_NONE) {
        perform(view, model->action);
    }
    if (model->showing != PANE_COUNT) {
        trail_show(&view->trail, model->showing, model->shown_address);
    }
    for (char *line = model->command; *line;) {
        char *end = line + strcspn(line, "\n"), *next = end + (*end != '\0');
        *end = '\0';
        line = view_execute(view, line, &model->complaint) ? next : end;
    }
    model->prompt.is_entered = false;
    model->action = ACTION_NONE;
    model->showing = PANE_COUNT;
    model->command[0] = '\0';
}

static void keep_arrangement(View *view)
{
    LOCAL_BUFFER text = {0};
    ArcError error;
    arrangement_describe(&view->layout, &text);
    if (view->arrangement.size > 0 &&
        strcmp(buffer_text(&text), buffer_text(&view->arrangement)) != 0) {
        buffer_set(&view->arrangement, "%s", buffer_text(&text));
        if (!arrangement_save(&text, &error)) {
            arc_fail(&view->model.complaint, "The layout lasts only for now: %s", error.message);
            buffer_free(&view->arrangement);
        }
    }
}

ViewRequest view_handle_event(View *view, const UiEvent *event, Action action)
{
    view->request = VIEW_NO_REQUEST;
    view->is_stale = true;
    UiEvent offer = *event;
    if (input_filter(&view->input, &offer, action)) {
        perform_waiting(view);
        view_catch_up(view);
        run_pass(view, &offer);
        view->model.ui.dragged = offer.kind == UI_RELEASE ? NULL : view->model.ui.dragged;
        empty_tray(view);
    }
    if (event->source == UI_FINGER && !view->model.ui.dragged) {
        view->model.ui.mouse = (SDL_Point){-1, -1}; /* a finger does not hover */
    }
    if (event->kind != UI_MOVE) {
        keep_arrangement(view);
    }
    return view->request;
}

/* ---- Drawing ---- */

static void set_cursor(View *view, SDL_SystemCursor shape)
{
    if (!view->cursors[shape]) {
        view->cursors[shape] = SDL_CreateSystemCursor(shape);
    }
    if (view->cursors[shape] && SDL_GetCursor() != view->cursors[shape]) {
        SDL_SetCursor(view->cursors[shape]);
    }
}

void view_transcribe(View *view, Buffer *text)
{
    Ui *ui = &view->model.ui;
    ui->transcript = text;
    run_pass(view, NULL);
    ui->transcript = NULL;
    ui_end(ui);
}

static void draw(View *view)
{
    Buffer transcript = {0};
    view_transcribe(view, view->transcript_path ? &transcript : NULL);
    set_cursor(view, view->model.ui.cursor);
    if (strcmp(buffer_text(&transcript), buffer_text(&view->transcript)) != 0 &&
        !file_write(view->transcript_path, transcript.bytes, transcript.size,
                    &view->model.complaint)) {
        model_print(&view->model, LINE_ERROR, view->model.complaint.message);
        view->transcript_path = NULL;
        buffer_free(&transcript);
    }
    buffer_free(&view->transcript);
    view->transcript = transcript;
}

bool view_draw(View *view, const ArcField *live, const char *release_keys, bool force)
{
    perform_waiting(view);
    view_follow_slider(view);
    view->is_stale |= charts_advance(&view->timeline.charts);
    view_catch_up(view);
    bool is_flown = release_keys != NULL;
    bool has_tip = view->input.moved_at != 0 &&
                   SDL_GetTicks() - view->input.moved_at >= TIP_DELAY &&
                   SDL_GetMouseFocus() == view->input.window;
    view->is_stale |= is_flown != view->was_flown || has_tip != view->has_tip;
    view->has_tip = has_tip;
    if (view->was_flown && !is_flown && !debugger_is_running(view->model.debugger)) {
        input_note_landing(&view->input);
    }
    uint32_t interval = !debugger_is_running(view->model.debugger)   ? 0
                        : debugger_is_hurrying(view->model.debugger) ? SEARCH_GRACE
                                                                     : LIVE_INTERVAL;
    if (!force && (!view->is_stale || SDL_GetTicks() - view->drawn_at < interval)) {
        return false;
    }
    view->drawn_at = SDL_GetTicks();
    /* A browser may clear its canvas after the first picture at a new size. */
    SDL_Rect area = window_area(view);
    view->is_stale = !SDL_RectEquals(&area, &view->drawn_area);
    view->model.ui.selection.is_on &= !view->is_stale && !debugger_is_running(view->model.debugger);
    view->drawn_area = area;
    view->was_flown = is_flown;
    fit_font(view);
    view->model.live = live;
    view->model.release_keys = release_keys;
    view->model.is_unfinished = false;
    draw(view);
    view->is_stale |= view->model.is_unfinished;
    view->model.live = NULL;
    view->model.release_keys = NULL;
    return true;
}

/* ---- Life ---- */

static bool open_panes(View *view)
{
    for (PaneId pane = 0; pane < PANE_COUNT; pane++) {
        ViewModel **state = view->layout.states[pane] = calloc(1, pane_kinds[pane]->size);
        if (!state) {
            return false;
        }
        *state = &view->model;
        if (pane_kinds[pane]->open) {
            pane_kinds[pane]->open(state);
        }
    }
    return true;
}

static void suit_program(ViewModel *model)
{
    if (!model_has_particles(model) && model->front[AREA_LISTS] == PANE_PARTICLES) {
        model_reveal(model, PANE_MEMORY);
    }
    model->latest = PANE_CODE;
}

View *view_open(SDL_Window *window, SDL_Renderer *renderer, DebugTools *tools,
                const Bindings *bindings, ArcError *error)
{
    View *view = calloc(1, sizeof *view);
    if (!view) {
        arc_fail(error, "not enough memory for the debugger's view");
        return NULL;
    }
    view->model = (ViewModel){.tools = tools,
                              .debugger = tools->debugger,
                              .machine = debugger_machine(tools->debugger),
                              .ui = {.renderer = renderer, .mouse = {-1, -1}},
                              .bindings = bindings,
                              .key_scope.view_keys = true,
                              .focus = PANE_CODE,
                              .latest = PANE_CODE,
                              .open_panes = FIRST_PANES,
                              .showing = PANE_COUNT};
    view->input = (Input){.model = &view->model, .window = window};
    view->layout.model = view->timeline.model = view->timeline.charts.model = &view->model;
    view->transcript_path = getenv("ARCLANDER_VIEW_TEXT");
    trail_open(&view->trail, &view->layout);
    for (PaneId pane = PANE_COUNT; pane-- > 0;) {
        view->model.front[pane_areas[pane]] = pane;
    }
    suit_program(&view->model);
    if (!open_panes(view) || !fit_font(view)) {
        arc_fail(error, "cannot draw the debugger's view: %s", SDL_GetError());
        view_close(view);
        return NULL;
    }
    model_print(&view->model, LINE_NOTE,
                "The buttons type their commands here. Type help for a list; Tab completes.");
    view->model.news[0] = '\0';
    debugger_show_places(view->model.debugger, false);
    sharing_set_view(tools->sharing, &(SharingView){view, take_panes, save_picture});
    view->model.index_serial = debugger_index(tools->debugger)->serial;
    view->model.why_serial = why_serial(tools->debugger);
    view_note_stop(view);
    DebugStopKind kind = debugger_stop(view->model.debugger)->kind;
    if (kind == DEBUG_STOP_BREAKPOINT || kind == DEBUG_STOP_WATCHPOINT) {
        input_note_landing(&view->input);
    }
    view->is_stale = true;
    return view;
}

void view_recall(View *view, Buffer *log)
{
    arrangement_load(&view->layout);
    suit_program(&view->model);
    arrangement_describe(&view->layout, &view->arrangement);
    fit_font(view);
    view->kept_log = log;
    if (log->size > 0) {
        buffer_free(&view->model.log);
        view->model.log = *log;
        *log = (Buffer){0};
    }
}

void view_make_room(View *view)
{
    layout_simplify(&view->model);
    view->model.shows_lanes = false;
    buffer_free(&view->arrangement);
}

void view_close(View *view)
{
    if (!view) {
        return;
    }
    for (size_t i = 0; i < COUNT_OF(view->cursors); i++) {
        if (view->cursors[i]) {
            SDL_FreeCursor(view->cursors[i]);
        }
    }
    if (view->transcript_path) {
        file_write(view->transcript_path, "", 0, NULL);
    }
    sharing_set_view(view->model.tools->sharing, NULL);
    for (PaneId pane = 0; pane < PANE_COUNT && view->layout.states[pane]; pane++) {
        if (pane_kinds[pane]->close) {
            pane_kinds[pane]->close(view->layout.states[pane]);
        }
        free(view->layout.states[pane]);
    }
    glyphs_free(&view->model.ui.glyphs);
    charts_close(&view->timeline.charts);
    trail_close(&view->trail);
    if (view->kept_log) {
        *view->kept_log = view->model.log;
    } else {
        buffer_free(&view->model.log);
    }
    buffer_free(&view->arrangement);
    buffer_free(&view->transcript);
    free(view);
}
