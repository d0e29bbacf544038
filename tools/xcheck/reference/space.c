#include "xcheck/reference/space.h"

static Page plain_page(const Space *space, uint32_t address)
{
    enum { BOTH = READS_BYTES | WRITES_BYTES };
    if (!memory_has(space->memory, address)) {
        return (Page){0};
    }
    return (Page){&space->memory->bytes[address - address % MEMORY_PAGE],
                  {space->has_guard && memory_is_guarded(address) ? 0 : BOTH, BOTH}};
}

void space_learn_page(Space *space, uint32_t address)
{
    if (space->controller && controller_note_access(space->controller, address)) {
        space->era++;
    }
    space->cache[address / MEMORY_PAGE].page = space->controller
                                                   ? controller_page(space->controller, address)
                                                   : plain_page(space, address);
    space->cache[address / MEMORY_PAGE].era = space->era;
}

bool space_store(Space *space, Store store, bool privileged)
{
    const Page *page = space_page(space, store.address);
    unsigned rights = page->rights[privileged];
    uint8_t *bytes = rights & WRITES_BYTES ? page->bytes : NULL;
    if (bytes && store.size == 1) {
        bytes[store.address % MEMORY_PAGE] = (uint8_t)store.value;
    } else if (bytes) {
        write_le32(bytes + (store.address % MEMORY_PAGE & ~3U), store.value);
    } else if (space->controller && (rights & WRITES_DEVICE)) {
        space->era += controller_write(space->controller, store.address);
    }
    return rights & (WRITES_BYTES | WRITES_DEVICE);
}
