#include "xcheck/lockstep/launch.h"

#include "arclander/board.h"
#include "formats/disc/adfs.h"
#include "host/file.h"

#define LARGEST_FILE (32 * MEGABYTE)

static bool read_flight(Launch *launch, const char *path, ArcError *error)
{
    if (!arc_flight_read(&launch->flight, path, error)) {
        return false;
    }
    for (size_t i = 0; i < launch->flight.count; i++) {
        const ArcStampedInput *event = &launch->flight.events[i];
        if (event->kind == ARC_AT_TIME && event->input.kind == ARC_INPUT_POKE) {
            return arc_fail(error,
                            "%s pokes memory at a time in seconds, and Unicorn keeps no time; give "
                            "the poke a frame instead",
                            path);
        }
    }
    return true;
}

static bool read_rom(Launch *launch, const char *path, ArcError *error)
{
    if (!file_read(path, LARGEST_FILE, &launch->rom, error)) {
        return false;
    }
    if (!arc_rom_check(launch->rom.bytes, launch->rom.size, error)) {
        return arc_fail(error, "%s: %s", path, error->message);
    }
    const Target *target = launch->target;
    ArcProgram demo = {.image = target->image, .name = "Afterglow"};
    return !target->image.bytes ||
           adfs_make_boot_disc(launch->options->demo ? &demo : &target->program, &launch->disc,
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
    return (!options->input || read_flight(launch, options->input, error)) &&
           (!options->rom || read_rom(launch, options->rom, error)) &&
           (!options->load_state || read_state(launch, options->load_state, error));
}

void launch_close(Launch *launch)
{
    arc_flight_free(&launch->flight);
    buffer_free(&launch->rom);
    buffer_free(&launch->disc);
    if (launch->state) {
        arc_snapshot_destroy(launch->state);
    }
}

static bool power_on(const Launch *launch, ArcMachine *machine, ArcError *error)
{
    const ArcImage *image = &launch->target->image;
    if (launch->rom.size == 0) {
        return launch->state || arc_machine_load(machine, image, error);
    }
    ArcBoot boot = {.rom = launch->rom.bytes,
                    .rom_size = launch->rom.size,
                    .disc = launch->disc.bytes,
                    .program = image->bytes ? image : NULL};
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
    ArcConfig config = launch->flight.config;
    if (launch->options->memory) {
        config.megabytes = (unsigned)launch->options->memory;
    }
    ArcMachine *machine = arc_machine_create(&config, error);
    if (machine && power_on(launch, machine, error) &&
        (!launch->state || restore(launch, machine, error)) &&
        arc_flight_queue(&launch->flight, machine, error)) {
        return machine;
    }
    arc_machine_destroy(machine);
    return NULL;
}
