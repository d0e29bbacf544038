#include "lander/moments/moments.h"

#include <inttypes.h>
#include <stdio.h>
#include <string.h>
#include <zlib.h>

#include "debug/engine/goal.h"
#include "debug/engine/watch_list.h"
#include "lander/particles/model.h"

/* The input goes on a little beyond the moment, so that one can watch what came of it. */
#define SEQUEL_TIME (10 * ARC_SECOND)
enum { SEQUEL_FRAMES = 125 };

/* A particle that is born further ahead than this is not worth running on for. */
enum { NEAR_BIRTH = 1000000 };

_Static_assert((int)MOMENT_TEXT_SIZE == DEBUG_CONDITION_SIZE, "a condition must fit either way");

static const BreakKind break_kinds[] = {[MOMENT_BREAK] = BREAK_EXECUTE,
                                        [MOMENT_WATCH] = BREAK_CHANGE,
                                        [MOMENT_WATCH_WRITES] = BREAK_WRITE,
                                        [MOMENT_WATCH_READS] = BREAK_READ,
                                        [MOMENT_WATCH_ACCESSES] = BREAK_ACCESS};

static uint32_t checksum_of_registers(ArcMachine *machine)
{
    uint8_t bytes[16 * 4];
    for (unsigned i = 0; i < 16; i++) {
        write_le32(bytes + 4 * i, arc_cpu_register(arc_machine_cpu(machine), i));
    }
    return (uint32_t)crc32(0, bytes, sizeof bytes);
}

/* ---- Taking ---- */

static MomentPlace place_of(Instant moment)
{
    return (MomentPlace){instant_next_instruction(moment), moment.time, moment.in_call};
}

static bool take_input(MomentFile *moment, const ArcMachine *machine, ArcError *error)
{
    ArcConfig config = arc_machine_config(machine);
    ArcFlight *flight = &moment->flight;
    if (!arc_flight_capture(flight, machine, &config, error)) {
        return false;
    }
    ArcStatus now = arc_machine_status(machine);
    size_t kept = 0;
    for (size_t i = 0; i < flight->count; i++) {
        const ArcStampedInput *event = &flight->events[i];
        if (event->stamp <=
            (event->kind == ARC_AT_TIME ? now.time + SEQUEL_TIME : now.frames + SEQUEL_FRAMES)) {
            if (event->input.kind == ARC_INPUT_DISC) {
                return arc_fail(error, "a moment cannot hold a disc, and this run puts one in; "
                                       "send a flight, made with --record");
            }
            flight->events[kept++] = *event;
        }
    }
    flight->count = kept;
    return true;
}

static void take_breakpoints(MomentFile *moment, const Debugger *debugger)
{
    const Breakpoint *point = NULL;
    for (size_t i = 0; (point = debugger_breakpoint(debugger, i)); i++) {
        MomentBreak kept = {.address = point->address,
                            .length = point->length,
                            .is_once = point->temporary,
                            .is_off = !point->enabled};
        while (break_kinds[kept.kind] != point->kind) {
            kept.kind++;
        }
        memcpy(kept.condition, point->condition, sizeof kept.condition);
        array_push(&moment->breaks, kept);
    }
}

bool moment_take(MomentFile *moment, Debugger *debugger, ParticleModel *particles, ArcError *error)
{
    if (!debugger_began_at_power_on(debugger)) {
        return arc_fail(error, "a moment is replayed from power-on, but this run goes back only "
                               "to a saved state; reset, and play it again");
    }
    ArcMachine *machine = debugger_machine(debugger);
    Instant now = instant_of(machine);
    moment->place = place_of(now);
    moment->has_check = true;
    moment->check = checksum_of_registers(machine);

    take_breakpoints(moment, debugger);
    const char *item = NULL;
    for (size_t i = 0; (item = watch_list_item(debugger, i)); i++) {
        buffer_append(&moment->displays, item, strlen(item) + 1);
    }
    if (particles && particles_follow_state(particles) != FOLLOW_NONE) {
        moment->is_following = particles->followed.time <= now.instructions + NEAR_BIRTH;
        moment->followed_slot = particles->followed.slot;
        moment->followed_at = particles->followed.time;
    }
    return take_input(moment, machine, error);
}

/* ---- Returning ---- */

/* Returns true if the machine is there, or can get no nearer; otherwise sets a goal. */
static bool reach(MomentJourney *journey, MomentPlace place)
{
    return journey_reach(&journey->way, &(RunPlace){.exact = place});
}

static void leave_out(MomentJourney *journey, const char *what, const ArcError *error)
{
    debugger_print(journey->debugger, "%s of the moment's is left out: %s\n", what, error->message);
}

static void make_edit(MomentJourney *journey, const MomentEdit *edit)
{
    Debugger *debugger = journey->debugger;
    uint8_t bytes[4];
    write_le32(bytes, edit->value);
    ArcError error;
    if (!(edit->kind == MOMENT_SET_REGISTER
              ? debugger_set_register(debugger, edit->where, edit->value, &error)
              : debugger_set_memory(debugger, edit->where, bytes,
                                    edit->kind == MOMENT_SET_WORD ? 4 : 1, &error))) {
        leave_out(journey, "A change", &error);
    }
}

static void furnish(MomentJourney *journey)
{
    const MomentFile *moment = journey->moment;
    const MomentBreak *points = moment->breaks.items;
    ArcError error;
    for (size_t i = 0; i < moment->breaks.count; i++) {
        Breakpoint wanted = {.kind = break_kinds[points[i].kind],
                             .address = points[i].address,
                             .length = points[i].length,
                             .enabled = !points[i].is_off,
                             .temporary = points[i].is_once};
        memcpy(wanted.condition, points[i].condition, sizeof wanted.condition);
        if (!debugger_add_breakpoint(journey->debugger, &wanted, &error)) {
            leave_out(journey, "A breakpoint", &error);
        }
    }
    for (const char *item = NULL; (item = buffer_next_text(&moment->displays, item));) {
        if (!watch_list_add(journey->debugger, item, &error)) {
            leave_out(journey, "A watched value", &error);
        }
    }
    ParticleModel *particles = *journey->particles;
    if (moment->is_following && particles && particles->info->game &&
        moment->followed_slot < PARTICLES_MAX &&
        moment->followed_at <= history_newest(debugger_history(journey->debugger)).instructions) {
        particles->is_following = true;
        particles->followed = (ParticleTrack){moment->followed_at, moment->followed_slot};
    }
}

static void land(MomentJourney *journey)
{
    const MomentFile *moment = journey->moment;
    Debugger *debugger = journey->debugger;
    ArcMachine *machine = debugger_machine(debugger);
    history_seek(debugger_history(debugger), journey->landing);
    furnish(journey);
    journey->has_landed = true;
    journey->is_faithful =
        instant_next_instruction(journey->landing) == moment->place.instruction &&
        (!moment->has_check || moment->check == checksum_of_registers(machine));
    ArcError fault;
    if (arc_machine_fault(machine, &fault)) {
        debugger_print(debugger, "%s\n", fault.message);
    }
    const char *note = buffer_text(&moment->note);
    for (const char *line = note; *line; line += strcspn(line, "\n") + 1) {
        debugger_print(debugger, "Note: %.*s\n", (int)strcspn(line, "\n"), line);
    }
    debugger_halt(debugger, DEBUG_STOP_ARRIVED, "%s",
                  journey->is_faithful
                      ? "This is the moment"
                      : "This is not quite the moment: the run has gone differently from the "
                        "sender's");
}

static void go_on(void *context)
{
    MomentJourney *journey = context;
    const MomentFile *moment = journey->moment;
    const MomentEdit *edits = moment->edits.items;
    for (; journey->edits_made < moment->edits.count; journey->edits_made++) {
        if (!reach(journey, edits[journey->edits_made].place)) {
            return;
        }
        make_edit(journey, &edits[journey->edits_made]);
    }
    if (!journey->has_passed) {
        if (!reach(journey, moment->place)) {
            return;
        }
        journey->has_passed = true;
        journey->landing = instant_of(debugger_machine(journey->debugger));
    }
    bool looks_ahead = moment->is_following &&
                       moment->followed_at <= journey->landing.instructions + NEAR_BIRTH &&
                       moment->followed_at > journey->landing.instructions;
    if (!looks_ahead || reach(journey, (MomentPlace){.instruction = moment->followed_at + 1})) {
        land(journey);
    }
}

void moment_set_off(MomentJourney *journey)
{
    journey->way = (Journey){journey->debugger, "the moment", go_on, .context = journey};
    journey_set_off(&journey->way);
}
