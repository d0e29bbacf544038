#include "app/session/advice.h"

#include <string.h>

#include "formats/program/recent.h"
#include "formats/start/applications.h"
#include "formats/start/swi_names.h"

bool advice_known_rom(Buffer *path)
{
    Buffer roms = recent_read(RECENT_ROMS);
    const char *latest = buffer_next_text(&roms, NULL);
    if (latest) {
        buffer_append_text(path, latest);
    } else if (file_data_folder(path)) {
        buffer_append_text(path, "/riscos.rom");
    }
    buffer_free(&roms);
    return file_info(buffer_text(path)).kind == FILE_PLAIN;
}

void advice_for_terminal(LaunchResult result, ArcError *message)
{
    LOCAL_BUFFER rom = {0};
    if (result == LAUNCH_NEEDS_PROGRAM || result == LAUNCH_NEEDS_GAME) {
        arc_fail(message, "%s\nOr give both: arclander PROGRAM --moment FILE, or --patch FILE",
                 message->message);
    } else if (result == LAUNCH_NEEDS_ROM) {
        arc_fail(message, "%s. Give one with --rom", message->message);
        if (advice_known_rom(&rom)) {
            arc_fail(message, "%s\nTo use the ROM that you have, add --rom '%s'", message->message,
                     safe_text(buffer_text(&rom)).text);
        }
    }
}

ArcError advice_on_demo(void)
{
    LOCAL_BUFFER folder = {0};
    bool has_home = file_data_folder(&folder);
    ArcError advice;
    arc_fail(&advice,
             "This is the demo. To play Lander, drop your copy on the window, or put it in %s",
             has_home ? buffer_text(&folder) : "roms/");
    return advice;
}

/* The smallest size of memory that has room below its screen for this address; or 0. */
static unsigned megabytes_to_reach(uint64_t address)
{
    enum { SCREEN_SIZE = 160 * 1024 };
    unsigned megabytes = 1;
    while (megabytes <= 4 && address >= megabytes * MEGABYTE - SCREEN_SIZE) {
        megabytes *= 2;
    }
    return megabytes <= 4 ? megabytes : 0;
}

static bool lacks_memory(const Session *session, ArcLack lack, ArcError *advice)
{
    const ArcProgram *program = &session->run.program;
    unsigned fitted = arc_machine_config(session->machine).megabytes;
    unsigned asked =
        program->states_memory ? megabytes_to_reach(APPLICATION_BASE + program->memory_needed) : 0;
    unsigned reached = megabytes_to_reach(lack.address);
    if (asked > fitted) {
        arc_fail(advice,
                 "Its !Run asks for %u KB, which is more than a %u MB machine leaves. Give "
                 "it --memory %u",
                 (unsigned)(program->memory_needed / 1024), fitted, MAX(asked, reached));
    } else if (reached > fitted) {
        arc_fail(advice, "It seems to need more memory than %u MB. Try --memory %u", fitted,
                 reached);
    }
    return MAX(asked, reached) > fitted;
}

Shortfall advice_on_run(const Session *session, ArcError *advice)
{
    ArcLack lack = arc_machine_lack(session->machine);
    if (lack.has_call) {
        LOCAL_BUFFER name = {0};
        arc_fail(advice, "It called %s, and needs a real OS for that",
                 safe_text(swi_name(lack.swi, &session->run.program, &name)).text);
        return LACKS_ROM;
    }
    if (lack.floating_point) {
        arc_fail(advice, "It uses floating point, and needs a real OS for that");
        return LACKS_ROM;
    }
    return arc_machine_fault(session->machine, NULL) && lacks_memory(session, lack, advice)
               ? LACKS_MEMORY
               : LACKS_NOTHING;
}
