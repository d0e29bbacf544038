/* The debugger's panes, drawn into a window that belongs to someone else.
 *
 * The owner keeps the event loop, runs the machine while debugger_is_running, and presents. The
 * view looks at the machine, and changes it only by giving the debugger commands.
 */
#pragma once

#include "app/view/state.h"

/* The window's size that the panes are laid out for. They adapt to any other. */
#define VIEW_WIDTH 1280
#define VIEW_HEIGHT 720

/* Close it before the tools are replaced, or when the renderer has lost its textures. */
View *view_open(SDL_Window *window, SDL_Renderer *renderer, DebugTools *tools,
                const Bindings *bindings, ArcError *error);
void view_close(View *view);

/* Arranges the view as the user last left it, and from now on keeps each change. It takes its log
 * from `log`, and puts it back there as it closes. */
void view_recall(View *view, Buffer *log);

/* A tour needs the room, so the other panes close. The user's arrangement is left for next time. */
void view_make_room(View *view);

/* True, once, when a run that must be played has come to the end of the history. */
bool view_wants_pilot(View *view);

/* `action` is that of the event's key, if it is one of the view's. */
ViewRequest view_handle_event(View *view, const UiEvent *event, Action action);

/* `live` is the last field, or NULL. `release_keys` names the keys that free the mouse while the
 * game has it, and is NULL otherwise. Returns false, having drawn nothing, if nothing has changed
 * and `force` is not set. Empties debugger_output. */
bool view_draw(View *view, const ArcField *live, const char *release_keys, bool force);

/* Draws it, and appends its text in the form that Ui describes. `text` may be NULL. */
void view_transcribe(View *view, Buffer *text);

/* Saves the whole view as a PNG. */
bool view_save_picture(View *view, const char *path, ArcError *error);
