#include "app/view/input.h"

#include "app/view/actions.h"

enum { CEASE_FIRE = 600 /* milliseconds */ };

/* Closes whatever is uppermost. Returns false if there is only the console left. */
static bool escape(ViewModel *model)
{
    if (model->shows_help) {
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

    if (!input->model->prompt.is_open) {
        model_focus(input->model, PANE_CONSOLE);
    }
    return (UiEvent){.kind = UI_TEXT, .text = text};
}

static UiEvent turn_wheel(Input *input, UiEvent event)
{
    ViewModel *model = input->model;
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

bool input_filter(Input *input, UiEvent *event, Action action)
{
    ViewModel *model = input->model;
    model->ui.mouse = ui_event_points(event) ? event->position : model->ui.mouse;
    if (event->kind == UI_KEY || event->kind == UI_PRESS) {
        model->complaint.message[0] = '\0';
    }
    switch (event->kind) {
    case UI_KEY: *event = press_key(input, *event, action); return true;
    case UI_TEXT: *event = type_text(input, event->text); return true;
    case UI_WHEEL: *event = turn_wheel(input, *event); return true;
    case UI_PRESS: model->ui.dragged = NULL; return !is_stray_shot(input, event->time);
    case UI_RELEASE: return model->ui.dragged != NULL;
    default: return false;
    }
}
