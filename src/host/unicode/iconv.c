#include "host/unicode/utf16.h"

#include <iconv.h>

size_t utf16_to_utf8(void *units, size_t count, char *text)
{
    iconv_t converter = iconv_open("UTF-8", "UTF-16LE");
    if (converter == (iconv_t)-1) { /* NOLINT(performance-no-int-to-ptr) */
        return 0;
    }
    char *next = units, *end = text;
    size_t left = 2 * count, room = 3 * count;
    while (iconv(converter, &next, &left, &end, &room) == (size_t)-1 && left > 0) {
        next[0] = '\xFD';
        next[1] = '\xFF';
    }
    iconv_close(converter);
    return (size_t)(end - text);
}
