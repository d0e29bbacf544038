/* Stands in for the debugger view in a tree that lacks its sources. */
#include "app/view/view.h"

#pragma GCC diagnostic ignored "-Wunused-parameter"

View *view_open(SDL_Window *window, SDL_Renderer *renderer, DebugTools *tools, ArcError *error)
{
    arc_fail(error, "this build has no debugger view");
    return NULL;
}

void view_close(View *view)
{
}

ViewRequest view_handle_event(View *view, const SDL_Event *event)
{
    return VIEW_CLOSE;
}

bool view_draw(View *view, const ArcField *live, const char *release_keys, bool force)
{
    return false;
}
