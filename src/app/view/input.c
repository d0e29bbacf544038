/* From SDL's events to the widgets', by way of the keys that work anywhere. */
#include "app/view/panes.h"

enum { ROWS_PER_NOTCH = 3, CEASE_FIRE = 600 /* milliseconds */ };

static unsigned modifiers_of(unsigned held)
{
    return (held & KMOD_SHIFT ? UI_SHIFT : 0) | (held & (KMOD_CTRL | KMOD_GUI) ? UI_CTRL : 0) |
           (held & KMOD_ALT ? UI_ALT : 0);
}

static void move_mouse(View *view, int x, int y)
{
    int points = 1, pixels = 1;
    SDL_GetWindowSize(view->window, &points, NULL);
    SDL_GetRendererOutputSize(view->ui.renderer, &pixels, NULL);
    points = MAX(points, 1);
    view->ui.mouse = (SDL_Point){x * pixels / points, y * pixels / points};
}

/* Closes whatever is uppermost. */
static void escape(View *view)
{
    if (view->shows_help) {
        view->shows_help = false;
    } else if (view->prompt.is_open) {
        view->prompt.is_open = false;
    } else if (view->glance.is_searching) {
        view_command(view, "interrupt");
    } else if (view->layout.is_maximised) {
        view->action = DO_MAXIMISE;
    } else if (view->layout.focus != PANE_CONSOLE) {
        layout_focus(view, PANE_CONSOLE);
    } else {
        field_set(&view->console.field, "");
    }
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

static void press_key(View *view, const SDL_KeyboardEvent *key)
{
    UiEvent event = key_event(&key->keysym);
    ActionId action = view_action_for_key(event.key, event.modifiers);
    /* By position, since some layouts need Shift for their digits. */
    int digit = (int)key->keysym.scancode - SDL_SCANCODE_1;
    bool is_widgets = false;
    view->key_modifiers = event.modifiers;
    view->is_firing &= action == DO_NOTHING && event.key != SDLK_RETURN;
    if (action != DO_NOTHING) {
        /* Repeats that the machine cannot keep up with are dropped. */
        bool is_due = view_action(action)->repeats && !debugger_is_running(view->debugger) &&
                      SDL_GetTicks() - key->timestamp < 100;
        view->action = !key->repeat || is_due ? action : DO_NOTHING;
    } else if (event.modifiers == UI_CTRL && digit >= 0 && digit < PANE_CONSOLE) {
        layout_focus(view, (PaneId)digit);
    } else if (event.key == SDLK_ESCAPE) {
        escape(view);
    } else {
        is_widgets = true;
    }
    view_offer(view, is_widgets ? &event : &(UiEvent){0});
}

static void type_text(View *view, const char *text)
{
    /* Some systems send the character of a chord such as Ctrl+1 too; AltGr may look like Ctrl+Alt.
     */
    if ((view->key_modifiers & (UI_CTRL | UI_ALT)) == UI_CTRL) {
        return;
    }
    if (!view->prompt.is_open) {
        layout_focus(view, PANE_CONSOLE);
    }
    view_offer(view, &(UiEvent){.kind = UI_TEXT, .text = text});
}

static void turn_wheel(View *view, int notches)
{
    if (modifiers_of(SDL_GetModState()) == UI_CTRL && notches != 0) {
        view->action = notches > 0 ? DO_LARGER : DO_SMALLER;
        notches = 0;
    }
    view_offer(view, &(UiEvent){.kind = UI_WHEEL, .rows = -notches * ROWS_PER_NOTCH});
}

void input_note_landing(View *view)
{
    view->is_firing = true;
    view->fired_at = SDL_GetTicks();
}

/* A stop takes the pilot by surprise. Their next shots would click on whatever is under the
 * pointer, and so leave the very moment that they were waiting for. */
static bool is_stray_shot(View *view, uint32_t time)
{
    view->is_firing &= (int32_t)(time - view->fired_at) < CEASE_FIRE;
    view->fired_at = time;
    return view->is_firing;
}

static void use_button(View *view, const SDL_MouseButtonEvent *button)
{
    move_mouse(view, button->x, button->y);
    if (button->state == SDL_PRESSED && is_stray_shot(view, button->timestamp)) {
        return;
    }
    if (button->state == SDL_PRESSED) {
        view->ui.dragged = NULL;
        view_offer(
            view, &(UiEvent){.kind = UI_PRESS, .button = button->button, .clicks = button->clicks});
    } else if (view->ui.dragged) {
        view_offer(view, &(UiEvent){.kind = UI_RELEASE});
        view->ui.dragged = NULL;
    }
}

ViewRequest view_handle_event(View *view, const SDL_Event *event)
{
    if (event->type == SDL_KEYDOWN || event->type == SDL_MOUSEBUTTONDOWN) {
        view->complaint.message[0] = '\0';
    }
    view->request = VIEW_NO_REQUEST;
    switch (event->type) {
    case SDL_KEYDOWN: press_key(view, &event->key); break;
    case SDL_TEXTINPUT: type_text(view, event->text.text); break;
    case SDL_MOUSEWHEEL: turn_wheel(view, event->wheel.y); break;
    case SDL_MOUSEBUTTONDOWN:
    case SDL_MOUSEBUTTONUP: use_button(view, &event->button); break;
    case SDL_MOUSEMOTION: move_mouse(view, event->motion.x, event->motion.y); break;
    default: return VIEW_NO_REQUEST;
    }
    view->is_stale = true;
    return view->request;
}
