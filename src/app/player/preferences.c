#include "app/player/preferences.h"

#include <string.h>

#include "app/player/settings.h"

/* At a sensitivity of 1. A step is 3 OS units. */
#define MOUSE_STEPS_PER_PIXEL 0.5

void preferences_apply(PlayerWindow *window)
{
    window->controls.sensitivity = window->settings.sensitivity * MOUSE_STEPS_PER_PIXEL;
    window->controls.stick_range = (unsigned)window->settings.stick_range;
}

static void store(PlayerWindow *window, const char *name, const char *value)
{
    ArcError error;
    if (!settings_store(&window->settings, name, value, &error)) {
        arc_fail(&error, "The change lasts only for now. %s", error.message);
        notice_complain(&window->notice, &error);
    }
}

void preferences_set(PlayerWindow *window, const char *name, const char *value)
{
    bool was_fullscreen = window->settings.fullscreen = canvas_is_fullscreen(&window->canvas);
    Picture old_picture = window->settings.picture;
    ArcError error;
    if (!option_set(option_find(option_table, name), &window->settings, value, &error)) {
        notice_complain(&window->notice, &error);
        return;
    }
    if (window->settings.fullscreen != was_fullscreen) {
        canvas_set_fullscreen(&window->canvas, window->settings.fullscreen);
    }
    window->picture_was_asked_for |= window->settings.picture != old_picture;
    preferences_apply(window);
    window_refresh_picture(window);
    window->needs_drawing = true;
    store(window, name, value);
}

void preferences_set_keys(PlayerWindow *window, const Bindings *bindings)
{
    LOCAL_BUFFER name = {0};
    for (Action action = ACTION_FIRST; action < ACTION_FIRST_OF_VIEW; action++) {
        KeyNames keys = bindings_format(bindings, action);
        if (strcmp(keys.text, bindings_format(&window->bindings, action).text) != 0) {
            store(window, buffer_set(&name, SETTINGS_KEY_PREFIX "%s", action_name(action)),
                  keys.text);
        }
    }
    window->bindings = *bindings;
}
