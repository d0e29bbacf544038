/* A program's high scores. The names of their flights are the table: SCORE-DATE-TIME-GAME.flight.
 *
 * So two windows can add to it at once, and deleting a flight deletes its score.
 */
#pragma once

#include "app/session/progress/attempt.h"

#define MAX_SCORES 10

typedef struct {
    int32_t score;
    uint32_t game;
    char date[sizeof "2025-01-31 23:59"];
    char name[64]; /* of its files, without their endings */
} Score;

typedef struct {
    Score rows[MAX_SCORES]; /* the highest first, and of equals the earliest */
    size_t count;
} Scores;

/* Games that were flown with assistance have a table of their own, under this owner. */
static inline uint32_t scores_assisted_owner(uint32_t owner)
{
    return ~owner;
}

Scores scores_read(uint32_t owner);

/* Sets `path`, and returns it. */
const char *scores_flight(uint32_t owner, const Score *score, Buffer *path);

/* A game has one place, for the best that it has done. `place` counts from 1, and is 0 if it has
 * not entered. With no `place`, this is the score so far: it stands only if no later one comes, and
 * meanwhile deletes no other. A score of 0 just takes that back. */
bool scores_add(uint32_t owner, int32_t score, Attempt *attempt, const ArcMachine *machine,
                ArcTime end, unsigned *place, ArcError *error);
