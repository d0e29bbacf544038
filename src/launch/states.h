/* Save states on disk: in a file of the user's choice, or in a program's numbered slots. */
#pragma once

#include "arclander/board.h"
#include "arclander/snapshot.h"
#include "base/bits.h"
#include "base/buffer.h"

#define STATE_SLOTS 9
#define STATE_MAX_SIZE (32 * MEGABYTE + ARC_MAX_HARD_DISC_SIZE)

/* What a state's game has had besides the player's own flying. High scores go by these. */
enum { MARK_ASSISTED = 1, MARK_PILOTED = 2, MARK_CHANGED = 4 };
typedef uint8_t StateMarks;

/* In each, `where` is a path, or a single digit for one of the slots of `owner`. That is the
 * program's checksum, so its slots follow it whatever it is called or packed in. */
bool state_save_marked(const ArcMachine *machine, StateMarks marks, uint32_t owner,
                       const char *where, ArcError *error);
ArcSnapshot *state_read(uint32_t owner, const char *where, ArcError *error);
StateMarks state_read_marks(uint32_t owner, const char *where);

static inline bool state_save(const ArcMachine *machine, uint32_t owner, const char *where,
                              ArcError *error)
{
    return state_save_marked(machine, 0, owner, where, error);
}

/* Fill `bytes`, which need not be initialised, with a state's file. */
bool state_encode(const ArcSnapshot *snapshot, Buffer *bytes, ArcError *error);
bool state_encode_machine(const ArcMachine *machine, Buffer *bytes, ArcError *error);
bool state_add_marks(Buffer *bytes, StateMarks marks, ArcError *error);

/* Appends the file's path. For reading, an empty slot is an error. */
bool state_path(uint32_t owner, const char *where, bool for_writing, Buffer *path, ArcError *error);

bool state_is_slot(const char *where);

/* Whether a file starts as a state does, be it sound or damaged. */
bool state_is_in_file(const char *path);
