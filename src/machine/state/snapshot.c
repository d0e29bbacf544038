#include "machine/state/snapshot.h"

#include "machine/internal.h"

#include <stdio.h>
#include <stdlib.h>

ArcSnapshot *snapshot_create(const WholeState *state, const uint8_t *ram, const uint8_t *disc,
                             const ArcSnapshot *similar)
{
    size_t ram_size = state->machine.setup.ram_size;
    size_t count = (ram_size + snapshot_disc_size(state)) / ARC_PAGE_SIZE;
    ArcSnapshot *snapshot = malloc(sizeof *snapshot + count * sizeof(SharedPage *));
    if (!snapshot) {
        return NULL;
    }
    snapshot->state = *state;
    snapshot->page_count = 0;
    SharedPage *page = NULL;
    for (size_t index = 0; index < count; index++) {
        SharedPage *earlier = similar && index < similar->page_count ? similar->pages[index] : NULL;
        size_t offset = index * ARC_PAGE_SIZE;
        page = shared_page_take(offset < ram_size ? ram + offset : disc + (offset - ram_size),
                                earlier, page);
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
    return snapshot_create(&state, machine->ram, machine->disc, similar);
}

void arc_snapshot_destroy(ArcSnapshot *snapshot)
{
    for (size_t index = 0; snapshot && index < snapshot->page_count; index++) {
        shared_page_release(snapshot->pages[index]);
    }
    free(snapshot);
}

bool arc_snapshot_suits(const ArcMachine *machine, const ArcSnapshot *snapshot, ArcError *error)
{
    RomName needed = snapshot->state.machine.rom;
    RomName fitted = machine->state.rom;
    if (needed.size == fitted.size && needed.crc == fitted.crc) {
        return true;
    }
    if (needed.size == 0) {
        return arc_fail(error, "the state was saved under the built-in OS, and not under a ROM");
    }
    char instead[40] = "no ROM is in use";
    if (fitted.size != 0) {
        snprintf(instead, sizeof instead, "this one's is %08x", fitted.crc);
    }
    return arc_fail(error,
                    "the state needs the ROM that it was saved under, whose CRC-32 is %08x, but %s",
                    needed.crc, instead);
}

/* Returns true if that changed anything. */
static bool restore_page(uint8_t *bytes, const SharedPage *page)
{
    if (shared_page_holds(page, bytes)) {
        return false;
    }
    shared_page_read(page, bytes);
    return true;
}

bool arc_snapshot_restore(ArcMachine *machine, const ArcSnapshot *snapshot)
{
    if (!arc_snapshot_suits(machine, snapshot, NULL)) {
        return false;
    }
    size_t ram_pages = snapshot->state.machine.setup.ram_size / ARC_PAGE_SIZE;
    for (size_t index = ram_pages; index < snapshot->page_count; index++) {
        restore_page(machine->disc + (index - ram_pages) * ARC_PAGE_SIZE, snapshot->pages[index]);
    }
    for (size_t index = 0; index < ram_pages; index++) {
        if (restore_page(machine->ram + index * ARC_PAGE_SIZE, snapshot->pages[index])) {
            arc_cpu_memory_changed(machine->cpu, (unsigned)index, 0, ARC_PAGE_SIZE);
        }
    }
    machine->state = snapshot->state.machine;
    cpu_restore(machine->cpu, &snapshot->state.cpu, machine->state.setup.memc1);
    machine_state_changed(machine);
    return true;
}

size_t arc_snapshot_footprint(const ArcSnapshot *snapshot)
{
    size_t size = sizeof *snapshot + snapshot->page_count * sizeof(SharedPage *);
    for (size_t index = 0, run = 0; index < snapshot->page_count; index++) {
        const SharedPage *page = snapshot->pages[index];
        run = index > 0 && page == snapshot->pages[index - 1] ? run + 1 : 1;
        size += page->owners == run ? sizeof *page + page->size : 0;
    }
    return size;
}

size_t arc_snapshot_compact(ArcSnapshot *snapshot)
{
    size_t saved = 0;
    for (size_t index = 0; index < snapshot->page_count; index++) {
        saved += shared_page_compact(&snapshot->pages[index]);
    }
    return saved;
}
