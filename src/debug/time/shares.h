/* How each frame is shared among the calls that the main loop makes.
 *
 * The profiler could say, but it makes a replay several times slower. This watches the program's BL
 * and SWI instructions, and gives up on those that prove to be busy inside other calls. */
#pragma once

#include "debug/time/lanes.h"

typedef struct Shares Shares;

/* The machine is at the start of a frame. NULL if memory is short. */
Shares *shares_begin(ArcMachine *machine, const Symbols *symbols);
void shares_end(Shares *shares);

void shares_end_frame(Shares *shares, LaneShare largest[LANES_MAX_SHARES]);
