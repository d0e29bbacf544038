/* The look that sheets, messages and the front door share. */
#pragma once

#include "app/ui/ui.h"

enum { COLOUR_FOCUS = 0x2F62A8 };

void ui_rounded(Ui *ui, SDL_Rect area, int radius, Colour colour);

/* What a sheet or a message stands on. */
void ui_panel(Ui *ui, SDL_Rect area);

static inline int button_radius(const Ui *ui)
{
    return ui->row / 4;
}

/* Capitals in our own font, as large as fit, from the left of an area of a panel. `cache` keeps
 * their pixels from one call to the next; start it from {0}, and free it. */
void ui_headline(Ui *ui, SDL_Rect area, const char *text, Buffer *cache);
