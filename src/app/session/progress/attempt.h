/* One game, from take-off to its end, and the two files that play it again.
 *
 * A game depends on all that the machine did before it. So its flight, STEM.flight, starts from a
 * state, STEM-start.state. The flight's last line marks its end, and lets go of the buttons.
 */
#pragma once

#include "arclander/flight.h"
#include "arclander/snapshot.h"
#include "base/buffer.h"
#include "keeper/keeper.h"
#include "launch/states.h"

/* What the pilot may do in a game. */
typedef enum { HELP_ASSISTED, HELP_PLAYED, HELP_KINDS } Help;

typedef struct {
    uint32_t id;
    ArcSnapshot *start;
    ArcTime began_at, started_at; /* the start moves on while the ship waits on the launchpad */
    ArcTime ended_at;             /* 0 while it goes on */
    Buffer encoded_start;         /* once it has been written, since that takes a while */
    bool has_flown;               /* or scored; until then it is nothing to keep */
    bool is_over;                 /* and has been dealt with, though it may not have ended */

    ArcTime helped_at[HELP_KINDS]; /* when each was first seen, or 0 */
    StateMarks first_marks;        /* that it had when it was first seen */
    StateMarks marks;              /* those and its own, as last worked out */

    uint32_t file; /* the id under which it is kept unfinished, or 0 */
    FileInfo seen; /* of that state, as it was read or written */
    bool has_start_in_file;
    char entry[64]; /* the name of its score so far, which its next takes the place of; or empty */
    uint32_t entry_owner;
} Attempt;

/* Takes over the snapshot, which may be NULL. */
void attempt_set_start(Attempt *attempt, ArcSnapshot *start);

/* The input is what the machine's queue holds from the start to `end`. The flight goes last, so
 * that it is never there without its start. */
bool attempt_write(Attempt *attempt, const ArcMachine *machine, ArcTime end, const char *stem,
                   ArcError *error);
bool attempt_write_flight(const Attempt *attempt, const ArcMachine *machine, ArcTime end,
                          const char *stem, ArcError *error);

/* For a machine that has been restored to where the flight ends: gives it that past again. Returns
 * false, having changed nothing, if the files are missing, damaged or end elsewhere. */
bool attempt_read(Attempt *attempt, ArcMachine *machine, const char *stem);

void attempt_remove(const char *stem);

/* Sets `state` to the path of the state that a flight starts from. False if it has none. */
bool attempt_find_start(const char *flight, Buffer *state);

/* Sets `folder` to the one for a program's games, within one of the user's. */
bool attempt_folder(KeptKind kind, uint32_t owner, bool make, Buffer *folder, ArcError *error);
