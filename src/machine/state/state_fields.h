/* The names under which a save state stores each part of the state. */
#pragma once

#include "machine/state/state.h"

/* An integer, or an array of them, in a WholeState. */
typedef struct {
    const char *name;
    size_t offset, size;
    uint8_t width;
    bool is_flag;
} StateField;

const StateField *state_fields(size_t *count);
