#include "app/capture/recording.h"

#include <stdlib.h>
#include <string.h>

#include "formats/flight/flight_text.h"
#include "host/clock.h"
#include "host/file.h"
#include "keeper/keeper.h"

#define PERIOD 1.0

/* A new disc needs its file, and may raise the version. */
static bool starts_with(const ArcFlight *flight, const ArcFlight *start)
{
    if (flight->disc_count != start->disc_count ||
        flight_version(flight) != flight_version(start)) {
        return false;
    }
    if (start->count == 0 || start->count > flight->count) {
        return start->count == 0;
    }
    /* NOLINTNEXTLINE(bugprone-suspicious-memory-comparison): padding can only cause a rewrite */
    return memcmp(flight->events, start->events, start->count * sizeof *start->events) == 0;
}

static bool append_from(const char *path, const ArcFlight *flight, size_t first, ArcError *error)
{
    LOCAL_BUFFER text = {0};
    flight_format_events(&text, flight, first);
    return text.failed ? arc_fail(error, "not enough memory for the flight")
                       : text.size == 0 || file_append(path, text.bytes, text.size, error);
}

/* New input is added to the file. After a rewind or a reset it is replaced. */
static bool write_flight(Recording *recording, const ArcMachine *machine, ArcError *error)
{
    const char *path = buffer_text(&recording->path);
    ArcConfig config = arc_machine_config(machine);
    ArcFlight flight;
    if (!arc_flight_capture(&flight, machine, &config, error)) {
        return false;
    }
    recording->is_written = recording->is_written && starts_with(&flight, &recording->written)
                                ? append_from(path, &flight, recording->written.count, error)
                                : arc_flight_write(&flight, path, error);
    arc_flight_free(&recording->written);
    recording->written = flight;
    return recording->is_written;
}

bool recording_open(Recording *recording, const char *path, const ArcMachine *machine,
                    ArcError *error)
{
    /* A pipe can be written only once. And a link may not lead to a file that has been replaced. */
    *recording = (Recording){.is_live = file_info(path).kind != FILE_SPECIAL};
    if (!recording->is_live || !file_resolve(path, &recording->path)) {
        buffer_set(&recording->path, "%s", path);
    }
    return recording_keep_up(recording, machine, error);
}

bool recording_keep_up(Recording *recording, const ArcMachine *machine, ArcError *error)
{
    if (!recording->is_live || recording->is_held || wall_clock() < recording->due) {
        return true;
    }
    recording->due = wall_clock() + PERIOD;
    recording->is_live = write_flight(recording, machine, error);
    return recording->is_live;
}

bool recording_hold(Recording *recording, const ArcMachine *machine, ArcError *error)
{
    if (recording->path.size == 0 || recording->is_held) {
        return true;
    }
    ArcConfig config = arc_machine_config(machine);
    arc_flight_free(&recording->written);
    recording->is_written = false;
    recording->is_held = arc_flight_capture(&recording->written, machine, &config, error);
    return recording->is_held &&
           (!recording->is_live ||
            arc_flight_write(&recording->written, buffer_text(&recording->path), error));
}

static bool rescue(const Recording *recording, ArcError *error)
{
    char *text = arc_flight_format(&recording->written);
    if (text) {
        keeper_rescue(file_leaf(buffer_text(&recording->path)), ONE_PIECE(text, strlen(text)),
                      error);
    }
    free(text);
    return false;
}

bool recording_finish(Recording *recording, const ArcMachine *machine, ArcError *error)
{
    const char *path = buffer_text(&recording->path);
    recording->is_written = false; /* the file may have been moved or changed meanwhile */
    return recording->path.size == 0 ||
           (recording->is_held ? arc_flight_write(&recording->written, path, error)
                               : write_flight(recording, machine, error)) ||
           rescue(recording, error);
}

void recording_free(Recording *recording)
{
    buffer_free(&recording->path);
    arc_flight_free(&recording->written);
}
