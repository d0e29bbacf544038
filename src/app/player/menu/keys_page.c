#include "app/player/menu/keys_page.h"

#include "app/player/panels_help.h"
#include "app/player/preferences.h"

static const KeyScope every_key = {true, true, true, .spares_alt_enter = true};

static void give_key(PauseMenu *menu, const SDL_Keysym *key)
{
    PlayerWindow *window = menu->window;
    Bindings bindings = window->bindings;
    Action loser = ACTION_NONE;
    if (!bindings_replace(&bindings, menu->rebinding, key, &loser)) {
        notice_show(&window->notice, "That key has no name that the settings file could hold.");
        return;
    }
    if (loser != ACTION_NONE) {
        notice_show(&window->notice, "It was the key for: %s", action_description(loser));
    }
    preferences_set_keys(window, &bindings);
    menu->rebinding = ACTION_NONE;
}

/* Shift may be the start of a chord, so by itself it counts only as it comes up. */
bool keys_page_listen(PauseMenu *menu, const UiEvent *event)
{
    if (event->source != UI_CONTROLLER && (event->kind == UI_KEY || event->kind == UI_KEY_UP)) {
        SDL_Keysym key = event->keysym;
        bool is_down = event->kind == UI_KEY;
        bool is_modifier = key.scancode >= SDL_SCANCODE_LCTRL && key.scancode <= SDL_SCANCODE_RGUI;
        key.mod = is_modifier ? KMOD_NONE : key.mod;
        if (is_down && key.sym == SDLK_ESCAPE) {
            menu->rebinding = ACTION_NONE;
        } else if (is_down != is_modifier && !event->is_repeat) {
            give_key(menu, &key);
        }
        return is_down;
    }
    if (event->kind == UI_PRESS || event->source == UI_CONTROLLER) {
        menu->rebinding = ACTION_NONE;
        return true;
    }
    return event->kind == UI_MOVE;
}

static void restore_usual_keys(PauseMenu *menu)
{
    Bindings usual;
    bindings_init(&usual);
    notice_show(&menu->window->notice, "The keys are the usual ones again.");
    preferences_set_keys(menu->window, &usual);
}

static void describe_action(PauseMenu *menu, Action action)
{
    PlayerWindow *window = menu->window;
    KeyNames keys = bindings_describe(&window->bindings, action, every_key);
    bool is_waiting = menu->rebinding == action;
    const char *hint =
        is_waiting ? "Press the new key, with Ctrl, Alt or Shift if you like. Escape cancels."
        : window->session->run.launch.rom && !action_is_flying(action)
            ? "Enter or a click changes it. Under a ROM, only keys with Ctrl+Alt work."
            : "Enter or a click changes its key. Delete leaves only Ctrl+Alt's.";
    Cell cell = sheet_item(&menu->sheet, action_description(action),
                           is_waiting     ? "Press a key..."
                           : keys.text[0] ? keys.text
                                          : "none",
                           hint);
    if (cell.is_chosen) {
        menu->rebinding = action;
    } else if (cell.has_focus && ui_key(&menu->sheet.ui, SDLK_DELETE)) {
        Bindings bindings = window->bindings;
        bindings_drop_plain_keys(&bindings, action);
        preferences_set_keys(window, &bindings);
    }
}

static void describe(Sheet *sheet, void *context)
{
    PauseMenu *menu = context;
    sheet_subtitle(sheet, "Keys", "Changes are remembered");
    for (Action action = ACTION_FIRST; action < ACTION_FIRST_OF_VIEW; action++) {
        if (help_lists_action(menu->window, action)) {
            describe_action(menu, action);
        }
    }
    sheet_row(sheet, 1);
    if (sheet_button(sheet, "Go back to the usual keys", "For every action.")) {
        menu->deed = restore_usual_keys;
    }
}

const Page keys_page = {.describe = describe};
