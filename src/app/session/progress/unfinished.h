/* Games that were left in the middle. Each is GAME.state, with its flight so far beside it.
 *
 * A window replaces or removes a game only as it last read or wrote it. An empty GAME.old marks one
 * that is no longer offered, and an empty `build` a folder that is for one build of someone's
 * source.
 */
#pragma once

#include "app/session/progress/attempt.h"

#define MAX_UNFINISHED 10        /* of one program */
#define MAX_UNFINISHED_BUILDS 10 /* each edit makes another program */

/* If another window has written this game meanwhile, the two part, and this one gets a new file. */
bool unfinished_write(uint32_t owner, bool is_build, Attempt *attempt, const ArcMachine *machine,
                      ArcError *error);

/* Finds the latest that is still offered, other than `except`. Returns its id, or 0. */
uint32_t unfinished_find(uint32_t owner, uint32_t except);

/* These set `path`, and return it. */
const char *unfinished_stem(uint32_t owner, uint32_t game, Buffer *path);
const char *unfinished_state(uint32_t owner, uint32_t game, Buffer *path);
FileInfo unfinished_info(uint32_t owner, uint32_t game);

void unfinished_remove(uint32_t owner, uint32_t game, FileInfo seen);

/* Offers no more those that are no newer than `latest`, unless they are written again. */
void unfinished_pass_over(uint32_t owner, FileInfo latest);
