#include "base/number.h"

#include <float.h>
#include <locale.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/buffer.h"
#include "base/text.h"

int number_digit(char character)
{
    char lower = text_lower(character);
    if (lower >= '0' && lower <= '9') {
        return lower - '0';
    }
    return lower >= 'a' && lower <= 'f' ? lower - 'a' + 10 : -1;
}

const char *number_scan_digits(const char *text, unsigned base, uint64_t *value)
{
    uint64_t total = 0;
    const char *end = text;
    for (unsigned digit; (digit = (unsigned)number_digit(*end)) < base; end++) {
        if (total > (UINT64_MAX - digit) / base) {
            return NULL;
        }
        total = total * base + digit;
    }
    if (end == text) {
        return NULL;
    }
    *value = total;
    return end;
}

static const char *skip_hex_prefix(const char *text)
{
    return text + (text[0] == '&' ? 1 : text_starts_with(text, "0x") ? 2 : 0);
}

const char *number_scan(const char *text, uint64_t *value)
{
    const char *digits = skip_hex_prefix(text);
    return number_scan_digits(digits, digits == text ? 10 : 16, value);
}

bool number_parse(const char *text, uint64_t *value)
{
    uint64_t number;
    const char *end = number_scan(text, &number);
    if (!end || *end != '\0') {
        return false;
    }
    *value = number;
    return true;
}

bool number_parse_u32(const char *text, uint32_t *value)
{
    uint64_t number;
    if (!number_parse(text, &number) || number > UINT32_MAX) {
        return false;
    }
    *value = (uint32_t)number;
    return true;
}

bool number_parse_range(const char *text, int64_t least, int64_t most, int64_t *value)
{
    bool negative = text[0] == '-';
    uint64_t size;
    if (!number_parse(text + (negative || text[0] == '+'), &size) || size > INT64_MAX) {
        return false;
    }
    int64_t number = negative ? -(int64_t)size : (int64_t)size;
    if (number < least || number > most) {
        return false;
    }
    *value = number;
    return true;
}

bool number_parse_hex(const char *text, uint32_t *value)
{
    uint64_t number;
    const char *end = number_scan_digits(skip_hex_prefix(text), 16, &number);
    if (!end || *end != '\0' || number > UINT32_MAX) {
        return false;
    }
    *value = (uint32_t)number;
    return true;
}

/* An embedder may have chosen a locale whose decimal point is a comma. */
static void swap_point(Buffer *swapped, const char *text, const char *from, const char *to)
{
    const char *point = strstr(text, from);
    buffer_printf(swapped, "%.*s%s%s", point ? (int)(point - text) : 0, text, point ? to : "",
                  point ? point + strlen(from) : text);
}

bool number_parse_real(const char *text, double *value)
{
    uint64_t whole;
    if (number_parse(text, &whole)) {
        *value = (double)whole;
        return true;
    }
    char *end;
    LOCAL_BUFFER local = {0};
    swap_point(&local, text, ".", localeconv()->decimal_point);
    double number = strtod(buffer_text(&local), &end);
    bool is_whole = local.size > 0 && *end == '\0';
    if (!is_whole || text[strspn(text, "0123456789+-.eE")] != '\0' || !isfinite(number)) {
        return false;
    }
    *value = number;
    return true;
}

NumberText number_format_real(double value)
{
    NumberText number;
    for (int digits = DBL_DIG; digits <= DBL_DECIMAL_DIG; digits++) {
        snprintf(number.text, sizeof number.text, "%.*g", digits, value);
        if (strtod(number.text, NULL) == value) {
            break;
        }
    }
    LOCAL_BUFFER plain = {0};
    swap_point(&plain, number.text, localeconv()->decimal_point, ".");
    snprintf(number.text, sizeof number.text, "%s", buffer_text(&plain));
    return number;
}
