#include "host/page.h"

#include <stdlib.h>

#include "host/web/browser.h"

const char *page_reword(const char *text)
{
    static char *latest;
    char *reworded = browser_reword(text);
    free(latest);
    latest = reworded;
    return latest;
}

/* host.cmake puts it there. */
const char *page_demo_source(void)
{
    return "/demo";
}
