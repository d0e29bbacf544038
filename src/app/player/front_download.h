/* Getting the game on a desktop: the user's browser downloads it, and we wait for the file. */
#pragma once

#include "base/buffer.h"

#define GAME_PAGE "https://github.com/markmoxon/lander-source-code-acorn-archimedes"

/* Start from {0}. */
typedef struct {
    bool is_awaited;
    bool has_browser; /* the page could be opened */
    double due;       /* the next look */
    uint32_t seen;    /* a checksum of what the last look found */
} Download;

void download_begin(Download *download);

/* Looks, twice a second at most, in the user's folder of downloads and in the data folder. It opens
 * only files that are named like the game. Returns true once, with the path of a copy. */
bool download_has_arrived(Download *download, Buffer *path);
