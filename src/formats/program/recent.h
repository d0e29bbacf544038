/* The paths that the user opened last. Each list is a file in the data folder, a path to a line. */
#pragma once

#include "base/buffer.h"

typedef enum {
    RECENT_GAMES, /* releases of Lander, which a start with no file looks through */
    RECENT_FILES, /* any program, archive, folder or state */
    RECENT_ROMS,
    RECENT_DISCS,
    RECENT_LIST_COUNT,
} RecentList;

/* The absolute paths, newest first, for buffer_next_text. Those that lead nowhere now are left out.
 */
Buffer recent_read(RecentList list);

/* Puts a file or folder that exists at the head of the list. Only its path is kept. */
bool recent_add(RecentList list, const char *path, ArcError *error);
