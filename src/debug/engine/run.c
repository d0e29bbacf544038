/* Pursuing a goal forwards, a slice at a time. */
#include "base/bits.h"
#include "debug/engine/engine.h"

/* What one slice may cost. */
enum { SLICE_INSTRUCTIONS = 4000000, SLICE_RUNS = 20000 };
#define SLICE_TIME ARC_SECOND

/* ---- Setting goals ---- */

void debugger_pursue(Debugger *debugger, const Goal *goal)
{
    debugger_abandon(debugger);
    debugger->goal = *goal;
    debugger->direction = FORWARDS;
    debugger->is_stepping_over = false;
    debugger->departure = debugger_instruction(debugger);
    debugger->departure_time = instant_of(debugger->machine).time;
    debugger->departure_frame = arc_machine_status(debugger->machine).frames;
    debugger->passing = 0;
    debugger->asked = debugger->departure;
    debugger->is_at_front = false;
}

void debugger_hurry_then(Debugger *debugger, void (*sequel)(void *context), void *context)
{
    Goal *goal = &debugger->goal;
    debugger_hurry(debugger);
    goal->passes_breakpoints = true;
    goal->sequel = sequel;
    goal->sequel_context = context;
}

void debugger_resume(Debugger *debugger)
{
    debugger_pursue(debugger, &(Goal){0});
}

static bool has_stepped_over(void *context, const char **reason)
{
    (void)reason;
    Debugger *debugger = context;
    StepOver *step = &debugger->step;
    if (debugger_pc(debugger) <= 4 * ARC_EXCEPTION_FIQ) {
        call_stack_exception(&step->calls, debugger->cpu);
    }
    call_stack_settle(&step->calls, debugger->cpu);
    return step->calls.depth <= step->depth &&
           !range_contains(step->avoid, debugger_pc(debugger)) && --step->count == 0;
}

void debugger_step_over(Debugger *debugger, const StepOver *step)
{
    debugger_pursue(debugger, &(Goal){.is_stepwise = true,
                                      .has_arrived = has_stepped_over,
                                      .context = debugger,
                                      .is_hurried = true});
    debugger->step = *step;
    debugger->is_stepping_over = true;
}

void debugger_hurry(Debugger *debugger)
{
    debugger->goal.is_hurried = true;
}

const char *debugger_goal(const Debugger *debugger)
{
    return debugger->direction == FORWARDS && debugger->goal.quest ? debugger->goal.quest : "";
}

static double fraction(uint64_t done, uint64_t all)
{
    return (double)MIN(done, all) / (double)MAX(all, 1);
}

ProgressText debugger_progress(const Debugger *debugger)
{
    const Goal *goal = &debugger->goal;
    ArcStatus now = arc_machine_status(debugger->machine);
    char end[64] = "";
    double done = -1;
    if (debugger->direction == SWEEPING) {
        snprintf(end, sizeof end, "%s is made", job_progress(debugger, &done));
    } else if (debugger->direction == BACKWARDS && debugger->search.steps > 0) {
        snprintf(end, sizeof end, "the steps back are taken");
        done = fraction(debugger->search.steps_done, debugger->search.steps);
    } else if (debugger->direction == BACKWARDS) {
        uint64_t origin = debugger->search.origin.instructions;
        snprintf(end, sizeof end, "the past is searched");
        done = fraction(origin - debugger->search.cursor.instructions,
                        origin - history_oldest(debugger->history).instructions);
    } else if (debugger->direction == FORWARDS && goal->frame) {
        snprintf(end, sizeof end, "that frame ends");
        done = fraction(now.frames - debugger->departure_frame,
                        goal->frame - debugger->departure_frame);
    } else if (debugger->direction == FORWARDS && goal->instruction && !goal->addresses.count) {
        snprintf(end, sizeof end, "that instruction is reached");
        done = fraction(debugger_instruction(debugger) - debugger->departure,
                        goal->instruction - debugger->departure);
    }
    const char *name = *debugger_goal(debugger) ? debugger_goal(debugger) : end;
    ProgressText progress = {""};
    if (done >= 0) {
        snprintf(progress.text, sizeof progress.text, " until %s (%d%%)", name, (int)(100 * done));
    } else if (*name) {
        snprintf(progress.text, sizeof progress.text, " until %s", name);
    }
    return progress;
}

bool debugger_is_hurrying(const Debugger *debugger)
{
    return debugger->direction == BACKWARDS || debugger->direction == SWEEPING ||
           (debugger->direction == FORWARDS && debugger->goal.is_hurried &&
            (debugger->goal.time || !arc_machine_status(debugger->machine).starved));
}

/* ---- One run of the machine ---- */

static bool observe_jump(void *context, const ArcJump *jump)
{
    Debugger *debugger = context;
    call_stack_jump(&debugger->step.calls, debugger->symbols, debugger->cpu, jump);
    return false;
}

static ArcStop run_once(Debugger *debugger, ArcLimits limits)
{
    const Goal *goal = &debugger->goal;
    Instant now = instant_of(debugger->machine);
    uint64_t next = instant_next_instruction(now);
    if (goal->is_stepwise || debugger->trace.file) {
        /* An interrupt may yet come first, and put another instruction at the PC. */
        limits.instruction = next + (debugger->is_at_front || now.in_call);
    } else if (goal->instruction) {
        limits.instruction = MIN(limits.instruction, goal->instruction);
    }
    limits.pass_breakpoint = next == debugger->passing && !now.in_call;
    trace_before(debugger);
    ArcStop stop = history_run(debugger->history, &limits);
    trace_after(debugger);
    debugger->is_at_front =
        stop == ARC_STOP_INSTRUCTION || stop == ARC_STOP_BREAKPOINT || stop == ARC_STOP_OBSERVER;
    return stop;
}

/* ---- Deciding whether to stop ---- */

typedef enum {
    GO_ON,
    ARRIVED,
    HIT,
    ENDED,
    AT_LIMIT,
    STARVED,
} Verdict;

static bool ask_goal(Debugger *debugger)
{
    Goal *goal = &debugger->goal;
    return !goal->has_arrived || goal->has_arrived(goal->context, &goal->reason);
}

static bool has_stepped_far_enough(Debugger *debugger)
{
    const Goal *goal = &debugger->goal;
    uint64_t next = debugger_instruction(debugger);
    if (goal->is_stepwise && next > debugger->asked) {
        debugger->asked = next;
        return ask_goal(debugger);
    }
    return goal->instruction && next >= goal->instruction;
}

static Verdict judge_breakpoint(Debugger *debugger, Hit *hit)
{
    uint32_t pc = debugger_pc(debugger);
    debugger->passing = debugger_instruction(debugger);
    if (debugger->passing == debugger->departure) {
        return GO_ON;
    }
    if (!debugger->goal.passes_breakpoints && breakpoints_check_pc(debugger, hit)) {
        return HIT;
    }
    return address_list_has(&debugger->goal.addresses, pc) && ask_goal(debugger) ? ARRIVED : GO_ON;
}

static Verdict judge_frame(Debugger *debugger, const ArcStatus *status)
{
    const DebugHost *host = &debugger->host;
    if (host->frame_ended &&
        host->frame_ended(host->context, history_is_repeating(debugger->history))) {
        return AT_LIMIT;
    }
    return debugger->goal.frame && status->frames >= debugger->goal.frame ? ARRIVED : GO_ON;
}

/* As with a breakpoint, one can step on from the limit. Only a run with no end of its own cannot.
 */
static ArcTime time_limit(const Debugger *debugger)
{
    bool is_past = debugger->departure_time >= debugger->host.time_limit;
    return is_past && debugger->goal.is_hurried ? 0 : debugger->host.time_limit;
}

bool machine_has_stalled(const ArcMachine *machine, ArcTime since)
{
    ArcStatus status = arc_machine_status(machine);
    size_t count = 0;
    const ArcStampedInput *events = arc_input_events(machine, ARC_AT_TIME, &count);
    ArcTime last_news = MAX(MAX(status.frame_end, since), count ? events[count - 1].stamp : 0);
    return status.time > last_news && status.time - last_news > LONGEST_FRAME_SECONDS * ARC_SECOND;
}

/* Under a ROM, a wait for a key is a loop like any other. */
static bool waits_for_ever(const Debugger *debugger, const ArcStatus *status)
{
    const Goal *goal = &debugger->goal;
    bool needs_frames = !goal->then && (debugger->host.counts_frames || goal->frame ||
                                        (goal->quest && status->frames > 0));
    return !debugger->host.has_keyboard && !goal->time &&
           (status->starved ||
            (needs_frames && machine_has_stalled(debugger->machine, debugger->departure_time)));
}

static Verdict judge(Debugger *debugger, ArcStop stop, Hit *hit)
{
    ArcStatus status = arc_machine_status(debugger->machine);
    Verdict verdict = stop == ARC_STOP_FRAME ? judge_frame(debugger, &status) : GO_ON;
    bool is_watched = breakpoints_check_watches(debugger, hit);
    if (status.has_ended) {
        return debugger->goal.then ? ARRIVED : ENDED;
    }
    if (verdict != GO_ON || is_watched) {
        return verdict == GO_ON ? HIT : verdict;
    }
    if ((stop == ARC_STOP_INSTRUCTION && has_stepped_far_enough(debugger)) ||
        (debugger->goal.time && status.time >= debugger->goal.time)) {
        return ARRIVED;
    }
    if (stop == ARC_STOP_BREAKPOINT) {
        return judge_breakpoint(debugger, hit);
    }
    if (time_limit(debugger)) {
        return status.time >= time_limit(debugger) ? AT_LIMIT : GO_ON;
    }
    return waits_for_ever(debugger, &status) ? STARVED : GO_ON;
}

static void report_ending(Debugger *debugger)
{
    ArcError fault;
    if (arc_machine_fault(debugger->machine, &fault)) {
        debugger_print(debugger, "%s\n", fault.message);
        debugger_halt(debugger, DEBUG_STOP_FAULT, "The program has crashed");
    } else {
        debugger_halt(debugger, DEBUG_STOP_EXIT, "The program has ended");
    }
}

static void conclude(Debugger *debugger, Verdict verdict, const Hit *hit)
{
    const char *reason = debugger->goal.reason;
    switch (verdict) {
    case GO_ON: break;
    case ARRIVED:
        if (debugger->goal.then) {
            debugger->goal.then(debugger->goal.context);
        } else {
            debugger_halt(debugger, DEBUG_STOP_ARRIVED, "%s", reason ? reason : "");
            if (debugger->goal.sequel) {
                debugger->goal.sequel(debugger->goal.sequel_context);
            }
        }
        break;
    case HIT: breakpoints_stop_at(debugger, hit); break;
    case ENDED: report_ending(debugger); break;
    case AT_LIMIT:
        debugger_halt(debugger, DEBUG_STOP_LIMIT, "The run has reached its limit");
        break;
    case STARVED:
        debugger_halt(debugger, DEBUG_STOP_STARVED, "%s",
                      arc_machine_status(debugger->machine).starved
                          ? "The program is waiting for a key"
                          : "The program has ended no frame for two minutes, as if it were waiting "
                            "for a key");
        break;
    }
}

/* ---- A slice ---- */

static ArcLimits slice_limits(const Debugger *debugger, const ArcLimits *slice)
{
    Instant now = instant_of(debugger->machine);
    ArcLimits limits = {.time = now.time + SLICE_TIME,
                        .instruction = now.instructions + SLICE_INSTRUCTIONS,
                        .frame = true,
                        .field = slice->field};
    if (slice->time) {
        limits.time = MIN(limits.time, slice->time);
    }
    if (debugger->goal.time) {
        limits.time = MIN(limits.time, debugger->goal.time);
    }
    if (time_limit(debugger)) {
        limits.time = MIN(limits.time, time_limit(debugger));
    }
    return limits;
}

static ArcStop advance_forwards(Debugger *debugger, const ArcLimits *slice)
{
    ArcLimits limits = slice_limits(debugger, slice);
    ArcStop stop = ARC_STOP_INSTRUCTION;
    Verdict verdict = GO_ON;
    Hit hit;
    ArcWatch *breakpoints = debugger->goal.passes_breakpoints
                                ? NULL
                                : breakpoints_watch(&debugger->breakpoints, debugger->machine);
    ArcWatch *goal = arc_watch_begin(
        debugger->cpu,
        &(ArcWatcher){"goal", debugger, .jump = debugger->is_stepping_over ? observe_jump : NULL});
    address_list_watch(&debugger->goal.addresses, goal);
    for (unsigned runs = 0; verdict == GO_ON && runs < SLICE_RUNS; runs++) {
        if (stop == ARC_STOP_TIME || stop == ARC_STOP_FIELD ||
            debugger_instruction(debugger) >= limits.instruction) {
            break;
        }
        stop = run_once(debugger, limits);
        verdict = judge(debugger, stop, &hit);
    }
    arc_watch_end(goal);
    arc_watch_end(breakpoints);
    conclude(debugger, verdict, &hit);
    bool is_own_limit = stop == ARC_STOP_TIME && limits.time != slice->time;
    return is_own_limit ? ARC_STOP_INSTRUCTION : stop;
}

ArcStop debugger_advance(Debugger *debugger, const ArcLimits *slice)
{
    if (debugger->direction == FORWARDS) {
        return advance_forwards(debugger, slice);
    }
    if (debugger->direction == BACKWARDS) {
        reverse_advance(debugger);
    } else if (debugger->direction == SWEEPING) {
        job_advance(debugger);
    }
    return ARC_STOP_INSTRUCTION;
}
