/* Every host but the browser. */
#include "host/page.h"

#include <stddef.h>

bool host_can(HostAbility ability)
{
    return ability != HOST_PICKS_FILES;
}

bool page_offer_file(const char *path)
{
    (void)path;
    return false;
}

bool page_offer_link(const char *path, const char *fragment)
{
    (void)path;
    (void)fragment;
    return false;
}

void page_pick_file(void)
{
}

bool page_get_game(void)
{
    return false;
}

bool page_has_touch(void)
{
    return false;
}

bool page_take_failure(const char *message)
{
    (void)message;
    return false;
}

const char *page_reword(const char *text)
{
    return text;
}

const char *page_demo_source(void)
{
    return NULL;
}

bool page_is_fullscreen(void)
{
    return false;
}

void page_set_fullscreen(bool on)
{
    (void)on;
}
