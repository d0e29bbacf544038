#include "support/game.h"

#include <stdio.h>
#include <stdlib.h>

#include "support/test.h"

ArcProgram game_require(LanderReleaseId id)
{
    static const char *const folders[] = {SOURCE_DIR "/roms", NULL};
    ArcProgram program;
    ArcError error;
    if (!lander_find(&program, folders, lander_release(id), &error)) {
        fprintf(stderr, "Skipped: %s\n", error.message);
        exit(SKIP_STATUS);
    }
    return program;
}
