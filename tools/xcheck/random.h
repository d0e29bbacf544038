/* The `random` command: single instructions of every class, from random states. */
#ifndef ARCLANDER_XCHECK_RANDOM_H
#define ARCLANDER_XCHECK_RANDOM_H

#include "options.h"

bool random_command(const Options *options, ArcError *error);

#endif
