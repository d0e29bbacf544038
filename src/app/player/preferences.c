#include "app/player/preferences.h"

#include <string.h>

#include "app/player/settings.h"

/* At a sensitivity of 1. A step is 3 OS units. */
#define MOUSE_STEPS_PER_PIXEL 0.5

void preferences_apply(Stage *stage)
{
    stage->controls.sensitivity = stage->options.sensitivity * MOUSE_STEPS_PER_PIXEL;
    stage->controls.stick_range = (unsigned)stage->options.stick_range;
}

static void store(Stage *stage, const char *name, const char *value)
{
    ArcError error;
    if (!settings_store(&stage->options, name, value, &error)) {
        arc_fail(&error, "The change lasts only for now. %s", error.message);
        notice_complain(&stage->notice, &error);
    }
}

void preferences_set(Stage *stage, const char *name, const char *value)
{
    bool was_fullscreen = stage->options.fullscreen = canvas_is_fullscreen(&stage->canvas);
    Picture old_picture = stage->options.picture;
    ArcError error;
    if (!option_set(option_find(option_table, name), &stage->options, value, &error)) {
        notice_complain(&stage->notice, &error);
        return;
    }
    if (stage->options.fullscreen != was_fullscreen) {
        canvas_set_fullscreen(&stage->canvas, stage->options.fullscreen);
    }
    stage->picture_was_asked_for |= stage->options.picture != old_picture;
    preferences_apply(stage);
    stage_refresh_picture(stage);
    stage->needs_drawing = true;
    store(stage, name, value);
}

void preferences_set_keys(Stage *stage, const Bindings *bindings)
{
    Buffer name = {0};
    for (Action action = 0; action < ACTION_COUNT; action++) {
        KeyNames keys = bindings_format(bindings, action);
        if (strcmp(keys.text, bindings_format(&stage->bindings, action).text) != 0) {
            store(stage, buffer_set(&name, SETTINGS_KEY_PREFIX "%s", action_name(action)),
                  keys.text);
        }
    }
    buffer_free(&name);
    stage->bindings = *bindings;
}
