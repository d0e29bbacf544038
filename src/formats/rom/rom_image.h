/* What a ROM's own bytes say about it. */
#pragma once

#include "base/buffer.h"

/* Whether it has the name of the module that every one of Acorn's kernels holds. */
bool rom_image_is_acorns(const uint8_t *bytes, size_t size);

/* As arc_rom_check, and also refuses a part of a ROM, or one for a later machine. */
bool rom_image_check(const uint8_t *bytes, size_t size, ArcError *error);
