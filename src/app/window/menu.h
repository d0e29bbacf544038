/* A question with a list of answers, asked in the window. */
#ifndef ARCLANDER_APP_MENU_H
#define ARCLANDER_APP_MENU_H

#include "app/window/display.h"
#include "app/window/overlay.h"

typedef struct {
    const char *title; /* for the title bar */
    const char *question;
    const char *const *answers;
    int count;
} Menu;

enum { MENU_CANCELLED = -1, MENU_QUIT = -2 };

/* Takes over the window until it has an answer, and returns its index. */
int menu_ask(Display *display, Overlay *overlay, const Menu *menu);

#endif
