/* LZW, with codes that start at nine bits and are packed from the low bit. */
#pragma once

#include "base/buffer.h"

typedef enum {
    LZW_COMPRESS, /* as Unix compress writes it, in block mode and without its header */
    LZW_ZOO,      /* with a code for the end, and no padding where the width changes */
} LzwDialect;

typedef struct {
    LzwDialect dialect;
    unsigned widest; /* code, in bits */
} LzwStyle;

/* Fills the empty `out` with up to `limit` bytes. Damage makes it stop short. */
void lzw_unpack(const uint8_t *bytes, size_t size, LzwStyle style, size_t limit, Buffer *out);
