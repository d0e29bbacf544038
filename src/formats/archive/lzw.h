/* LZW as Unix compress writes it, in block mode and without its header. */
#pragma once

#include "base/buffer.h"

/* Fills the empty `out`. False if the codes are damaged or give more than `limit` bytes. */
bool lzw_unpack(const uint8_t *bytes, size_t size, unsigned widest, size_t limit, Buffer *out);
