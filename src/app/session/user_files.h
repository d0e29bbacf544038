/* Names for what is kept in the user's data folder. */
#pragma once

#include "base/buffer.h"

/* Appends the path of a folder in it, such as "states", and makes the folder if `make` is set. */
bool user_folder(const char *name, bool make, Buffer *path, ArcError *error);

/* Appends a path in that folder that no file has, such as captures/2025-01-31-235959.png. */
bool user_new_file(const char *folder, const char *extension, Buffer *path, ArcError *error);
