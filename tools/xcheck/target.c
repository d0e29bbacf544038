#include "xcheck/target.h"

#include "demo/demo.h"
#include "formats/program/origin.h"

bool target_open(Target *target, const Options *options, ArcError *error)
{
    *target = (Target){0};
    if (options->input && !arc_flight_read(&target->flight, options->input, error)) {
        return false;
    }
    if (options->rom) {
        bool is_first = options->input && target->flight.start != ARC_START_DESKTOP;
        target->start = is_first ? ARC_START_FIRST : ARC_START_DESKTOP;
    }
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
                              .prefers_builds = target->start != ARC_START_FIRST,
                              .start = target->start};
        if (!arc_program_open(&target->program, options->image, &how, error)) {
            return false;
        }
        target->image = target->program.image;
    }
    ProgramClues clues = {target->image.bytes ? &target->image : NULL,
                          .assembly = program_assembly(&target->program),
                          .symbols_path = options->symbols};
    return info_open_with(&target->info, &clues, &target->warning, error);
}

void target_close(Target *target)
{
    info_close(&target->info);
    arc_program_close(&target->program);
    arc_flight_free(&target->flight);
    buffer_free(&target->unpacked);
    *target = (Target){0};
}
