/* A question with a list of answers, asked in the window. */
#pragma once

#include "app/ui/canvas.h"
#include "app/ui/overlay.h"
#include "base/buffer.h"

typedef struct {
    const char *title; /* for the title bar */
    const char *question;
    Buffer answers; /* texts, for buffer_next_text */
    int selected;
    SDL_Rect first_row; /* where it was last drawn, in the renderer's pixels */
} Menu;

enum { MENU_CANCELLED = -1, MENU_QUIT = -2, MENU_UNANSWERED = -3 };

/* Returns the answer's index, or one of the above. */
int menu_handle(Menu *menu, const Canvas *canvas, const SDL_Event *event);

/* Over the picture, and presents it. */
void menu_draw(Menu *menu, Canvas *canvas, Ui *overlay);
