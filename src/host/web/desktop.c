#include "host/desktop.h"

#include "host/page.h"
#include "host/web/browser.h"

bool host_can(HostAbility ability)
{
    return ability == HOST_PICKS_FILES;
}

bool desktop_is_terminal(FILE *stream)
{
    (void)stream;
    return false;
}

/* The page puts it there. */
const char *desktop_font(void)
{
    return "/font.ttf";
}

bool desktop_has_graphics_device(void)
{
    return browser_has_graphics_device();
}

void desktop_call_quietly(void (*call)(void *context), void *context)
{
    call(context);
}

bool desktop_shift_is_held(void)
{
    return false;
}
