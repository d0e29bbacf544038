/* A tour's caption and buttons, and the marks on what it points at. */
#pragma once

#include "app/view/model.h"

void tour_bar(ViewModel *model, SDL_Rect *window);

/* Marks the area if the tour lights up this word. */
void tour_light(ViewModel *model, const char *word, SDL_Rect area);
bool tour_lights_particle(const ViewModel *model, const Particle *particle);
void tour_mark(ViewModel *model, SDL_Rect area);
