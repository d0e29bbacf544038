/* What the emulator's own keys do.
 *
 * Every command has a chord with Ctrl+Alt, which RISC OS leaves alone. Most have a function key
 * too, which works only under the built-in OS. The flying keys stand in for the mouse.
 */
#pragma once

#include <SDL.h>

#include "arclander/error.h"

typedef enum {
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
    ACTION_DEBUGGER,
    ACTION_PICTURE,
    ACTION_FULLSCREEN,
    ACTION_SCREENSHOT,
    ACTION_VIDEO,
    ACTION_SHOW_FPS,
    ACTION_QUIT,
    ACTION_COUNT,
    ACTION_NONE = ACTION_COUNT,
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
} KeyScope;

const char *action_name(Action action);
const char *action_description(Action action);
const char *action_default_keys(Action action);

static inline bool action_is_flying(Action action)
{
    return action < ACTION_FLYING_KEYS;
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
