#include "xcheck/target.h"

#include "formats/program/origin.h"

bool target_open(Target *target, const Options *options, ArcError *error)
{
    *target = (Target){0};
    Launch launch = options->launch;
    launch.insists = launch.machine.megabytes ? INSISTS_ON_MEMORY : 0;
    LaunchResult result = run_open(&target->run, &launch, error);
    if (result != LAUNCH_OPENED) {
        return result == LAUNCH_NEEDS_ROM &&
               arc_fail(error, "%s. Give one with --rom", error->message);
    }
    target->image = target->run.program.image;
    ProgramClues clues = {target->image.bytes ? &target->image : NULL,
                          .assembly = program_assembly(&target->run.program),
                          .symbols_path = launch.symbols};
    return info_open_with(&target->info, &clues, &target->warning, error);
}

void target_close(Target *target)
{
    info_close(&target->info);
    run_close(&target->run);
    buffer_free(&target->unpacked);
    *target = (Target){0};
}
