#include "host/utf8.h"

#include <locale.h>
#include <stddef.h>
#ifdef __APPLE__
#include <xlocale.h> /* up to macOS 15, only this declares newlocale */
#endif

/* macOS has only the second name. */
void *utf8_begin(void)
{
    locale_t utf8 = newlocale(LC_CTYPE_MASK, "C.UTF-8", NULL);
    utf8 = utf8 ? utf8 : newlocale(LC_CTYPE_MASK, "UTF-8", NULL);
    return utf8 ? uselocale(utf8) : NULL;
}

void utf8_end(void *before)
{
    if (before) {
        freelocale(uselocale(before));
    }
}
