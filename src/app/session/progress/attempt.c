#include "app/session/progress/attempt.h"

#include <inttypes.h>
#include <string.h>

#include "app/session/states.h"
#include "app/session/user_files.h"
#include "host/file.h"

#define FLIGHT ".flight"
#define START "-start.state"

bool attempt_write(const Attempt *attempt, const ArcMachine *machine, ArcTime end, const char *stem,
                   ArcError *error)
{
    size_t count = 0;
    const ArcStampedInput *queued = arc_input_events(machine, ARC_AT_TIME, &count);
    Buffer events = {0}, path = {0};
    for (size_t i = 0; i < count; i++) {
        if (queued[i].stamp > attempt->started_at && queued[i].stamp <= end) {
            buffer_append(&events, &queued[i], sizeof *queued);
        }
    }
    ArcStampedInput last = {ARC_AT_TIME, end, {.kind = ARC_INPUT_BUTTONS}};
    buffer_append(&events, &last, sizeof last);
    ArcFlight flight = {(ArcStampedInput *)events.bytes, events.size / sizeof last, true,
                        .config = arc_machine_config(machine),
                        .start = arc_board_status(machine).has_two_drives ? ARC_START_DESKTOP
                                                                          : ARC_START_NONE};
    bool ok = events.failed
                  ? arc_fail(error, "not enough memory for the flight")
                  : arc_flight_write(&flight, buffer_set(&path, "%s" FLIGHT, stem), error) &&
                        state_write(attempt->start, 0, buffer_set(&path, "%s" START, stem), error);
    buffer_free(&events);
    buffer_free(&path);
    return ok;
}

bool attempt_read(Attempt *attempt, ArcMachine *machine, const char *stem)
{
    Buffer path = {0};
    ArcFlight flight = {0};
    ArcError error;
    ArcSnapshot *start = NULL;
    if (arc_flight_read(&flight, buffer_set(&path, "%s" FLIGHT, stem), &error) &&
        flight.count > 0 &&
        flight.events[flight.count - 1].stamp == arc_machine_status(machine).time) {
        start = state_read(0, buffer_set(&path, "%s" START, stem), &error);
    }
    if (start) {
        flight.count--; /* the line that marks the end */
        arc_flight_queue(&flight, machine, NULL);
        arc_snapshot_destroy(attempt->start);
        attempt->start = start;
        attempt->started_at = 0; /* all that the queue now holds came after it */
    }
    arc_flight_free(&flight);
    buffer_free(&path);
    return start != NULL;
}

void attempt_remove(const char *stem)
{
    Buffer path = {0};
    file_remove(buffer_set(&path, "%s" FLIGHT, stem));
    file_remove(buffer_set(&path, "%s" START, stem));
    buffer_free(&path);
}

bool attempt_find_start(const char *flight, Buffer *state)
{
    return text_ends_with(flight, FLIGHT) &&
           file_info(
               buffer_set(state, "%.*s" START, (int)(strlen(flight) - strlen(FLIGHT)), flight))
                   .kind == FILE_PLAIN;
}

bool attempt_folder(const char *name, uint32_t owner, bool make, Buffer *folder, ArcError *error)
{
    buffer_truncate(folder, 0);
    if (!user_folder(name, false, folder, error)) {
        return false;
    }
    buffer_printf(folder, "/%08" PRIx32, owner);
    return !make || file_make_folder(buffer_text(folder), error);
}
