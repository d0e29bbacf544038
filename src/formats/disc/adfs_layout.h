/* Where things are on an ADFS disc, for the reader and the maker. */
#pragma once

#include <string.h>

#include "base/bits.h"
#include "formats/disc/adfs.h"

enum { SECTOR_SIZE = 1024, D_ADDRESS_UNIT = 256, D_ROOT = 0x400, E_ROOT = 0x800 };

/* E format's first sector, of which the second is a copy: a header, the disc record and the map.
 * Each bit of the map stands for MAP_UNIT bytes. A fragment is an id, any zeros, then a 1. */
enum {
    MAP_CHECK = 0,
    MAP_FREE_LINK = 1,
    MAP_CROSS_CHECK = 3,
    MAP_RECORD = 4,
    MAP_UNIT = 128,
    MAP_ID_BITS = 15,
    MAP_FIRST_BIT = 64 * 8,
    MAP_END_BIT = MAP_FIRST_BIT + ADFS_DISC_SIZE / MAP_UNIT,
};

/* Offsets in the disc record. */
enum {
    RECORD_LOG2_SECTOR_SIZE = 0,
    RECORD_ID_BITS = 4,
    RECORD_LOG2_MAP_UNIT = 5,
    RECORD_BOOT = 7,
    RECORD_ZONES = 9,
    RECORD_ROOT = 12,
    RECORD_TITLE = 22,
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

/* The words are added from the last to the first, with carry, leaving out the check byte. */
static inline uint8_t map_check(const uint8_t *map)
{
    uint64_t sum = 0;
    for (size_t at = SECTOR_SIZE; at > 0;) {
        at -= 4;
        sum = (uint32_t)sum + (sum >> 32) + (read_le32(map + at) & (at == 0 ? ~0xFFU : ~0U));
    }
    return xor_of_bytes((uint32_t)sum);
}
