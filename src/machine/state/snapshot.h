/* What is inside a snapshot. */
#pragma once

#include "arclander/snapshot.h"
#include "machine/state/shared_page.h"
#include "machine/state/state.h"

struct ArcSnapshot {
    WholeState state;
    size_t page_count;
    SharedPage *pages[]; /* those of RAM, then those of the disc if there is one */
};

static inline size_t snapshot_disc_size(const WholeState *state)
{
    return state->machine.board.drive.has_disc ? ARC_DISC_SIZE : 0;
}

/* `ram` and `disc` are as long as the state says. */
ArcSnapshot *snapshot_create(const WholeState *state, const uint8_t *ram, const uint8_t *disc,
                             const ArcSnapshot *similar);
