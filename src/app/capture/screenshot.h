/* Pictures as PNG files. */
#pragma once

#include "arclander/video.h"

/* The display area, a pixel for a pixel, as 8-bit RGB. The file is replaced atomically. */
bool screenshot_save(const ArcField *field, const char *path, ArcError *error);
