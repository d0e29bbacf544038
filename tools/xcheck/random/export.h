/* The `export` command: random single instructions, as JSON, for testing another core. */
#pragma once

#include "xcheck/options.h"

bool export_command(const Options *options, ArcError *error);
