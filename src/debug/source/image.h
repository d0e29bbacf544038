/* Reading a program's words by the addresses at which it loads. */
#pragma once

#include "arclander/machine.h"
#include "base/bits.h"

static inline bool image_word(const ArcImage *image, uint32_t address, uint32_t *word)
{
    uint32_t offset = address - image->load;
    if (offset > image->size || image->size - offset < 4) {
        return false;
    }
    *word = read_le32(image->bytes + offset);
    return true;
}
