/* The debugger's panes, drawn into a window that belongs to someone else.
 *
 * The owner keeps the event loop, runs the machine while debugger_is_running, and presents. The
 * view looks at the machine, and changes it only by giving the debugger commands.
 */
#pragma once

#include <SDL.h>

#include "app/view/input.h"
#include "app/view/layout.h"
#include "app/view/timeline.h"
#include "app/view/trail.h"

/* The window's size that the panes are laid out for. They adapt to any other. */
#define VIEW_WIDTH 1280
#define VIEW_HEIGHT 720

typedef enum {
    VIEW_NO_REQUEST,
    VIEW_PLAY,        /* capture the mouse; if the debugger is running already, keep its goal */
    VIEW_FLY_TO_GOAL, /* the goal needs somebody at the controls, once the history has run out */
    VIEW_CLOSE,       /* go back to the plain game */
} ViewRequest;

typedef struct {
    ViewModel model;
    Input input;
    Layout layout;
    Timeline timeline;
    Trail trail;
    List help;

    Buffer *kept_log;   /* set by view_recall */
    Buffer arrangement; /* as it was last loaded or saved */
    SDL_Cursor *cursors[SDL_NUM_SYSTEM_CURSORS];
    const char *transcript_path;
    Buffer transcript;

    unsigned stop_serial;
    bool is_stale, was_flown, has_tip;
    bool is_stepping;  /* the latest command was a plain step */
    bool awaits_pilot; /* it must be played, once the history has run out */
    SDL_Rect drawn_area;
    uint32_t drawn_at; /* in SDL's ticks */
    ViewRequest request;
    Action waiting[16]; /* steps that were asked for while an earlier one was being taken */
    size_t waiting_count;
} View;

/* Close it before the tools are replaced, or when the renderer has lost its textures. */
View *view_open(SDL_Window *window, SDL_Renderer *renderer, DebugTools *tools,
                const Bindings *bindings, ArcError *error);
void view_close(View *view);

/* Arranges the view as the user last left it, and from now on keeps each change. It takes its log
 * from `log`, and puts it back there as it closes. */
void view_recall(View *view, Buffer *log);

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
