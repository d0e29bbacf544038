/* The one table of keys, for the game, the menu and the debugger view. Whatever names a key asks
 * here.
 *
 * Every command has a chord with Ctrl+Alt, which RISC OS leaves alone. Most have a function key
 * too, which works only under the built-in OS. The flying keys stand in for the mouse.
 */
#pragma once

#include <SDL.h>

#include "arclander/error.h"

typedef enum {
    ACTION_NONE,
    ACTION_LEFT_BUTTON,
    ACTION_MIDDLE_BUTTON,
    ACTION_RIGHT_BUTTON,
    ACTION_TILT_FORWARD,
    ACTION_TILT_BACK,
    ACTION_TILT_LEFT,
    ACTION_TILT_RIGHT,
    ACTION_FLYING_KEYS, /* the first command: those above are the flying keys */
    ACTION_HELP,
    ACTION_RELEASE_MOUSE,
    ACTION_PAUSE,
    ACTION_PILOT,
    ACTION_FLY_HOME,
    ACTION_REWIND,
    ACTION_FAST_FORWARD,
    ACTION_SLOWER,
    ACTION_FASTER,
    ACTION_SAVE_STATE,
    ACTION_LOAD_STATE,
    ACTION_NEXT_SLOT,
    ACTION_PREVIOUS_SLOT,
    ACTION_SAVE_DISC,
    ACTION_RESET,
    ACTION_UNDO,
    ACTION_DEBUGGER,
    ACTION_PICTURE,
    ACTION_FULLSCREEN,
    ACTION_SCREENSHOT,
    ACTION_VIDEO,
    ACTION_SHOW_FPS,
    ACTION_QUIT,

    /* The debugger view's. */

    DO_FLY,
    DO_CONTINUE,
    DO_STEP,
    DO_STEP_OVER,
    DO_STEP_OUT,
    DO_FRAME,

    DO_STEP_BACK,
    DO_OVER_BACK,
    DO_FRAME_BACK,
    DO_RUN_BACK,
    DO_AGAIN,
    DO_PRESENT,
    DO_LANES,
    DO_BACK,
    DO_FORWARD,

    DO_NEXT_PLUME,
    DO_NEXT_COLLISION,
    DO_NEXT_DESTRUCTION,

    DO_NEXT_ROCK,
    DO_NEXT_UPDATE,
    DO_NEXT_DEATH,
    DO_BIRTH,
    DO_LET_GO,
    DO_FILTER,

    DO_BANK,
    DO_MARKERS,
    DO_WHO_DREW,

    DO_ORIGIN,
    DO_BREAKPOINT,
    DO_RUN_TO_CURSOR,
    DO_SHOW_CODE,
    DO_SHOW_PC,
    DO_COMMENTARY,
    DO_BACK_TO_CALL,
    DO_SORT_PROFILE,

    DO_SEARCH,
    DO_ROUTINES,
    DO_CALLERS,
    DO_ABOUT,
    DO_DISPLAY,
    DO_SHOW_MEMORY,
    DO_EDIT_MEMORY,
    DO_WATCH,
    DO_WHO_WROTE,
    DO_TOUCHES,
    DO_BYTES,

    DO_NEXT_PANE,
    DO_ALL_PANES,
    DO_MAXIMISE,
    DO_LARGER,
    DO_SMALLER,
    DO_RESET_LAYOUT,
    DO_COPY,
    DO_PLUME_TOUR,
    DO_DESTRUCTION_TOUR,
    DO_TOUR_NEXT,
    DO_TOUR_BACK,
    DO_SHARE,
    DO_HELP,
    DO_CLOSE,

    ACTION_COUNT,
    ACTION_FIRST = ACTION_LEFT_BUTTON,
    ACTION_FIRST_OF_VIEW = DO_FLY,
} Action;

#define MAX_CHORDS 4

typedef struct {
    SDL_Keycode key; /* SDLK_UNKNOWN in an unused place */
    unsigned modifiers;
} Chord;

typedef struct {
    Chord chords[ACTION_COUNT][MAX_CHORDS];
} Bindings;

/* Which of the chords that lack Ctrl+Alt are in force. */
typedef struct {
    bool plain_commands, flying_keys;
    /* Where the guest can spare them, and no action has them, P pauses and Alt+Enter fills the
     * screen. */
    bool spares_p, spares_alt_enter;
    /* Flying inside the view leaves it only its function keys, less those that free the mouse. */
    bool view_keys, is_flying_in_view;
} KeyScope;

const char *action_name(Action action);
const char *action_description(Action action);
const char *action_default_keys(Action action);

static inline bool action_is_flying(Action action)
{
    return action >= ACTION_FIRST && action < ACTION_FLYING_KEYS;
}

static inline bool action_is_of_view(Action action)
{
    return action >= ACTION_FIRST_OF_VIEW;
}

void bindings_init(Bindings *bindings);

/* Gives the action the keys in `text`, such as "F6, Ctrl+Alt+P" or "none", and takes them from
 * any other action. On failure nothing changes. */
bool bindings_set(Bindings *bindings, Action action, const char *text, ArcError *error);

/* Gives the action a key that was pressed, in place of those of its kind: with Ctrl+Alt, or
 * without. `loser` is set if another action had it. Fails for a key that has no name. */
bool bindings_replace(Bindings *bindings, Action action, const SDL_Keysym *key, Action *loser);
void bindings_drop_plain_keys(Bindings *bindings, Action action);

Action bindings_find(const Bindings *bindings, const SDL_Keysym *key, KeyScope scope);

typedef struct {
    char text[160];
} KeyNames;

/* The action's keys that are in force, as in "F6 or Ctrl+Alt+P"; empty if there are none. */
KeyNames bindings_describe(const Bindings *bindings, Action action, KeyScope scope);

/* All of them, as bindings_set takes them. */
KeyNames bindings_format(const Bindings *bindings, Action action);
