#include "xcheck/reference/controller.h"

#include <stdlib.h>
#include <string.h>

#define OS_ROM_ADDRESS 0x3800000U /* for a write, the page table */
#define REGISTER_SELECT 0x3EE0000U
#define LARGEST_RAM 0x400000U

enum { ROWS = 128, LARGEST_PAGE = 0x8000, CONTROL_OS_MODE = 1 << 12 };

/* A row keeps the address that wrote it, which is read according to the page size of the day. */
typedef struct {
    uint32_t address;
    uint64_t serial; /* 0 if it has never been written */
} Row;

struct Controller {
    Row rows[ROWS];
    uint64_t rows_written;
    uint32_t control;
    bool rom_is_at_zero;
    uint32_t ram_size, rom_size;
    uint8_t all_ones[MEMORY_PAGE];
    uint8_t bytes[]; /* the RAM, and then the ROM */
};

Controller *controller_create(uint32_t ram_size, const uint8_t *rom, size_t rom_size)
{
    Controller *controller = calloc(1, sizeof *controller + ram_size + rom_size);
    if (controller) {
        controller->rom_is_at_zero = true;
        controller->ram_size = ram_size;
        controller->rom_size = (uint32_t)rom_size;
        memset(controller->all_ones, 0xFF, sizeof controller->all_ones);
    }
    if (controller && rom) {
        memcpy(controller->bytes + ram_size, rom, rom_size);
    }
    return controller;
}

static unsigned size_code(const Controller *controller)
{
    return controller->control >> 2 & 3;
}

static uint32_t page_size(const Controller *controller)
{
    return MEMORY_PAGE << size_code(controller);
}

/* ---- RAM and ROM ---- */

static uint32_t without_line(uint32_t address, unsigned line)
{
    uint32_t below = (1U << line) - 1;
    return (address & below) | (address >> 1 & ~below);
}

/* With the largest pages, a smaller RAM is deaf to A13, and the smallest to A20 as well. */
static uint8_t *ram_at(Controller *controller, uint32_t physical)
{
    if (page_size(controller) == LARGEST_PAGE && controller->ram_size < LARGEST_RAM / 2) {
        physical = without_line(physical, 20);
    }
    if (page_size(controller) == LARGEST_PAGE && controller->ram_size < LARGEST_RAM) {
        physical = without_line(physical, 13);
    }
    return controller->bytes + physical % controller->ram_size;
}

uint32_t controller_physical_size(const Controller *controller)
{
    return page_size(controller) == LARGEST_PAGE ? LARGEST_RAM : controller->ram_size;
}

static uint8_t *rom_at(Controller *controller, uint32_t address)
{
    return controller->rom_size == 0
               ? controller->all_ones
               : controller->bytes + controller->ram_size + address % controller->rom_size;
}

/* ---- The page table ---- */

static uint32_t physical_start(const Controller *controller, Row row)
{
    /* For each page size, the address lines that give the page's number, highest first. */
    static const uint8_t lines[4][7] = {
        {6, 5, 4, 3, 2, 1, 0}, {0, 6, 5, 4, 3, 2, 1}, {1, 0, 6, 5, 4, 3, 2}, {1, 2, 0, 6, 5, 4, 3}};
    uint32_t number = 0;
    for (unsigned i = 0; i < sizeof lines[0]; i++) {
        number = 2 * number + (row.address >> lines[size_code(controller)][i] & 1);
    }
    return number * page_size(controller);
}

/* A11 and A10 stand in for A24 and A23, which select the page table itself. */
static uint32_t logical_start(const Controller *controller, Row row)
{
    return ((row.address & 0xC00) << 13 | (row.address & 0x7FFFFF)) & ~(page_size(controller) - 1);
}

static Page logical_page(Controller *controller, uint32_t address)
{
    enum { BOTH = READS_BYTES | WRITES_BYTES };
    static const uint8_t user_rights[2][4] = {{BOTH, READS_BYTES, 0, 0},
                                              {BOTH, BOTH, READS_BYTES, READS_BYTES}};
    uint32_t offset = address & (page_size(controller) - 1);
    Row newest = {0};
    for (const Row *row = controller->rows; row < controller->rows + ROWS; row++) {
        if (row->serial > newest.serial && logical_start(controller, *row) == address - offset) {
            newest = *row;
        }
    }
    if (newest.serial == 0) {
        return (Page){0};
    }
    bool os_mode = controller->control & CONTROL_OS_MODE;
    return (Page){ram_at(controller, physical_start(controller, newest) + offset),
                  {user_rights[os_mode][newest.address >> 8 & 3], BOTH}};
}

Page controller_page(Controller *controller, uint32_t address)
{
    address -= address % MEMORY_PAGE;
    if (address < PHYSICAL_RAM_ADDRESS) {
        return controller->rom_is_at_zero
                   ? (Page){rom_at(controller, address), {READS_BYTES, READS_BYTES}}
                   : logical_page(controller, address);
    }
    if (address < DEVICES_ADDRESS) {
        return (Page){ram_at(controller, address - PHYSICAL_RAM_ADDRESS),
                      {0, READS_BYTES | WRITES_BYTES}};
    }
    if (address < ROM_SOCKETS_ADDRESS) {
        return (Page){NULL, {0, READS_DEVICE | WRITES_DEVICE}};
    }
    return (Page){address < OS_ROM_ADDRESS ? controller->all_ones : rom_at(controller, address),
                  {READS_BYTES, READS_BYTES | WRITES_DEVICE}};
}

uint32_t controller_logical_address(Controller *controller, uint32_t address)
{
    const uint8_t *bytes = controller_page(controller, address).bytes;
    for (uint32_t page = 0; page < PHYSICAL_RAM_ADDRESS; page += MEMORY_PAGE) {
        if (controller_page(controller, page).bytes == bytes) {
            return page + address % MEMORY_PAGE;
        }
    }
    return address;
}

bool controller_note_access(Controller *controller, uint32_t address)
{
    bool moves_rom = controller->rom_is_at_zero && address >= PHYSICAL_RAM_ADDRESS;
    controller->rom_is_at_zero &= !moves_rom;
    return moves_rom;
}

bool controller_write(Controller *controller, uint32_t address)
{
    if (address >= OS_ROM_ADDRESS) {
        controller->rows[address % ROWS] = (Row){address, ++controller->rows_written};
        return true;
    }
    if ((address & REGISTER_SELECT) == CONTROL_REGISTER_ADDRESS) {
        controller->control = address;
        return true;
    }
    return false;
}
