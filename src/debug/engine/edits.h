/* The changes that the user has made to the run, which are not in its input queue. */
#pragma once

#include "debug/engine/debugger.h"

typedef struct {
    Instant instant;
    bool is_register;
    uint32_t where, value;
    unsigned size; /* in memory: 1 or 4 */
} DebugEdit;

/* Those since power-on that the history has not dropped with an old future, in order. */
const DebugEdit *debugger_edits(const Debugger *debugger, size_t *count);

/* Whether the run goes back to power-on, and not just to a saved state. */
bool debugger_began_at_power_on(const Debugger *debugger);
