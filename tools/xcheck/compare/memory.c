#include "xcheck/compare/memory.h"

#include <stdlib.h>
#include <string.h>

Memory *memory_create(const Regions *regions)
{
    Memory *memory = calloc(1, sizeof *memory);
    for (unsigned i = 0; memory && i < regions->count; i++) {
        Region region = regions->items[i];
        memset(&memory->present[region.address / MEMORY_PAGE], true, region.size / MEMORY_PAGE);
    }
    return memory;
}

uint32_t memory_first_difference(const Memory *a, const Memory *b, const Regions *regions)
{
    for (unsigned i = 0; i < regions->count; i++) {
        uint32_t address = regions->items[i].address;
        if (memcmp(&a->bytes[address], &b->bytes[address], regions->items[i].size) != 0) {
            while (memory_word(a, address) == memory_word(b, address)) {
                address += 4;
            }
            return address;
        }
    }
    return NOWHERE;
}
