#include "app/session/debugging.h"

#include <inttypes.h>

#include "app/cli/report.h"
#include "app/session/names.h"
#include "app/session/scene.h"
#include "app/session/sharing.h"
#include "app/session/workbench/workbench.h"
#include "host/clock.h"
#include "host/page.h"
#include "lander/pilot/commands.h"
#include "lander/releases.h"

static bool end_frame(void *context, bool again)
{
    Session *session = context;
    if (!again && !workbench_end_frame(session->tools.workbench)) {
        return session_end_frame(session);
    }
    int64_t last = session->run.launch.frames;
    return last > 0 && arc_machine_status(session->machine).frames >= (uint64_t)last;
}

static void echo_once(void *context, uint8_t character)
{
    const History *history = context;
    if (!history_is_repeating(history) && !history_is_travelling(history)) {
        session_echo(NULL, character);
    }
}

/* `end` is a time, or 0 for none. What a run prints would be mixed up with progress. */
static Signal pursue_until(const Session *session, ArcTime end)
{
    const double patience = 0.5, interval = 0.1;
    Debugger *debugger = session->tools.debugger;
    const ArcMachine *machine = session->machine;
    bool prints =
        session->outputs.echo || session->outputs.digest.count > 0 || session->outputs.ticks;
    double start = wall_clock(), next_report = start + patience;
    Signal number = signals_take();
    for (; !number && debugger_is_running(debugger) &&
           (!end || arc_machine_status(machine).time < end);
         number = signals_take()) {
        debugger_advance(debugger, &(ArcLimits){.time = end});
        if (wall_clock() >= next_report && !prints) {
            next_report = wall_clock() + interval;
            report_progress("Working%s, at frame %" PRIu64 ". Ctrl-C stops it.",
                            debugger_progress(debugger).text, arc_machine_status(machine).frames);
        }
    }
    if (next_report > start + patience) {
        report_progress("%s", "");
    }
    if (debugger_is_running(debugger)) {
        debugger_interrupt(debugger);
    }
    return number;
}

Signal debugging_pursue(const Session *session)
{
    return pursue_until(session, 0);
}

/* For --at. */
static bool run_to(const Session *session, uint64_t instruction, ArcError *error)
{
    Debugger *debugger = session->tools.debugger;
    char command[32];
    snprintf(command, sizeof command, "goto %" PRIu64, instruction);
    if (!debugger_execute(debugger, command, error)) {
        return false;
    }
    debugging_pursue(session);
    buffer_free(debugger_output(debugger));
    const DebugStop *stop = debugger_stop(debugger);
    return stop->kind == DEBUG_STOP_ARRIVED ||
           arc_fail(error, "--at %" PRIu64 ": the run stopped at instruction %" PRIu64 ". %s",
                    instruction, instant_next_instruction(instant_of(debugger_machine(debugger))),
                    stop->reason);
}

/* The window goes there in its own loop, where the user can give up. */
static bool run_to_moment(Session *session, ArcError *error)
{
    enum { FARTHEST_HOURS = 2 };
    ArcTime end = session->time_limit ? 0 : ARC_SECOND * 3600 * FARTHEST_HOURS;
    bool says_it_is_far = end && session->run.moment.place.time >= end;
    if (!says_it_is_far) {
        pursue_until(session, end);
    }
    if (says_it_is_far || (end && arc_machine_status(session->machine).time >= end)) {
        return arc_fail(
            error,
            "The moment is not within %d emulated hours of power-on; --seconds sets another limit",
            FARTHEST_HOURS);
    }
    return sharing_check_landing(session, error);
}

/* ---- Names ---- */

bool debugging_open_tools(Session *session, ArcError *error)
{
    DebugTools *tools = &session->tools;
    DebugSources sources;
    ArcImage image;
    LOCAL_BUFFER bytes = {0}, checkout = {0};
    tools->are_for_a_state =
        names_find_sources(&session->run, tools->debugger, &sources, &image, &bytes);
    if (tools->are_for_a_state && !sources.known && session->run.program.image.bytes &&
        !sources.symbols) {
        ArcError warning;
        arc_fail(&warning, "what is in memory is not %s, whose names are therefore not shown",
                 session->run.program.name);
        debug_tools_warn(tools, &warning);
    }
    const KnownProgram *known =
        sources.known || !sources.image ? sources.known : known_program(sources.image);
    bool is_lander = known && known->game == &lander_game;
    if (is_lander && (session->run.launch.is_live || session->run.launch.image) &&
        !sources.source && !sources.assembly &&
        lander_find_source(session->run.launch.image, &checkout)) {
        sources.source = buffer_text(&checkout);
        sources.is_source_unasked = true;
    }
    if (known == &known_demo && !sources.source) {
        sources.source = page_demo_source();
        sources.is_source_unasked = true;
    }
    return debug_tools_open_with(tools, &sources, error);
}

void debugging_restart(Session *session)
{
    debugger_restart(session->tools.debugger);
    workbench_refit_names(session->tools.workbench);
}

/* ---- Life ---- */

bool debugging_keep(Session *session, ArcError *error)
{
    bool ok = drives_keep(&session->drives, error);
    return workbench_keep_edits(session->tools.workbench, error) && ok;
}

static bool begin_tour(Session *session, ArcError *error)
{
    DebugTools *tools = &session->tools;
    tools->tour = tour_open(tools->debugger, session->run.launch.tour, tools->info.game, error);
    if (tools->tour && !session->run.launch.is_live) {
        debugging_pursue(session);
    }
    TourPlace place = tour_place(tools->tour);
    return tools->tour && (!place.has_failed || arc_fail(error, "%s", place.note));
}

bool debugging_attach(Session *session, ArcError *error)
{
    DebugHost host = {.context = session,
                      .frame_ended = end_frame,
                      .time_limit = session->time_limit,
                      .has_keyboard = session->run.launch.is_live,
                      .counts_frames = session->run.launch.frames > 0};
    Debugger *debugger = debugger_create(session->machine, &host);
    if (!debugger) {
        return arc_fail(error, "not enough memory");
    }
    info_close(&session->tools.info);
    pilot_attach(session->pilot, debugger);
    session->tools =
        (DebugTools){.debugger = debugger, .shows_warnings = session->run.launch.is_live};
    if (session->outputs.echo) {
        arc_machine_echo_text(session->machine, echo_once, debugger_history(debugger));
    }
    return debugging_open_tools(session, error) &&
           workbench_attach(session, debugging_open_tools, error) &&
           scene_tools_attach(&session->tools, error) && sharing_attach(session, error) &&
           (!session->run.launch.moment || session->run.launch.is_live ||
            run_to_moment(session, error)) &&
           (session->run.launch.at == 0 ||
            run_to(session, (uint64_t)session->run.launch.at, error)) &&
           (!session->run.launch.tour || begin_tour(session, error));
}

void debugging_detach(Session *session)
{
    Debugger *debugger = session->tools.debugger;
    if (!debugger) {
        return;
    }

    ArcError error;
    if (!debugger_end_trace(debugger, &error)) {
        report_failure(&error);
        session->has_failed = true;
    }
    arc_machine_echo_text(session->machine, NULL, NULL);
    pilot_detach(session->pilot, debugger);
    tour_close(session->tools.tour);
    sharing_detach(session);
    scene_tools_detach(&session->tools);
    workbench_detach(session);
    debug_tools_close(&session->tools);
    debugger_destroy(debugger);
    session->tools = (DebugTools){0};
}

void debugging_abandon(Session *session)
{
    if (session) {
        debugging_detach(session);
    }
    session_abandon(session);
}
