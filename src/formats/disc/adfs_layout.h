/* Where things are on an ADFS disc, for the reader and the maker. */
#pragma once

#include <string.h>

#include "base/bits.h"
#include "formats/disc/adfs.h"

enum { SECTOR_SIZE = 1024, D_ADDRESS_UNIT = 256, D_ROOT = 0x400, E_ROOT = 0x800 };

enum { OLD_MAP_BOOT = 0x1FD };

/* A sector of a new map: a header, in the first zone the disc record, and then the map's bits. */
enum {
    MAP_CHECK = 0,
    MAP_FREE_LINK = 1,
    MAP_CROSS_CHECK = 3,
    MAP_RECORD = 4,
    MAP_HEADER_BITS = 32,
    MAP_LINK_BITS = 15,
    MAP_SYSTEM_ID = 2, /* the boot block, both copies of the map, and the root */
};

/* E format's, and the most bits of id that RISC OS 3.1 takes. */
enum { MAP_UNIT = 128, MAP_ID_BITS = 15 };

/* Offsets in the disc record. */
enum {
    RECORD_LOG2_SECTOR_SIZE = 0,
    RECORD_SECTORS = 1,
    RECORD_HEADS = 2,
    RECORD_DENSITY = 3,
    RECORD_ID_BITS = 4,
    RECORD_LOG2_MAP_UNIT = 5,
    RECORD_BOOT = 7,
    RECORD_ZONES = 9,
    RECORD_ZONE_SPARE = 10,
    RECORD_ROOT = 12,
    RECORD_SIZE = 16,
    RECORD_TITLE = 22,
    RECORD_SIZE_HIGH = 36,
    RECORD_LOG2_SHARE = 40,
    RECORD_VERSION = 44,
    DISC_RECORD_SIZE = 60,
};

/* Where the boot block is, and offsets in it. */
enum {
    BOOT_BLOCK = 0xC00,
    BOOT_BLOCK_HARDWARE = 0x1B0,
    BOOT_BLOCK_RECORD = 0x1C0,
    BOOT_BLOCK_CHECK = 0x1FF,
    BOOT_BLOCK_SIZE = 0x200,
    END_OF_DEFECTS = 0x20000000,
};

/* Offsets in a directory. */
enum {
    DIRECTORY_TAG = 1,
    DIRECTORY_ENTRIES = 5,
    DIRECTORY_PARENT = 0x7DA,
    DIRECTORY_TITLE = 0x7DD,
    DIRECTORY_NAME = 0x7F0,
    DIRECTORY_END_TAG = 0x7FB,
    DIRECTORY_CHECK = 0x7FF,
    DIRECTORY_SIZE = 0x800,
    DIRECTORY_CAPACITY = 77,
};

/* Offsets in a directory's entry, which starts with the name. */
enum {
    SLOT_NAME_SIZE = 10,
    SLOT_WORDS = 10,
    SLOT_LENGTH = 18,
    SLOT_ADDRESS = 22,
    SLOT_ATTRIBUTES = 25,
    SLOT_SIZE = 26,
};

enum { ATTRIBUTE_READ = 1, ATTRIBUTE_WRITE = 2, ATTRIBUTE_DIRECTORY = 8 };

static inline bool is_name_character(uint32_t code)
{
    return code > ' ' && code <= 0xFF && !strchr("\"#$%&*:@\\^|\177", (int)code);
}

static inline uint8_t xor_of_bytes(uint32_t word)
{
    return (uint8_t)(word ^ word >> 8 ^ word >> 16 ^ word >> 24);
}
