/* More that the page does for the program. imports.js joins these, and page.h's, to its script. */
#pragma once

#include <stdbool.h>

bool browser_has_graphics_device(void);

/* Fills the canvas. A pixel is four bytes: red, green, blue and 255. */
void browser_show_pixels(const void *pixels, int width, int height);

/* For page_reword. Free the result. */
char *browser_reword(const char *text);

/* SDL's own clipboard is private to the page. */
void browser_copy(const char *text);
