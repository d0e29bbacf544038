/* The drives' discs, whose changes are never dropped unasked. */
#pragma once

#include "app/player/window_game.h"

bool discs_save(PlayerWindow *window);

/* False means "go no further": the task will be run again if the user agrees. */
bool discs_may_drop(PlayerWindow *window, const Task *task);
void discs_quit(PlayerWindow *window, const Task *task);

/* Call at every turn. It keeps a copy of what the guest writes, and says how to save that. */
void discs_watch(PlayerWindow *window);
void discs_tell_of_left_copy(PlayerWindow *window);

/* Under a ROM. Returns false if the file should be run instead, in place of the present program.
 * With Shift held it goes in drive 1. */
bool discs_insert_dropped(PlayerWindow *window, const Task *task);
void discs_insert_second(PlayerWindow *window, const Task *task);
