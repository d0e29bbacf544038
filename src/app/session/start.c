/* Starting the machine, and starting it again: from a program, a ROM or a saved state. */
#include "app/session/session.h"

#include <zlib.h>

#include "app/cli/report.h"
#include "app/session/sharing.h"
#include "app/session/states.h"
#include "demo/demo.h"
#include "formats/rom/rom_file.h"
#include "host/clock.h"
#include "host/file.h"
#include "lander/landscape.h"
#include "lander/releases.h"

/* The command line comes first, then the flight, then the settings. */
static ArcConfig choose_config(Session *session)
{
    const Options *options = &session->options;
    ArcConfig config = {(unsigned)options->memory, options->memc1, options->clock, options->fps};
    if (session->flight.has_config) {
        ArcConfig recorded = session->flight.config;
        if (!options_given(options, "memory")) {
            config.megabytes = recorded.megabytes;
        }
        if (!options_given(options, "memc1")) {
            config.memc1 = recorded.memc1;
        }
        if (!options_given(options, "clock") && !options_given(options, "fps")) {
            config.clock_mhz = recorded.clock_mhz;
            config.fps = recorded.fps;
        }
    } else if (options->rom) {
        config.fps = 0; /* a setting that is meant for the built-in OS */
    } else if (!options->headless && !options->load_state && config.clock_mhz == 0 &&
               config.fps == 0 && landscape_needs_pacing(&session->program.image)) {
        config.fps = LANDER_FPS;
        session->is_paced_for_biglander = true;
    }
    return config;
}

/* A flight that names no size was flown in 1 MB, if it is from before sizes were fitted. */
static unsigned fitting_megabytes(const Session *session)
{
    enum { BUILT_IN_OS_SHARE = 256 * 1024 };
    const ArcProgram *program = &session->program;
    if (session->options.rom) {
        return session->drives.start.megabytes;
    }
    uint32_t needed = program->application && !session->options.input ? program->memory_needed : 0;
    return needed > 2 * MEGABYTE - BUILT_IN_OS_SHARE ? 4
           : needed > MEGABYTE - BUILT_IN_OS_SHARE   ? 2
                                                     : 1;
}

/* ---- Powering on ---- */

/* Such a run depends on nothing but its files: not on the date, nor on kept settings. */
static bool is_repeatable(const Options *options)
{
    return options->headless || options->input || options->record;
}

static ArcDate today(void)
{
    struct tm now = local_date();
    return (ArcDate){now.tm_year + 1900, now.tm_mon + 1, now.tm_mday,
                     now.tm_hour,        now.tm_min,     now.tm_sec % 60};
}

bool session_reset_keeps_disc(const Session *session)
{
    return !session->options.record && !session->options.input && !session->options.load_state;
}

static bool boot(Session *session, bool keeps_disc, ArcError *error)
{
    ArcBoot how = {.cmos = session->cmos.has_bytes ? session->cmos.bytes : NULL,
                   .date = is_repeatable(&session->options) ? (ArcDate){0} : today()};
    return drives_boot(&session->drives, session->machine, how, keeps_disc, error) ||
           arc_fail(error, "%s: %s", session->options.rom, error->message);
}

static bool power_on(Session *session, ArcError *error)
{
    if (session->options.rom) {
        return boot(session, session_reset_keeps_disc(session), error);
    }
    const char *name = session->options.image ? session->options.image : session->program.name;
    return arc_machine_load(session->machine, &session->program.image, error) ||
           arc_fail(error, "%s: %s", name, error->message);
}

/* ---- States ---- */

uint32_t session_identity(const Session *session)
{
    const ArcImage *image = &session->program.image;
    uLong crc = session->rom.size > 0 ? crc32_z(0, session->rom.bytes, session->rom.size) : 0;
    if (known_program(image) == &known_demo) { /* so that its slots outlast a change to it */
        return (uint32_t)crc32_combine(crc, 0xB5806BCFU, 11200);
    }
    return (uint32_t)(image->bytes ? crc32_z(crc, image->bytes, image->size) : crc);
}

/* Leaves the machine with the state, and none of the timed input that was meant for another past.
 */
static bool restore(Session *session, const char *where, ArcError *error)
{
    ArcSnapshot *snapshot = state_read(session_identity(session), where, error);
    if (!snapshot) {
        return false;
    }
    bool suits = drives_restore(&session->drives, session->machine, snapshot, error);
    if (suits) {
        arc_input_drop_future(session->machine, ARC_AT_TIME);
        arc_input_forget_before(session->machine, UINT64_MAX);
        cmos_file_close(&session->cmos); /* the state's settings are not the user's */
    }
    arc_snapshot_destroy(snapshot);
    return suits || arc_fail(error, "%s: %s", where, error->message);
}

bool session_load_state(Session *session, const char *where, ArcError *error)
{
    if (session->options.record) {
        return arc_fail(error, "a flight could not replay the loading of a state, so --record "
                               "does not allow it. Rewinding is allowed");
    }
    if (!restore(session, where, error)) {
        return false;
    }
    for (size_t i = 0; i < session->flight.count; i++) {
        if (session->flight.events[i].kind == ARC_AT_TIME) {
            arc_input_queue(session->machine, &session->flight.events[i]);
        }
    }
    return true;
}

/* A run that began from a state goes back to it. */
bool session_reset(Session *session, ArcError *error)
{
    const char *state = session->options.load_state;
    if (state ? !restore(session, state, error) : !power_on(session, error)) {
        return false;
    }
    arc_input_drop_future(session->machine, ARC_AT_FRAME);
    return arc_flight_queue(&session->flight, session->machine, error);
}

/* ---- The first start ---- */

static bool changes_disc(const ArcFlight *flight)
{
    for (size_t i = 0; i < flight->count; i++) {
        ArcInputKind kind = flight->events[i].input.kind;
        if (kind == ARC_INPUT_DISC || kind == ARC_INPUT_EJECT) {
            return true;
        }
    }
    return false;
}

static bool fill_drives(Session *session, unsigned megabytes, ArcError *error)
{
    const Options *options = &session->options;
    if (options->write_disc && changes_disc(&session->flight)) {
        return arc_fail(error, "%s: takes discs out, so --write-disc could not save them",
                        options->input);
    }
    bool is_first = options->input && session->flight.start != ARC_START_DESKTOP;
    RomStart how = {.way = is_first ? ARC_START_FIRST : ARC_START_DESKTOP,
                    .rom = session->rom.bytes,
                    .rom_size = session->rom.size,
                    .megabytes = megabytes};
    if (!drives_open(&session->drives, options, &session->program, how, error)) {
        return false;
    }
    if (session->drives.start.remark.message[0]) {
        report("%s", session->drives.start.remark.message);
    }
    return true;
}

static bool prepare_board(Session *session, ArcError *error)
{
    /* To start a program, the settings are changed to boot from the disc. */
    bool keeps_cmos = !is_repeatable(&session->options) && !session->program.image.bytes;
    if (keeps_cmos && !cmos_file_open(&session->cmos, session_identity(session),
                                      arc_machine_config(session->machine).megabytes, error)) {
        report_failure(error);
    }
    if (session->options.reset_cmos && !cmos_file_forget(&session->cmos, error)) {
        return false;
    }
    /* A state does not hold the ROM, which must be in the machine first. */
    return !session->options.load_state || boot(session, false, error);
}

bool session_start_machine(Session *session, ArcError *error)
{
    const Options *options = &session->options;
    if (options->input && !arc_flight_read(&session->flight, options->input, error)) {
        return false;
    }
    if (options->moment && !sharing_read_moment(session, error)) {
        return false;
    }
    ArcConfig config = choose_config(session);
    if (options->rom && !(rom_file_open(options->rom, &session->rom, error) &&
                          fill_drives(session, config.megabytes, error))) {
        return false;
    }
    config.megabytes = config.megabytes ? config.megabytes : fitting_megabytes(session);
    session->machine = arc_machine_create(&config, error);
    return session->machine && (!options->rom || prepare_board(session, error)) &&
           session_reset(session, error);
}

bool session_replace_program(Session *session, ArcProgram *program, ArcError *error)
{
    if (session->borrows_program) {
        return arc_fail(error, "the program cannot be changed while a flight is being watched");
    }
    if (drives_unsaved(&session->drives, session->machine)) {
        return arc_fail(error, "a reload would lose what was written to the disc; save that first");
    }
    ArcProgram old = session->program;
    Drives old_drives = session->drives;
    session->program = *program;
    session->drives = (Drives){0};
    unsigned megabytes = arc_machine_config(session->machine).megabytes;
    if (session->options.rom
            ? !fill_drives(session, megabytes, error) || !boot(session, false, error)
            : !power_on(session, error)) {
        drives_close(&session->drives);
        session->program = old;
        session->drives = old_drives;
        return false;
    }
    drives_close(&old_drives);
    *program = old;
    session->options.load_state = NULL; /* it holds the old build */
    return true;
}
