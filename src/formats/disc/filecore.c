#include "formats/disc/filecore.h"

#include <stdlib.h>

#include "formats/disc/adfs_layout.h"

typedef struct Fragment {
    uint32_t id;
    uint32_t order; /* among those with its id */
    uint64_t start, length;
} Fragment;

/* ---- Records ---- */

static bool read_map_shape(const uint8_t *bytes, DiscRecord *record)
{
    uint32_t spare = read_le16(bytes + RECORD_ZONE_SPARE), sector_bits = 8 * record->sector_size;
    unsigned log2_unit = bytes[RECORD_LOG2_MAP_UNIT];
    record->id_bits = bytes[RECORD_ID_BITS];
    if (record->id_bits < 8 || record->id_bits > 24 || log2_unit < 5 || log2_unit > 20 ||
        spare < MAP_HEADER_BITS || spare + 8 * DISC_RECORD_SIZE + record->id_bits >= sector_bits) {
        return false;
    }
    record->unit = 1U << log2_unit;
    record->zone_bits = sector_bits - spare;
    return true;
}

bool filecore_read_record(const uint8_t *bytes, DiscRecord *record)
{
    unsigned log2_sector_size = bytes[RECORD_LOG2_SECTOR_SIZE];
    if (log2_sector_size < 8 || log2_sector_size > 12) {
        return false;
    }
    *record = (DiscRecord){
        .sector_size = 1U << log2_sector_size,
        .sectors_per_track = bytes[RECORD_SECTORS],
        .heads = bytes[RECORD_HEADS],
        .density = bytes[RECORD_DENSITY],
        .zones = bytes[RECORD_ZONES],
        .share_unit = 1U << log2_sector_size << bits(bytes[RECORD_LOG2_SHARE], 3, 0),
        .root = read_le32(bytes + RECORD_ROOT),
        .boot_option = bits(bytes[RECORD_BOOT], 1, 0),
        .size = read_le32(bytes + RECORD_SIZE) | (uint64_t)read_le32(bytes + RECORD_SIZE_HIGH)
                                                     << 32,
        .has_big_directories = read_le32(bytes + RECORD_VERSION) == 1,
    };
    return record->size > 0 && (record->zones == 0 || read_map_shape(bytes, record));
}

/* The bytes are added from the last to the first, with carry. */
uint8_t filecore_boot_block_check(const uint8_t *block)
{
    unsigned sum = 0;
    for (size_t at = BOOT_BLOCK_CHECK; at > 0; at--) {
        sum = (sum & 0xFF) + (sum >> 8) + block[at - 1];
    }
    return (uint8_t)sum;
}

/* The block opens with a list of defects, whose end has bit 29 set. */
static bool has_defect_list(const uint8_t *block)
{
    size_t at = 0;
    while (at < BOOT_BLOCK_HARDWARE && read_le32(block + at) < END_OF_DEFECTS) {
        at += 4;
    }
    return at < BOOT_BLOCK_HARDWARE && read_le32(block + at) >> 8 == END_OF_DEFECTS >> 8;
}

bool filecore_read_boot_block(const uint8_t *disc, size_t size, DiscRecord *record)
{
    if (size < BOOT_BLOCK + BOOT_BLOCK_SIZE) {
        return false;
    }
    const uint8_t *block = disc + BOOT_BLOCK;
    return block[BOOT_BLOCK_CHECK] == filecore_boot_block_check(block) && has_defect_list(block) &&
           filecore_read_record(block + BOOT_BLOCK_RECORD, record);
}

/* ---- Zones ---- */

/* The first zone gives up some of its bits to a copy of the record. */
uint32_t filecore_first_bit(uint32_t zone)
{
    return MAP_HEADER_BITS + (zone == 0 ? 8 * DISC_RECORD_SIZE : 0);
}

uint64_t filecore_zone_start(const DiscRecord *record, uint32_t zone)
{
    return zone == 0
               ? 0
               : ((uint64_t)zone * record->zone_bits - 8ULL * DISC_RECORD_SIZE) * record->unit;
}

uint32_t filecore_ids_per_zone(const DiscRecord *record)
{
    return (uint32_t)(record->zone_bits / (record->id_bits + 1ULL));
}

uint64_t filecore_map_address(const DiscRecord *record)
{
    return filecore_zone_start(record, record->zones / 2);
}

/* The words are added from the last to the first, with carry, leaving out the check byte. */
uint8_t filecore_zone_check(const uint8_t *sector, size_t size)
{
    uint64_t sum = 0;
    for (size_t at = size; at > 0;) {
        at -= 4;
        sum = (uint32_t)sum + (sum >> 32) + (read_le32(sector + at) & (at == 0 ? ~0xFFU : ~0U));
    }
    return xor_of_bytes((uint32_t)sum);
}

/* ---- The map ---- */

static uint32_t field_at(const uint8_t *sector, uint32_t position, uint32_t width)
{
    uint32_t field = 0;
    for (uint32_t i = 0; i < width; i++, position++) {
        field |= (uint32_t)bit(sector[position / 8], position % 8) << i;
    }
    return field;
}

/* An object starts in the zone that its id belongs to, and may go on round the whole disc. */
static uint32_t zones_from_start(const DiscRecord *record, uint32_t id, uint32_t zone)
{
    uint32_t first = id == MAP_SYSTEM_ID ? record->zones / 2 : id / filecore_ids_per_zone(record);
    return (zone + record->zones - first % record->zones) % record->zones;
}

/* One pass from first bit to last, so that no chain of links can loop. A free fragment's id is
 * the distance to the next free one, and could be mistaken for a file's. */
static void read_zone(FileCoreDisc *disc, const uint8_t *sector, uint32_t zone)
{
    const DiscRecord *record = &disc->record;
    uint32_t link_bits = MIN(record->id_bits, MAP_LINK_BITS);
    uint32_t first = filecore_first_bit(zone), end = MAP_HEADER_BITS + record->zone_bits;
    uint32_t next_free = 8 * MAP_FREE_LINK + field_at(sector, 8 * MAP_FREE_LINK, link_bits);
    for (uint32_t start = first, last; start + record->id_bits < end; start = last + 1) {
        last = start + record->id_bits;
        while (last + 1 < end && !bit(sector[last / 8], last % 8)) {
            last++;
        }
        if (start == next_free) {
            next_free += field_at(sector, start, link_bits);
            continue;
        }
        uint32_t id = field_at(sector, start, record->id_bits);
        Fragment fragment = {id, zones_from_start(record, id, zone) * end + start,
                             filecore_zone_start(record, zone) +
                                 (uint64_t)(start - first) * record->unit,
                             (uint64_t)(last + 1 - start) * record->unit};
        array_push(&disc->fragments, fragment);
    }
}

static int compare_fragments(const void *left, const void *right)
{
    const Fragment *a = left, *b = right;
    return a->id != b->id ? (a->id > b->id) - (a->id < b->id)
                          : (a->order > b->order) - (a->order < b->order);
}

static bool is_sound(const uint8_t *sector, size_t size)
{
    return sector[MAP_CHECK] == filecore_zone_check(sector, size);
}

bool filecore_open(FileCoreDisc *disc, const uint8_t *bytes, size_t size, const DiscRecord *record)
{
    *disc = (FileCoreDisc){bytes, size, *record, {0}};
    if (record->zones == 0) {
        return true;
    }
    size_t sector_size = record->sector_size, map_size = record->zones * sector_size;
    uint64_t map = filecore_map_address(record);
    if (map + 2 * map_size > size) {
        return false;
    }
    for (uint32_t zone = 0; zone < record->zones; zone++) {
        const uint8_t *sector = bytes + map + zone * sector_size;
        if (!is_sound(sector, sector_size) && is_sound(sector + map_size, sector_size)) {
            sector += map_size;
        }
        if (zone == 0) { /* the boot block's record is not kept up to date */
            disc->record.root = read_le32(sector + MAP_RECORD + RECORD_ROOT);
            disc->record.boot_option = bits(sector[MAP_RECORD + RECORD_BOOT], 1, 0);
        }
        read_zone(disc, sector, zone);
    }
    array_sort(&disc->fragments, compare_fragments);
    return !disc->fragments.failed;
}

void filecore_close(FileCoreDisc *disc)
{
    array_free(&disc->fragments);
}

/* ---- Objects ---- */

static bool append_range(const FileCoreDisc *disc, uint64_t start, size_t length, Buffer *out)
{
    if (length > 0 && (start > disc->size || length > disc->size - start)) {
        return false;
    }
    buffer_append(out, disc->bytes + MIN(start, disc->size), length);
    return !out->failed;
}

static size_t first_with_id(const Fragment *fragments, size_t count, uint32_t id)
{
    size_t low = 0;
    while (count > 0) {
        size_t half = count / 2;
        bool is_before = fragments[low + half].id < id;
        low += is_before ? half + 1 : 0;
        count = is_before ? count - half - 1 : half;
    }
    return low;
}

/* A new map's address is an id and, for small files that share fragments, a place from 1. */
bool filecore_read(const FileCoreDisc *disc, uint32_t address, size_t length, Buffer *out)
{
    if (disc->record.zones == 0) {
        return append_range(disc, (uint64_t)address * D_ADDRESS_UNIT, length, out);
    }
    const Fragment *fragments = disc->fragments.items;
    size_t count = disc->fragments.count;
    uint32_t id = address >> 8, place = bits(address, 7, 0);
    uint64_t skip = place > 0 ? (uint64_t)(place - 1) * disc->record.share_unit : 0;
    for (size_t i = first_with_id(fragments, count, id);
         i < count && fragments[i].id == id && out->size < length; i++) {
        uint64_t skipped = MIN(skip, fragments[i].length);
        size_t taken = (size_t)MIN(fragments[i].length - skipped, length - out->size);
        skip -= skipped;
        if (!append_range(disc, fragments[i].start + skipped, taken, out)) {
            return false;
        }
    }
    return out->size == length;
}
