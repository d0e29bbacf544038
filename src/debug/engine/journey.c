#include "debug/engine/journey.h"

#include "debug/engine/engine.h"

enum { LONGEST_FRAME = 400000000 }; /* instructions; a build that takes more is stuck in a loop */
enum { TO_FRAME, TO_VISIT, TO_INSTRUCTION, ARRIVED };

static void end_leg(void *context);

static bool pursue(Journey *journey, Goal goal)
{
    goal.then = goal.then ? goal.then : end_leg;
    goal.context = journey;
    goal.quest = journey->quest;
    goal.is_hurried = goal.passes_breakpoints = true;
    debugger_pursue(journey->debugger, &goal);
    return false;
}

static bool go_exactly(Journey *journey, MomentPlace place)
{
    Debugger *debugger = journey->debugger;
    Instant now = instant_of(debugger->machine);
    Instant wanted = {place.instruction - !place.in_call, place.time, place.in_call};
    bool is_short = place.in_call ? instant_compare(now, wanted) < 0 && now.time <= place.time
                                  : instant_next_instruction(now) < place.instruction;
    if (is_short && !arc_machine_status(debugger->machine).has_ended) {
        return pursue(journey, place.in_call ? (Goal){.time = MAX(place.time, now.time + 1)}
                                             : (Goal){.instruction = place.instruction});
    }
    if ((place.time > 0 || place.instruction == 1) && instant_compare(now, wanted) > 0) {
        history_seek(debugger->history, wanted);
    }
    return true;
}

static bool has_visited_enough(void *context, const char **reason)
{
    (void)reason;
    Journey *journey = context;
    return ++journey->visits == journey->place.visits;
}

static bool go_by_frame(Journey *journey, const RunPlace *place)
{
    Debugger *debugger = journey->debugger;
    ArcStatus status = arc_machine_status(debugger->machine);
    uint64_t furthest = debugger_instruction(debugger) + LONGEST_FRAME;
    switch (journey->leg++) {
    case TO_FRAME:
        if (status.frames < place->frame) {
            return pursue(journey, (Goal){furthest, .frame = place->frame});
        }
        if (status.frames > place->frame || status.time > status.frame_end) {
            history_seek_frame(debugger->history, place->frame);
        }
        break;
    case TO_VISIT:
        journey->has_missed = status.frames < place->frame;
        if (place->visits > 0 && !journey->has_missed) {
            return pursue(journey,
                          (Goal){furthest, place->frame + 1, .addresses = {{place->address}, 1},
                                 .has_arrived = has_visited_enough});
        }
        break;
    default:
        journey->has_missed |= journey->visits < place->visits;
        if (place->instructions > 0 && !journey->has_missed) {
            return pursue(journey,
                          (Goal){.instruction = status.instructions + place->instructions + 1});
        }
    }
    return true;
}

/* Returns false if it has set a goal. */
static bool go(Journey *journey)
{
    if (journey->place.exact.instruction > 0) {
        return go_exactly(journey, journey->place.exact);
    }
    while (journey->leg < ARRIVED) {
        if (!go_by_frame(journey, &journey->place)) {
            return false;
        }
    }
    return true;
}

static void end_leg(void *context)
{
    Journey *journey = context;
    if (go(journey)) {
        journey->has_returned = true;
        journey->go_on(journey->context);
    }
}

bool journey_reach(Journey *journey, const RunPlace *place)
{
    if (journey->has_returned) {
        journey->has_returned = false;
        return true;
    }
    journey->place = *place;
    journey->leg = TO_FRAME;
    journey->visits = 0;
    journey->has_missed = false;
    return go(journey);
}

static void start(void *context)
{
    Journey *journey = context;
    journey->go_on(journey->context);
}

void journey_set_off(Journey *journey)
{
    pursue(journey, (Goal){.instruction = 1, .then = start});
}

bool journey_is_under_way(const Journey *journey)
{
    const Debugger *debugger = journey->debugger;
    return debugger && debugger->direction == FORWARDS && debugger->goal.context == journey;
}

static void count_visit(void *visits, uint32_t address)
{
    (void)address;
    ++*(uint64_t *)visits;
}

uint64_t journey_count_visits(Debugger *debugger)
{
    Instant now = instant_of(debugger->machine);
    uint64_t visits = !now.in_call;
    history_scan(debugger->history,
                 &(Scan){true, arc_machine_status(debugger->machine).frames, .end = now,
                         .stays = true, .watcher = {"visits", &visits, .reached = count_visit},
                         .addresses = {{debugger_pc(debugger)}, 1}});
    return visits;
}
