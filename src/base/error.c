#include "arclander/error.h"

#include <stdarg.h>
#include <stdio.h>

bool arc_fail(ArcError *error, const char *format, ...)
{
    ArcError formatted;
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(formatted.message, sizeof formatted.message, format, arguments);
    va_end(arguments);
    if (error) {
        *error = formatted;
    }
    return false;
}
