/* Flights: input as text, one event a line.
 *
 *     memory 2                 # the machine, if it matters: memory, memc, clock, fps
 *     12 mouse 511 600 4       # as frame 12 ends
 *     2.5s key 32              # two and a half seconds after power-on
 *
 * To play one, read it, create a machine (from `config`, if it has one), load the program and
 * queue the flight. To record one, capture the machine's queue and write it. What is written reads
 * back as exactly the same events and configuration.
 */
#ifndef ARCLANDER_FLIGHT_H
#define ARCLANDER_FLIGHT_H

#include "arclander/board.h"
#include "arclander/input.h"

#ifdef __cplusplus
extern "C" {
#endif

/* A disc that an event puts in a drive. It is a file beside the flight, which arc_flight_read
 * reads and arc_flight_write writes, unless one of that name is there. */
typedef struct {
    uint32_t key; /* the event's `value` */
    char *name;
    uint8_t *image; /* ARC_DISC_SIZE bytes; NULL after arc_flight_parse */
} ArcFlightDisc;

typedef struct {
    ArcStampedInput *events; /* those of each kind of stamp are in order */
    size_t count;
    bool has_config; /* it states some of `config`; the rest is zero */
    ArcConfig config;
    ArcStart start; /* how a ROM starts the program; ARC_START_NONE if it does not say */
    ArcFlightDisc *discs;
    size_t disc_count;
} ArcFlight;

/* An error names the file, the line and the cause, and leaves nothing to free. */
bool arc_flight_read(ArcFlight *flight, const char *path, ArcError *error);
bool arc_flight_parse(ArcFlight *flight, const char *name, const void *text, size_t size,
                      ArcError *error);
void arc_flight_free(ArcFlight *flight);

/* Call this after arc_machine_load, which empties the queue. */
bool arc_flight_queue(const ArcFlight *flight, ArcMachine *machine, ArcError *error);

/* Copies the machine's whole queue, past and future. `config` may be NULL. */
bool arc_flight_capture(ArcFlight *flight, const ArcMachine *machine, const ArcConfig *config,
                        ArcError *error);

/* The flight as text, which the caller frees. NULL if memory is short. */
char *arc_flight_format(const ArcFlight *flight);

/* Replaces the file atomically. */
bool arc_flight_write(const ArcFlight *flight, const char *path, ArcError *error);

#ifdef __cplusplus
}
#endif

#endif
