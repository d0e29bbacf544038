#include "xcheck/target.h"

#include "formats/program/origin.h"
#include "host/signals.h"
#include "lander/pilot/pilot.h"

/* A game that ends no frame for this long has ended, or was never started. */
#define LONGEST_FRAME (120 * ARC_SECOND)

static void fly_to_limit(Pilot *pilot, ArcMachine *machine, const Options *options)
{
    const ArcStatus start = arc_machine_status(machine);
    ArcTime seconds = (ArcTime)(options->seconds * (double)ARC_SECOND);
    for (ArcStatus now = start;
         !signals_pending() && (!options->frames || now.frames < options->frames) &&
         (!options->instructions ||
          now.instructions - start.instructions < options->instructions) &&
         (!seconds || now.time - start.time < seconds);
         now = arc_machine_status(machine)) {
        ArcLimits limits = {now.time + LONGEST_FRAME, .frame = true};
        if (arc_machine_run(machine, &limits) != ARC_STOP_FRAME) {
            return;
        }
        pilot_end_frame(pilot);
    }
}

/* The pilot flies a twin first, which is quick, and what it did then becomes the run's flight. */
static bool take_pilots_flight(Target *target, const Options *options, ArcError *error)
{
    Run *run = &target->run;
    ArcMachine *twin =
        pilot_check_program(&target->info, error) ? run_start_twin(run, error) : NULL;
    Pilot *pilot = twin ? pilot_create(twin, &target->info) : NULL;
    ArcFlight flown = {0};
    if (pilot) {
        pilot_start(pilot, options->launch.pilot.value);
        fly_to_limit(pilot, twin, options);
    }
    bool ok = twin && (pilot || arc_fail(error, "out of memory")) &&
              arc_flight_capture(&flown, twin, NULL, error);
    if (ok) {
        ArcFlight given = run->flight;
        run->flight.events = flown.events;
        run->flight.count = flown.count;
        flown.events = given.events;
        flown.count = given.count;
        ok = run_reset(run, false, error);
    }
    arc_flight_free(&flown);
    pilot_destroy(pilot);
    arc_machine_destroy(twin);
    return ok;
}

bool target_open(Target *target, const Options *options, ArcError *error)
{
    *target = (Target){0};
    Launch launch = options->launch;
    launch.insists = launch.machine.megabytes ? INSISTS_ON_MEMORY : 0;
    LaunchResult result = run_open(&target->run, &launch, error);
    if (result != LAUNCH_OPENED) {
        return result == LAUNCH_NEEDS_ROM &&
               arc_fail(error, "%s. Give one with --rom", error->message);
    }
    target->image = target->run.program.image;
    ProgramClues clues = {target->image.bytes ? &target->image : NULL,
                          .assembly = program_assembly(&target->run.program),
                          .mod_names = program_mod_names(&target->run.program),
                          .symbols_path = launch.symbols};
    return info_open_with(&target->info, &clues, &target->warning, error) &&
           (!launch.pilot.is_given || take_pilots_flight(target, options, error));
}

void target_close(Target *target)
{
    info_close(&target->info);
    run_close(&target->run);
    buffer_free(&target->unpacked);
    *target = (Target){0};
}
