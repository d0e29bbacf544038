/* The `random` command: single instructions of every class, from random states. */
#pragma once

#include "xcheck/options.h"

bool random_command(const Options *options, ArcError *error);
