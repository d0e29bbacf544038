/* The program as a browser runs it. In place of main, the page's script calls these.
 *
 * The page has no logic of the player's. It brings files and fingers, and the turns of the loop.
 */
#pragma once

#include <stdbool.h>

/* One parameter of the page's address. Those that name no option are passed over, as are options
 * that name a file: a link from a stranger must not be able to write one. */
void web_add_option(const char *name, const char *value);

/* After a failure, whose cause is on standard error, call none of the rest. */
bool web_start(void);

/* main.js has the same list. */
typedef enum {
    WEB_FLYING = 1,    /* the guest is taking input */
    WEB_CAPTURED = 2,  /* and has the mouse */
    WEB_DEBUGGING = 4, /* the view is open */
    WEB_HAS_PILOT = 8, /* it can fly this program */
} WebState;

/* Call at each refresh of the screen. Returns WebState's flags. */
unsigned web_turn(void);

/* For when the canvas has been cleared. */
void web_redraw(void);

/* Presses or lets go a command, by its name in the settings. */
void web_perform(const char *action, bool down);

/* Opens the pause menu, in place of the debugger's view if that is open; or closes it. */
void web_menu(void);

/* Opens the view at the program's source, with a picture beside it. */
void web_show_source(void);

/* Also keeps all that is under way, since a page may be closed without notice. */
void web_pause(void);

/* The touch controls: a tilt from -1 to 1, rightwards and forwards, and the ARC_BUTTON bits. */
void web_touch(double x, double y, unsigned buttons);

/* For a screen with no keys: types the line if the debugger's view is open, and presses Return. */
void web_enter(const char *line);
void web_paste(const char *text);

/* ---- Files. Text that is returned lasts until the next call, and is NULL if there is none ---- */

/* opener.js has the same list. */
typedef enum { WEB_OTHER, WEB_ROM, WEB_FLOPPY, WEB_STATE, WEB_MOMENT, WEB_FLIGHT } WebKind;

WebKind web_kind(const char *path);
bool web_is_source(const char *path);

/* Opens anything that can be dropped on the window; under this ROM, unless that is "". Returns
 * whether a new run has begun. The cause of a failure goes to page_take_failure. */
bool web_open(const char *path, const char *rom, bool is_drop);
void web_open_demo(void);

/* If a moment or a mod lacks the game: the path of the release that it needs, in the repository. */
const char *web_missing_game(const char *path);

/* Of the present run. Its identity is the eight hex digits in the names of its slots and scores. */
const char *web_identity(void);
const char *web_title(void);
const char *web_image(void);
const char *web_rom(void);
bool web_uses(const char *path);

/* The ROM that was used last, unless one is running. */
const char *web_spare_rom(void);

/* For the identities of the demo and the game's releases. */
const char *web_known_title(const char *identity);
void web_open_known(const char *identity);

/* Each saves a file, and offers it as a download. */
void web_download_state(void);
void web_download_flight(void);
