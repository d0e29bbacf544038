#include "xcheck/lockstep/launch.h"

#include "formats/rom/rom_file.h"
#include "host/file.h"

#define LARGEST_FILE (32 * MEGABYTE)

static bool check_flight(const ArcFlight *flight, const char *path, ArcError *error)
{
    for (size_t i = 0; i < flight->count; i++) {
        const ArcStampedInput *event = &flight->events[i];
        if (arc_input_is_set(&event->input)) {
            return arc_fail(
                error, "%s has a change that was made in the debugger, which Unicorn cannot follow",
                path);
        }
        if (event->kind == ARC_AT_TIME && event->input.kind == ARC_INPUT_POKE) {
            return arc_fail(error,
                            "%s pokes memory at a time in seconds, and Unicorn keeps no time; give "
                            "the poke a frame instead",
                            path);
        }
    }
    return true;
}

/* 0 if neither the command line nor the flight says. */
static unsigned megabytes_asked_for(const Launch *launch)
{
    return launch->options->memory ? (unsigned)launch->options->memory
                                   : launch->target->flight.config.megabytes;
}

static bool read_rom(Launch *launch, const char *path, ArcError *error)
{
    if (!rom_file_open(path, &launch->rom, error)) {
        return false;
    }
    const Target *target = launch->target;
    ArcProgram demo = {.image = target->image, .name = "Afterglow"};
    launch->start = (RomStart){.way = target->start,
                               .rom = launch->rom.bytes,
                               .rom_size = launch->rom.size,
                               .megabytes = megabytes_asked_for(launch)};
    return !target->image.bytes ||
           rom_start_program(&launch->start, launch->options->demo ? &demo : &target->program,
                             error);
}

static bool read_state(Launch *launch, const char *path, ArcError *error)
{
    Buffer contents;
    if (!file_read(path, LARGEST_FILE, &contents, error)) {
        return false;
    }
    launch->state = arc_snapshot_decode(contents.bytes, contents.size, error);
    buffer_free(&contents);
    return launch->state || arc_fail(error, "%s: %s", path, error->message);
}

bool launch_open(Launch *launch, const Target *target, const Options *options, ArcError *error)
{
    *launch = (Launch){.options = options, .target = target};
    return check_flight(&target->flight, options->input, error) &&
           (!options->rom || read_rom(launch, options->rom, error)) &&
           (!options->load_state || read_state(launch, options->load_state, error));
}

void launch_close(Launch *launch)
{
    buffer_free(&launch->rom);
    rom_start_free(&launch->start);
    if (launch->state) {
        arc_snapshot_destroy(launch->state);
    }
}

static bool power_on(const Launch *launch, ArcMachine *machine, ArcError *error)
{
    if (launch->rom.size == 0) {
        return launch->state || arc_machine_load(machine, &launch->target->image, error);
    }
    ArcBoot boot = rom_start_boot(&launch->start);
    return arc_machine_boot(machine, &boot, error);
}

static bool restore(const Launch *launch, ArcMachine *machine, ArcError *error)
{
    return arc_snapshot_suits(machine, launch->state, error)
               ? arc_snapshot_restore(machine, launch->state)
               : arc_fail(error, "%s: %s", launch->options->load_state, error->message);
}

ArcMachine *launch_machine(const Launch *launch, ArcError *error)
{
    const ArcFlight *flight = &launch->target->flight;
    ArcConfig config = flight->config;
    config.megabytes = launch->rom.size ? launch->start.megabytes : megabytes_asked_for(launch);
    ArcMachine *machine = arc_machine_create(&config, error);
    if (machine && power_on(launch, machine, error) &&
        (!launch->state || restore(launch, machine, error)) &&
        arc_flight_queue(flight, machine, error)) {
        return machine;
    }
    arc_machine_destroy(machine);
    return NULL;
}
