/* The debugger's panes, drawn into a window that belongs to someone else.
 *
 * The owner keeps the event loop, runs the machine while debugger_is_running, and presents. The
 * view looks at the machine, and changes it only by giving the debugger commands.
 */
#ifndef ARCLANDER_APP_VIEW_H
#define ARCLANDER_APP_VIEW_H

#include <SDL.h>

#include "app/debug_tools.h"
#include "arclander/video.h"

/* The window's size that the panes are laid out for. They adapt to any other. */
#define VIEW_WIDTH 1280
#define VIEW_HEIGHT 720

typedef struct View View;

/* Close it before the tools are replaced, or when the renderer has lost its textures. */
View *view_open(SDL_Window *window, SDL_Renderer *renderer, DebugTools *tools, ArcError *error);
void view_close(View *view);

typedef enum {
    VIEW_NO_REQUEST,
    VIEW_PLAY,  /* capture the mouse; if the debugger is running already, keep its goal */
    VIEW_CLOSE, /* go back to the plain game */
} ViewRequest;

/* For key, text and mouse events while the mouse is free. */
ViewRequest view_handle_event(View *view, const SDL_Event *event);

/* `live` is the last field, or NULL. `release_keys` names the keys that free the mouse while the
 * game has it, and is NULL otherwise. Returns false, having drawn nothing, if nothing has changed
 * and `force` is not set. Empties debugger_output. */
bool view_draw(View *view, const ArcField *live, const char *release_keys, bool force);

#endif
