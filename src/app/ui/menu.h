/* A question with a list of answers, asked in the window. */
#pragma once

#include "app/ui/sheet.h"

typedef struct {
    const char *title; /* for the title bar */
    const char *question;
    Buffer answers; /* texts, for buffer_next_text */
} Menu;

enum { MENU_CANCELLED = -1, MENU_QUIT = -2, MENU_UNANSWERED = -3 };

/* Returns the answer's index, or one of the above. The sheet keeps the user's place. */
int menu_handle(const Menu *menu, Sheet *sheet, const Canvas *canvas, const UiEvent *event);
void menu_draw(const Menu *menu, Sheet *sheet, const Canvas *canvas);
