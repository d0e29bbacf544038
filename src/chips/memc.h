/* MEMC, the memory controller: the page table, protection, and the DMA address generators.
 *
 * It has no data pins, so every value written to it travels in the address. */
#pragma once

#include "arclander/cpu.h"
#include "base/bits.h"

/* Where each region of the address space starts. Reads and writes part ways above the I/O. */
enum {
    MEMC_PHYSICAL_RAM = 0x2000000,
    MEMC_IO = 0x3000000,
    MEMC_LOW_ROM = 0x3400000,
    MEMC_HIGH_ROM = 0x3800000,
    MEMC_VIDC = 0x3400000,
    MEMC_REGISTERS = 0x3600000,
    MEMC_PAGE_TABLE = 0x3800000,
};

typedef enum {
    MEMC_VINIT,
    MEMC_VSTART,
    MEMC_VEND,
    MEMC_CINIT,
    MEMC_SSTART,
    MEMC_SEND,
    MEMC_SPTR,
    MEMC_CONTROL,
} MemcRegister;

enum {
    MEMC_REFRESH_IN_FLYBACK = 1 << 8,
    MEMC_REFRESH_ALWAYS = 3 << 8,
    MEMC_VIDEO_DMA = 1 << 10,
    MEMC_SOUND_DMA = 1 << 11,
    MEMC_OS_MODE = 1 << 12,
};

enum {
    MEMC_PAGES = 128,
    MEMC_DMA_RANGE = 0x80000,
    MEMC_BURST_BYTES = 16,
    MEMC_BURST_CLOCKS = 5,
    MEMC_REFRESH_CLOCKS = 2,
    MEMC_CLOCKS_PER_REFRESH = 32,
};

typedef struct {
    uint16_t control;
    bool rom_overlay;
    /* The address last written to each row, newest first. The page size says how to read it. */
    uint32_t page_table[MEMC_PAGES];

    uint32_t vinit, vstart, vend, vptr;
    uint32_t cinit, cptr;
    uint32_t sstart, send_next, sptr, send;
    bool next_sound_is_valid; /* the sound interrupt is raised while it is not */
} Memc;

void memc_reset(Memc *memc);

/* Returns true if the memory map may have changed. */
bool memc_write(Memc *memc, uint32_t address);

typedef struct {
    uint32_t physical;
    bool readable, writable;
} MemcMapping;

MemcMapping memc_translate(const Memc *memc, uint32_t logical, bool privileged);

/* Which byte of `ram_size` bytes of DRAM a physical address reaches. */
uint32_t memc_ram_offset(const Memc *memc, uint32_t physical, uint32_t ram_size);

ArcSpeed memc_rom_speed(const Memc *memc);

static inline bool memc_refreshes(const Memc *memc, bool flyback)
{
    unsigned mode = memc->control & MEMC_REFRESH_ALWAYS;
    return mode == MEMC_REFRESH_ALWAYS || (mode == MEMC_REFRESH_IN_FLYBACK && flyback);
}

/* Moves the video pointer on by `wanted` bytes, or by fewer if it wraps, and says how many. */
static inline uint32_t memc_take_video(Memc *memc, uint32_t wanted)
{
    uint32_t end = memc->vend + MEMC_BURST_BYTES;
    uint32_t taken = MIN(wanted, (memc->vptr < end ? end : MEMC_DMA_RANGE) - memc->vptr);
    memc->vptr += taken;
    memc->vptr = memc->vptr == end ? memc->vstart : memc->vptr % MEMC_DMA_RANGE;
    return taken;
}

/* The address of the next burst of sound. Buffers change over as the last one is fetched. */
uint32_t memc_take_sound(Memc *memc);
