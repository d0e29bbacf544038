/* What the program has around it: a terminal, fonts and a graphics device. */
#pragma once

#include <stdbool.h>
#include <stdio.h>

bool desktop_is_terminal(FILE *stream);

/* The path of a monospace font, or "". */
const char *desktop_font(void);

/* False if OpenGL would be done in software. */
bool desktop_has_graphics_device(void);

/* Asks X11 or Windows, since SDL hears of no key while a file manager has the focus. */
bool desktop_shift_is_held(void);

/* Calls a function that would chatter on standard error. */
void desktop_call_quietly(void (*call)(void *context), void *context);
