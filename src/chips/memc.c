#include "chips/memc.h"

#include <string.h>

static unsigned page_size_field(const Memc *memc)
{
    return bits(memc->control, 3, 2);
}

void memc_reset(Memc *memc)
{
    *memc = (Memc){.rom_overlay = true};
}

static void swap_sound_buffers(Memc *memc)
{
    memc->sptr = memc->sstart;
    memc->send = memc->send_next;
    memc->next_sound_is_valid = false;
}

static bool write_register(Memc *memc, uint32_t address)
{
    uint32_t pointer = bits(address, 16, 2) * MEMC_BURST_BYTES;
    switch ((MemcRegister)bits(address, 19, 17)) {
    case MEMC_VINIT: memc->vinit = pointer; break;
    case MEMC_VSTART: memc->vstart = pointer; break;
    case MEMC_VEND: memc->vend = pointer; break;
    case MEMC_CINIT: memc->cinit = pointer; break;
    case MEMC_SSTART:
        memc->sstart = pointer;
        memc->next_sound_is_valid = true;
        break;
    case MEMC_SEND: memc->send_next = pointer; break;
    case MEMC_SPTR: swap_sound_buffers(memc); break;
    case MEMC_CONTROL: memc->control = (uint16_t)(address & 0x3FFC); return true;
    }
    return false;
}

/* Where two rows claim one logical page, the newer wins. That is said to be undefined, but the
 * self-test of RISC OS 3 relies on it. */
static void write_page_table(Memc *memc, uint32_t address)
{
    uint32_t *table = memc->page_table;
    unsigned older = 0;
    while (older < MEMC_PAGES - 1 && table[older] != 0 &&
           table[older] % MEMC_PAGES != address % MEMC_PAGES) {
        older++;
    }
    memmove(table + 1, table, older * sizeof *table);
    table[0] = address;
}

bool memc_write(Memc *memc, uint32_t address)
{
    if (address < MEMC_PAGE_TABLE) {
        return write_register(memc, address);
    }
    write_page_table(memc, address);
    return true;
}

static uint32_t physical_page(uint32_t entry, unsigned size_field)
{
    switch (size_field) {
    case 0: return bits(entry, 6, 0);
    case 1: return bits(entry, 0, 0) << 6 | bits(entry, 6, 1);
    case 2: return bits(entry, 1, 0) << 5 | bits(entry, 6, 2);
    default:
        return bits(entry, 1, 1) << 6 | bits(entry, 2, 2) << 5 | bits(entry, 0, 0) << 4 |
               bits(entry, 6, 3);
    }
}

static uint32_t logical_address(uint32_t entry)
{
    return bits(entry, 11, 10) << 23 | bits(entry, 22, 12) << 12;
}

MemcMapping memc_translate(const Memc *memc, uint32_t logical, bool privileged)
{
    uint32_t page_size = ARC_PAGE_SIZE << page_size_field(memc);
    bool os_mode = memc->control & MEMC_OS_MODE;
    for (unsigned age = 0; age < MEMC_PAGES; age++) {
        uint32_t entry = memc->page_table[age];
        if (entry != 0 && (logical_address(entry) ^ logical) < page_size) {
            unsigned level = bits(entry, 9, 8);
            return (MemcMapping){
                .physical =
                    physical_page(entry, page_size_field(memc)) * page_size + logical % page_size,
                .readable = privileged || os_mode || level <= 1,
                .writable = privileged || level <= (os_mode ? 1U : 0U),
            };
        }
    }
    return (MemcMapping){0};
}

/* The page size decides which address bits go out on which DRAM pins. With 32 KB pages, 2 MB does
 * not see A13, and 1 MB sees neither that nor A20. That is how an OS tells the size. */
uint32_t memc_ram_offset(const Memc *memc, uint32_t physical, uint32_t ram_size)
{
    if (page_size_field(memc) == 3 && ram_size == 0x100000) {
        return bits(physical, 21, 21) << 19 | bits(physical, 19, 14) << 13 | bits(physical, 12, 0);
    }
    if (page_size_field(memc) == 3 && ram_size == 0x200000) {
        return bits(physical, 21, 14) << 13 | bits(physical, 12, 0);
    }
    return physical % ram_size;
}

ArcSpeed memc_rom_speed(const Memc *memc)
{
    /* 450, 325 and 200 ns, then nibble mode. */
    static const ArcSpeed speeds[] = {{4, 4}, {3, 3}, {2, 2}, {2, 1}};
    return speeds[bits(memc->control, 7, 6)];
}

uint32_t memc_take_sound(Memc *memc)
{
    uint32_t address = memc->sptr;
    if (address != memc->send) {
        memc->sptr = (address + MEMC_BURST_BYTES) % MEMC_DMA_RANGE;
    } else if (memc->next_sound_is_valid) {
        swap_sound_buffers(memc);
    } else {
        memc->sptr = memc->sstart;
    }
    return address;
}
