#include "xcheck/compare/step.h"

#include <string.h>

void step_add_store(Step *step, Store store)
{
    if (step->store_count < MAX_STORES) {
        step->stores[step->store_count++] = store;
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
    if (memcmp(&a->after, &b->after, sizeof a->after) != 0 || a->store_count != b->store_count) {
        return false;
    }
    for (unsigned i = 0; i < a->store_count; i++) {
        if (!stores_equal(&a->stores[i], &b->stores[i])) {
            return false;
        }
    }
    return true;
}
