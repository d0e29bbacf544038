/* The game's score, fuel and burn rate, with what changed since the stop before. */
#pragma once

#include "app/view/model.h"

/* Brings `model->figures.now` up to date. False if the program has none. */
bool figures_read(ViewModel *model);
void figures_note_stop(ViewModel *model);

/* Of the area that they need, at this width. */
int figures_height(const Ui *ui, int width);
void figures_show(ViewModel *model, SDL_Rect area);
