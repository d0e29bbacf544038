/* Selecting and copying any text that is shown. */
#pragma once

#include <SDL.h>

#include "base/buffer.h"

/* A character where it is shown. */
typedef struct {
    int x, y;
    uint32_t character;
} TextCell;

/* The text of an area, in reading order between two points. It is a part of the window, so it does
 * not outlast a change in what is shown there. Start from {0}. */
typedef struct {
    SDL_Rect area;
    SDL_Point anchor, head;
    bool is_on;
    bool collects; /* the next pass fills `cells` */
    ARRAY(TextCell) cells;
} Selection;

/* Whether a cell is selected. Notes its character if the selection collects. */
bool selection_offer(Selection *selection, SDL_Rect cell, uint32_t character);

/* Appends what has been collected, a line for each row, and stops collecting. */
void selection_take_text(Selection *selection, int column_width, Buffer *text);
