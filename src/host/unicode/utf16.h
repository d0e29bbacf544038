/* The system's own converter from UTF-16. It is a layer by itself, beneath all that reads text. */
#pragma once

#include <stddef.h>

/* Converts `count` little-endian units. `text` needs room for three bytes to each. Half of a pair
 * becomes U+FFFD. Returns the length. */
size_t utf16_to_utf8(void *units, size_t count, char *text);
