/* The reference's address space: plain memory or a Controller, behind a cache of pages. */
#pragma once

#include "base/bits.h"
#include "xcheck/reference/controller.h"

typedef struct {
    /* One of these two. */
    Memory *memory;
    Controller *controller;
    bool has_guard; /* of `memory`: see memory_is_guarded */

    uint64_t era; /* of the map. A cached page from another is out of date. Start it at 1 */
    struct {
        Page page;
        uint64_t era;
    } cache[MEMORY_PAGES];
} Space;

void space_learn_page(Space *space, uint32_t address);

/* The address must be within 26 bits. This counts as an access. */
static inline const Page *space_page(Space *space, uint32_t address)
{
    if (space->cache[address / MEMORY_PAGE].era != space->era) {
        space_learn_page(space, address);
    }
    return &space->cache[address / MEMORY_PAGE].page;
}

static inline uint32_t page_word(const Page *page, uint32_t address)
{
    return read_le32(page->bytes + (address % MEMORY_PAGE & ~3U));
}

/* False if it aborts. A word's address may be unaligned, since MEMC heeds the low lines too. */
bool space_store(Space *space, Store store, bool privileged);
