/* BBC BASIC V's tokenised programs. */
#pragma once

#include "base/buffer.h"

/* A line is CR, two bytes of line number and its length. CR and 0xFF end the program. */
bool tokens_recognise(const uint8_t *bytes, size_t size);

/* If the bytes are such a program, appends its numbered lines to `text` as UTF-8. */
bool tokens_list(const uint8_t *bytes, size_t size, Buffer *text);

bool tokens_start_with_keyword(const char *text);
