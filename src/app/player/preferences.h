/* Changing a setting while playing: it shows at once, and is written to the settings file. */
#pragma once

#include "app/player/window_game.h"

/* Gives the controls what the options say. */
void preferences_apply(PlayerWindow *window);

/* `name` and `value` are as in the file. A failure to write that is a notice, and no more. */
void preferences_set(PlayerWindow *window, const char *name, const char *value);
void preferences_set_keys(PlayerWindow *window, const Bindings *bindings);
