#include "machine/snapshot.h"

#include "machine/internal.h"

#include <stdlib.h>
#include <string.h>

/* ---- Pages ---- */

/* A packed page has a bit for each word, set if it differs from the word before, and then those
 * words. That suits flat colours, and is some fifty times as quick as zlib. */
enum { WORD = 4, PAGE_WORDS = ARC_PAGE_SIZE / WORD, CHANGE_MAP_SIZE = PAGE_WORDS / 8 };

static SharedPage *new_page(const uint8_t *bytes, size_t size)
{
    SharedPage *page = malloc(sizeof *page + size);
    if (page) {
        *page = (SharedPage){.owners = 1, .size = (uint32_t)size};
        memcpy(page->bytes, bytes, size);
    }
    return page;
}

static bool is_packed(const SharedPage *page)
{
    return page->size < ARC_PAGE_SIZE;
}

/* NULL if nothing would be saved. */
static SharedPage *pack(const SharedPage *page)
{
    uint8_t packed[CHANGE_MAP_SIZE + ARC_PAGE_SIZE] = {0};
    size_t size = CHANGE_MAP_SIZE;
    uint32_t previous = 0;
    for (size_t index = 0; index < PAGE_WORDS; index++) {
        uint32_t word = read_le32(page->bytes + index * WORD);
        unsigned differs = word != previous;
        packed[index / 8] |= (uint8_t)(differs << index % 8);
        write_le32(packed + size, word);
        size += differs * WORD;
        previous = word;
    }
    return size < ARC_PAGE_SIZE ? new_page(packed, size) : NULL;
}

void shared_page_read(const SharedPage *page, uint8_t *out)
{
    if (!is_packed(page)) {
        memcpy(out, page->bytes, ARC_PAGE_SIZE);
        return;
    }
    const uint8_t *next = page->bytes + CHANGE_MAP_SIZE;
    uint32_t word = 0;
    for (size_t index = 0; index < PAGE_WORDS; index++) {
        if (bit(page->bytes[index / 8], index % 8)) {
            word = read_le32(next);
            next += WORD;
        }
        write_le32(out + index * WORD, word);
    }
}

static bool holds(const SharedPage *page, const uint8_t *bytes)
{
    if (page && is_packed(page)) {
        uint8_t unpacked[ARC_PAGE_SIZE];
        shared_page_read(page, unpacked);
        return memcmp(unpacked, bytes, ARC_PAGE_SIZE) == 0;
    }
    return page && memcmp(page->bytes, bytes, ARC_PAGE_SIZE) == 0;
}

/* Most of RAM is as it was last time, and much of the rest is like the page before: empty. */
static SharedPage *share_or_copy(const uint8_t *bytes, SharedPage *earlier, SharedPage *neighbour)
{
    SharedPage *page = holds(earlier, bytes) ? earlier : holds(neighbour, bytes) ? neighbour : NULL;
    if (!page) {
        return new_page(bytes, ARC_PAGE_SIZE);
    }
    page->owners++;
    return page;
}

/* ---- Snapshots ---- */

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
        page = share_or_copy(offset < ram_size ? ram + offset : disc + (offset - ram_size), earlier,
                             page);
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
        if (--snapshot->pages[index]->owners == 0) {
            free(snapshot->pages[index]);
        }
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
    arc_fail(error, "the state needs the ROM that it was saved under, whose CRC-32 is %08x",
             needed.crc);
    return error && (fitted.size == 0 ? arc_fail(error, "%s, but no ROM is in use", error->message)
                                      : arc_fail(error, "%s, but this one's is %08x",
                                                 error->message, fitted.crc));
}

/* Returns true if that changed anything. */
static bool restore_page(uint8_t *bytes, const SharedPage *page)
{
    if (holds(page, bytes)) {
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
        SharedPage *page = snapshot->pages[index];
        SharedPage *packed = page->owners == 1 && !is_packed(page) ? pack(page) : NULL;
        if (packed) {
            saved += page->size - packed->size;
            snapshot->pages[index] = packed;
            free(page);
        }
    }
    return saved;
}
