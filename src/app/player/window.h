/* What the parts of the player share: the session, the window, and the mode that it is in.
 *
 * It calls none of them. A part that must ask something leaves a question here, and returns.
 */
#pragma once

#include "app/player/input/controls.h"
#include "app/player/notice.h"
#include "app/player/piloting_state.h"
#include "app/session/progress/progress.h"
#include "app/ui/menu.h"
#include "app/view/view.h"
#include "lander/instruments.h"

typedef struct PlayerWindow PlayerWindow;

typedef enum {
    MODE_STARTING, /* there is no session yet */
    MODE_DOOR,     /* the front door, while the player's own game waits */
    MODE_PLAYING,  /* in the view too, while the game has the mouse; or showing a program's last
                      words */
    MODE_WATCHING, /* a flight, while the player's own game waits */
    MODE_MENU,
    MODE_DEBUGGING,
    /* These three interrupt one of the above, and go back to it. */
    MODE_HELP,
    MODE_REWINDING,
    MODE_ASKING,
    MODE_QUITTING,
} Mode;

typedef enum { DEVICE_MOUSE, DEVICE_KEYS, DEVICE_CONTROLLER, DEVICE_FINGER, DEVICE_COUNT } Device;

/* Something that the user asked for. If it raises a question, it is run again with the answer. */
typedef struct Task {
    void (*run)(PlayerWindow *window, const struct Task *task);
    const char *path;
    bool may_drop_disc;
} Task;

typedef void Answered(PlayerWindow *window, Task task, int answer);

typedef struct {
    Menu menu;
    Answered *answered;
    Task task;
    Buffer path;
} Question;

/* A flight that is being watched. Its session is the window's for the while. */
typedef struct {
    Session *waiting; /* the player's own; NULL unless there is such a flight */
    ArcTime until;
} Viewing;

/* What could not be opened without the game, and will be when that comes. */
typedef struct {
    const char *path; /* one of the launch's; NULL if nothing waits */
    Launch launch;
    Outputs outputs;
    bool is_new; /* so the front door is yet to say so */
} Awaited;

/* NOLINTNEXTLINE(clang-analyzer-optin.performance.Padding): grouped by topic, and there is one */
struct PlayerWindow {
    /* Only window_set_mode changes these. */
    Mode mode, interrupted;
    bool is_captured;

    Settings settings;
    Bindings bindings;
    Launch launch;   /* that is being opened */
    Outputs outputs; /* for the next session */
    Awaited awaited;
    Session *session;
    Viewing viewing;
    Progress progress;
    Instruments instruments;
    PilotingState piloting;

    Canvas canvas;
    Ui overlay;
    Notice notice;
    Question question;
    Sheet question_sheet;
    View *view;      /* or NULL */
    Buffer view_log; /* while there is none */
    SDL_Point size_without_view;
    bool needs_drawing;
    bool is_smooth;             /* what the canvas holds */
    double picture_ahead;       /* as in a Shot */
    bool picture_was_asked_for; /* and the user is yet to be told if it cannot be had */

    UiInput input;
    Device last_device;
    Controls controls;
    bool has_flying_keys;
    bool wants_mouse;         /* for the game, whenever it is played */
    uint8_t capturing_button; /* SDL's number for it, until it is let go */
    double escape_pressed_at;

    bool has_failed;
};

static inline Debugger *window_debugger(const PlayerWindow *window)
{
    return window->session->tools.debugger;
}

Standing window_standing(const PlayerWindow *window);

/* ---- The mode ---- */

/* Goes to this mode, or to the nearest that fits the machine, the view and a flight being watched.
 * This alone captures the mouse, connects the controls and chooses the keys. There is no way back
 * from quitting. */
void window_set_mode(PlayerWindow *window, Mode mode);

/* Call whenever the guest may have started or stopped, or the view come or gone. */
static inline void window_refit_mode(PlayerWindow *window)
{
    window_set_mode(window, window->mode);
}

/* The mode, or the one that it has interrupted. */
Mode window_base_mode(const PlayerWindow *window);
/* Begins or ends one of those that interrupt. */
void window_interrupt(PlayerWindow *window, Mode mode, bool on);

/* Captures the mouse and resumes. `button` is the one whose click asked for this, or 0. */
void window_play(PlayerWindow *window, uint8_t button);
void window_pause(PlayerWindow *window, bool on);
void window_release_mouse(PlayerWindow *window);

bool window_is_running(const PlayerWindow *window);
/* True on the way to a goal of the debugger's, or to the program that a ROM is to start. */
bool window_is_hurrying(const PlayerWindow *window);

KeyScope window_key_scope(const PlayerWindow *window);
/* For a sentence. A finger or a controller is sent to its own button, or to the menu. */
KeyNames window_keys(const PlayerWindow *window, Action action);
KeyNames window_first_key(const PlayerWindow *window, Action action);

/* What the player has in hand. Name no keys to a finger. */
Device window_device(const PlayerWindow *window);

/* Takes over the menu. Nothing runs until it has been answered. */
void window_ask(PlayerWindow *window, Menu menu, Answered *answered, const Task *task);
void window_answer(PlayerWindow *window, int answer);
