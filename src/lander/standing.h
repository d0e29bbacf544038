/* How a game of Lander or the demo stands: whether it has begun or ended, and its score. */
#pragma once

#include "arclander/input.h"
#include "arclander/watch.h"
#include "lander/program_info.h"

/* The launchpad is a square, from the origin. */
#define LANDER_LAUNCHPAD_TILES 8

typedef enum {
    GAME_ABSENT,  /* the program is unknown, or is not running now */
    GAME_WAITING, /* there is nothing yet to lose */
    GAME_UNDER_WAY,
    GAME_OVER,
} GamePhase;

typedef struct {
    GamePhase phase;
    int32_t score;
    int32_t par;    /* what a game starts with */
    bool is_on_pad; /* Lander's ship, whole or wrecked */
} Standing;

Standing standing_read(const ProgramInfo *info, const ArcMachine *machine);

/* The input that has the game show `best` as its high score: from the start if it has yet to end a
 * frame, and otherwise from its next game. False if it has as high a one, or is not there. */
bool standing_restore_best(const ProgramInfo *info, const ArcMachine *machine, int32_t best,
                           ArcStampedInput *event);

bool standing_holds_best(const ProgramInfo *info, uint32_t address);

/* Other programs use the same addresses under a ROM. Call from a watch on the game's code. */
bool standing_is_game_running(const ProgramInfo *info, ArcMachine *machine);

/* Notes the end of each game, which the next may follow within a field. It must not move. */
typedef struct {
    const ProgramInfo *info;
    ArcMachine *machine;
    ArcWatch *watch;
    ArcTime ended_at; /* 0 until one has; the owner may clear it */
    int32_t score;
} Finish;

void finish_watch(Finish *finish, const ProgramInfo *info, ArcMachine *machine);
void finish_close(Finish *finish);
