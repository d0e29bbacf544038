/* The drives' discs, whose changes are never dropped unasked. */
#pragma once

#include "app/player/stage.h"

bool discs_save(Stage *stage);

/* False means "go no further": the errand will be run again if the user agrees. */
bool discs_may_drop(Stage *stage, const Errand *errand);
void discs_quit(Stage *stage, const Errand *errand);

/* Says how to save the disc, when the guest first writes to it. */
void discs_watch(Stage *stage);

/* Under a ROM. Returns false if the file should be run instead, in place of the present program.
 * With Shift held it goes in drive 1. */
bool discs_insert_dropped(Stage *stage, const Errand *errand);
void discs_insert_second(Stage *stage, const Errand *errand);
