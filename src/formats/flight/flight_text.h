/* Part of a flight as text, for one who writes it as it goes. */
#pragma once

#include "arclander/flight.h"
#include "base/buffer.h"

void flight_format_events(Buffer *text, const ArcStampedInput *list, size_t count);
