#include "launch/run.h"

#include <inttypes.h>
#include <zlib.h>

#include "formats/disc/adfs.h"
#include "formats/rom/rom_file.h"
#include "host/clock.h"
#include "lander/known.h"
#include "lander/landscape.h"
#include "lander/moments/identity.h"
#include "launch/earlier_discs.h"
#include "launch/states.h"

bool run_is_repeatable(const Run *run)
{
    return !run->launch.is_live || run->launch.is_recorded || run_has_flight(run);
}

uint32_t run_identity(const Run *run)
{
    const ArcImage *image = &run->program.image;
    uLong crc = run->rom.size > 0 ? crc32_z(0, run->rom.bytes, run->rom.size) : 0;
    if (known_program(image) == &known_demo) { /* so that its slots outlast a change to it */
        return (uint32_t)crc32_combine(crc, 0xB5806BCFU, 11200);
    }
    return (uint32_t)(image->bytes ? crc32_z(crc, image->bytes, image->size) : crc);
}

/* ---- The drives ---- */

static bool open_hard_disc(Run *run, const char *path, ArcError *error)
{
    bool is_bare = false;
    bool ok = rom_start_open_hard_disc(&run->start, path, &is_bare, error);
    run->own_discs[ARC_HARD_DRIVE] = ok && is_bare ? path : NULL;
    return ok;
}

/* What is no floppy, or too much for one, goes in the hard drive if that is free. */
static bool open_disc(Run *run, unsigned drive, const char *path, ArcError *error)
{
    bool is_bare = false;
    adfs_remark_on_copy(path, &run->start.remark);
    if (adfs_open_for(run->start.way, path, &run->start.floppies[drive], &is_bare, error)) {
        run->own_discs[drive] = is_bare ? path : NULL;
        return true;
    }
    run->start.way = MAX(run->start.way, ARC_START_DESKTOP);
    return !run->start.hard_disc.bytes && open_hard_disc(run, path, NULL);
}

static bool fill_drives(Run *run, unsigned megabytes, ArcError *error)
{
    const Launch *launch = &run->launch;
    RomStart *start = &run->start;
    *start = (RomStart){.way = choose_start(launch, &run->flight),
                        .rom = run->rom.bytes,
                        .rom_size = run->rom.size,
                        .megabytes = megabytes};
    memset((void *)run->own_discs, 0, sizeof run->own_discs);
    bool ok = (!launch->hard_disc || open_hard_disc(run, launch->hard_disc, error)) &&
              (!launch->disc || open_disc(run, 0, launch->disc, error)) &&
              (!launch->second_disc || open_disc(run, 1, launch->second_disc, error)) &&
              (!run->program.image.bytes || rom_start_program(start, &run->program, error));
    if (ok && start->is_own_image) {
        run->own_discs[start->own_drive] = launch->image;
    }
    return ok;
}

bool run_adapt_state(const Run *run, const ArcMachine *machine, ArcSnapshot *snapshot)
{
    if (!run->start.hard_disc.bytes || arc_snapshot_suits(machine, snapshot, NULL)) {
        return false;
    }
    if (earlier_discs_adapt(snapshot, machine)) {
        return true;
    }
    /* A disc that is made for the program has another layout and launcher for each start. */
    Run other = *run;
    other.flight.start = run->start.way == ARC_START_FITTED ? ARC_START_DESKTOP : ARC_START_FITTED;
    bool is_adapted =
        fill_drives(&other, run->start.megabytes, &(ArcError){0}) &&
        earlier_discs_adapt_from(snapshot, machine, &run->start.hard_disc, &other.start.hard_disc);
    rom_start_free(&other.start);
    return is_adapted;
}

/* ---- Powering on ---- */

static ArcDate today(void)
{
    struct tm now = local_date();
    return (ArcDate){now.tm_year + 1900, now.tm_mon + 1, now.tm_mday,
                     now.tm_hour,        now.tm_min,     now.tm_sec % 60};
}

static bool power_on(Run *run, ArcMachine *machine, bool keeps_discs, ArcError *error)
{
    const Launch *launch = &run->launch;
    if (!launch->rom) {
        return arc_machine_load(machine, &run->program.image, error) ||
               arc_fail(error, "%s: %s", launch->image ? launch->image : run->program.name,
                        error->message);
    }
    ArcBoot boot = rom_start_boot(&run->start);
    MomentBoot *given = &run->boot;
    *given = run->moment.boot;
    given->date = run_is_repeatable(run) ? given->date : today();
    if (run->cmos.has_bytes) {
        given->has_cmos = true;
        memcpy(given->cmos, run->cmos.bytes, sizeof given->cmos);
    }
    boot.cmos = given->has_cmos ? given->cmos : NULL;
    boot.date = given->date;
    run->began_with_writes =
        keeps_discs && arc_hard_disc_change(machine, &(size_t){0}, &(ArcDiscChange){0});
    boot.keeps_hard_disc_writes = keeps_discs;
    const uint8_t **places[] = {&boot.disc, &boot.second_disc};
    for (unsigned drive = 0; keeps_discs && drive < ARC_FLOPPY_DRIVES; drive++) {
        const uint8_t *image = arc_drive_disc(machine, drive).image;
        run->began_with_writes |=
            image && (!*places[drive] || memcmp(image, *places[drive], ARC_DISC_SIZE) != 0);
        *places[drive] = image ? image : *places[drive];
    }
    return arc_machine_boot(machine, &boot, error) ||
           arc_fail(error, "%s: %s", launch->rom, error->message);
}

/* Leaves the machine with the state, and none of the timed input that was meant for another past.
 */
static bool restore(Run *run, ArcMachine *machine, const char *where, ArcError *error)
{
    ArcSnapshot *snapshot = state_read(run_identity(run), where, error);
    if (!snapshot) {
        return false;
    }
    bool is_earlier = run_adapt_state(run, machine, snapshot);
    bool ok = arc_snapshot_suits(machine, snapshot, error) &&
              (arc_snapshot_restore(machine, snapshot) || arc_fail(error, "not enough memory"));
    if (ok) {
        run->has_earlier_disc = is_earlier;
        arc_input_drop_future(machine, ARC_AT_TIME);
        arc_input_forget_before(machine, UINT64_MAX);
        cmos_file_close(&run->cmos); /* the state's settings are not the user's */
    }
    arc_snapshot_destroy(snapshot);
    return ok || arc_fail(error, "%s: %s", where, error->message);
}

static bool go_to_start(Run *run, ArcMachine *machine, bool keeps_discs, ArcError *error)
{
    const char *state = run->launch.load_state;
    if (state ? !restore(run, machine, state, error)
              : !power_on(run, machine, keeps_discs, error)) {
        return false;
    }
    arc_input_drop_future(machine, ARC_AT_FRAME);
    return arc_flight_queue(&run->flight, machine, error);
}

bool run_reset(Run *run, bool keeps_discs, ArcError *error)
{
    return go_to_start(run, run->machine, keeps_discs, error);
}

bool run_load_state(Run *run, const char *where, ArcError *error)
{
    if (!restore(run, run->machine, where, error)) {
        return false;
    }
    for (size_t i = 0; i < run->flight.count; i++) {
        if (run->flight.events[i].kind == ARC_AT_TIME) {
            arc_input_queue(run->machine, &run->flight.events[i]);
        }
    }
    return true;
}

bool run_replace_program(Run *run, ArcProgram *program, ArcError *error)
{
    Run old = *run;
    run->program = *program;
    if ((run->launch.rom && !fill_drives(run, arc_machine_config(run->machine).megabytes, error)) ||
        !power_on(run, run->machine, false, error)) {
        rom_start_free(&run->start);
        *run = old;
        return false;
    }
    rom_start_free(&old.start);
    *program = old.program;
    run->launch.load_state = NULL; /* it holds the old build */
    return true;
}

/* ---- Opening ---- */

static ArcConfig choose_machine(Run *run)
{
    const Launch *launch = &run->launch;
    ArcConfig config = launch->machine, recorded = run->flight.config;
    if (run->flight.has_config) {
        config.megabytes =
            launch->insists & INSISTS_ON_MEMORY ? config.megabytes : recorded.megabytes;
        config.memc1 = launch->insists & INSISTS_ON_MEMC ? config.memc1 : recorded.memc1;
        config.clock_mhz =
            launch->insists & INSISTS_ON_RATE ? config.clock_mhz : recorded.clock_mhz;
        config.fps = launch->insists & INSISTS_ON_RATE ? config.fps : recorded.fps;
    } else if (launch->rom) {
        config.fps = 0; /* a setting that is meant for the built-in OS */
    } else if (launch->is_live && !launch->load_state && config.clock_mhz == 0 && config.fps == 0 &&
               landscape_needs_pacing(&run->program.image)) {
        config.fps = LANDER_FPS;
        run->is_paced_for_biglander = true;
    }
    return config;
}

/* A flight of version 1 that names no size was flown in 1 MB. */
static unsigned fitting_megabytes(const Run *run)
{
    enum { BUILT_IN_OS_SHARE = 256 * 1024 };
    if (run->launch.rom) {
        return run->start.megabytes;
    }
    uint32_t needed = run->program.application && run->flight.start != ARC_START_FIRST
                          ? run->program.memory_needed
                          : 0;
    return needed > 2 * MEGABYTE - BUILT_IN_OS_SHARE ? 4
           : needed > MEGABYTE - BUILT_IN_OS_SHARE   ? 2
                                                     : 1;
}

/* A state does not hold the ROM, which must be in the machine first. */
static bool start(Run *run, ArcMachine *machine, ArcError *error)
{
    return (!run->launch.rom || !run->launch.load_state || power_on(run, machine, false, error)) &&
           go_to_start(run, machine, false, error);
}

ArcMachine *run_start_twin(Run *run, ArcError *error)
{
    ArcConfig config = arc_machine_config(run->machine);
    ArcMachine *twin = arc_machine_create(&config, error);
    if (twin && !start(run, twin, error)) {
        arc_machine_destroy(twin);
        return NULL;
    }
    return twin;
}

static bool make_machine(Run *run, ArcError *error)
{
    const Launch *launch = &run->launch;
    ArcConfig config = choose_machine(run);
    if (launch->rom && !fill_drives(run, config.megabytes, error)) {
        return false;
    }
    config.megabytes = config.megabytes ? config.megabytes : fitting_megabytes(run);
    run->machine = arc_machine_create(&config, error);
    /* To start a program, the settings are changed to boot from the disc. */
    if (run->machine && launch->rom && !run_is_repeatable(run) && !run->program.image.bytes) {
        cmos_file_open(&run->cmos, run_identity(run), arc_machine_config(run->machine).megabytes,
                       &run->warning);
    }
    if (!run->machine || (launch->reset_cmos && !cmos_file_forget(&run->cmos, error)) ||
        !start(run, run->machine, error)) {
        return false;
    }
    uint64_t frames = arc_machine_status(run->machine).frames;
    return launch->frames == 0 || frames < (uint64_t)launch->frames ||
           arc_fail(error, "%s was saved after frame %" PRIu64 ", so --frames must be more",
                    launch->load_state, frames);
}

/* Someone is there to edit it, and the run has no place to reach. */
static bool may_be_mended(const Launch *launch)
{
    return launch->is_live && !launch->patch && !launch->program && !launch->load_state &&
           !launch->moment && launch->at == 0 && launch->frames == 0 && !(launch->seconds > 0);
}

/* The program that the launch names; or else the game; or else the demo. A state or a ROM needs
 * none. */
static LaunchResult open_program(Run *run, ArcError *error)
{
    const Launch *launch = &run->launch;
    if (launch->opened) {
        run->program = *launch->opened;
        return LAUNCH_OPENED;
    }
    ArcStart start = choose_start(launch, &run->flight);
    if (launch->image || launch->patch) {
        LaunchResult result = choose_in_image(launch, start, &run->program, &run->choices, error);
        run->awaits_build = result == LAUNCH_FAILED && may_be_mended(launch) &&
                            choose_stand_in(launch, start, &run->program);
        return run->awaits_build ? LAUNCH_OPENED : result;
    }
    if (launch->moment && !launch->demo) {
        return choose_for_moment(launch, &run->moment, start, &run->program, error);
    }
    if (launch->known && choose_known(launch, launch->known, &run->program)) {
        return LAUNCH_OPENED;
    }
    bool has_state_file = launch->load_state && !state_is_slot(launch->load_state);
    if (!launch->demo && (has_state_file || launch->rom || choose_game(launch, &run->program))) {
        return LAUNCH_OPENED;
    }
    run->is_demo_unasked = !launch->demo;
    return choose_demo(&run->program, error) ? LAUNCH_OPENED : LAUNCH_FAILED;
}

static bool read_input(Run *run, ArcError *error)
{
    const Launch *launch = &run->launch;
    if (!launch->moment) {
        return !launch->input || arc_flight_read(&run->flight, launch->input, error);
    }
    bool ok = moment_file_read(&run->moment, launch->moment, error);
    run->flight = run->moment.flight;
    run->moment.flight = (ArcFlight){0};
    return ok;
}

LaunchResult run_open(Run *run, const Launch *launch, ArcError *error)
{
    *run = (Run){.launch = launch_copy(launch)};
    if (run->launch.strings.failed) {
        arc_fail(error, "not enough memory");
        return LAUNCH_FAILED;
    }
    LaunchResult result = read_input(run, error) ? open_program(run, error) : LAUNCH_FAILED;
    run->launch.running = NULL;
    if (result != LAUNCH_OPENED) {
        return result;
    }
    if (run->program.needs_os && !launch->rom) {
        arc_fail(error, "%s is a module, which only a real OS can load", run->program.name);
        return LAUNCH_NEEDS_ROM;
    }
    if (launch->rom && !rom_file_open(launch->rom, &run->rom, error)) {
        return LAUNCH_FAILED;
    }
    if (launch->moment && !moment_check_rom(&run->moment, &run->rom, error)) {
        return run->moment.rom_size > 0 ? LAUNCH_NEEDS_ROM : LAUNCH_FAILED;
    }
    if (launch->moment && !moment_fit_program(&run->moment, &run->program, error)) {
        return LAUNCH_FAILED;
    }
    if (make_machine(run, error)) {
        return LAUNCH_OPENED;
    }
    bool needs_rom = !launch->rom && launch->load_state && !state_is_slot(launch->load_state) &&
                     choose_look_in_state(launch->load_state, NULL, NULL).needs_rom;
    return needs_rom ? LAUNCH_NEEDS_ROM : LAUNCH_FAILED;
}

void run_close(Run *run)
{
    if (run->machine) {
        arc_machine_destroy(run->machine);
    }
    cmos_file_close(&run->cmos);
    rom_start_free(&run->start);
    buffer_free(&run->rom);
    buffer_free(&run->choices);
    arc_flight_free(&run->flight);
    moment_file_free(&run->moment);
    if (!run->launch.opened) {
        arc_program_close(&run->program);
    }
    launch_free(&run->launch);
    *run = (Run){0};
}
