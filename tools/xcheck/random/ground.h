/* The ground on which random instructions are tried: a rig with the generator's memory. */
#pragma once

#include "xcheck/reference/rig.h"

/* Unicorn keeps its old translations, so the rig is renewed after this many cases. */
enum { CASES_PER_RIG = 1 << 16 };

/* Closes the rig, which may be all zeros, and opens another. It enters its exceptions. */
bool ground_renew(Rig *rig, Tally *tally, ArcError *error);
