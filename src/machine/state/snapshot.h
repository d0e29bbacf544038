/* What is inside a snapshot. */
#pragma once

#include "arclander/snapshot.h"
#include "machine/state/shared_page.h"
#include "machine/state/state.h"
#include "machine/state/written_pages.h"

/* The memories that a snapshot holds whole: RAM, and then the floppy in each drive. */
enum { RAM_AREA, FIRST_FLOPPY_AREA, AREAS = FIRST_FLOPPY_AREA + ARC_FLOPPY_DRIVES };

struct ArcSnapshot {
    WholeState state;
    WrittenPages written;
    size_t page_count;
    SharedPage *pages[]; /* those of each area in turn */
};

static inline size_t snapshot_area_size(const WholeState *state, unsigned area)
{
    if (area == RAM_AREA) {
        return state->machine.setup.ram_size;
    }
    return state->machine.board.drives[area - FIRST_FLOPPY_AREA].has_disc ? ARC_DISC_SIZE : 0;
}

/* Each area is as long as the state says. Nothing has been written to its hard disc. */
ArcSnapshot *snapshot_create(const WholeState *state, const uint8_t *const areas[AREAS],
                             const ArcSnapshot *similar);
