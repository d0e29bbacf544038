#include "app/console/headless.h"

#include <inttypes.h>

#include "app/cli/report.h"
#include "app/console/front.h"
#include "app/session/advice.h"
#include "app/session/debugging.h"
#include "base/bits.h"
#include "formats/program/origin.h"
#include "formats/program/recent.h"
#include "host/clock.h"
#include "host/signals.h"

/* How often to look for a signal, or for a guest that will wait for ever. */
#define SLICE (ARC_SECOND / 10)
#define DEFAULT_BENCH_SECONDS 120

static int report_ending(const Session *session)
{
    ArcError fault;
    if (arc_machine_fault(session->machine, &fault)) {
        return report_failure(&fault);
    }
    if (session->run.launch.frames > 0) {
        report("the program ended after %" PRIu64 " of the %" PRId64 " frames",
               arc_machine_status(session->machine).frames, session->run.launch.frames);
    }
    return STATUS_SUCCESS;
}

static int report_starved(uint64_t frame)
{
    report("the program is waiting for a key that will never come; to press one, give --input a "
           "flight with a line such as '%" PRIu64 " key 32'",
           frame);
    return STATUS_FAILURE;
}

static int report_stalled(const Session *session, uint64_t frame)
{
    report("gave up after %d emulated seconds, because %s; --seconds sets another limit",
           LONGEST_FRAME_SECONDS,
           arc_board_status(session->machine).awaits_program ? "the OS did not start the program"
           : frame == 0 ? "the program has never called OS_Byte 19, which ends a frame"
                        : "the program has stopped calling OS_Byte 19, which ends a frame");
    return STATUS_FAILURE;
}

static int run(Session *session)
{
    ArcTime limit = session->time_limit ? session->time_limit : UINT64_MAX;
    ArcTime started = arc_machine_status(session->machine).time;
    while (!signals_pending()) {
        ArcStatus status = arc_machine_status(session->machine);
        if (status.has_ended) {
            return report_ending(session);
        }
        if (status.time >= limit) {
            break;
        }
        if (status.starved && !session->time_limit) {
            return report_starved(status.frames);
        }
        if (!session->time_limit && session->run.launch.frames > 0 &&
            machine_has_stalled(session->machine, started)) {
            return report_stalled(session, status.frames);
        }
        ArcLimits limits = {.time = MIN(status.time + SLICE, limit),
                            .frame = true,
                            .field = session->movie ||
                                     (session->outputs.bench && session->pictures.renderer)};
        ArcStop stop = arc_machine_run(session->machine, &limits);
        session_take_sound(session, NULL);
        ArcError error;
        if (!drives_follow(&session->drives, &error)) {
            report_failure(&error);
        }
        if (stop == ARC_STOP_FIELD && !session_end_field(session, &error)) {
            return report_failure(&error);
        }
        if (stop == ARC_STOP_FRAME && session_end_frame(session)) {
            break;
        }
    }
    return STATUS_SUCCESS;
}

static void print_rate(const char *what, uint64_t count, double seconds)
{
    printf("%-12s %12" PRIu64 " %14.0f a CPU second\n", what, count, (double)count / seconds);
}

static int bench(Session *session)
{
    ArcStatus before = arc_machine_status(session->machine);
    if (!session->time_limit && !session->run.launch.frames) {
        session->time_limit = before.time + DEFAULT_BENCH_SECONDS * ARC_SECOND;
    }
    double started = cpu_seconds();
    int status = run(session);
    double seconds = MAX(cpu_seconds() - started, 1e-6);
    ArcStatus after = arc_machine_status(session->machine);

    double emulated = (double)(after.time - before.time) / (double)ARC_SECOND;
    print_rate("frames", after.frames - before.frames, seconds);
    print_rate("fields", after.fields - before.fields, seconds);
    print_rate("instructions", after.instructions - before.instructions, seconds);
    printf("%.2f emulated seconds in %.3f CPU seconds: %.1f times real time\n", emulated, seconds,
           emulated / seconds);
    return status;
}

static int run_front_end(Session *session, const Options *options)
{
    if (options->debug_info) {
        return front_debug_info(session, options->debug_info);
    }
    if (options->launch.script) {
        return front_script(session, options->launch.script);
    }
    if (options->gdb != NOT_GIVEN) {
        return front_gdb(session, (unsigned)options->gdb);
    }
    return front_terminal(session);
}

static int run_debugger(Session *session, const Options *options)
{
    ArcError error;
    int status = debugging_attach(session, &error) ? run_front_end(session, options)
                                                   : report_failure(&error);
    debugging_detach(session);
    return status;
}

static int run_as_asked(Session *session, const Options *options)
{
    if (launch_wants_debugger(&session->run.launch)) {
        return run_debugger(session, options);
    }
    signals_catch(false); /* an interrupted run still writes its files */
    ArcError error;
    if (!session_begin(session, &error)) {
        return report_failure(&error);
    }
    return session->outputs.bench ? bench(session) : run(session);
}

static void advise(const Session *session)
{
    ArcError advice;
    Shortfall shortfall = advice_on_run(session, &advice);
    if (shortfall == LACKS_ROM) {
        advice_for_terminal(LAUNCH_NEEDS_ROM, &advice);
    }
    if (shortfall != LACKS_NOTHING) {
        report("%s", advice.message);
    }
}

int headless_main(const Options *options)
{
    Launch launch = options->launch;
    settings_fit_machine(&options->settings, &launch);
    Session *session;
    ArcError error;
    LaunchResult result =
        session_open(&session, &launch, &options->settings, &options->outputs, &error);
    const ArcOrigin *origin = session ? session->run.program.origin : NULL;
    if (origin && origin->remark.message[0]) {
        report("%s", origin->remark.message);
    }
    if (!session || result != LAUNCH_OPENED) {
        session_abandon(session);
        advice_for_terminal(result, &error);
        return report_failure(&error);
    }
    if (session->run.is_demo_unasked) {
        report("%s", advice_on_demo().message);
    }
    if (launch.rom) {
        recent_add(RECENT_ROMS, launch.rom, NULL); /* to be offered when a program needs one */
    }
    int status = run_as_asked(session, options);
    advise(session);
    if (!session_close(session)) {
        status = STATUS_FAILURE;
    }
    if (!launch_wants_debugger(&launch)) {
        signals_pass_on();
    }
    return status;
}
