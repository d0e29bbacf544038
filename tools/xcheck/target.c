#include "target.h"

#include <stdlib.h>

#include "demo/demo.h"
#include "lander/releases.h"

bool target_open(Target *target, const Options *options, ArcError *error)
{
    *target = (Target){.image = *demo_image()};
    if (options->image) {
        ArcOpenOptions how = {.choice = options->program,
                              .has_load = options->load != NO_ADDRESS,
                              .has_exec = options->exec != NO_ADDRESS,
                              .load = (uint32_t)options->load,
                              .exec = (uint32_t)options->exec};
        if (!lander_open(&target->program, options->image, &how, error)) {
            return false;
        }
        target->image = target->program.image;
    }
    return profile_open(&target->profile, &target->image, options->symbols, &target->warning,
                        error);
}

void target_close(Target *target)
{
    profile_close(&target->profile);
    arc_program_close(&target->program);
    free(target->unpacked);
    *target = (Target){0};
}

static bool run_to_entry(Target *target, ArcMachine *machine, const ArcImage *game, ArcError *error)
{
    if (!arc_machine_load(machine, &target->image, error)) {
        return false;
    }
    arc_cpu_set_breakpoint(arc_machine_cpu(machine), game->exec, true);
    if (arc_machine_run(machine, &(ArcLimits){.time = 10 * ARC_SECOND}) != ARC_STOP_BREAKPOINT ||
        !arc_machine_peek(machine, game->load, target->unpacked, game->size)) {
        return arc_fail(error, "the program does not reach its Entry, at 0x%X", game->exec);
    }
    target->image = *game;
    return true;
}

bool target_unpack(Target *target, ArcError *error)
{
    uint32_t entry = profile_value(&target->profile, "Entry");
    uint32_t end = profile_value(&target->profile, "endCode");
    uint32_t load = target->image.load;
    if (target->profile.kind != PROFILE_LANDER || entry == target->image.exec || entry < load ||
        end <= entry || end > ARC_ADDRESS_SPACE) {
        return true;
    }
    target->unpacked = malloc(end - load);
    if (!target->unpacked) {
        return arc_fail(error, "out of memory");
    }
    ArcMachine *machine = arc_machine_create(&(ArcConfig){.megabytes = 4}, error);
    ArcImage game = {target->unpacked, end - load, load, entry};
    bool done = machine && run_to_entry(target, machine, &game, error);
    arc_machine_destroy(machine);
    return done;
}
