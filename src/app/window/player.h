/* The state of the window, shared by the files that work it:
 *
 *     window.c      starts and ends      loop.c      runs the machine in time
 *     events.c      mouse and keyboard   commands.c  what the hot keys do
 *     panels.c      title and messages   opening.c   programs, given or dropped
 *     inspecting.c  the debugger view    discs.c     the floppy drive
 */
#ifndef ARCLANDER_APP_PLAYER_H
#define ARCLANDER_APP_PLAYER_H

#include "app/session.h"
#include "app/view/view.h"
#include "app/window/display.h"
#include "app/window/gamepad.h"
#include "app/window/menu.h"
#include "app/window/pacer.h"
#include "app/window/speaker.h"

typedef struct {
    Buffer text;
    double until;
    bool is_welcome;
} Notice;

typedef struct {
    Options options; /* with the settings applied */
    Bindings bindings;
    Session *session;

    Display display;
    Overlay overlay;
    Notice notice;
    RateMeter frame_rate;
    bool shows_help, shows_fps, needs_drawing;

    View *view; /* or NULL */
    SDL_Point size_without_view;

    Controls controls;
    Gamepads gamepads;
    bool has_flying_keys;
    bool is_captured, recaptures_after_pause;
    uint8_t capturing_button;                 /* SDL's number for it, until it is let go */
    bool is_text_unwanted;                    /* the last key press is not to type anything */
    uint8_t action_of_key[SDL_NUM_SCANCODES]; /* for each key held, its action plus 1 */
    SDL_Scancode spent_key; /* it left the view, and until it is let go means nothing more */
    double escape_pressed_at;

    Speaker speaker;
    Buffer sound;
    uint64_t disc_writes; /* when last looked at */
    bool knows_of_disc_writes;

    Pacer pacer;
    bool is_rewinding, is_fast_forwarding;
    unsigned slowness; /* each step halves the speed */
    unsigned slot;
    bool has_failed, wants_quit;
} Player;

static inline Debugger *player_debugger(const Player *player)
{
    return player->session->tools.debugger;
}

/* ---- window.c ---- */

/* Finish afterwards, even if starting fails; that returns the exit status. */
bool player_start(Player *player, const Options *options);
int player_finish(Player *player);

/* ---- loop.c ---- */

/* Reads input, runs the machine if it is time to, and draws. */
void player_turn(Player *player);

/* Sleeps until the next turn is due. */
void player_wait(const Player *player);

/* Call whenever the guest may have started or stopped running. */
void player_connect_controls(Player *player);

void player_refresh_picture(Player *player);
double player_speed(const Player *player);

/* ---- events.c ---- */

void player_handle_event(Player *player, const SDL_Event *event);
void player_capture_mouse(Player *player, bool on);

/* Captures the mouse and resumes. `button` is the one whose click asked for this, or 0. */
void player_play(Player *player, uint8_t button);

/* Lets go of every key and button, and the mouse. */
void player_let_go(Player *player);

KeyScope player_key_scope(const Player *player);

/* ---- commands.c ---- */

/* Called as a command's key goes down, and again as it comes up. */
void player_command(Player *player, Action action, bool down);
void player_pause(Player *player, bool on);
void player_load_state(Player *player, const char *where);

/* ---- panels.c ---- */

/* Shows a message for a while, in place of the last; player_notify_also adds a line to it. */
ARC_PRINTF(2) void player_notify(Player *player, const char *format, ...);
ARC_PRINTF(2) void player_notify_also(Player *player, const char *format, ...);

/* As player_notify_also, and on standard error too, where it outlasts the window. */
ARC_PRINTF(2) void player_announce(Player *player, const char *format, ...);

/* Shows an error, and puts it on standard error too. */
void player_complain(Player *player, const ArcError *error);

KeyNames player_keys(const Player *player, Action action);

/* As menu_ask, having let go of the controls. */
int player_ask(Player *player, const Menu *menu);

/* Brings the title and the window up to date, if they are not. */
void player_draw(Player *player);

/* ---- inspecting.c ---- */

void player_open_view(Player *player);
void player_toggle_view(Player *player);
void player_pass_to_view(Player *player, const SDL_Event *event);

/* For renewing the view with the window as it is. The first returns whether there was one. */
bool player_destroy_view(Player *player);
void player_make_view(Player *player);

/* ---- discs.c ---- */

bool player_save_disc(Player *player);

/* If the disc has unsaved writes, asks what to do with them. False means "go no further". */
bool player_may_drop_disc(Player *player);

/* Says how to save the disc, when the guest first writes to it. */
void player_watch_disc(Player *player);

/* Under a ROM. Returns false if the file should be run instead, in place of the present program. */
bool player_insert_dropped(Player *player, const char *path);

/* ---- opening.c ---- */

/* Opens the window too. Returns false with an empty error if the user declined to choose. */
bool player_open_first(Player *player, ArcError *error);
void player_open_dropped(Player *player, const char *path);

/* Writes what the session's options ask for. */
void player_close_session(Player *player);

/* Call after the machine has been replaced, reset or restored. */
void player_begin(Player *player);

#endif
