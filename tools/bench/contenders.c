/* The emulator, as the benchmark runs it. */
#include "arclander/video.h"
#include "bench.h"
#include "debug/engine/debugger.h"

enum { SETTLING_FRAMES = 3, BREAKPOINTS = 8 };

static bool run_frames(ArcMachine *machine, unsigned frames, ArcError *error)
{
    for (unsigned frame = 0; frame < frames; frame++) {
        if (arc_machine_run(machine, &(ArcLimits){.frame = true}) != ARC_STOP_FRAME) {
            return arc_fail(error, "the program stopped");
        }
    }
    return true;
}

bool run_to_frame(Run *run, const ArcProgram *program, unsigned frames, ArcError *error)
{
    bool ok = run_open(run, &(Launch){.opened = program}, error) == LAUNCH_OPENED &&
              (arc_video_enable(run->machine, true) || arc_fail(error, "out of memory")) &&
              run_frames(run->machine, frames, error);
    if (ok) {
        arc_machine_run(run->machine, &(ArcLimits){.instruction = 1});
    }
    return ok;
}

Lap lap_mark(const ArcMachine *machine)
{
    ArcStatus status = arc_machine_status(machine);
    return (Lap){(double)status.frames, (double)status.instructions, cpu_seconds()};
}

Lap lap_since(const ArcMachine *machine, Lap start)
{
    Lap end = lap_mark(machine);
    return (Lap){end.frames - start.frames, end.instructions - start.instructions,
                 end.seconds - start.seconds};
}

bool run_plain(const ArcImage *image, unsigned frames, Lap *lap, ArcError *error)
{
    Run run;
    if (!run_to_frame(&run, &(ArcProgram){*image, .name = "the program"}, SETTLING_FRAMES, error)) {
        run_close(&run);
        return false;
    }
    ArcMachine *machine = run.machine;
    Lap start = lap_mark(machine);
    bool ran = run_frames(machine, frames, error);
    *lap = lap_since(machine, start);
    run_close(&run);
    return ran;
}

static bool count_down(void *frames_left, bool again)
{
    (void)again;
    return --*(unsigned *)frames_left == 0;
}

/* They go on the start-up code, which shares its page with code that is still being run. */
static bool set_breakpoints(Debugger *debugger, const ArcImage *image, ArcError *error)
{
    for (uint32_t index = 0; index < BREAKPOINTS; index++) {
        Breakpoint wanted = {.kind = BREAK_EXECUTE,
                             .address = image->exec + 4 * index,
                             .length = 4,
                             .enabled = true};
        if (!debugger_add_breakpoint(debugger, &wanted, error)) {
            return false;
        }
    }
    return true;
}

bool run_debugged(const ArcImage *image, unsigned frames, Lap *lap, ArcError *error)
{
    Run run;
    if (!run_to_frame(&run, &(ArcProgram){*image, .name = "the program"}, SETTLING_FRAMES, error)) {
        run_close(&run);
        return false;
    }
    ArcMachine *machine = run.machine;
    DebugHost host = {.context = &frames, .frame_ended = count_down};
    Debugger *debugger = debugger_create(machine, &host);
    bool ran =
        debugger ? set_breakpoints(debugger, image, error) : arc_fail(error, "out of memory");
    if (ran) {
        Lap start = lap_mark(machine);
        debugger_resume(debugger);
        while (debugger_is_running(debugger)) {
            debugger_advance(debugger, &(ArcLimits){.field = true});
        }
        *lap = lap_since(machine, start);
        ran = frames == 0 || arc_fail(error, "the debugger stopped early");
    }
    debugger_destroy(debugger);
    run_close(&run);
    return ran;
}
