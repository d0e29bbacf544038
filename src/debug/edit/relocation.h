/* Where a place in one build of a program is in the next. */
#pragma once

#include "assembler/assembler.h"
#include "base/line_diff.h"
#include "debug/engine/debugger.h"

typedef struct {
    const Assembly *old, *new; /* NULL unless both builds are from source */
    DiffHunkArray hunks;
    ARRAY(struct NamedAddress) names; /* what the old build called the addresses that were noted */
} Relocation;

/* Call while the debugger has the old build's names. It notes the PC and the breakpoints. */
Relocation relocation_begin(const Debugger *debugger, const Assembly *old, const Assembly *new);
void relocation_end(Relocation *relocation);

/* The rest are for when it has the new names. This follows the line, or else the name, or else
 * gives the address back. `is_unchanged` may be NULL, and says whether the line reads the same. */
uint32_t relocation_follow(const Relocation *relocation, Debugger *debugger, uint32_t address,
                           bool *is_unchanged);

void relocation_move_breakpoints(const Relocation *relocation, Debugger *debugger);
