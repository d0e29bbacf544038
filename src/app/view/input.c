#include "app/view/input.h"

#include "app/view/actions.h"

enum { ROWS_PER_NOTCH = 3, CEASE_FIRE = 600 /* milliseconds */ };

static unsigned modifiers_of(unsigned held)
{
    return (held & KMOD_SHIFT ? UI_SHIFT : 0) | (held & (KMOD_CTRL | KMOD_GUI) ? UI_CTRL : 0) |
           (held & KMOD_ALT ? UI_ALT : 0);
}

static void move_mouse(Input *input, int x, int y)
{
    int points = 1, pixels = 1;
    SDL_GetWindowSize(input->window, &points, NULL);
    SDL_GetRendererOutputSize(input->model->ui.renderer, &pixels, NULL);
    points = MAX(points, 1);
    input->model->ui.mouse = (SDL_Point){x * pixels / points, y * pixels / points};
}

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

static UiEvent key_event(const SDL_Keysym *key)
{
    UiEvent event = {.kind = UI_KEY, .key = key->sym, .modifiers = modifiers_of(key->mod)};
    if (key->sym == SDLK_KP_ENTER) {
        event.key = SDLK_RETURN;
    } else if (key->sym == SDLK_KP_MINUS) {
        event.key = SDLK_MINUS;
    } else if (key->sym == SDLK_KP_PLUS || key->sym == SDLK_PLUS || key->sym == SDLK_EQUALS) {
        event.key = SDLK_EQUALS;
        event.modifiers &= ~(unsigned)UI_SHIFT;
    }
    return event;
}

static UiEvent press_key(Input *input, const SDL_KeyboardEvent *key)
{
    UiEvent event = key_event(&key->keysym);
    ActionId action = view_action_for_key(event.key, event.modifiers);
    /* By position, since some layouts need Shift for their digits. */
    int digit = (int)key->keysym.scancode - SDL_SCANCODE_1;
    bool is_widgets = false;
    input->key_modifiers = action == DO_NOTHING ? event.modifiers : view_action(action)->modifiers;
    input->is_firing &= action == DO_NOTHING && event.key != SDLK_RETURN;
    if (action != DO_NOTHING) {
        /* Repeats that the machine cannot keep up with are dropped. */
        bool is_due = view_action(action)->repeats &&
                      !debugger_is_running(input->model->debugger) &&
                      SDL_GetTicks() - key->timestamp < 100;
        input->model->action = !key->repeat || is_due ? action : DO_NOTHING;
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
    /* Some systems send the character of a chord such as Ctrl+1 too; AltGr may look like Ctrl+Alt.
     */
    if ((input->key_modifiers & (UI_CTRL | UI_ALT)) == UI_CTRL) {
        return (UiEvent){0};
    }
    if (!input->model->prompt.is_open) {
        model_focus(input->model, PANE_CONSOLE);
    }
    return (UiEvent){.kind = UI_TEXT, .text = text};
}

static UiEvent turn_wheel(ViewModel *model, int notches)
{
    if (modifiers_of(SDL_GetModState()) == UI_CTRL && notches != 0) {
        model->action = notches > 0 ? DO_LARGER : DO_SMALLER;
        notches = 0;
    }
    return (UiEvent){.kind = UI_WHEEL, .rows = -notches * ROWS_PER_NOTCH};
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

static bool use_button(Input *input, const SDL_MouseButtonEvent *button, UiEvent *event)
{
    move_mouse(input, button->x, button->y);
    if (button->state != SDL_PRESSED) {
        event->kind = UI_RELEASE;
        return input->model->ui.dragged != NULL;
    }
    input->model->ui.dragged = NULL;
    *event = (UiEvent){.kind = UI_PRESS, .button = button->button, .clicks = button->clicks};
    return !is_stray_shot(input, button->timestamp);
}

bool input_translate(Input *input, const SDL_Event *event, UiEvent *offer)
{
    if (event->type == SDL_KEYDOWN || event->type == SDL_MOUSEBUTTONDOWN) {
        input->model->complaint.message[0] = '\0';
    }
    switch (event->type) {
    case SDL_KEYDOWN: *offer = press_key(input, &event->key); return true;
    case SDL_TEXTINPUT: *offer = type_text(input, event->text.text); return true;
    case SDL_MOUSEWHEEL: *offer = turn_wheel(input->model, event->wheel.y); return true;
    case SDL_MOUSEBUTTONDOWN:
    case SDL_MOUSEBUTTONUP: return use_button(input, &event->button, offer);
    case SDL_MOUSEMOTION: move_mouse(input, event->motion.x, event->motion.y); return false;
    default: return false;
    }
}
