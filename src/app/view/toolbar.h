/* The bars above and below the panes, and what floats over them. Each bar cuts itself from the
 * window. */
#pragma once

#include "app/view/timeline.h"

/* Of a row of buttons that suits a finger. */
static inline int toolbar_height(const Ui *ui)
{
    return 2 * ui->row + 2 * ui->line;
}

void toolbar(ViewModel *model, SDL_Rect *window);
void status_bar(ViewModel *model, SDL_Rect *window);
void note_bar(ViewModel *model, SDL_Rect *window);

/* Any complaint or news; and what the pointer is on, if `has_tip`. */
void float_messages(ViewModel *model, SDL_Rect window, bool has_tip);
