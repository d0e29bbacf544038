/* copy-game RELEASE FILE: gives a script its own copy of a release, or exits with SKIP_STATUS. */
#include <stdio.h>
#include <string.h>

#include "host/file.h"
#include "support/game.h"

int main(int argc, char **argv)
{
    static const char *const names[LANDER_RELEASE_COUNT] = {
        [LANDER_ARTHUR] = "arthur", [LANDER_RISC_OS] = "riscos",         [LANDER_PACKED] = "packed",
        [LANDER_BIG] = "big",       [LANDER_BIG_RISC_OS] = "big-riscos",
    };
    for (LanderReleaseId id = 0; argc == 3 && id < LANDER_RELEASE_COUNT; id++) {
        if (strcmp(argv[1], names[id]) == 0) {
            ArcProgram game = game_require(id);
            ArcError error;
            bool ok = file_write(argv[2], game.image.bytes, game.image.size, &error);
            if (!ok) {
                fprintf(stderr, "%s\n", error.message);
            }
            arc_program_close(&game);
            return ok ? 0 : 1;
        }
    }
    fputs("usage: copy-game arthur|riscos|packed|big|big-riscos FILE\n", stderr);
    return 2;
}
