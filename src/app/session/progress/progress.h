/* What outlasts a window's run of Lander or the demo: its high scores, and an unfinished game.
 *
 * It follows the game through rewinds and loaded states. All that it gives the machine goes by the
 * input queue. It keeps nothing of a replay, and gives one nothing.
 */
#pragma once

#include "app/session/progress/scores.h"
#include "app/session/session.h"
#include "lander/standing.h"

/* Rewinding can go back into this many games. */
#define MAX_ATTEMPTS 8

/* Start from {0}. It must not move until it is closed. */
typedef struct {
    Session *session; /* NULL if there is nothing to follow */
    uint32_t owner;
    Finish finish;
    Attempt attempts[MAX_ATTEMPTS]; /* the present one is last */
    size_t count;
    bool was_restored;    /* so the game that comes next is one that may be met again */
    uint32_t last_played; /* the latest game that left the launchpad in this run, or 0 */
    uint32_t left;        /* an unfinished game other than the present one, or 0 */
    FileInfo left_seen;
    Attempt before; /* the last load or reset, in case that is undone */

    /* The games that this run has written, the latest first. Loading a slot again and again makes
     * many, which must not crowd out the others. */
    struct {
        uint32_t file;
        FileInfo seen;
    } written[3];
    double keep_at;  /* on the wall clock */
    ArcTime kept_at; /* where the machine was, when last kept */
    bool has_failed; /* to keep the game as it goes, and has said so */
} Progress;

/* Call when the machine has been started, reset or restored. */
void progress_begin(Progress *progress, Session *session);
/* Call in its place after an undo, which may have stayed within one run of the machine. */
void progress_go_back(Progress *progress, bool is_same_run);
void progress_close(Progress *progress);

/* Call between runs. `place` is that of a score that has just entered the table, or else 0. A game
 * that the debugger has changed does not enter. Every few seconds it calls the next. */
bool progress_update(Progress *progress, unsigned *place, ArcError *error);

/* Writes a game that is under way, so that it can be resumed, and its score so far. The second is
 * for when the player is about to go, and enters that score for good. */
bool progress_keep(Progress *progress, ArcError *error);
bool progress_leave(Progress *progress, ArcError *error);

/* Call before the session saves a state, so that it has the marks of the present game alone. */
void progress_mark_session(Progress *progress);

/* Call after `left` has been loaded, so that its flight still begins at its take-off. */
void progress_rejoin(Progress *progress, uint32_t game);
