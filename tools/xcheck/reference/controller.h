/* The reference's own MEMC, with its RAM and ROM: the memory map, the page table and protection.
 * It is written from the chip's description, and shares nothing with src/chips. */
#pragma once

#include <stddef.h>

#include "xcheck/compare/memory.h"

#define PHYSICAL_RAM_ADDRESS 0x2000000U
#define DEVICES_ADDRESS 0x3000000U
#define ROM_SOCKETS_ADDRESS 0x3400000U
#define CONTROL_REGISTER_ADDRESS 0x36E0000U

/* What an access may do. Any other aborts. */
enum { READS_BYTES = 1, WRITES_BYTES = 2, READS_DEVICE = 4, WRITES_DEVICE = 8 };

/* What stands behind MEMORY_PAGE addresses. */
typedef struct {
    uint8_t *bytes;
    uint8_t rights[2]; /* in user mode, and in the others */
} Page;

typedef struct Controller Controller;

/* As after a reset, with RAM all zeros. The ROM is copied, and may be NULL. The caller frees it. */
Controller *controller_create(uint32_t ram_size, const uint8_t *rom, size_t rom_size);

/* Looking has no effect. */
Page controller_page(Controller *controller, uint32_t address);

/* To be told of the first access to each page, and of each write to a device. Both return whether
 * the map has changed. */
bool controller_note_access(Controller *controller, uint32_t address);
bool controller_write(Controller *controller, uint32_t address);

/* The bytes of physical address space in which all the RAM shows. */
uint32_t controller_physical_size(const Controller *controller);

/* A logical address for the same RAM as this physical one, if there is any; or else itself. */
uint32_t controller_logical_address(Controller *controller, uint32_t address);
