/* Reading a program's words by the addresses at which it loads. */
#ifndef ARCLANDER_DEBUG_IMAGE_H
#define ARCLANDER_DEBUG_IMAGE_H

#include "arclander/machine.h"
#include "support/bits.h"

static inline bool image_word(const ArcImage *image, uint32_t address, uint32_t *word)
{
    uint32_t offset = address - image->load;
    if (offset > image->size || image->size - offset < 4) {
        return false;
    }
    *word = read_le32(image->bytes + offset);
    return true;
}

#endif
