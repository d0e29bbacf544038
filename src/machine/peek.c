/* Reading and changing memory from outside, by logical address. */
#include "machine/internal.h"

#include <string.h>

static ArcPage page_holding(const ArcMachine *machine, uint32_t address)
{
    return bus_page(machine, address - address % ARC_PAGE_SIZE, true);
}

static uint32_t length_within_page(uint32_t address, size_t length)
{
    return (uint32_t)MIN(length, ARC_PAGE_SIZE - address % ARC_PAGE_SIZE);
}

static bool is_all_memory(const ArcMachine *machine, uint32_t address, size_t length, bool writable)
{
    if (address >= ARC_ADDRESS_SPACE || length > ARC_ADDRESS_SPACE - address) {
        return false;
    }
    for (uint32_t end = address + (uint32_t)length; address < end;
         address += length_within_page(address, end - address)) {
        ArcPage page = page_holding(machine, address);
        if (!page.memory || page.frame == EMPTY_SOCKET_FRAME || (writable && !page.writable)) {
            return false;
        }
    }
    return true;
}

bool arc_machine_peek(const ArcMachine *machine, uint32_t address, void *bytes, size_t length)
{
    if (!is_all_memory(machine, address, length, false)) {
        return false;
    }
    for (uint32_t done = 0, part = 0; done < length; done += part, address += part) {
        part = length_within_page(address, length - done);
        memcpy((uint8_t *)bytes + done,
               page_holding(machine, address).memory + address % ARC_PAGE_SIZE, part);
    }
    return true;
}

bool arc_machine_poke(ArcMachine *machine, uint32_t address, const void *bytes, size_t length)
{
    if (!is_all_memory(machine, address, length, true)) {
        return false;
    }
    for (uint32_t done = 0, part = 0; done < length; done += part, address += part) {
        part = length_within_page(address, length - done);
        ArcPage page = page_holding(machine, address);
        memcpy(page.memory + address % ARC_PAGE_SIZE, (const uint8_t *)bytes + done, part);
        arc_cpu_memory_changed(machine->cpu, page.frame, address % ARC_PAGE_SIZE, part);
    }
    return true;
}

bool arc_machine_peek_word(const ArcMachine *machine, uint32_t address, uint32_t *value)
{
    uint8_t bytes[4];
    if (!arc_machine_peek(machine, address, bytes, sizeof bytes)) {
        return false;
    }
    *value = read_le32(bytes);
    return true;
}

bool arc_machine_poke_word(ArcMachine *machine, uint32_t address, uint32_t value)
{
    uint8_t bytes[4];
    write_le32(bytes, value);
    return arc_machine_poke(machine, address, bytes, sizeof bytes);
}
