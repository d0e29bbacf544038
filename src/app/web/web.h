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
    WEB_HAS_GAME = 8,  /* what runs is not the demo */
    WEB_UNSAVED = 16,  /* leaving would lose writes to a disc, or edits to source */
} WebState;

/* Call at each refresh of the screen. Returns WebState's flags. */
unsigned web_turn(void);

/* Opens a program, a ROM, a flight or anything else that can be dropped on the window. Returns
 * whether a new run has begun. */
bool web_open(const char *path);
void web_open_demo(void);

/* Presses or lets go a command, by its name in the settings. */
void web_perform(const char *action, bool down);

/* Also writes the game that is under way, since a page may be closed without notice. */
void web_pause(void);

/* The touch controls: a tilt from -1 to 1, rightwards and forwards, and the ARC_BUTTON bits. */
void web_touch(double x, double y, unsigned buttons);

/* For a screen with no keys: types the line if the debugger's view is open, and presses Return. */
void web_enter(const char *line);
void web_paste(const char *text);

/* Each saves a file, and offers it as a download. */
void web_download_state(void);
void web_download_flight(void);
