#include "xcheck/target.h"

#include "demo/demo.h"

bool target_open(Target *target, const Options *options, ArcError *error)
{
    *target = (Target){0};
    if (options->demo) {
        target->image = *demo_image();
    }
    if (options->image) {
        ArcOpenOptions how = {.choice = options->program,
                              .has_load = options->load != NO_ADDRESS,
                              .has_exec = options->exec != NO_ADDRESS,
                              .load = (uint32_t)options->load,
                              .exec = (uint32_t)options->exec,
                              .defines = options->defines.texts,
                              .prefers_builds = true};
        if (!arc_program_open(&target->program, options->image, &how, error)) {
            return false;
        }
        target->image = target->program.image;
    }
    return profile_open(&target->profile, target->image.bytes ? &target->image : NULL,
                        options->symbols, &target->warning, error);
}

void target_close(Target *target)
{
    profile_close(&target->profile);
    arc_program_close(&target->program);
    buffer_free(&target->unpacked);
    *target = (Target){0};
}
