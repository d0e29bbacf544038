#include "app/view/input.h"

#include <stdlib.h>

#include "app/view/actions.h"

enum { CEASE_FIRE = 600 /* milliseconds */ };

/* Closes whatever is uppermost. Returns false if there is only the console left. */
static bool escape(ViewModel *model)
{
    if (model->popup.count > 0) {
        model->popup.count = 0;
    } else if (model->shows_help) {
        model->shows_help = false;
    } else if (model->prompt.is_open) {
        model->prompt.is_open = false;
    } else if (model->glance.is_searching) {
        model_command(model, "interrupt");
    } else if (model->is_maximised) {
        model->action = DO_MAXIMISE;
    } else if (model->focus != PANE_CONSOLE) {
        model_focus(model, PANE_CONSOLE);
    } else {
        return false;
    }
    return true;
}

static UiEvent press_key(Input *input, UiEvent event, Action action)
{
    /* By position, since some layouts need Shift for their digits. */
    int digit = (int)event.keysym.scancode - SDL_SCANCODE_1;
    bool is_widgets = false;
    input->is_firing &= action == ACTION_NONE && event.key != SDLK_RETURN;
    if (action != ACTION_NONE) {
        input->model->popup.count = 0;
        /* Repeats that the machine cannot keep up with are dropped. */
        bool is_due = view_action(action)->repeats &&
                      !debugger_is_running(input->model->debugger) &&
                      SDL_GetTicks() - event.time < 100;
        input->model->action = !event.is_repeat || is_due ? action : ACTION_NONE;
    } else if (event.modifiers == UI_CTRL && digit >= 0 && digit < NUMBERED_PANES) {
        model_focus(input->model, (PaneId)digit);
    } else if (event.key == SDLK_ESCAPE) {
        is_widgets = !escape(input->model);
    } else {
        is_widgets = true;
    }
    return is_widgets ? event : (UiEvent){0};
}

static UiEvent type_text(Input *input, const char *text)
{
    input->model->popup.count = 0;
    if (!input->model->prompt.is_open) {
        model_focus(input->model, PANE_CONSOLE);
    }
    return (UiEvent){.kind = UI_TEXT, .text = text};
}

static UiEvent turn_wheel(Input *input, UiEvent event)
{
    ViewModel *model = input->model;
    model->ui.selection.is_on = false;
    input->swiped_pixels += event.dragged_pixels;
    int swiped_rows = input->swiped_pixels / MAX(model->ui.row, 1);
    input->swiped_pixels -= swiped_rows * model->ui.row;
    event.rows += swiped_rows;
    if (event.modifiers == UI_CTRL && event.rows != 0) {
        model->action = event.rows < 0 ? DO_LARGER : DO_SMALLER;
        event.rows = 0;
    }
    return event;
}

void input_note_landing(Input *input)
{
    input->is_firing = true;
    input->fired_at = SDL_GetTicks();
}

/* A stop takes the pilot by surprise. Their next shots would click on whatever is under the
 * pointer, and so leave the very moment that they were waiting for. */
static bool is_stray_shot(Input *input, uint32_t time)
{
    input->is_firing &= (int32_t)(time - input->fired_at) < CEASE_FIRE;
    input->fired_at = time;
    return input->is_firing;
}

/* A mouse's press may start a drag, and is offered as a click only when the button comes up. */
static bool press_button(Input *input, UiEvent *event)
{
    ViewModel *model = input->model;
    bool is_finger = event->source == UI_FINGER;
    model->ui.dragged = NULL;
    input->press.kind = UI_NONE;
    if (event->ends_hold || (!is_finger && is_stray_shot(input, event->time))) {
        return false;
    }
    if (event->button == SDL_BUTTON_X1 || event->button == SDL_BUTTON_X2) {
        model->action = event->button == SDL_BUTTON_X1 ? DO_BACK : DO_FORWARD;
        *event = (UiEvent){0};
    } else if (event->button == SDL_BUTTON_RIGHT) {
        model->popup.count = 0;
    } else if (is_finger || event->button == SDL_BUTTON_LEFT) {
        event->button = SDL_BUTTON_LEFT;
        event->starts_drag |= !is_finger;
        input->press = event->starts_drag ? *event : input->press;
        if (model->popup.count == 0) {
            model->ui.selection = (Selection){0};
        }
    }
    return true;
}

static bool has_strayed(const Input *input, SDL_Point point, int slack)
{
    return MAX(abs(point.x - input->press.position.x), abs(point.y - input->press.position.y)) >=
           slack;
}

static bool is_selecting(const Input *input)
{
    const ViewModel *model = input->model;
    return input->press.kind == UI_PRESS && !model->ui.dragged && model->popup.count == 0 &&
           !SDL_RectEmpty(&model->ui.selection.area);
}

static void move_pointer(Input *input, const UiEvent *event)
{
    Ui *ui = &input->model->ui;
    input->moved_at = event->source == UI_FINGER ? 0 : MAX(SDL_GetTicks(), 1);
    if (is_selecting(input)) {
        ui->selection.head = event->position;
        ui->selection.is_on |= has_strayed(input, event->position, ui->column);
    }
}

static bool release_button(Input *input, UiEvent *event)
{
    Ui *ui = &input->model->ui;
    move_pointer(input, event);
    input->moved_at = 0;
    bool is_click = input->press.kind == UI_PRESS && event->source != UI_FINGER && !ui->dragged &&
                    event->button == SDL_BUTTON_LEFT &&
                    !(is_selecting(input) && ui->selection.is_on) &&
                    !has_strayed(input, event->position, 2 * ui->row);
    if (is_click) {
        *event = input->press;
        event->starts_drag = false;
        ui->mouse = event->position;
    }
    input->press.kind = UI_NONE;
    return is_click || ui->dragged;
}

bool input_filter(Input *input, UiEvent *event, Action action)
{
    ViewModel *model = input->model;
    model->ui.mouse = ui_event_points(event) ? event->position : model->ui.mouse;
    if (event->kind == UI_HOLD) {
        event->kind = UI_PRESS;
        event->button = SDL_BUTTON_RIGHT;
    }
    if (event->kind == UI_KEY || (event->kind == UI_PRESS && !event->ends_hold)) {
        model->complaint.message[0] = model->news[0] = '\0';
        input->moved_at = 0;
    }
    bool is_modifier =
        event->keysym.scancode >= SDL_SCANCODE_LCTRL && event->keysym.scancode <= SDL_SCANCODE_RGUI;
    if (event->kind == UI_KEY && !is_modifier && action != DO_COPY && model->popup.count == 0) {
        model->ui.selection.is_on = false;
    }
    switch (event->kind) {
    case UI_KEY: *event = press_key(input, *event, action); return true;
    case UI_TEXT: *event = type_text(input, event->text); return true;
    case UI_WHEEL: *event = turn_wheel(input, *event); return true;
    case UI_PRESS: return press_button(input, event);
    case UI_RELEASE: return release_button(input, event);
    case UI_MOVE: move_pointer(input, event); return false;
    default: return false;
    }
}
