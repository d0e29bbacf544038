#include <string.h>

#include "base/bits.h"
#include "support/fixtures.h"

Buffer fixture_rom(size_t size, const char *version)
{
    enum { KERNEL_SIZE = 0x400, MODULES = 3, TITLE = 0x1C };
    Buffer rom = {0};
    buffer_append_le32(&rom, 0xEAFFFFFE); /* a branch to itself */
    buffer_printf(&rom, "UtilityModule%cMOS Utilities\t%s", 0, version);
    buffer_extend(&rom, size - rom.size);
    size_t length = (size - KERNEL_SIZE - KERNEL_SIZE) / MODULES / 4 * 4;
    for (size_t i = 0; i < MODULES; i++) {
        uint8_t *module = rom.bytes + KERNEL_SIZE + i * length;
        write_le32(module - 4, (uint32_t)length);
        write_le32(module + 16, TITLE);
        memcpy(module + TITLE, i == 0 ? "FileSwitch" : "SomeModule", 11);
    }
    return rom;
}

Buffer fixture_rom_chip(const Buffer *rom, unsigned lane)
{
    Buffer chip = {0};
    uint8_t *bytes = buffer_extend(&chip, rom->size / 4);
    for (size_t i = 0; i < chip.size; i++) {
        bytes[i] = rom->bytes[4 * i + lane];
    }
    return chip;
}
