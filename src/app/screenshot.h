/* Pictures as PNG files. */
#ifndef ARCLANDER_APP_SCREENSHOT_H
#define ARCLANDER_APP_SCREENSHOT_H

#include "arclander/video.h"

/* The display area, a pixel for a pixel, as 8-bit RGB. The file is replaced atomically. */
bool screenshot_save(const ArcField *field, const char *path, ArcError *error);

#endif
