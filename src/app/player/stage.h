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

typedef struct Stage Stage;

/* Something that the user asked for. If it raises a question, it is run again with the answer. */
typedef struct Errand {
    void (*run)(Stage *stage, const struct Errand *errand);
    const char *path;
    unsigned choice; /* of program, from 1 */
    bool may_drop_disc;
} Errand;

typedef void Answered(Stage *stage, Errand errand, int answer);

typedef struct {
    Menu menu;
    Answered *answered; /* NULL unless there is a question */
    Errand errand;
    Buffer path;
} Question;

/* A flight that is being watched. Its session is the stage's for the while. */
typedef struct {
    Session *waiting; /* the player's own; NULL unless there is such a flight */
    bool recaptures;
    ArcTime until;
    Buffer flight, state; /* their paths */
} Viewing;

struct Stage {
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

static inline Debugger *stage_debugger(const Stage *stage)
{
    return stage->session->tools.debugger;
}

bool stage_view_has_input(const Stage *stage);
KeyScope stage_key_scope(const Stage *stage);
KeyNames stage_keys(const Stage *stage, Action action);

bool stage_is_running(const Stage *stage);
/* True on the way to a goal of the debugger's, or to the program that a ROM is to start. */
bool stage_is_hurrying(const Stage *stage);
/* Call whenever the guest may have started or stopped running. */
void stage_connect_controls(Stage *stage);
void stage_capture_mouse(Stage *stage, bool on);
/* Captures the mouse and resumes. `button` is the one whose click asked for this, or 0. */
void stage_play(Stage *stage, uint8_t button);
void stage_pause(Stage *stage, bool on);
/* Call after the machine has been replaced, reset or restored. */
void stage_begin(Stage *stage);

void stage_refresh_picture(Stage *stage);
void stage_next_picture(Stage *stage);
/* For renewing the view with the window as it is. The first returns whether there was one. */
bool stage_destroy_view(Stage *stage);
void stage_make_view(Stage *stage);
/* Writes what the session's options ask for. */
void stage_close_session(Stage *stage);

/* Takes over the menu. Nothing runs until it has been answered. */
void stage_ask(Stage *stage, Menu menu, Answered *answered, const Errand *errand);
void stage_answer(Stage *stage, int answer);

/* ---- The game (stage_game.c) ---- */

Standing stage_standing(const Stage *stage);
void stage_watch_game(Stage *stage);

/* Call at every turn, before the machine runs. */
void stage_follow_progress(Stage *stage);
/* Writes a game that is under way, so that it can be resumed. */
void stage_keep_progress(Stage *stage);
/* That, and its score. Call before the machine is reset or restored, or the game told to quit. */
void stage_leave_game(Stage *stage);
bool stage_offers_left_game(const Stage *stage);

/* The second is false while something else has taken the menu's place. */
bool stage_is_at_menu(const Stage *stage);
bool stage_shows_menu(const Stage *stage);

void stage_close_viewing(Stage *stage);
void stage_close_game(Stage *stage);
