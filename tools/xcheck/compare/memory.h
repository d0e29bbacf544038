/* A 26-bit address space with RAM in some of its pages. Each processor has one of its own. */
#pragma once

#include "xcheck/compare/step.h"

#define MEMORY_SIZE 0x04000000U
#define MEMORY_PAGE 0x1000U
#define MEMORY_PAGES (MEMORY_SIZE / MEMORY_PAGE)

/* An address that neither a word nor the PC ever has. */
#define NOWHERE UINT32_MAX

/* Whole pages. */
typedef struct {
    uint32_t address, size;
} Region;

enum { MAX_REGIONS = 16 };

/* In order of address, and apart. */
typedef struct {
    Region items[MAX_REGIONS];
    unsigned count;
} Regions;

typedef struct {
    bool present[MEMORY_PAGES];
    uint8_t bytes[MEMORY_SIZE]; /* the host commits only those that are touched */
} Memory;

/* Zeros, which the caller frees. NULL if the host is short of memory. */
Memory *memory_create(const Regions *regions);

/* The first word at which the two differ, or NOWHERE. */
uint32_t memory_first_difference(const Memory *a, const Memory *b, const Regions *regions);

static inline bool memory_has(const Memory *memory, uint32_t address)
{
    return address < MEMORY_SIZE && memory->present[address / MEMORY_PAGE];
}

/* On a bare processor that enters its exceptions, these pages refuse user mode, as MEMC's do. */
static inline bool memory_is_guarded(uint32_t address)
{
    return address >> 24 == 2;
}

static inline uint32_t memory_word(const Memory *memory, uint32_t address)
{
    const uint8_t *bytes = &memory->bytes[address & R15_ADDRESS];
    return bytes[0] | (uint32_t)bytes[1] << 8 | (uint32_t)bytes[2] << 16 | (uint32_t)bytes[3] << 24;
}

/* `store` with the value that is now at its address. */
static inline Store memory_recall(const Memory *memory, Store store)
{
    store.value = store.size == 1 ? memory->bytes[store.address % MEMORY_SIZE]
                                  : memory_word(memory, store.address);
    return store;
}

static inline void memory_store(Memory *memory, Store store)
{
    for (unsigned i = 0; i < store.size; i++) {
        memory->bytes[(store.address + i) % MEMORY_SIZE] = (uint8_t)(store.value >> 8 * i);
    }
}
