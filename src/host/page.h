/* What sets a browser apart from a desktop: what it cannot do, and the page around the window. */
#pragma once

#include <stdbool.h>

/* Hide the control for whatever the host cannot do. */
typedef enum {
    HOST_QUITS,          /* a page is simply left */
    HOST_RUNS_PROGRAMS,  /* such as ffmpeg */
    HOST_SHOWS_FOLDERS,  /* so that a path means something to the user */
    HOST_SIZES_WINDOW,   /* otherwise the page does, and has the full screen too */
    HOST_GIVES_ALL_KEYS, /* a browser keeps Escape, and Ctrl with N, T, W or Tab */
    HOST_PICKS_FILES,
} HostAbility;

bool host_can(HostAbility ability);

/* Where there is no page, the rest do nothing and return false. */

/* Hands the user a file that has just been written, as a download. */
bool page_offer_file(const char *path);

/* Shows the page's address with a fragment such as "#moment=...", and offers the file that says the
 * same. Whoever follows the link has it dropped on their window, as the text of a file. */
bool page_offer_link(const char *path, const char *fragment);

/* Returns at once. What the user picks, if anything, is later dropped on the window. */
void page_pick_file(void);

/* Offers to fetch the game, which is later dropped on the window. */
bool page_get_game(void);

/* Whether a finger was used last, or is likely to be used first. */
bool page_has_touch(void);

/* Says why a file that the page is opening has been refused. True if the page will tell the user.
 */
bool page_take_failure(const char *message);

/* A message without paths, and with advice that needs no command line; elsewhere, `text` itself. It
 * lasts until the next call. */
const char *page_reword(const char *text);

/* The folder of the demo's source, which a page carries; elsewhere NULL. */
const char *page_demo_source(void);

bool page_is_fullscreen(void);
void page_set_fullscreen(bool on);
