#include "host/unicode/utf16.h"

#include <windows.h>

size_t utf16_to_utf8(void *units, size_t count, char *text)
{
    return (size_t)WideCharToMultiByte(CP_UTF8, 0, units, (int)count, text, 3 * (int)count, NULL,
                                       NULL);
}
