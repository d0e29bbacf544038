#include "app/session/names.h"

#include "debug/source/fit.h"
#include "formats/program/origin.h"

bool names_are_of_own_program(const Run *run, const Debugger *debugger)
{
    const ArcImage *image = &run->program.image;
    if ((debugger ? debugger_began_at_power_on(debugger) : !run->launch.load_state) ||
        arc_board_status(run->machine).awaits_program) {
        return true;
    }
    bool may_be_unpacking = run->program.known && arc_machine_status(run->machine).frames == 0;
    return image->bytes && (may_be_unpacking || code_is_in_memory(image, run->machine));
}

/* `bytes` keeps the image, which is copied from memory. */
static void describe_state(const Run *run, DebugSources *sources, ArcImage *image, Buffer *bytes)
{
    enum { APPLICATION_START = 0x8000, APPLICATION_END = 0x20000 };
    sources->assembly = NULL;
    sources->mod_names = NULL;
    sources->known = known_program_in_memory(run->machine, image, bytes);
    sources->image = image;
    if (sources->known) {
        return;
    }
    buffer_truncate(bytes, 0);
    *image = code_copy_from_memory(run->machine, (AddressRange){APPLICATION_START, APPLICATION_END},
                                   bytes);
    sources->image = image->size > 0 ? image : NULL;
}

bool names_find_sources(const Run *run, const Debugger *debugger, DebugSources *sources,
                        ArcImage *image, Buffer *bytes)
{
    *sources = (DebugSources){.image = run->program.image.bytes ? &run->program.image : NULL,
                              .assembly = program_assembly(&run->program),
                              .mod_names = program_mod_names(&run->program),
                              .symbols = run->launch.symbols,
                              .source = run->launch.source};
    bool is_other = !names_are_of_own_program(run, debugger);
    if (is_other) {
        describe_state(run, sources, image, bytes);
    }
    return is_other;
}

bool names_open(const Run *run, ProgramInfo *info, ArcError *error)
{
    DebugSources sources;
    ArcImage image;
    LOCAL_BUFFER bytes = {0};
    names_find_sources(run, NULL, &sources, &image, &bytes);
    ProgramClues clues = {sources.image, sources.known, sources.assembly, sources.symbols,
                          sources.mod_names};
    return info_open_with(info, &clues, NULL, error);
}
