/* A case: the state from which a routine, or a single instruction, is run. */
#pragma once

#include "xcheck/compare/step.h"

enum { MAX_POKES = 32 };

typedef struct {
    Registers registers;
    Banks banks;            /* but `registers` has those that are visible */
    uint32_t interrupts;    /* R15_I and R15_F for lines that rise during the first instruction */
    Store pokes[MAX_POKES]; /* how memory differs from the image */
    unsigned poke_count;
} Case;

static inline void case_poke(Case *state, uint32_t address, uint8_t size, uint32_t value)
{
    state->pokes[state->poke_count++] = (Store){address, value, size};
}
