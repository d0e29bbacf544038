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
    uint32_t last_played; /* the latest game that got under way in this run, or 0 */
    uint32_t left;        /* an unfinished game other than the present one, or 0 */
} Progress;

/* Call when the machine has been started, reset or restored. */
void progress_begin(Progress *progress, Session *session);
/* Both end the following. The second is for when the player goes, and drops the older games. */
void progress_stop(Progress *progress);
void progress_close(Progress *progress);

/* Call between runs. `place` is that of a score that has just entered the table, or else 0. A game
 * that the debugger has changed does not enter. */
bool progress_update(Progress *progress, unsigned *place, ArcError *error);

/* Writes a game that is under way, so that it can be resumed. The second also enters its score, and
 * is for when the player is about to go. */
bool progress_keep(Progress *progress, ArcError *error);
bool progress_leave(Progress *progress, ArcError *error);

/* Call after `left` has been loaded, so that its flight still begins at its take-off. */
void progress_rejoin(Progress *progress, uint32_t game);
