#include "machine/state/snapshot.h"

#include "machine/internal.h"

#include <stdio.h>
#include <stdlib.h>

static bool add_area(ArcSnapshot *snapshot, const uint8_t *bytes, size_t size,
                     const ArcSnapshot *similar)
{
    SharedPage *page = NULL;
    for (size_t offset = 0; offset < size; offset += ARC_PAGE_SIZE) {
        size_t index = snapshot->page_count;
        SharedPage *earlier = similar && index < similar->page_count ? similar->pages[index] : NULL;
        page = shared_page_take(bytes + offset, earlier, page);
        if (!page) {
            return false;
        }
        snapshot->pages[snapshot->page_count++] = page;
    }
    return true;
}

ArcSnapshot *snapshot_create(const WholeState *state, const uint8_t *const areas[AREAS],
                             const ArcSnapshot *similar)
{
    size_t count = 0;
    for (unsigned area = 0; area < AREAS; area++) {
        count += snapshot_area_size(state, area) / ARC_PAGE_SIZE;
    }
    ArcSnapshot *snapshot = malloc(sizeof *snapshot + count * sizeof(SharedPage *));
    if (!snapshot) {
        return NULL;
    }
    *snapshot = (ArcSnapshot){.state = *state};
    for (unsigned area = 0; area < AREAS; area++) {
        if (!add_area(snapshot, areas[area], snapshot_area_size(state, area), similar)) {
            arc_snapshot_destroy(snapshot);
            return NULL;
        }
    }
    return snapshot;
}

ArcSnapshot *arc_snapshot_take(const ArcMachine *machine, const ArcSnapshot *similar)
{
    WholeState state = {machine->state, *cpu_state(machine->cpu)};
    const uint8_t *const areas[AREAS] = {machine->ram, machine->floppies[0], machine->floppies[1]};
    ArcSnapshot *snapshot = snapshot_create(&state, areas, similar);
    if (snapshot && state.machine.hard_disc.size > 0 &&
        !written_pages_copy(&snapshot->written, &machine->media.written)) {
        arc_snapshot_destroy(snapshot);
        return NULL;
    }
    return snapshot;
}

void arc_snapshot_destroy(ArcSnapshot *snapshot)
{
    if (!snapshot) {
        return;
    }
    for (size_t index = 0; index < snapshot->page_count; index++) {
        shared_page_release(snapshot->pages[index]);
    }
    written_pages_free(&snapshot->written);
    free(snapshot);
}

static bool is_same_image(ImageName a, ImageName b)
{
    return a.size == b.size && a.crc == b.crc;
}

static bool has_hard_disc(const ArcMachine *machine, ImageName needed, ArcError *error)
{
    ImageName fitted = machine->media.hard_disc_name;
    return needed.size == 0 || is_same_image(needed, fitted) ||
           arc_fail(error,
                    "the state holds only what was written to its hard disc, so it needs the same "
                    "program or image as when it was saved (CRC-32 %08x), but %s",
                    needed.crc,
                    fitted.size ? "this is another, or has changed since" : "none was given");
}

bool arc_snapshot_suits(const ArcMachine *machine, const ArcSnapshot *snapshot, ArcError *error)
{
    ImageName needed = snapshot->state.machine.rom;
    ImageName fitted = machine->state.rom;
    if (is_same_image(needed, fitted)) {
        return has_hard_disc(machine, snapshot->state.machine.hard_disc, error);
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

bool arc_machine_equip_like(ArcMachine *machine, const ArcMachine *model, ArcError *error)
{
    ArcBoot boot = {.rom = model->rom, .rom_size = model->state.rom.size};
    if (!is_same_image(machine->state.rom, model->state.rom) &&
        !arc_machine_boot(machine, &boot, error)) {
        return false;
    }
    machine->media.hard_disc = model->media.hard_disc;
    machine->media.hard_disc_name = model->media.hard_disc_name;
    return true;
}

uint32_t arc_snapshot_hard_disc_crc(const ArcSnapshot *snapshot)
{
    return snapshot->state.machine.hard_disc.crc;
}

bool arc_snapshot_keep_disc_page(ArcSnapshot *snapshot, uint32_t number, const uint8_t *bytes)
{
    return number < ARC_MAX_HARD_DISC_SIZE / ARC_PAGE_SIZE &&
           written_pages_change(&snapshot->written, number, bytes);
}

void arc_snapshot_adopt_hard_disc(ArcSnapshot *snapshot, const ArcMachine *machine)
{
    snapshot->state.machine.hard_disc = machine->media.hard_disc_name;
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
    /* One without a hard disc only disconnects it, so the next boot finds it as it was left. */
    if (!arc_snapshot_suits(machine, snapshot, NULL) ||
        (snapshot->state.machine.hard_disc.size > 0 &&
         !written_pages_copy(&machine->media.written, &snapshot->written))) {
        return false;
    }
    size_t ram_pages = snapshot->state.machine.setup.ram_size / ARC_PAGE_SIZE;
    size_t next = ram_pages;
    for (unsigned drive = 0; drive < ARC_FLOPPY_DRIVES; drive++) {
        size_t size = snapshot_area_size(&snapshot->state, FIRST_FLOPPY_AREA + drive);
        for (size_t offset = 0; offset < size && next < snapshot->page_count;
             offset += ARC_PAGE_SIZE) {
            restore_page(machine->floppies[drive] + offset, snapshot->pages[next++]);
        }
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
    size_t size = sizeof *snapshot + snapshot->page_count * sizeof(SharedPage *) +
                  written_pages_footprint(&snapshot->written);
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
