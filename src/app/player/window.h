/* What the parts of the player share: the session, the window, and who has the mouse.
 *
 * It calls none of them. A part that must ask something leaves a question here, and returns.
 */
#pragma once

#include "app/player/input/bindings.h"
#include "app/player/input/controls.h"
#include "app/player/notice.h"
#include "app/session/progress/progress.h"
#include "app/ui/menu.h"
#include "app/view/view.h"
#include "lander/instruments.h"

typedef struct PlayerWindow PlayerWindow;

/* Something that the user asked for. If it raises a question, it is run again with the answer. */
typedef struct Task {
    void (*run)(PlayerWindow *window, const struct Task *task);
    const char *path;
    unsigned choice; /* of program, from 1 */
    bool may_drop_disc;
} Task;

typedef void Answered(PlayerWindow *window, Task task, int answer);

typedef struct {
    Menu menu;
    Answered *answered; /* NULL unless there is a question */
    Task task;
    Buffer path;
} Question;

/* A flight that is being watched. Its session is the window's for the while. */
typedef struct {
    Session *waiting; /* the player's own; NULL unless there is such a flight */
    bool recaptures;
    ArcTime until;
    Buffer flight, state; /* their paths */
} Viewing;

struct PlayerWindow {
    Options options; /* with the settings applied */
    Bindings bindings;
    Session *session; /* NULL while the first program is being chosen */
    Buffer rom_path;  /* of a ROM that was opened in the window */
    Viewing viewing;
    Progress progress;
    Instruments instruments;

    Canvas canvas;
    Ui overlay;
    Notice notice;
    Question question;
    Sheet question_sheet;
    bool wants_menu; /* although the program has ended */
    View *view;      /* or NULL */
    SDL_Point size_without_view;
    bool shows_help, needs_drawing;
    bool is_smooth;             /* what the canvas holds */
    double picture_ahead;       /* as in a Shot */
    bool picture_was_asked_for; /* and the user is yet to be told if it cannot be had */

    Controls controls;
    bool has_flying_keys, is_captured, recaptures_after_pause, is_rewinding;
    uint8_t capturing_button; /* SDL's number for it, until it is let go */
    double escape_pressed_at;

    bool has_failed, wants_quit;
};

static inline Debugger *window_debugger(const PlayerWindow *window)
{
    return window->session->tools.debugger;
}

bool window_view_has_input(const PlayerWindow *window);
KeyScope window_key_scope(const PlayerWindow *window);
KeyNames window_keys(const PlayerWindow *window, Action action);

bool window_is_running(const PlayerWindow *window);
/* True on the way to a goal of the debugger's, or to the program that a ROM is to start. */
bool window_is_hurrying(const PlayerWindow *window);
/* Call whenever the guest may have started or stopped running. */
void window_connect_controls(PlayerWindow *window);
void window_capture_mouse(PlayerWindow *window, bool on);
/* Captures the mouse and resumes. `button` is the one whose click asked for this, or 0. */
void window_play(PlayerWindow *window, uint8_t button);
void window_pause(PlayerWindow *window, bool on);
/* Call after the machine has been replaced, reset or restored. */
void window_begin(PlayerWindow *window);

void window_refresh_picture(PlayerWindow *window);
void window_next_picture(PlayerWindow *window);
/* For renewing the view with the window as it is. The first returns whether there was one. */
bool window_destroy_view(PlayerWindow *window);
void window_make_view(PlayerWindow *window);
/* Writes what the session's options ask for. */
void window_close_session(PlayerWindow *window);

/* Takes over the menu. Nothing runs until it has been answered. */
void window_ask(PlayerWindow *window, Menu menu, Answered *answered, const Task *task);
void window_answer(PlayerWindow *window, int answer);

/* ---- The game (window_game.c) ---- */

Standing window_standing(const PlayerWindow *window);
void window_watch_game(PlayerWindow *window);

/* Call at every turn, before the machine runs. */
void window_follow_progress(PlayerWindow *window);
/* Writes a game that is under way, so that it can be resumed. */
void window_keep_progress(PlayerWindow *window);
/* That, and its score. Call before the machine is reset or restored, or the game told to quit. */
void window_leave_game(PlayerWindow *window);
bool window_offers_left_game(const PlayerWindow *window);

/* The second is false while something else has taken the menu's place. */
bool window_is_at_menu(const PlayerWindow *window);
bool window_shows_menu(const PlayerWindow *window);

void window_close_viewing(PlayerWindow *window);
void window_close_game(PlayerWindow *window);
