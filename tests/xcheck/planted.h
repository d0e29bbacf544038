/* For the faulty copy of the core that plant_faults.cmake makes. */
#ifndef ARCLANDER_TESTS_PLANTED_H
#define ARCLANDER_TESTS_PLANTED_H

#include <stdbool.h>

/* Whether the environment variable PLANTED_FAULT names this fault. */
bool planted(const char *name);

#endif
