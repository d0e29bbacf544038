#include "machine/snapshot.h"

#include "machine/internal.h"

#include <stdlib.h>
#include <string.h>

static bool holds(const SharedPage *page, const uint8_t *bytes)
{
    return page && memcmp(page->bytes, bytes, ARC_PAGE_SIZE) == 0;
}

/* Most of RAM is as it was last time, and much of the rest is like the page before: empty. */
static SharedPage *share_or_copy(const uint8_t *bytes, SharedPage *earlier, SharedPage *neighbour)
{
    SharedPage *page = holds(earlier, bytes) ? earlier : holds(neighbour, bytes) ? neighbour : NULL;
    if (page) {
        page->owners++;
    } else if ((page = malloc(sizeof *page))) {
        page->owners = 1;
        memcpy(page->bytes, bytes, ARC_PAGE_SIZE);
    }
    return page;
}

ArcSnapshot *snapshot_create(const WholeState *state, const uint8_t *ram, const ArcSnapshot *similar)
{
    size_t count = state->machine.setup.ram_size / ARC_PAGE_SIZE;
    ArcSnapshot *snapshot = malloc(sizeof *snapshot + count * sizeof(SharedPage *));
    if (!snapshot) {
        return NULL;
    }
    snapshot->state = *state;
    snapshot->page_count = 0;
    SharedPage *page = NULL;
    for (size_t index = 0; index < count; index++) {
        SharedPage *earlier = similar && index < similar->page_count ? similar->pages[index] : NULL;
        page = share_or_copy(ram + index * ARC_PAGE_SIZE, earlier, page);
        if (!page) {
            arc_snapshot_destroy(snapshot);
            return NULL;
        }
        snapshot->pages[snapshot->page_count++] = page;
    }
    return snapshot;
}

ArcSnapshot *arc_snapshot_take(const ArcMachine *machine, const ArcSnapshot *similar)
{
    WholeState state = {machine->state, *cpu_state(machine->cpu)};
    return snapshot_create(&state, machine->ram, similar);
}

void arc_snapshot_destroy(ArcSnapshot *snapshot)
{
    for (size_t index = 0; snapshot && index < snapshot->page_count; index++) {
        if (--snapshot->pages[index]->owners == 0) {
            free(snapshot->pages[index]);
        }
    }
    free(snapshot);
}

void arc_snapshot_restore(ArcMachine *machine, const ArcSnapshot *snapshot)
{
    for (size_t index = 0; index < snapshot->page_count; index++) {
        uint8_t *bytes = machine->ram + index * ARC_PAGE_SIZE;
        if (!holds(snapshot->pages[index], bytes)) {
            memcpy(bytes, snapshot->pages[index]->bytes, ARC_PAGE_SIZE);
            arc_cpu_memory_changed(machine->cpu, (unsigned)index, 0, ARC_PAGE_SIZE);
        }
    }
    machine->state = snapshot->state.machine;
    cpu_restore(machine->cpu, &snapshot->state.cpu, machine->state.setup.memc1);
    machine_state_changed(machine);
}

size_t arc_snapshot_footprint(const ArcSnapshot *snapshot)
{
    size_t size = sizeof *snapshot + snapshot->page_count * sizeof(SharedPage *);
    for (size_t index = 0, run = 0; index < snapshot->page_count; index++) {
        const SharedPage *page = snapshot->pages[index];
        run = index > 0 && page == snapshot->pages[index - 1] ? run + 1 : 1;
        size += page->owners == run ? sizeof *page : 0;
    }
    return size;
}
