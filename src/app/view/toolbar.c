#include "app/view/toolbar.h"

#include <ctype.h>
#include <string.h>

#include "app/session/sharing.h"
#include "app/view/actions.h"
#include "app/view/values.h"

/* ACTION_NONE parts the groups. */
static const Action buttons[] = {
    DO_FLY,      DO_CONTINUE, ACTION_NONE,   DO_STEP,           DO_STEP_OVER,        DO_STEP_OUT,
    DO_FRAME,    ACTION_NONE, DO_STEP_BACK,  DO_OVER_BACK,      DO_FRAME_BACK,       DO_RUN_BACK,
    DO_AGAIN,    ACTION_NONE, DO_NEXT_PLUME, DO_NEXT_COLLISION, DO_NEXT_DESTRUCTION, DO_NEXT_ROCK,
    ACTION_NONE, DO_HELP,     DO_CLOSE,
};

static int least_width(ViewModel *model, Action id)
{
    Ui *ui = &model->ui;
    if (id == ACTION_NONE) {
        return 0;
    }
    return MAX(ui_button_width(ui, view_action(id)->label),
               ui_button_width(ui, bindings_format(model->bindings, id).text));
}

void toolbar(ViewModel *model, SDL_Rect *window)
{
    Ui *ui = &model->ui;
    int gap = 2 * ui->line, height = 2 * ui->row + 3 * gap, spare = window->w - gap;
    for (size_t i = 0; i < COUNT_OF(buttons); i++) {
        spare -= least_width(model, buttons[i]) + gap;
    }
    int extra = clamp(spare / (int)COUNT_OF(buttons), 0, 3 * ui->column);
    ui_section(ui, "toolbar", *window);
    SDL_Rect row = {0};
    for (size_t i = 0; i < COUNT_OF(buttons); i++) {
        int width = least_width(model, buttons[i]) + extra;
        if (row.w < width + gap) {
            row = cut_top(window, height);
            cut_top(&row, gap);
        }
        cut_left(&row, gap);
        SDL_Rect area = cut_left(&row, width);
        if (buttons[i] != ACTION_NONE) {
            view_action_button(model, buttons[i], area);
        }
    }
}

static void say_running(const ViewModel *model, Pen *pen)
{
    const char *state = model->glance.is_searching ? "Working"
                        : model->release_keys      ? "Flying"
                        : model_is_in_past(model)  ? "Replaying"
                                                   : "Running";
    pen_print(pen, COLOUR_GREEN, "%s", state);
    if (debugger_goal(model->debugger)[0]) {
        pen_print(pen, COLOUR_GREEN, " until %s", debugger_goal(model->debugger));
    }
    if (model->release_keys) {
        pen_print(pen, COLOUR_WHITE, "  %s frees the mouse", model->release_keys);
    } else if (!model->glance.is_searching) {
        pen_print(pen, COLOUR_DIM, "  Click the picture to fly");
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

void status_bar(ViewModel *model, Timeline *timeline, SDL_Rect area)
{
    Ui *ui = &model->ui;
    const Glance *glance = &model->glance;
    ui_section(ui, "status", area);
    view_action_buttons(model, (Action[]){DO_PRESENT, DO_SHARE, ACTION_NONE}, &area);
    timeline_slider(timeline, cut_right(&area, area.w / 4));
    char text[64];
    SDL_snprintf(text, sizeof text, "frame %llu  instruction %s",
                 (unsigned long long)glance->status.frames,
                 grouped(glance->status.instructions + !glance->status.in_call).text);
    SDL_Rect counts = cut_right(&area, ui_button_width(ui, text) + ui->column);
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
    for (area = inset(area, 0, ui->pad / 2); *note && area.h >= ui->row;) {
        size_t length = 0;
        const char *rest = wrap_line(note, columns, &length);
        Pen pen = ui_pen(ui, cut_top(&area, ui->row));
        pen_write(&pen, COLOUR_WHITE, note, length);
        note = rest;
    }
}

void hint_bar(ViewModel *model, SDL_Rect area)
{
    Ui *ui = &model->ui;
    const char *complaint = model->complaint.message;
    ui_section(ui, "hint", area);
    Pen pen = ui_pen(ui, area);
    if (complaint[0]) {
        pen_write(&pen, COLOUR_RED, complaint, strcspn(complaint, "\n"));
    } else if (ui->hint[0]) {
        pen_print(&pen, COLOUR_TEXT, "%s", ui->hint);
    } else {
        pen_print(&pen, COLOUR_FAINT, "Point at anything to see what it is. F1 lists the keys.");
    }
}
