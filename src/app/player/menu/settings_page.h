/* The settings that can change while a program runs. */
#pragma once

#include "app/player/menu/pages.h"

/* One of them, by its name in the settings file, for another page. */
void settings_page_row(PauseMenu *menu, const char *name);

/* A row that chooses several settings at once: as in 1987, or modern. */
void settings_page_style(PauseMenu *menu);
