/* For the faulty copy of the core that plant_faults.cmake makes. */
#pragma once

#include <stdbool.h>

/* Whether the environment variable PLANTED_FAULT names this fault. */
bool planted(const char *name);
