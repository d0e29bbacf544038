#include "app/ui/bindings.h"

#include <ctype.h>
#include <string.h>

#include "base/bits.h"
#include "base/text.h"
#include "host/page.h"

#define HOST_MODIFIERS (KMOD_CTRL | KMOD_ALT)

/* The letters avoid the chords that desktops keep for themselves: D, K, L and T. Xfce keeps F
 * too, so the full screen has another. */
static const struct {
    const char *name, *description, *keys;
} actions[ACTION_COUNT] = {
    [ACTION_LEFT_BUTTON] = {"left-button", "Left button: thrust", "Z, Ctrl+Alt+Z"},
    [ACTION_MIDDLE_BUTTON] = {"middle-button", "Middle button: hover", "X, Ctrl+Alt+X"},
    [ACTION_RIGHT_BUTTON] = {"right-button", "Right button: fire", "C, Space, Ctrl+Alt+C"},
    [ACTION_TILT_FORWARD] = {"tilt-forward", "Tilt forward", "Up"},
    [ACTION_TILT_BACK] = {"tilt-back", "Tilt back", "Down"},
    [ACTION_TILT_LEFT] = {"tilt-left", "Tilt left", "Left"},
    [ACTION_TILT_RIGHT] = {"tilt-right", "Tilt right", "Right"},
    [ACTION_FLYING_KEYS] = {"flying-keys", "Flying keys on or off", "Ctrl+Alt+Y"},
    [ACTION_HELP] = {"help", "List the keys", "F1, Ctrl+Alt+H"},
    [ACTION_RELEASE_MOUSE] = {"release-mouse", "Release the mouse", "F10, Ctrl+Alt+G"},
    [ACTION_PAUSE] = {"pause", "Pause", "F6, Ctrl+Alt+P"},
    [ACTION_PILOT] = {"pilot", "Let the pilot fly", "Ctrl+Alt+Shift+A"},
    [ACTION_FLY_HOME] = {"fly-home", "Fly home and land", "Ctrl+Alt+Shift+H"},
    [ACTION_REWIND] = {"rewind", "Rewind (hold)", "F5, Ctrl+Alt+W"},
    [ACTION_FAST_FORWARD] = {"fast-forward", "Fast-forward (hold)", "F7, Ctrl+Alt+E"},
    [ACTION_SLOWER] = {"slower", "Slower", "F8, Ctrl+Alt+J"},
    [ACTION_FASTER] = {"faster", "Faster", "Shift+F8, Ctrl+Alt+U"},
    [ACTION_SAVE_STATE] = {"save-state", "Save the state", "F2, Ctrl+Alt+S"},
    [ACTION_LOAD_STATE] = {"load-state", "Load the state", "F4, Ctrl+Alt+O"},
    [ACTION_NEXT_SLOT] = {"next-slot", "Next slot", "F3, Ctrl+Alt+N"},
    [ACTION_PREVIOUS_SLOT] = {"previous-slot", "Previous slot", "Shift+F3, Ctrl+Alt+A"},
    [ACTION_SAVE_DISC] = {"save-disc", "Save the disc", "Ctrl+Alt+Shift+S"},
    [ACTION_RESET] = {"reset", "Reset", "Shift+F6, Ctrl+Alt+R"},
    [ACTION_UNDO] = {"undo", "Undo a save, load or reset", "Shift+F2, Ctrl+Alt+Shift+Z"},
    [ACTION_DEBUGGER] = {"debugger", "Debugger", "F9, Ctrl+Alt+B"},
    [ACTION_PICTURE] = {"picture", "Next picture", "Shift+F11, Ctrl+Alt+Shift+F"},
    [ACTION_FULLSCREEN] = {"fullscreen", "Full screen", "F11, Ctrl+Alt+Enter, Ctrl+Alt+F"},
    [ACTION_SCREENSHOT] = {"screenshot", "Screenshot", "F12, Ctrl+Alt+I"},
    [ACTION_VIDEO] = {"video", "Start or end a video", "Shift+F12, Ctrl+Alt+V"},
    [ACTION_SHOW_FPS] = {"show-fps", "Show the frame rate", "Shift+F1, Ctrl+Alt+M"},
    [ACTION_QUIT] = {"quit", "Quit", "Ctrl+Alt+Q"},

    [DO_FLY] = {.keys = "F7"},
    [DO_CONTINUE] = {.keys = "F5"},
    [DO_STEP] = {.keys = "F11"},
    [DO_STEP_OVER] = {.keys = "F10"},
    [DO_STEP_OUT] = {.keys = "Shift+F11"},
    [DO_FRAME] = {.keys = "F6"},
    [DO_STEP_BACK] = {.keys = "Shift+F10"},
    [DO_OVER_BACK] = {.keys = "Ctrl+F10"},
    [DO_FRAME_BACK] = {.keys = "Shift+F6"},
    [DO_RUN_BACK] = {.keys = "Shift+F5"},
    [DO_AGAIN] = {.keys = "F8"},
    [DO_PRESENT] = {.keys = "Shift+F8"},
    [DO_LANES] = {.keys = "Ctrl+Shift+O"},
    [DO_BACK] = {.keys = "Alt+Left"},
    [DO_FORWARD] = {.keys = "Alt+Right"},
    [DO_NEXT_PLUME] = {.keys = "F2"},
    [DO_NEXT_COLLISION] = {.keys = "F3"},
    [DO_NEXT_DESTRUCTION] = {.keys = "F4"},
    [DO_NEXT_ROCK] = {.keys = "Shift+F4"},
    [DO_NEXT_UPDATE] = {.keys = "Ctrl+U"},
    [DO_NEXT_DEATH] = {.keys = "Ctrl+E"},
    [DO_BIRTH] = {.keys = "Ctrl+N"},
    [DO_LET_GO] = {.keys = "Ctrl+O"},
    [DO_FILTER] = {.keys = "Ctrl+F"},
    [DO_BANK] = {.keys = "Ctrl+D"},
    [DO_MARKERS] = {.keys = "Ctrl+K"},
    [DO_WHO_DREW] = {.keys = "Ctrl+P"},
    [DO_ORIGIN] = {.keys = "Ctrl+Shift+B"},
    [DO_BREAKPOINT] = {.keys = "Ctrl+B"},
    [DO_RUN_TO_CURSOR] = {.keys = "Ctrl+R"},
    [DO_SHOW_CODE] = {.keys = "Ctrl+G"},
    [DO_SHOW_PC] = {.keys = "Ctrl+H"},
    [DO_COMMENTARY] = {.keys = "Ctrl+T"},
    [DO_BACK_TO_CALL] = {.keys = "Ctrl+J"},
    [DO_SORT_PROFILE] = {.keys = "Ctrl+S"},
    [DO_SEARCH] = {.keys = "Ctrl+Shift+F"},
    [DO_ROUTINES] = {.keys = "Ctrl+Shift+L"},
    [DO_CALLERS] = {.keys = "Ctrl+Shift+H"},
    [DO_ABOUT] = {.keys = "Ctrl+Shift+X"},
    [DO_DISPLAY] = {.keys = "Ctrl+Shift+D"},
    [DO_SHOW_MEMORY] = {.keys = "Ctrl+Shift+G"},
    [DO_EDIT_MEMORY] = {.keys = "Ctrl+I"},
    [DO_WATCH] = {.keys = "Ctrl+W"},
    [DO_WHO_WROTE] = {.keys = "Ctrl+Shift+W"},
    [DO_TOUCHES] = {.keys = "Ctrl+Shift+Y"},
    [DO_BYTES] = {.keys = "Ctrl+Y"},
    [DO_NEXT_PANE] = {.keys = "Ctrl+Tab"},
    [DO_ALL_PANES] = {.keys = "Ctrl+Shift+A"},
    [DO_MAXIMISE] = {.keys = "Ctrl+M"},
    [DO_LARGER] = {.keys = "Ctrl+="},
    [DO_SMALLER] = {.keys = "Ctrl+-"},
    [DO_RESET_LAYOUT] = {.keys = "Ctrl+L"},
    [DO_COPY] = {.keys = "Ctrl+C"},
    [DO_PLUME_TOUR] = {.keys = "Ctrl+Shift+E"},
    [DO_DESTRUCTION_TOUR] = {.keys = "Ctrl+Shift+K"},
    [DO_TOUR_NEXT] = {.keys = "Alt+Down"},
    [DO_TOUR_BACK] = {.keys = "Alt+Up"},
    [DO_SHARE] = {.keys = "Ctrl+Shift+S"},
    [DO_HELP] = {.keys = "F1"},
    [DO_CLOSE] = {.keys = "F9"},

};

static const struct {
    const char *name;
    unsigned mask;
} modifiers[] = {
    {"Ctrl", KMOD_CTRL}, {"Alt", KMOD_ALT}, {"Shift", KMOD_SHIFT}, {"Super", KMOD_GUI}};

/* Keys whose own signs mean something else in a settings file, and common short names. */
static const struct {
    const char *name;
    SDL_Keycode key;
} aliases[] = {
    {"Comma", SDLK_COMMA}, {"Hash", SDLK_HASH}, {"Enter", SDLK_RETURN}, {"Esc", SDLK_ESCAPE}};

static const struct {
    Action action;
    Chord chord;
} spares[] = {{ACTION_PAUSE, {SDLK_p, 0}},
              {ACTION_PILOT, {SDLK_a, 0}},
              {ACTION_FLY_HOME, {SDLK_h, 0}},
              {ACTION_FULLSCREEN, {SDLK_RETURN, KMOD_ALT}}};

const char *action_name(Action action)
{
    return actions[action].name;
}

const char *action_description(Action action)
{
    return actions[action].description;
}

const char *action_default_keys(Action action)
{
    return actions[action].keys;
}

/* ---- Reading chords ---- */

static const char *skip_blanks(const char *text)
{
    return text + strspn(text, " \t");
}

/* Steps over one modifier and its plus sign, and returns its mask; or returns 0. */
static unsigned take_modifier(const char **text)
{
    for (size_t i = 0; i < COUNT_OF(modifiers); i++) {
        size_t length = strlen(modifiers[i].name);
        if (text_starts_with(*text, modifiers[i].name)) {
            const char *after = skip_blanks(*text + length);
            if (*after == '+') {
                *text = skip_blanks(after + 1);
                return modifiers[i].mask;
            }
        }
    }
    return 0;
}

static SDL_Keycode key_from_name(const char *name)
{
    for (size_t i = 0; i < COUNT_OF(aliases); i++) {
        if (text_equal(name, aliases[i].name)) {
            return aliases[i].key;
        }
    }
    return SDL_GetKeyFromName(name);
}

static bool parse_chord(const char *text, size_t length, Chord *chord, ArcError *error)
{
    while (length > 0 && isspace((unsigned char)text[length - 1])) {
        length--;
    }
    char copy[64];
    snprintf(copy, sizeof copy, "%.*s", (int)length, text);
    const char *name = copy;
    *chord = (Chord){0};
    for (unsigned mask; (mask = take_modifier(&name)) != 0;) {
        chord->modifiers |= mask;
    }
    chord->key = key_from_name(name);
    return chord->key != SDLK_UNKNOWN || arc_fail(error, "there is no key called '%s'", name);
}

static bool parse_chords(const char *text, Chord chords[MAX_CHORDS], ArcError *error)
{
    if (text_equal(text, "none")) {
        return true;
    }
    for (size_t count = 0; count < MAX_CHORDS; count++) {
        text = skip_blanks(text);
        size_t length = strcspn(text, ",");
        if (!parse_chord(text, length, &chords[count], error)) {
            return false;
        }
        if (text[length] == '\0') {
            return true;
        }
        text += length + 1;
    }
    return arc_fail(error, "an action can have at most %d keys", MAX_CHORDS);
}

/* The view and the game never have their keys at once, so each may use the same. */
static void unbind(Bindings *bindings, Action rival, Chord chord)
{
    for (Action action = ACTION_FIRST; action < ACTION_COUNT; action++) {
        for (size_t i = 0; i < MAX_CHORDS; i++) {
            Chord *other = &bindings->chords[action][i];
            if (action_is_of_view(action) == action_is_of_view(rival) && other->key == chord.key &&
                other->modifiers == chord.modifiers) {
                *other = (Chord){0};
            }
        }
    }
}

bool bindings_set(Bindings *bindings, Action action, const char *text, ArcError *error)
{
    Chord chords[MAX_CHORDS] = {0};
    if (!parse_chords(text, chords, error)) {
        return false;
    }
    for (size_t i = 0; i < MAX_CHORDS; i++) {
        unbind(bindings, action, chords[i]);
    }
    memcpy(bindings->chords[action], chords, sizeof chords);
    return true;
}

/* A browser keeps Ctrl with N, T, W and Tab. There the letters take Alt, and Tab becomes `. */
static void leave_to_browser(Chord *chord)
{
    if (chord->key == SDLK_TAB) {
        chord->key = SDLK_BACKQUOTE;
    } else if (chord->key == SDLK_n || chord->key == SDLK_t || chord->key == SDLK_w) {
        chord->modifiers ^= KMOD_CTRL | KMOD_ALT;
    }
}

void bindings_init(Bindings *bindings)
{
    *bindings = (Bindings){0};
    for (Action action = ACTION_FIRST; action < ACTION_COUNT; action++) {
        bindings_set(bindings, action, actions[action].keys, NULL);
        if (action_is_of_view(action) && !host_can(HOST_GIVES_ALL_KEYS)) {
            leave_to_browser(&bindings->chords[action][0]);
        }
    }
}

/* ---- Matching them ---- */

static bool is_the_hosts(Chord chord)
{
    return (chord.modifiers & HOST_MODIFIERS) == HOST_MODIFIERS || (chord.modifiers & KMOD_GUI);
}

static bool is_in_force(Action action, Chord chord, KeyScope scope)
{
    if (chord.key == SDLK_UNKNOWN) {
        return false;
    }
    if (is_the_hosts(chord)) {
        return true;
    }
    if (action_is_of_view(action)) {
        return scope.view_keys && (!scope.is_flying_in_view || (chord.key & SDLK_SCANCODE_MASK));
    }
    if (scope.view_keys && scope.is_flying_in_view &&
        (action == ACTION_RELEASE_MOUSE || action == ACTION_DEBUGGER)) {
        return true;
    }
    return action_is_flying(action) ? scope.flying_keys : scope.plain_commands;
}

static Chord chord_of(const SDL_Keysym *key)
{
    Chord chord = {.key = key->sym};
    for (size_t i = 0; i < COUNT_OF(modifiers); i++) {
        if (key->mod & modifiers[i].mask) {
            chord.modifiers |= modifiers[i].mask;
        }
    }
    /* A layout without Latin letters gets those of the US layout. */
    bool is_latin = key->sym < 0x250 || (key->sym & SDLK_SCANCODE_MASK);
    if (!is_latin && key->scancode >= SDL_SCANCODE_A && key->scancode <= SDL_SCANCODE_Z) {
        chord.key = SDLK_a + (SDL_Keycode)(key->scancode - SDL_SCANCODE_A);
    }
    return chord;
}

static Action find_chord(const Bindings *bindings, Chord wanted, KeyScope scope)
{
    for (Action action = ACTION_FIRST; action < ACTION_COUNT; action++) {
        for (size_t i = 0; i < MAX_CHORDS; i++) {
            Chord chord = bindings->chords[action][i];
            if (chord.key == wanted.key && chord.modifiers == wanted.modifiers &&
                is_in_force(action, chord, scope)) {
                return action;
            }
        }
    }
    return ACTION_NONE;
}

/* The action's spare key, if that is in force; otherwise no key. */
static Chord spare_of(const Bindings *bindings, Action action, KeyScope scope)
{
    for (size_t i = 0; i < COUNT_OF(spares); i++) {
        Chord chord = spares[i].chord;
        if (spares[i].action == action &&
            (chord.modifiers ? scope.spares_alt_enter : scope.spares_p) &&
            find_chord(bindings, chord, scope) == ACTION_NONE) {
            return chord;
        }
    }
    return (Chord){0};
}

/* The view takes Command for Ctrl, and any way of typing plus or minus. */
static Chord as_for_view(Chord chord)
{
    if (chord.modifiers & KMOD_GUI) {
        chord.modifiers = (chord.modifiers & ~(unsigned)KMOD_GUI) | KMOD_CTRL;
    }
    if (chord.key == SDLK_KP_PLUS || chord.key == SDLK_PLUS || chord.key == SDLK_EQUALS) {
        return (Chord){SDLK_EQUALS, chord.modifiers & ~(unsigned)KMOD_SHIFT};
    }
    return (Chord){chord.key == SDLK_KP_MINUS ? SDLK_MINUS : chord.key, chord.modifiers};
}

Action bindings_find(const Bindings *bindings, const SDL_Keysym *key, KeyScope scope)
{
    Chord chord = chord_of(key);
    Action action = find_chord(bindings, chord, scope);
    if (action == ACTION_NONE && scope.view_keys) {
        action = find_chord(bindings, as_for_view(chord), scope);
    }
    if (action != ACTION_NONE) {
        return action;
    }
    for (size_t i = 0; i < COUNT_OF(spares) && chord.key != SDLK_UNKNOWN; i++) {
        Chord spare = spare_of(bindings, spares[i].action, scope);
        if (spare.key == chord.key && spare.modifiers == chord.modifiers) {
            return spares[i].action;
        }
    }
    /* A pilot's other fingers may be on a modifier, which may itself be a flying key. */
    action = find_chord(bindings, (Chord){.key = chord.key}, scope);
    return action_is_flying(action) ? action : ACTION_NONE;
}

/* ---- Naming them ---- */

static void append(KeyNames *names, const char *text)
{
    SDL_strlcat(names->text, text, sizeof names->text);
}

static void append_chord(KeyNames *names, const char *divider, Chord chord)
{
    if (chord.key == SDLK_UNKNOWN) {
        return;
    }
    append(names, names->text[0] ? divider : "");
    for (size_t i = 0; i < COUNT_OF(modifiers); i++) {
        if (chord.modifiers & modifiers[i].mask) {
            append(names, modifiers[i].name);
            append(names, "+");
        }
    }
    const char *name = SDL_GetKeyName(chord.key);
    for (size_t i = 0; i < COUNT_OF(aliases); i++) {
        name = chord.key == aliases[i].key ? aliases[i].name : name;
    }
    append(names, name);
}

KeyNames bindings_describe(const Bindings *bindings, Action action, KeyScope scope)
{
    KeyNames names = {""};
    append_chord(&names, "", spare_of(bindings, action, scope));
    for (size_t i = 0; i < MAX_CHORDS; i++) {
        Chord chord = bindings->chords[action][i];
        append_chord(&names, " or ",
                     find_chord(bindings, chord, scope) == action ? chord : (Chord){0});
    }
    return names;
}

KeyNames bindings_format(const Bindings *bindings, Action action)
{
    KeyNames names = {""};
    for (size_t i = 0; i < MAX_CHORDS; i++) {
        append_chord(&names, ", ", bindings->chords[action][i]);
    }
    return names.text[0] ? names : (KeyNames){"none"};
}

/* ---- Changing them one at a time ---- */

static bool can_be_written(Chord chord)
{
    KeyNames name = {""};
    Chord read = {0};
    append_chord(&name, "", chord);
    return !strpbrk(name.text, ",#") && parse_chord(name.text, strlen(name.text), &read, NULL) &&
           read.key == chord.key && read.modifiers == chord.modifiers;
}

static void drop_kind(Bindings *bindings, Action action, bool the_hosts)
{
    for (size_t i = 0; i < MAX_CHORDS; i++) {
        Chord *chord = &bindings->chords[action][i];
        *chord = is_the_hosts(*chord) == the_hosts ? (Chord){0} : *chord;
    }
}

void bindings_drop_plain_keys(Bindings *bindings, Action action)
{
    drop_kind(bindings, action, false);
}

bool bindings_replace(Bindings *bindings, Action action, const SDL_Keysym *key, Action *loser)
{
    Chord chord = chord_of(key);
    if (!can_be_written(chord)) {
        return false;
    }
    drop_kind(bindings, action, is_the_hosts(chord));
    *loser = find_chord(bindings, chord, (KeyScope){.plain_commands = true, .flying_keys = true});
    unbind(bindings, action, chord);
    /* A plain key is named first, and a chord last. */
    Chord *chords = bindings->chords[action];
    size_t place = is_the_hosts(chord) ? MAX_CHORDS - 1 : 0;
    for (size_t i = 0; i < MAX_CHORDS; i++) {
        if (chords[i].key == SDLK_UNKNOWN) {
            chords[i] = chords[place];
            break;
        }
    }
    chords[place] = chord;
    return true;
}
