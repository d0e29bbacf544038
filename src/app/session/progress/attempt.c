#include "app/session/progress/attempt.h"

#include <inttypes.h>
#include <string.h>

#include "formats/flight/flight_text.h"
#include "host/file.h"

#define FLIGHT ".flight"
#define START "-start.state"

void attempt_set_start(Attempt *attempt, ArcSnapshot *start)
{
    arc_snapshot_destroy(attempt->start);
    buffer_free(&attempt->encoded_start);
    attempt->start = start;
    attempt->has_start_in_file = false;
}

bool attempt_write_flight(const Attempt *attempt, const ArcMachine *machine, ArcTime end,
                          const char *stem, ArcError *error)
{
    size_t count = 0;
    const ArcStampedInput *queued = arc_input_events(machine, ARC_AT_TIME, &count);
    EventArray events = {0};
    LOCAL_BUFFER path = {0};
    for (size_t i = 0; i < count; i++) {
        /* A change in the debugger must still be known of when the game is continued. */
        ArcTime first =
            arc_input_is_set(&queued[i].input) ? attempt->began_at : attempt->started_at + 1;
        if (queued[i].stamp >= first && queued[i].stamp <= end) {
            array_push(&events, queued[i]);
        }
    }
    ArcStampedInput last = {ARC_AT_TIME, end, {.kind = ARC_INPUT_BUTTONS}};
    array_push(&events, last);
    ArcFlight flight = {events.items, events.count, true, .config = arc_machine_config(machine),
                        .start = arc_board_status(machine).start};
    bool ok = events.failed || !flight_capture_discs(&flight, machine)
                  ? arc_fail(error, "not enough memory for the flight")
                  : arc_flight_write(&flight, buffer_set(&path, "%s" FLIGHT, stem), error);
    flight_free_discs(&flight);
    array_free(&events);
    return ok;
}

bool attempt_write(Attempt *attempt, const ArcMachine *machine, ArcTime end, const char *stem,
                   ArcError *error)
{
    Buffer path = {0}, *start = &attempt->encoded_start;
    bool ok = (start->size > 0 || state_encode(attempt->start, start, error)) &&
              file_write(buffer_set(&path, "%s" START, stem), start->bytes, start->size, error) &&
              attempt_write_flight(attempt, machine, end, stem, error);
    buffer_free(&path);
    return ok;
}

bool attempt_read(Attempt *attempt, ArcMachine *machine, const char *stem)
{
    LOCAL_BUFFER path = {0};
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
        attempt_set_start(attempt, start);
        /* All that the queue now holds came after it. */
        attempt->began_at = attempt->started_at = 0;
    }
    arc_flight_free(&flight);
    return start != NULL;
}

static bool may_need_disc(const char *folder, const Buffer *names, const char *disc)
{
    enum { MAX_FLIGHT_SIZE = 256 * MEGABYTE };
    LOCAL_BUFFER path = {0};
    bool may = false;
    for (const char *name = NULL; !may && (name = buffer_next_text(names, name));) {
        LOCAL_BUFFER text = {0};
        may = text_ends_with(name, FLIGHT) &&
              (!file_read(buffer_set(&path, "%s/%s", folder, name), MAX_FLIGHT_SIZE, &text, NULL) ||
               strstr(buffer_text(&text), disc));
    }
    return may;
}

/* The games in a folder share the discs that they put in. */
static void remove_unused_discs(const char *folder)
{
    LOCAL_BUFFER names = {0}, path = {0};
    file_list_folder(folder, &names, NULL);
    for (const char *name = NULL; (name = buffer_next_text(&names, name));) {
        if (text_starts_with(name, "disc-") && text_ends_with(name, ".adf") &&
            !may_need_disc(folder, &names, name)) {
            file_remove(buffer_set(&path, "%s/%s", folder, name));
        }
    }
}

void attempt_remove(const char *stem)
{
    LOCAL_BUFFER path = {0};
    file_remove(buffer_set(&path, "%s" FLIGHT, stem));
    file_remove(buffer_set(&path, "%s" START, stem));
    buffer_free(&path);
    remove_unused_discs(file_folder_of(stem, &path));
}

bool attempt_find_start(const char *flight, Buffer *state)
{
    return text_ends_with(flight, FLIGHT) &&
           file_info(
               buffer_set(state, "%.*s" START, (int)(strlen(flight) - strlen(FLIGHT)), flight))
                   .kind == FILE_PLAIN;
}

bool attempt_folder(KeptKind kind, uint32_t owner, bool make, Buffer *folder, ArcError *error)
{
    buffer_truncate(folder, 0);
    if (!keeper_folder(kind, false, folder, error)) {
        return false;
    }
    buffer_printf(folder, "/%08" PRIx32, owner);
    return !make || file_make_folder(buffer_text(folder), error);
}
