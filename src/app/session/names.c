/* Which program is in the machine, for all that needs its names. */
#include "app/session/session.h"

#include "debug/source/fit.h"
#include "formats/program/origin.h"

bool session_holds_own_program(const Session *session)
{
    const ArcImage *image = &session->program.image;
    const Debugger *debugger = session->tools.debugger;
    if ((debugger ? debugger_began_at_power_on(debugger) : !session->options.load_state) ||
        arc_board_status(session->machine).awaits_program) {
        return true;
    }
    bool may_be_unpacking =
        session->program.known && arc_machine_status(session->machine).frames == 0;
    return image->bytes && (may_be_unpacking || code_is_in_memory(image, session->machine));
}

/* `bytes` keeps the image, which is copied from memory. */
static void describe_state(const Session *session, DebugSources *sources, ArcImage *image,
                           Buffer *bytes)
{
    enum { APPLICATION_START = 0x8000, APPLICATION_END = 0x20000 };
    sources->assembly = NULL;
    sources->known = known_program_in_memory(session->machine, image, bytes);
    sources->image = image;
    if (sources->known) {
        return;
    }
    buffer_truncate(bytes, 0);
    *image = code_copy_from_memory(session->machine,
                                   (AddressRange){APPLICATION_START, APPLICATION_END}, bytes);
    sources->image = image->size > 0 ? image : NULL;
}

bool session_find_sources(const Session *session, DebugSources *sources, ArcImage *image,
                          Buffer *bytes)
{
    *sources =
        (DebugSources){.image = session->program.image.bytes ? &session->program.image : NULL,
                       .assembly = program_assembly(&session->program),
                       .symbols = session->options.symbols,
                       .source = session->options.source};
    bool is_other = !session_holds_own_program(session);
    if (is_other) {
        describe_state(session, sources, image, bytes);
    }
    return is_other;
}

bool session_find_names(const Session *session, ProgramInfo *info, ArcError *error)
{
    DebugSources sources;
    ArcImage image;
    Buffer bytes = {0};
    session_find_sources(session, &sources, &image, &bytes);
    ProgramClues clues = {sources.image, sources.known, sources.assembly, sources.symbols};
    bool ok = info_open_with(info, &clues, NULL, error);
    buffer_free(&bytes);
    return ok;
}
