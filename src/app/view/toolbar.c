#include "app/view/toolbar.h"

#include <ctype.h>
#include <string.h>

#include "app/session/sharing.h"
#include "app/view/layout.h"
#include "host/page.h"

/* In a narrow window, those of the highest rank are left to the More menu. */
static const struct {
    Action id;
    int rank;
    bool starts_group;
} buttons[] = {
    {DO_BACK, 1, false},      {DO_FORWARD, 4, false},   {DO_FLY, 2, true},
    {DO_CONTINUE, 0, false},  {DO_STEP, 0, true},       {DO_STEP_OVER, 6, false},
    {DO_STEP_BACK, 1, false}, {DO_NEXT_PLUME, 2, true}, {DO_NEXT_DESTRUCTION, 3, false},
    {DO_SHARE, 5, true},
};

enum { HIGHEST_RANK = 6, COLUMNS_FOR_TOURS = 56 };

/* ACTION_NONE parts the groups. */
static const Action more[] = {
    DO_STEP_OUT, DO_FRAME,  ACTION_NONE, DO_OVER_BACK,      DO_FRAME_BACK,
    DO_RUN_BACK, DO_AGAIN,  ACTION_NONE, DO_NEXT_COLLISION, DO_NEXT_ROCK,
    ACTION_NONE, DO_SEARCH, DO_ROUTINES, DO_HELP,
};

static int button_width(const Ui *ui, const char *label)
{
    enum { COLUMNS_FOR_WIDE_BUTTONS = 120 };
    bool is_wide = ui->clip.w >= COLUMNS_FOR_WIDE_BUTTONS * ui->column;
    return ui_button_width(ui, label) + (is_wide ? 2 * ui->column : 2 * ui->line);
}

static int buttons_width(const Ui *ui, int rank)
{
    int width = 0;
    for (size_t i = 0; i < COUNT_OF(buttons); i++) {
        if (buttons[i].rank <= rank) {
            width += button_width(ui, view_action(buttons[i].id)->label) +
                     buttons[i].starts_group * ui->column;
        }
    }
    return width;
}

static bool menu_button(Ui *ui, SDL_Rect area, const char *label, const char *hint)
{
    area = inset(area, ui->line, 0);
    bool is_clicked = ui_button(ui, area, "", NULL, BUTTON_PLAIN);
    ui_hint(ui, area, "%s", hint);
    SDL_Rect arrow = cut_right(&area, 2 * ui->column);
    arrow.w -= ui->pad;
    ui_shape(ui, SHAPE_DOWN, inset(square_at(centre_of(arrow), ui->row / 4), 0, ui->line),
             COLOUR_DIM);
    ui_centred(ui, area, COLOUR_TEXT, label);
    return is_clicked;
}

static void list_more(ViewModel *model, int rank_shown)
{
    for (size_t i = 0; i < COUNT_OF(buttons); i++) {
        if (buttons[i].rank > rank_shown) {
            popup_action(model, buttons[i].id);
        }
    }
    for (size_t i = 0; i < COUNT_OF(more); i++) {
        if (more[i] == ACTION_NONE) {
            popup_rule(model);
        } else {
            popup_action(model, more[i]);
        }
    }
}

static void list_tours(ViewModel *model)
{
    popup_action(model, DO_PLUME_TOUR);
    popup_action(model, DO_DESTRUCTION_TOUR);
}

static void list_panes(ViewModel *model)
{
    popup_action(model, DO_ALL_PANES);
    popup_rule(model);
    for (PaneId pane = 0; pane < PANE_COUNT; pane++) {
        if (layout_offers(model, pane)) {
            popup_pane(model, pane_kinds[pane]->title, pane);
        }
    }
    popup_rule(model);
    popup_action(model, DO_LARGER);
    popup_action(model, DO_SMALLER);
    popup_action(model, DO_RESET_LAYOUT);
}

void toolbar(ViewModel *model, SDL_Rect *window)
{
    Ui *ui = &model->ui;
    SDL_Rect whole = cut_top(window, toolbar_height(ui));
    SDL_Rect row = inset(whole, ui->line, 2 * ui->line);
    ui_section(ui, "toolbar", whole);
    SDL_Rect close = cut_right(&row, button_width(ui, view_action(DO_CLOSE)->label));
    SDL_Rect panes = cut_right(&row, button_width(ui, "Panes") + 2 * ui->column);
    bool has_tours = whole.w >= COLUMNS_FOR_TOURS * ui->column; /* or else they are under More */
    SDL_Rect tours = cut_right(&row, has_tours ? button_width(ui, "Show me") + 2 * ui->column : 0);
    int rank = HIGHEST_RANK, more_width = button_width(ui, "More") + 2 * ui->column;
    while (rank > 0 && buttons_width(ui, rank) + more_width + ui->column > row.w) {
        rank--;
    }
    for (size_t i = 0; i < COUNT_OF(buttons); i++) {
        if (buttons[i].rank <= rank) {
            cut_left(&row, buttons[i].starts_group * ui->column);
            SDL_Rect area = cut_left(&row, button_width(ui, view_action(buttons[i].id)->label));
            view_action_button(model, buttons[i].id, inset(area, ui->line, 0));
        }
    }
    cut_left(&row, MIN(ui->column, row.w - more_width));
    SDL_Rect others = cut_left(&row, more_width);
    if (menu_button(ui, others, "More", "The other ways to run, go back and search")) {
        if (!has_tours) {
            list_tours(model);
        }
        list_more(model, rank);
        model->popup.corner = (SDL_Point){others.x, whole.y + whole.h};
    }
    if (has_tours && menu_button(ui, tours, "Show me",
                                 "Short tours of the two routines. The pilot flies there")) {
        list_tours(model);
        model->popup.corner = (SDL_Point){tours.x, whole.y + whole.h};
    }
    if (menu_button(ui, panes, "Panes", "Open or close panes, and size the text")) {
        list_panes(model);
        model->popup.corner = (SDL_Point){panes.x, whole.y + whole.h};
    }
    view_action_button(model, DO_CLOSE, inset(close, ui->line, 0));
}

static void say_running(const ViewModel *model, Pen *pen)
{
    const char *state = model->glance.is_searching ? "Working"
                        : model->release_keys      ? "Flying"
                        : model_is_in_past(model)  ? "Replaying"
                                                   : "Running";
    pen_print(pen, COLOUR_GREEN, "%s%s", state, debugger_progress(model->debugger).text);
    if (model->release_keys && !page_has_touch()) {
        pen_print(pen, COLOUR_WHITE, "  %s frees the mouse", model->release_keys);
    } else if (!model->release_keys && !model->glance.is_searching) {
        pen_print(pen, COLOUR_DIM, "  %s the picture to fly", page_has_touch() ? "Tap" : "Click");
    }
}

static void say_stopped(const ViewModel *model, Pen *pen)
{
    const DebugStop *stop = debugger_stop(model->debugger);
    bool is_bad = stop->kind == DEBUG_STOP_FAULT || stop->kind == DEBUG_STOP_NOT_FOUND;
    pen_print(pen, COLOUR_YELLOW, "Stopped");
    pen_print(pen, COLOUR_TEXT, " at %s", name_or_address(model, model->glance.pc).text);
    if (stop->reason[0]) {
        pen_print(pen, is_bad ? COLOUR_RED : COLOUR_DIM, "  %c%s",
                  toupper((unsigned char)stop->reason[0]), stop->reason + 1);
    }
}

void status_bar(ViewModel *model, SDL_Rect *window)
{
    enum { COLUMNS_FOR_ONE_ROW = 120 };
    Ui *ui = &model->ui;
    const Glance *glance = &model->glance;
    bool is_narrow = window->w < COLUMNS_FOR_ONE_ROW * ui->column;
    SDL_Rect area = cut_top(window, bar_height(ui) + is_narrow * ui->row);
    ui_section(ui, "status", area);
    ui_selectable(ui, area);
    char text[64];
    SDL_snprintf(text, sizeof text, "frame %llu  instruction %s",
                 (unsigned long long)glance->status.frames,
                 grouped(glance->status.instructions + !glance->status.in_call).text);
    int width = ui_button_width(ui, text);
    SDL_Rect counts =
        is_narrow ? cut_bottom(&area, ui->row + 2 * ui->line) : cut_right(&area, width);
    cut_left(&counts, is_narrow * 3 * ui->column);
    counts.w = MIN(counts.w, width);
    ui_centred(ui, counts, COLOUR_DIM, text);
    ui_hint(ui, counts, "The frames that have ended, and the next instruction's number");

    Pen pen = ui_pen(ui, area);
    ui_shape(ui, glance->is_running ? SHAPE_RIGHT : SHAPE_DISC,
             square_at(centre_of(pen_skip(&pen, 2)), ui->row / 3),
             glance->is_running ? COLOUR_GREEN : COLOUR_YELLOW);
    pen_skip(&pen, 1);
    if (glance->is_running) {
        say_running(model, &pen);
    } else {
        say_stopped(model, &pen);
        ui_hint(ui, area, "%s", debugger_stop(model->debugger)->reason);
    }
}

void note_bar(ViewModel *model, SDL_Rect *window)
{
    enum { MOST_ROWS = 3 };
    Ui *ui = &model->ui;
    const char *note = sharing_note(model->tools->sharing);
    int columns = (window->w - 2 * ui->pad) / ui->column;
    if (!*note || columns < 1) {
        return;
    }
    SDL_Rect area =
        cut_top(window, MIN(wrapped_rows(note, columns), MOST_ROWS) * ui->row + ui->pad);
    ui_section(ui, "note", area);
    ui_fill(ui, area, COLOUR_SELECTED);
    ui_hint(ui, area, "The note that goes with this moment. Type note off to drop it");
    ui_selectable(ui, area);
    ui_paragraph(ui, inset(area, 0, ui->pad / 2), COLOUR_WHITE, note);
}

/* ---- Messages ---- */

static SDL_Rect box_for(const Ui *ui, const char *text, int columns, SDL_Rect window)
{
    int widest = 0, rows = 0;
    columns = MIN(columns, (window.w - 2 * ui->pad) / ui->column);
    for (const char *line = text; *line; rows++) {
        size_t length = 0;
        const char *rest = wrap_line(line, columns, &length);
        widest = MAX(widest, count_characters(line, length));
        line = rest;
    }
    return (SDL_Rect){0, 0, widest * ui->column + 2 * ui->pad, rows * ui->row + 2 * ui->pad};
}

static void show_box(Ui *ui, SDL_Rect box, Colour colour, const char *text)
{
    ui_section(ui, "hint", box);
    ui_fill(ui, box, COLOUR_GAP);
    ui_outline(ui, box, ui->line, colour);
    ui_paragraph(ui, inset(box, 0, ui->pad), COLOUR_WHITE, text);
}

void float_messages(ViewModel *model, SDL_Rect window, bool has_tip)
{
    enum { MESSAGE_COLUMNS = 110, TIP_COLUMNS = 56 };
    Ui *ui = &model->ui;
    const char *complaint = model->complaint.message, *text = *complaint ? complaint : model->news;
    if (*text) {
        SDL_Rect box = box_for(ui, text, MESSAGE_COLUMNS, window);
        box.x = (window.w - box.w) / 2;
        box.y = MAX(0, window.h - box.h - ui->line);
        show_box(ui, box, *complaint ? COLOUR_RED : COLOUR_BLUE, page_reword(text));
    }
    if (has_tip && ui->hint[0]) {
        SDL_Rect box = box_for(ui, ui->hint, TIP_COLUMNS, window);
        int below = ui->mouse.y + 3 * ui->row / 2;
        box.x = clamp(ui->mouse.x, 0, window.w - box.w);
        box.y = below + box.h <= window.h ? below : MAX(0, ui->mouse.y - ui->row - box.h);
        show_box(ui, box, COLOUR_FAINT, ui->hint);
    }
}
