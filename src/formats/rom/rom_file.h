/* ROMs as people keep them: in one file or four, bare, in a folder or in an archive. */
#pragma once

#include "base/buffer.h"

/* Fills `rom`, which need not be initialised and is empty after a failure. A path to one of four
 * chips stands for those beside it too. Errors name the path. */
bool rom_file_open(const char *path, Buffer *rom, ArcError *error);

/* The same for a file's bytes, by themselves. */
bool rom_file_parse(const char *name, const uint8_t *bytes, size_t size, Buffer *rom,
                    ArcError *error);

/* Whether a path that could be anything is meant as a ROM: it leads to one, and to no program. */
bool rom_file_is_at(const char *path);
