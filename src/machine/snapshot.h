/* What is inside a snapshot. */
#ifndef ARCLANDER_MACHINE_SNAPSHOT_H
#define ARCLANDER_MACHINE_SNAPSHOT_H

#include "arclander/snapshot.h"
#include "machine/state.h"

typedef struct {
    uint32_t owners;
    uint32_t size; /* less than a page if it is packed */
    uint8_t bytes[];
} SharedPage;

/* Fills `out` with the page's ARC_PAGE_SIZE bytes. */
void shared_page_read(const SharedPage *page, uint8_t *out);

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

#endif
