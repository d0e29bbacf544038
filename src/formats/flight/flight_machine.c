/* Flights to and from a machine's input queue. */
#include "arclander/flight.h"

#include "base/buffer.h"

bool arc_flight_queue(const ArcFlight *flight, ArcMachine *machine, ArcError *error)
{
    for (size_t i = 0; i < flight->count; i++) {
        if (!arc_input_queue(machine, &flight->events[i])) {
            return arc_fail(error, "out of memory for the flight");
        }
    }
    return true;
}

static void append_events(Buffer *events, const ArcMachine *machine, ArcStampKind kind)
{
    size_t count;
    const ArcStampedInput *queued = arc_input_events(machine, kind, &count);
    buffer_append(events, queued, count * sizeof *queued);
}

bool arc_flight_capture(ArcFlight *flight, const ArcMachine *machine, const ArcConfig *config,
                        ArcError *error)
{
    *flight = (ArcFlight){0};
    Buffer events = {0};
    append_events(&events, machine, ARC_AT_FRAME);
    append_events(&events, machine, ARC_AT_TIME);
    size_t count = events.size / sizeof(ArcStampedInput);
    flight->events = buffer_release(&events);
    if (!flight->events) {
        return arc_fail(error, "out of memory for the flight");
    }
    flight->count = count;
    if (config) {
        flight->has_config = true;
        flight->config = *config;
    }
    return true;
}
