/* The value of --pilot. */
#pragma once

#include "base/option_table.h"

typedef struct {
    bool is_given;
    uint32_t value;
} PilotSeed;

OptionParser pilot_parse_seed;
