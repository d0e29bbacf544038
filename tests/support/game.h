/* The user's copy of the game, for tests. Link with test-support. */
#pragma once

#include "lander/releases.h"

/* Finds a release where the program looks for it, or names the missing file and exits with
 * SKIP_STATUS. Close the result with arc_program_close. */
ArcProgram game_require(LanderReleaseId id);
