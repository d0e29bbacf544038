/* Libraries here go by Windows's code pages and wide characters, and need no help. */
#include "host/utf8.h"

#include <stddef.h>

void *utf8_begin(void)
{
    return NULL;
}

void utf8_end(void *before)
{
    (void)before;
}
