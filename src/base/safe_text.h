/* Untrusted text, made fit for a terminal or a window's title.
 *
 * UTF-8 passes through. Any other byte is taken as Latin-1, which RISC OS uses. Control codes, and
 * the marks that reorder text, are spelt out, as in \x1B. Doing it twice changes nothing more. */
#pragma once

#include "base/buffer.h"

typedef struct {
    char text[256];
} SafeText;

/* For an argument of a message: `safe_text(name).text`. Long text loses its middle. */
SafeText safe_text(const char *text);

void safe_text_append(Buffer *buffer, const void *bytes, size_t size);

/* The same, but line feeds and tabs stay. */
void safe_text_append_lines(Buffer *buffer, const void *bytes, size_t size);

/* Reads one character as UTF-8, or failing that as Latin-1, and returns its length in bytes. */
size_t utf8_decode(const uint8_t *bytes, size_t size, uint32_t *character);
void utf8_append(Buffer *buffer, uint32_t character);
bool utf8_is_continuation(uint8_t byte);
