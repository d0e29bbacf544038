#include "xcheck/compare/step.h"

#include <string.h>

const char *mode_name(ProcessorMode mode)
{
    static const char *const names[MODE_COUNT] = {"usr", "fiq", "irq", "svc"};
    return names[mode];
}

const char *vector_name(Vector vector)
{
    static const char *const names[VECTOR_COUNT] = {
        [VECTOR_NONE] = "none",
        [VECTOR_UNDEFINED] = "undefined instruction",
        [VECTOR_SWI] = "SWI",
        [VECTOR_PREFETCH_ABORT] = "prefetch abort",
        [VECTOR_DATA_ABORT] = "data abort",
        [VECTOR_ADDRESS] = "address exception",
        [VECTOR_IRQ] = "IRQ",
        [VECTOR_FIQ] = "FIQ",
    };
    return names[vector];
}

void banks_take_visible(Banks *banks, const Registers *registers)
{
    ProcessorMode current = mode_in(registers);
    for (ProcessorMode mode = 0; mode < MODE_COUNT; mode++) {
        unsigned end = mode == current ? PC : mode != IN_FIQ && current != IN_FIQ ? SP : 0;
        for (unsigned number = FIRST_BANKED; number < end; number++) {
            banks->r[mode][number - FIRST_BANKED] = registers->r[number];
        }
    }
}

bool steps_agree(const Step *a, const Step *b)
{
    if (a->end != b->end || a->address != b->address) {
        return false;
    }
    if (a->end == STEP_ABORT) {
        return true;
    }
    return memcmp(&a->after, &b->after, sizeof a->after) == 0 &&
           accesses_agree(a->stores, a->store_count, b->stores, b->store_count) &&
           (!a->has_banks || !b->has_banks || memcmp(&a->banks, &b->banks, sizeof a->banks) == 0) &&
           (!a->has_loads || !b->has_loads ||
            accesses_agree(a->loads, a->load_count, b->loads, b->load_count));
}
