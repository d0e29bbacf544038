/* FileCore's account of a disc: its record, and the map that says where each object's pieces lie.
 *
 * A new map has a sector for each zone of the disc. Each of its bits stands for `unit` bytes, and a
 * fragment is an id, any zeros, then a 1. An old map keeps each object in one piece. */
#pragma once

#include "base/buffer.h"

typedef struct {
    uint32_t sector_size, sectors_per_track, heads, density;
    uint32_t id_bits, unit, zones, zone_bits; /* `zones` is 0 for an old map */
    uint32_t share_unit;                      /* of small files' places in a shared fragment */
    uint32_t root, boot_option;
    uint64_t size;
    bool has_big_directories;
} DiscRecord;

/* Reads DISC_RECORD_SIZE bytes. False if no disc could be like that. */
bool filecore_read_record(const uint8_t *bytes, DiscRecord *record);

/* A hard disc, and a floppy of several zones, has its record in a boot block. */
bool filecore_read_boot_block(const uint8_t *disc, size_t size, DiscRecord *record);

/* The disc address that a zone starts at, and the bit of its sector that stands for that. */
uint64_t filecore_zone_start(const DiscRecord *record, uint32_t zone);
uint32_t filecore_first_bit(uint32_t zone);
uint32_t filecore_ids_per_zone(const DiscRecord *record);

/* The map is at the start of the middle zone, and a copy follows it. */
uint64_t filecore_map_address(const DiscRecord *record);

uint8_t filecore_zone_check(const uint8_t *sector, size_t size);
uint8_t filecore_boot_block_check(const uint8_t *block);

typedef struct {
    const uint8_t *bytes;
    size_t size;
    DiscRecord record;
    ARRAY(struct Fragment) fragments;
} FileCoreDisc;

/* Reads the map that `record` leads to. The image may stop short. Returns false if it stops before
 * the map's end, or memory is short; close it in either case. */
bool filecore_open(FileCoreDisc *disc, const uint8_t *bytes, size_t size, const DiscRecord *record);
void filecore_close(FileCoreDisc *disc);

/* Fills an empty buffer with the object whose address a directory gives. False if any is missing.
 */
bool filecore_read(const FileCoreDisc *disc, uint32_t address, size_t length, Buffer *out);
