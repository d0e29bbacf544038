/* Games that were left in the middle. Each is GAME.state, with its flight so far beside it. */
#pragma once

#include "app/session/progress/attempt.h"

bool unfinished_write(uint32_t owner, const Attempt *attempt, const ArcMachine *machine,
                      ArcError *error);

/* Finds the latest, other than `except`. Returns its id, or 0. */
uint32_t unfinished_find(uint32_t owner, uint32_t except);

/* These set `path`, and return it. */
const char *unfinished_stem(uint32_t owner, uint32_t game, Buffer *path);
const char *unfinished_state(uint32_t owner, uint32_t game, Buffer *path);

void unfinished_remove(uint32_t owner, uint32_t game);
void unfinished_keep_only(uint32_t owner, uint32_t game, uint32_t other);
