/* Flights to and from a machine's input queue. */
#include "arclander/flight.h"

#include "formats/flight/flight_text.h"

bool arc_flight_queue(const ArcFlight *flight, ArcMachine *machine, ArcError *error)
{
    if (!flight_offer_discs(flight, machine, error)) {
        return false;
    }
    for (size_t i = 0; i < flight->count; i++) {
        if (!arc_input_queue(machine, &flight->events[i])) {
            return arc_fail(error, "out of memory for the flight");
        }
    }
    return true;
}

static void append_events(EventArray *events, const ArcMachine *machine, ArcStampKind kind)
{
    size_t count;
    const ArcStampedInput *queued = arc_input_events(machine, kind, &count);
    array_append(events, queued, count);
}

bool arc_flight_capture(ArcFlight *flight, const ArcMachine *machine, const ArcConfig *config,
                        ArcError *error)
{
    *flight = (ArcFlight){0};
    EventArray events = {0};
    append_events(&events, machine, ARC_AT_FRAME);
    append_events(&events, machine, ARC_AT_TIME);
    flight->events = events.items;
    flight->count = events.count;
    if (events.failed || !flight_capture_discs(flight, machine)) {
        arc_flight_free(flight);
        return arc_fail(error, "out of memory for the flight");
    }
    flight->start = arc_board_status(machine).start;
    if (config) {
        flight->has_config = true;
        flight->config = *config;
    }
    return true;
}
