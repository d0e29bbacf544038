/* Numbers as people type them: decimal, or hex after 0x or &. A leading zero does not mean octal.
 *
 * The parse functions take the whole text or nothing. On failure, which includes overflow, every
 * function leaves `value` alone. None depends on the locale. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

bool number_parse(const char *text, uint64_t *value);
bool number_parse_u32(const char *text, uint32_t *value);
/* With an optional sign, and from `least` to `most`. */
bool number_parse_range(const char *text, int64_t least, int64_t most, int64_t *value);
/* Hex, whether or not it has a prefix. */
bool number_parse_hex(const char *text, uint32_t *value);
/* A finite number, which may have a sign, a fraction and an exponent. */
bool number_parse_real(const char *text, double *value);

/* Read a number from the start of `text`, and return what follows it, or NULL. */
const char *number_scan(const char *text, uint64_t *value);
const char *number_scan_digits(const char *text, unsigned base, uint64_t *value);

/* The value of a decimal or hex digit, or -1. */
int number_digit(char character);

typedef struct {
    char text[32];
} NumberText;

/* Short text that number_parse_real reads back as exactly `value`. */
NumberText number_format_real(double value);
