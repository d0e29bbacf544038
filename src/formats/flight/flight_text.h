/* The parts of a flight, for its own files and for one who writes it as it goes. */
#pragma once

#include "arclander/flight.h"
#include "base/buffer.h"

typedef ARRAY(ArcStampedInput) EventArray;

/* The oldest version of the format that can hold it. */
int flight_version(const ArcFlight *flight);

/* The lines for its events from number `first` on. */
void flight_format_events(Buffer *text, const ArcFlight *flight, size_t first);

/* ---- flight_discs.c. `path` is the flight's. ---- */

const ArcFlightDisc *flight_find_disc(const ArcFlight *flight, uint32_t key);
/* Copies both, unless the key is there already. `image` may be NULL. */
bool flight_add_disc(ArcFlight *flight, uint32_t key, const char *name, const uint8_t *image);
void flight_free_discs(ArcFlight *flight);

bool flight_read_discs(ArcFlight *flight, const char *path, ArcError *error);
bool flight_write_discs(const ArcFlight *flight, const char *path, ArcError *error);

bool flight_capture_discs(ArcFlight *flight, const ArcMachine *machine);
bool flight_offer_discs(const ArcFlight *flight, ArcMachine *machine, ArcError *error);
